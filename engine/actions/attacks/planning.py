"""Work out the roll that a declared attack would be. Nothing is paid or thrown."""

from collections.abc import Collection, Mapping

from frozendict import frozendict

from engine import limits
from engine.actions.attacks import ammunition, defending, drawing, explosives, guns, positions, spreads
from engine.actions.rolls import several_targets
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.actions.turns import fights
from engine.content.book import Book, once_for_each_value
from engine.errors import Refusal, listed
from engine.records.board import PendingAttack
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.rules.checks import skill_check
from engine.rules.combat.channeling import at_least
from engine.rules.combat.ranges import Band, band_modifiers
from engine.rules.declaration import MIN_TN
from engine.rules.effects.amounts import plainly
from engine.rules.effects.firing import Source, giving, has_special, on_the_roll
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.tags import OPENING
from engine.rules.effects.targets import Targets
from engine.rules.modifiers import ModifierTrack
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Skill
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.table import Table
from engine.text.gear import equipment
from engine.text.modifiers import Mods, parse_mods
from engine.text.rule_words import occasions
from engine.values import replace

SHIELD = "shield"  # what a rule's `ignore` calls the Defense that one gives


def plan(
    table: Table,
    declared: PendingAttack,
    met_with: Mapping[int, Reaction | None],
    *,
    forecast: bool = False,
    public: bool = False,
) -> Roll:
    """Build an attack's roll with no dice, given each target's Reaction.

    A `forecast` leaves out an NPC's armour, and for a player or a `public` card all else that an NPC keeps secret.
    """
    attacker = access.numbered(table, declared.attacker)
    fight, blind = fights.fight_of(table, attacker), forecast and (public or not table.is_gm)
    weapons = dict.fromkeys(declared.targets, declared.weapon)

    def against(target: Character, mods: Mods) -> Roll:
        weapon, reaction = weapons[target.number], met_with.get(target.number)
        with_it = declared if weapon is declared.weapon else replace(declared, weapon=weapon)
        intent = intent_of(table, with_it, attacker, target, reaction, blind=blind)
        prepared = declare(table, attacker, intent if mods is intent.mods else replace(intent, mods=mods))
        attack = Attack(
            target=target.number,
            weapon=weapon,
            armor=0,
            horde=target.size or 0,
            by_a_horde=attacker.size or 0,
            shot=declared.shot,
            band=intent.band,
            is_second=declared.is_second,
            gritty=guns.counts(fight, weapon),
            carried=equipment.name_of_weapon(attacker.sheet, weapon) is not None,
            drawn=drawing.is_needed(fight, attacker, declared.weapon) and not drawing.is_free(prepared.fired),
        )
        if not (forecast and target.npc):
            attack = defending.against_armor_of(table, attacker, target, attack)
        roll = Roll(**vars(prepared), purpose=attack, dice=())
        if weapon.kind == "explosive":
            roll = explosives.with_its_blast(table, attacker, roll)
        return _past_defenses(_with_only(declared.options, roll), target, blind=blind)

    if len(declared.targets) > limits.TARGETS:
        raise Refusal(f"One attack takes up to {limits.TARGETS} targets, not {len(declared.targets)}.")
    targets = [access.numbered(table, each) for each in declared.targets]
    typed = parse_mods(declared.mods, table.edition, table.book)
    planned = several_targets.weighed_for_each(targets, typed, against)
    _require_one_action(table, planned)
    if planned.further:
        _require_room(planned)
    if paired := next((each for each in on_the_roll(planned.fired) if Special.TWO_GUNS in each.rule.do.special), None):
        if len(targets) != 2:
            raise Refusal(f"{paired.source} takes two targets, one for each gun.")
        weapons[targets[1].number], _ = ammunition.second_gun(fight, attacker, declared.weapon, paired.source)
        planned = several_targets.weighed_for_each(targets, typed, against)
    if any(met_with.values()) and allows_no_reaction(planned):
        return plan(table, declared, {}, forecast=forecast, public=public)
    return planned


def tns(planned: Roll) -> dict[int, int]:
    """Return the TN that an attack must reach, with all that is added to it, for each of its targets."""
    return {each.attack.target: each.declaration.terms.tn for each in planned.strikes}


def allows_no_reaction(planned: Roll) -> bool:
    """Whether an attack's targets cannot react to it, or would gain nothing by that."""
    return has_special(planned.fired, Special.NO_REACTIONS) or bool(giving(planned.fired, "against"))


def with_those_caught(table: Table, declared: PendingAttack) -> PendingAttack:
    """Set apart the further targets of a shot that is fired at only the first, and catches the others."""
    if declared.shot and declared.also and table.book.talent(declared.shot.cast.talent).catches_others:
        return replace(declared, also=(), caught=declared.also)
    return declared


def with_options(table: Table, declared: PendingAttack) -> PendingAttack:
    """Ask which option is meant, for each of an attack's Talents that has several."""
    if not _has_options(table.book, access.numbered(table, declared.attacker).sheet):
        return declared
    offered: dict[str, dict[str, str]] = {}
    for each in plan(table, declared, {}).fired:
        if each.rule.option and not each.left_out:
            offered.setdefault(each.source, {})[each.rule.option] = each.rule.option
    picked = (table.choose(f"{source}: Which one?", options) for source, options in offered.items())
    return replace(declared, options=tuple(picked))


@once_for_each_value
def _has_options(book: Book, sheet: Sheet) -> bool:
    return any(rule.option and rule.on is Moment.HIT for each in book.talents_of(sheet) for rule in each.rules)


def _with_only(options: Collection[str], roll: Roll) -> Roll:
    """Drop the rules of the options that were not picked. Until any are, all stay."""
    if not options:
        return roll
    return replace(roll, fired=tuple(each for each in roll.fired if each.rule.option in ("", *options)))


def _past_defenses(roll: Roll, target: Character, *, blind: bool) -> Roll:
    """Apply the rules that set an attack's TN, or that ignore a shield."""
    declaration = roll.declaration
    if fixed := giving(roll.fired, "against"):
        modifiers = tuple(each for each in declaration.modifiers if each.track is not ModifierTrack.TN)
        declaration = replace(declaration, tn=max(MIN_TN, *(tn for _, tn in fixed)), modifiers=modifiers)
    elif not (blind and target.npc) and any(SHIELD in each.rule.do.ignore for each in on_the_roll(roll.fired)):
        shields = equipment.shields(target.sheet)
        items = frozendict({name: item for name, item in target.sheet.items.items() if name not in shields})
        declaration = replace(declaration, tn=equipment.defense_of(replace(target.sheet, items=items)))
    else:
        return roll
    return replace(roll, declaration=at_least(roll.shot.least_tn, declaration) if roll.shot else declaration)


def _require_one_action(table: Table, planned: Roll) -> None:
    """Refuse a shot that its own rules do not allow, and two Talents that are each an action of their own."""
    actions = [name for name in planned.boosts if table.book.talent(name).is_an_attack]
    if planned.shot:
        talent = table.book.talent(planned.shot.cast.talent)
        actions.insert(0, talent.name)
        if talent.is_an_attack and not any(each.source == talent.name for each in on_the_roll(planned.fired)):
            raise Refusal(f"{talent.name} is for {occasions.rolls_of(talent.rules[:1])}.")
    if len(actions) > 1:
        raise Refusal(f"{listed(actions, 'and')} are each an action of their own. Use one of them.")
    own = (each for each in planned.fired if not each.whose)
    marking = (each.source for each in own if each.rule.on is Moment.ATTACK and each.rule.recipient == "self")
    if planned.further and (source := next(marking, None)):
        raise Refusal(f"{source} goes with an attack on one target.")


def _require_room(planned: Roll) -> None:
    """Refuse an attack on more targets than its weapon and Talents take."""
    count, most = len(planned.strikes), several_targets.most_targets(planned)
    if count > most:
        sources = dict.fromkeys(each.source for each in planned.fired if each.rule.do.targets)
        what = listed(sources, "with") or f"This attack with {planned.attack.weapon.name}"
        raise Refusal(f"{what} takes {'one target' if most == 1 else f'up to {most} targets'}, not {count}.")


def stakes_of(declared: PendingAttack) -> Stakes:
    return Stakes(declared.bleed, declared.desperation, declared.blaze)


def talent_of(table: Table, declared: PendingAttack) -> Source | None:
    """Return the psionic Talent that an attack is made with, if any."""
    return table.book.talent(declared.shot.cast.talent).in_an_attack if declared.shot else None


def reached_by_its_talent(declared: PendingAttack) -> Targets | None:
    """Return all whom that Talent's use reaches, if it reaches more than the attack's target."""
    return Targets((declared.target, *declared.caught), plainly(limits.TARGETS)) if declared.caught else None


def intent_of(
    table: Table,
    declared: PendingAttack,
    attacker: Character,
    target: Character,
    reaction: Reaction | None,
    *,
    blind: bool = False,
) -> ParsedRoll:
    """Build the roll that an attack asks for, against its target's Defense and with this Reaction."""
    weapon, mods = declared.weapon, parse_mods(declared.mods, table.edition, table.book)
    is_free = positions.takes_an_opening(table, attacker, target, mods)
    spread = spreads.of(table, declared) if target.number != declared.target else None
    # A blast has one range: to where it lands.
    aimed_at = access.numbered(table, declared.target) if spread and spread.area.shape == "blast" else target
    band = Band.POINT_BLANK if is_free else positions.band_of(table, attacker, aimed_at, declared)
    return ParsedRoll(
        skill_check(Skill.CHANNEL if declared.shot else weapon.skill),
        equipment.defense_of(target.sheet),
        mods,
        stakes_of(declared),
        (
            *defending.circumstances(table, attacker, target, weapon, reaction, blind=blind),
            *band_modifiers(weapon, band),
            *positions.modifiers(table, attacker, target, weapon),
        ),
        weapon=weapon,
        band=band,
        target=target,
        tags=frozenset([OPENING] if is_free else []),
        using=talent_of(table, declared),
        targets=reached_by_its_talent(declared),
        blind=blind,
        least_tn=declared.shot.least_tn if declared.shot else 0,
        pool=weapon.pool if attacker.npc and not declared.shot else None,
    )
