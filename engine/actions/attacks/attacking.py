"""Declare an attack, and roll it once its targets have had the chance to react."""

from collections.abc import Sequence

from frozendict import frozendict

from engine.actions.attacks import (
    ammunition,
    criticals,
    defending,
    drawing,
    explosives,
    guns,
    planning,
    positions,
    reaction_prompts,
    spreads,
    strays,
)
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.characters import costs
from engine.actions.effects import boosts, gear_sources, talent_costs
from engine.actions.effects.situations import Situation
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights, parts, pending_attacks, reactions, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.actions.turns.turns import tempo_of
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.board import Fight, PendingAttack
from engine.records.changes import COST, BoardChange, Change
from engine.records.character import Character
from engine.records.talents import Shot
from engine.rules.checks import skill_check
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Special
from engine.rules.sheets.mettle import Reaction, reactions_to
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table import access, boards
from engine.table.table import Table
from engine.text.gear import equipment
from engine.text.gear.weapons import parse_weapon
from engine.text.lookup import Lookup
from engine.text.modifiers import parse_mods
from engine.text.tidy import one_line
from engine.values import replace

MOST_TO_PICK_FROM = 10


def weapon_for(attacker: Character, typed: str | None) -> Weapon:
    """Return the weapon that the text means: a carried one, one from the table, or one given by its figures.

    With no text it is the weapon in hand, or else fists.
    """
    if not typed:
        held = attacker.sheet.held
        return (held.weapon or parse_weapon(held.name)) if held else UNARMED  # Parsing says which figures it lacks.
    carried = equipment.weapons(attacker.sheet).values()
    named = Lookup("weapon", ((each.name, each) for each in carried), lambda each: each.name).starting(typed)
    return named[0] if len(named) == 1 else parse_weapon(typed)


def weapon_or_explosive(table: Table, attacker: Character, typed: str | None) -> Weapon:
    """Return what the text means to attack with: an explosive to throw, or else a weapon."""
    return explosives.named(table, attacker, typed) or weapon_for(attacker, typed)


def weapon_to_use(table: Table, attacker: Character, talent: Talent) -> Weapon:
    """Return the weapon for a Talent: the one in hand, unless that does not fit and the Talent draws its own."""
    held = weapon_for(attacker, None)
    if not any(Special.DRAWS in each.do.special for each in talent.rules):
        return held
    carried = guns.carried_weapons(attacker)
    fitting = [
        each for each in carried if boosts.fits(Situation(table, attacker, skill_check(each.skill), each), talent)
    ]
    if held in fitting or len(fitting) < 2:
        return held if held in fitting or not fitting else fitting[0]
    return table.choose(f"{talent.name}: with which weapon?", {each.name: each for each in fitting[:MOST_TO_PICK_FROM]})


def attack(
    table: Table,
    attacker: Character,
    victim: Character,
    weapon: Weapon,
    mods: str | None,
    stakes: Stakes,
    shot: Shot | None = None,
    band: Band | None = None,
    *,
    also: Sequence[Character] = (),
    is_second: bool = False,
    picks_its_benefit: bool = False,
) -> RollView | ReactionPrompt:
    """Declare an attack. Roll it at once, or open a prompt if a target must be asked for a Reaction.

    `also` holds any further targets, whom the same roll is compared with. A second shot comes out of turn.
    """
    victim, *also = victims = parts.in_the_way_of(table, [victim, *also])
    if any(each is attacker for each in victims) and not gear_sources.explosive(table.book, weapon):
        raise Refusal(f"{attacker.name} can't be their own target. To attack as someone else, name them in character.")
    fight = turns.check_turn(
        table, attacker, turns.ATTACK, at_once=is_second or _comes_out_of_turn(table, attacker, mods)
    )
    for each in victims:
        fights.require_within_reach(table, attacker, each)
    if attacker.health is Health.DOWNED and not table.is_gm:
        raise Refusal(f"{attacker.name} is Downed, and can't attack. A GM can act for them.")
    guns.require_carried(fight, attacker, weapon)
    declared = PendingAttack(
        attacker=attacker.number,
        target=victim.number,
        also=tuple(each.number for each in also),
        weapon=weapon,
        shot=shot,
        band=band,
        is_second=is_second,
        picks_its_benefit=picks_its_benefit,
        mods=one_line(mods or ""),
        **vars(stakes),
        tick=fight.fighter(attacker).tick if fight and not table.is_gm else None,
    )
    turns.step_up(fight, attacker)
    if (wider := spreads.with_those_in_its_area(table, declared)).also != declared.also:
        if any(each.is_a_foe == attacker.is_a_foe for each in table.people(wider.also).values()):
            require_possible(table, wider)  # Nobody should be asked about an attack that is then refused.
            spreads.confirm_friends(table, declared, wider)
        declared = wider
    declared = planning.with_options(table, planning.with_those_caught(table, declared))
    attacked = [access.numbered(table, each) for each in declared.targets] if declared.also else [victim]
    declared = replace(declared, answers=_standing_answers(table, declared, attacked))
    if not declared.waits_for:
        return strike(table, declared, fight)
    require_possible(table, declared)
    declared = replace(declared, by_the_downed=attacker.health is Health.DOWNED or fights.has_fled(attacker))
    if band and street.line_of(table, attacker, victim):  # A player's range was the line's, which may yet change.
        declared = replace(declared, overrules_the_line=True) if table.is_gm else replace(declared, band=None)
    entry = boards.open_board(table, "Attack declared", declared, about=attacker)
    return reaction_prompts.prompt_for(table, entry.number)


def _comes_out_of_turn(table: Table, attacker: Character, mods: str | None) -> bool:
    """Whether an attack's modifiers name what lets it come out of turn: a Reaction, or the free attack."""
    if not mods:
        return False
    owned, free = boosts.owned(table, attacker), positions.free_attack(table.book)
    names = {name for name, each in owned.items() if each.timing is Timing.REACTION or each is free}
    return any(each.name in names for each in parse_mods(mods, table.edition, table.book).modifiers)


def _standing_answers(
    table: Table, declared: PendingAttack, targets: list[Character]
) -> frozendict[int, Reaction | None]:
    """Return how each target who need not be asked meets the attack.

    Nobody reacts to their own blast, or is asked for a Reaction while Away, or for one that would leave the TN as
    it is.
    """
    answers: dict[int, Reaction | None] = {}
    best: dict[int, Reaction] = {}
    for each in targets:
        offered = {} if each.number == declared.attacker else defending.guards(table, each, declared.weapon)
        is_asked = bool(offered) and each.stance == "ask me" and not each.away
        if not is_asked:
            answers[each.number] = defending.standing_answer(each, offered)
        if is_asked or answers[each.number]:
            best[each.number] = max(offered, key=offered.__getitem__)
    if best:
        usual, guarded = (planning.tns(planning.plan(table, declared, met_with)) for met_with in ({}, best))
        answers |= {number: None for number in best if guarded[number] <= usual[number]}
    return frozendict(answers)


def require_possible(table: Table, declared: PendingAttack, *, forecast: bool = False) -> None:
    """Refuse a declared attack that could not be rolled now, as with an empty gun or too little Mettle."""
    attacker = access.numbered(table, declared.attacker)
    _living_targets(table, declared)
    explosives.require(table, attacker, declared.weapon)
    planned = planning.plan(table, planning.with_those_caught(table, declared), {}, forecast=forecast)
    loaded = ammunition.loaded(fights.fight_of(table, attacker), attacker, planned)
    ammunition.require_special_rounds(table, attacker, loaded)
    if declared.tick is not None:  # A GM's attack has none, and stays theirs when a player answers it.
        turns.require_its_turn(table, attacker, planned)
    costs.require_affordable(attacker, planning.stakes_of(declared))
    talent_costs.require_boosts(table, attacker, planned.boosts, desperation=declared.desperation)
    if declared.shot:
        costs.require_nothing_owed(attacker, "channeling")


def call_off_the_outrun(table: Table) -> None:
    """Upkeep: once anyone has moved on a line, call off each waiting attack that can no longer be made."""
    for number, declared in pending_attacks.waiting(table) if any(map(_is_a_move, table.ledger.changes)) else ():
        try:
            require_possible(table, declared)
        except Refusal:
            boards.close_board(table, number)


def _is_a_move(change: Change) -> bool:
    if not (isinstance(change, BoardChange) and isinstance(change.before, Fight) and isinstance(change.after, Fight)):
        return False
    now = change.after.fighters
    return any(number in now and now[number].place != was.place for number, was in change.before.fighters.items())


def _living_targets(table: Table, declared: PendingAttack) -> list[Character]:
    """Return an attack's targets, or refuse if one is dead."""
    targets = [access.numbered(table, each) for each in declared.targets]
    if dead := next((each for each in targets if each.health is Health.DEAD), None):
        raise Refusal(
            f"{dead.name} is {'gone: it broke up, or was wiped out' if dead.sheet.horde else 'already dead'}."
        )
    return targets


def strike(table: Table, declared: PendingAttack, fight: ActiveFight | None, prompt: int | None = None) -> RollView:
    """Carry out a declared attack: pay for the Reactions, draw, pay the costs, roll, spend the time and log it.

    `prompt` is the number of the board on which it waited, if it did.
    """
    attacker, targets = access.numbered(table, declared.attacker), _living_targets(table, declared)
    weapon, shot = declared.weapon, declared.shot
    explosives.require(table, attacker, weapon)
    at_once = declared.is_second or _comes_out_of_turn(table, attacker, declared.mods)
    turns.begin_action(fight, attacker, turns.ATTACK, at_once=at_once)
    planned = planning.plan(table, declared, {})
    if declared.tick is not None:  # A GM's attack has none, and stays theirs when a player answers it.
        turns.require_its_turn(table, attacker, planned)
    if not planning.allows_no_reaction(planned):
        met_with = {each.number: _react(table, each, weapon, declared.answers.get(each.number)) for each in targets}
        planned = planning.plan(table, declared, met_with) if any(met_with.values()) else planned
    planned = ammunition.loaded(fight, attacker, planned)
    ammunition.require_special_rounds(table, attacker, planned)
    drawing.draw_if_needed(fight, attacker, weapon, free=drawing.is_free(planned.fired))
    explosives.use_up(table, attacker, weapon)
    spreads.mark_the_hidden(table, attacker, declared)
    planned = ammunition.fire(fight, attacker, planned, weapon, declared.targets[-1])
    for each in planned.strikes if prompt else ():
        planned = planned.with_attack(replace(each.attack, standoff=prompt))
    is_free = positions.takes_an_opening(
        table, attacker, targets[0], parse_mods(declared.mods, table.edition, table.book)
    )
    stakes, using = planning.stakes_of(declared), planning.talent_of(table, declared)
    intent = ParsedRoll(planned.check, stakes=stakes, using=using, targets=planning.reached_by_its_talent(declared))
    thrown = strays.with_its_dice(table, attacker, making.thrown_as_planned(table, attacker, intent, planned))
    if fight and declared.picks_its_benefit:
        thrown = criticals.with_its_best_benefit(fight, attacker, thrown)
    made = making.pay_for(table, attacker, thrown, intent.stakes)
    positions.settle_openings(table, attacker, weapon, took_one=is_free)
    ammunition.use_up_special_rounds(table, attacker, made)
    if shot:
        talent_costs.pay_rank(table, attacker, shot.cast)
    turns.spend(fight, attacker, weapon.name, tempo_of(made), attack=True, fired=made.fired)
    if fight:
        with table.ledger.because(COST):
            fight.change(attacker, last_attack=0 if shot or weapon == GRAPPLING else table.ledger.entry_number)
    note = shot.cast.talent if shot else ""
    board = fight.board.number if fight else None
    return roll_state.view(table, making.record(table, attacker, made, note=note, board=board))


def _react(table: Table, target: Character, weapon: Weapon, chosen: Reaction | None) -> Reaction | None:
    """Pay for the Reaction that was chosen, or use up one that was bought ahead."""
    if chosen is None:
        banked = next((each for each in reactions_to(weapon) if each == target.reaction), None)
        if banked:
            table.ledger.set_field(target, "reaction", None)
        return banked
    offered = defending.guards(table, target, weapon)
    reactions.pay_for_reaction(table, target, chosen)
    if chosen not in offered:
        raise Refusal(f"{chosen} would add nothing against that attack. Pick another answer.")
    if chosen is Reaction.DIVE and (fight := fights.fight_of(table, target)):
        defending.dive(fight, target)
    return chosen
