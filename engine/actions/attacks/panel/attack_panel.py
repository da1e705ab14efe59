"""The attack panel: what it offers, the roll that its choices come to, and making that attack."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.actions.attacks import attack_actions, attacking, guns, planning, psionic_shots, spreads
from engine.actions.attacks.attack_actions import Targets
from engine.actions.attacks.panel import drafts, starting_choices
from engine.actions.attacks.panel.drafts import Draft
from engine.actions.attacks.panel.offers import Offer, Offers, why_refused
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.characters import costs
from engine.actions.effects import gear_sources, supplies
from engine.actions.effects.ground import reaching
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights, hiding, street, turns
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.combat.distances import band_at
from engine.rules.combat.guns import Gun, is_a_gun
from engine.rules.combat.ranges import Band, bands_of
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action, query
from engine.table.table import Table
from engine.text import modifier_lists
from engine.text.gear.weapons import as_weapon, weapon_text
from engine.text.modifiers import parse_mods


@dataclass(frozen=True)
class Arm:
    """A weapon that the panel offers, with the state of its gun."""

    weapon: Weapon
    gun: Gun | None  # None: its rounds and jams are not counted


@dataclass(frozen=True)
class AttackPanelView:
    draft: Draft
    attacker: Character
    targets: list[Character]
    hidden: list[int]  # among the targets; only a GM has any
    arms: dict[str, Arm]  # by their codes
    styles: list[Offer]
    talents: list[Offer]
    modifiers: list[Offer]
    kinds: list[Offer]  # of damage
    why_no_bleed: str | None
    why_no_desperation: str | None
    metres: Mapping[int, int]  # to each target, on a line
    picks_its_range: bool
    most_targets: int = 1
    planned: Roll | None = None  # it has no dice
    why_not: str | None = None
    may_yet_react: bool = False
    catches: bool = False  # it has an area, on a line
    caught: tuple[Character, ...] = ()  # by that area, besides those picked
    friends: tuple[Character, ...] = ()  # among those

    @property
    def target(self) -> Character | None:
        return next((each for each in self.targets if each.number == self.draft.target), None)


@query(OWNER)
def opened(
    table: Table,
    named: Named = None,
    tick: int | None = None,
    *,
    weapon: str | None = None,
    band: Band | None = None,
    mods: str | None = None,
    stakes: Stakes = Stakes(),
) -> AttackPanelView:
    """Open the attack panel, starting from the character's last attack. Anything typed takes the place of that."""
    found = attack_actions.targets(table, turns.acting(table, named, tick).number, tick)
    attacker, last = found.attacker, starting_choices.last_attack(table, found.attacker)
    draft = Draft(
        character=attacker.number,
        target=_first_target(table, found, last.target if last else None),
        weapon=drafts.code_of(attacking.weapon_for(attacker, None)),
        band=last.band if last else None,
        mods=last.mods if last else "",
        stakes=stakes,
    )
    if weapon:
        draft = _with_weapon(table, draft, attacker, attacking.weapon_or_explosive(table, attacker, weapon))
    elif last and last.weapon.kind != "explosive" and not starting_choices.has_drawn_since(table, attacker, last):
        draft = _with_weapon(table, draft, attacker, last.weapon)
    draft = _refitted(table, draft, attacker)
    return _view(table, found, replace(draft, band=band or draft.band, mods=mods or draft.mods))


@query(OWNER)
def changed(table: Table, draft: Draft, *, refit: bool = False) -> AttackPanelView:
    """Work the panel out again for a changed draft. `refit` drops what does not go with a new weapon or shot."""
    found = attack_actions.targets(table, draft.character, draft.tick)
    weapons = drafts.weapons(table, found.attacker, draft.other_weapon)
    draft = replace(draft, mods=_with_one_kind_of_rounds(table, draft.mods))
    if draft.weapon not in weapons:
        draft, refit = replace(draft, weapon=next(iter(weapons))), True
    return _view(table, found, _refitted(table, draft, found.attacker) if refit else draft)


@action(OWNER)
def attack(table: Table, draft: Draft) -> RollView | ReactionPrompt:
    """Make the attack that the panel's draft describes."""
    attacker = turns.acting(table, draft.character, draft.tick)
    if draft.target is None:
        raise Refusal("Pick a target first.")
    victim = access.numbered(table, draft.target)
    made = drafts.declared(table, draft, attacker, victim)
    also = [access.numbered(table, each) for each in made.also]
    return attacking.attack(
        table, attacker, victim, made.weapon, made.mods, draft.stakes, made.shot, made.band, also=also
    )


def _with_one_kind_of_rounds(table: Table, mods: str) -> str:
    """Keep only the special rounds that were picked last."""
    names = (each.name for each in parse_mods(mods, table.edition, table.book).modifiers)
    return modifier_lists.without(mods, [each for each in names if supplies.are_rounds(table, each)][:-1])


def _first_target(table: Table, found: Targets, last: int | None) -> int | None:
    """Pick the target to start with: the last one if it still stands, or else the nearest foe in sight."""
    standing = [each for each in found.targets if each.health is not Health.DOWNED]
    if any(each.number == last for each in standing):
        return last
    foes = (each for each in standing if each.is_a_foe != found.attacker.is_a_foe and not hiding.is_hidden(table, each))
    metres = _metres(table, found.attacker, standing)
    return min((each.number for each in foes), key=lambda number: metres.get(number, 0), default=None)


def _metres(table: Table, attacker: Character, targets: list[Character]) -> dict[int, int]:
    """Return how far off each target is. It is empty if there is no line."""
    fight = street.line_of(table, attacker, *targets)
    return {each.number: street.apart(fight, attacker, each) for each in targets} if fight else {}


def _with_weapon(table: Table, draft: Draft, attacker: Character, weapon: Weapon) -> Draft:
    """Return the draft with this weapon picked, whether or not it is carried."""
    if drafts.code_of(weapon) in drafts.weapons(table, attacker):
        return replace(draft, weapon=drafts.code_of(weapon))
    if gear_sources.explosive(table.book, weapon):
        return replace(draft, weapon=drafts.code_of(weapon), other_weapon=weapon.name)
    text = weapon_text(weapon, "")
    readable = as_weapon(text)  # A weapon that 0.1.0 logged may not be readable.
    return replace(draft, weapon=drafts.code_of(readable), other_weapon=text) if readable else draft


def _refitted(table: Table, draft: Draft, attacker: Character) -> Draft:
    """Return the draft without any shot, range or modifier that does not go with its weapon."""
    weapon = drafts.weapons(table, attacker, draft.other_weapon)[draft.weapon]
    shot = draft.shot if is_a_gun(weapon) and draft.shot in psionic_shots.owned(table, attacker) else ""
    band = draft.band if draft.band in bands_of(weapon) else None
    return replace(
        draft, shot=shot, band=band, mods=Offers(table, attacker, weapon, shot, draft.mods, band=band).less_misfits()
    )


def _view(table: Table, found: Targets, draft: Draft) -> AttackPanelView:
    """Work out all that the panel shows for a draft."""
    attacker, fight = found.attacker, fights.fight_of(table, found.attacker)
    draft = replace(
        draft, tick=found.tick, mods=modifier_lists.as_text(parse_mods(draft.mods, table.edition, table.book))
    )
    weapons = drafts.weapons(table, attacker, draft.other_weapon)
    target = next((each for each in found.targets if each.number == draft.target), None)
    metres = _metres(table, attacker, found.targets)
    band = draft.band or (band_at(metres[target.number]) if target and target.number in metres else None)
    offers = Offers(table, attacker, weapons[draft.weapon], draft.shot, draft.mods, target, band)
    most, in_reach = offers.most_targets(), {each.number for each in found.targets}
    draft = replace(draft, also=tuple(each for each in draft.also if each in in_reach)[: most - 1])
    view = AttackPanelView(
        draft=draft,
        attacker=attacker,
        targets=found.targets,
        hidden=[each.number for each in found.targets if table.is_gm and hiding.is_hidden(table, each)],
        arms={code: Arm(each, guns.gun(fight, attacker, each)) for code, each in weapons.items()},
        metres=metres,
        picks_its_range=table.is_gm or not metres or draft.band is not None,
        most_targets=most,
        styles=offers.styles(),
        talents=offers.talents(),
        modifiers=offers.modifiers(table.edition, in_the_count=fight is not None),
        kinds=offers.kinds(),
        why_no_bleed=costs.why_unaffordable(attacker, Stakes(bleed=1)),
        why_no_desperation=costs.why_unaffordable(attacker, Stakes(desperation=True)),
    )
    return _with_its_roll(table, view, view.target) if view.target else view


def _with_its_roll(table: Table, view: AttackPanelView, target: Character) -> AttackPanelView:
    """Add the planned roll to the view. A refusal is shown and not raised, so that the panel can put it right."""
    try:
        attack = drafts.declared(table, view.draft, view.attacker, target)
        planned = drafts.planned(table, attack)
    except Refusal as refusal:
        return replace(view, why_not=str(refusal))
    attacked = table.people(each.attack.target for each in planned.strikes).values()
    spread = spreads.of(table, attack)
    caught = tuple(table.people(each for each in attack.also if each not in view.draft.also).values())
    return replace(
        view,
        planned=planned,
        catches=spread is not None,
        caught=caught,
        friends=tuple(reaching.friends_among(view.attacker, spread.area, caught)) if spread else (),
        why_not=why_refused(lambda: attacking.require_possible(table, attack, forecast=True)),
        may_yet_react=not planning.allows_no_reaction(planned)
        and any(drafts.may_yet_react(table, each, attack.weapon) for each in attacked),
    )
