"""Morale: when the foes' check is due, and the one roll that they make.

`due` and `roll_due` search no database, so a rehearsal calls them as Play foes does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engine.actions.effects import afflicting, rule_sources
from engine.actions.effects.situations import Situation
from engine.actions.rolls import making
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.content.book import Book
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.morale import MoraleCheck, Nerve
from engine.records.roll import Roll
from engine.rules.checks import FEAR, pool_for
from engine.rules.combat.morale import ALLY_FLED, HOPELESS, LOSING, OUTMATCHED, Failing, is_desperate
from engine.rules.effects import tags
from engine.rules.effects.firing import figures
from engine.rules.effects.moments import Moment, Special
from engine.table.table import Effects, Table
from engine.text.modifier_syntax.names import signed
from engine.text.modifiers import Mods
from engine.values import replace

_HALF, _LEADER, _HURT, _ROLLED = "half", "leader", "hurt", "rolled"
_NEVER_CHECKS = "self:veil-born"
_MOST_TRAITS_NAMED = 3


@dataclass(frozen=True)
class Due:
    """A check that the foes owe, for all the triggers that have come about and have not been settled."""

    triggers: tuple[str, ...]  # as `Fight.morale` names them
    tn: int
    half_are_down: bool
    fallen_leader: Character | None
    desperate: Sequence[Character]


def side(fight: ActiveFight) -> list[Character]:
    """List the foes in sight, the fallen too. Parts of a foe are none, and nor are those who follow a leader's Tick."""
    npcs = (each for each in fight.in_sight.values() if each.is_a_foe and not fight.fighter(each).part_of)
    return [each for each in npcs if not any(held.has(Special.FOLLOWS) for held in each.conditions)]


def checks(table: Table, character: Character) -> bool:
    """Whether a character is one who checks morale: an NPC who is still fighting, and can lose heart."""
    if not (character.npc and fights.takes_turns(character)) or Situation(table, character).judge(_NEVER_CHECKS):
        return False
    fighter = fights.fighter_of(table, character)
    return not ((fighter and fighter.part_of) or rule_sources.is_immune(table, character, tags.MORALE))


def due(fight: ActiveFight) -> Due | None:
    """Return the check that the foes owe now, if any. Each trigger comes once in a fight."""
    state = fight.state
    if not (state.begun and any(map(_has_suffered, fight.people.values()))):
        return None
    foes = side(fight)

    def is_new(trigger: str) -> bool:
        return not state.morale.get(trigger)

    leader = _leader(fight.table.book, foes) if is_new(_LEADER) and any(each.vitality <= 0 for each in foes) else None
    fallen_leader = leader if leader and leader.vitality <= 0 else None
    desperate = [
        each
        for each in foes
        if is_desperate(each.vitality, each.sheet.vitality)
        and is_new(f"{_HURT}:{each.number}")
        and not each.sheet.horde
        and checks(fight.table, each)
    ]
    half = _half_are_down(fight, foes)
    triggers = (
        *([_HALF] if half and is_new(_HALF) else []),
        *([_LEADER] if fallen_leader else []),
        *(f"{_HURT}:{each.number}" for each in desperate),
    )
    if not (triggers and any(checks(fight.table, each) for each in foes)):
        return None
    is_leaderless = fallen_leader is not None or not is_new(_LEADER)
    tn = (LOSING, OUTMATCHED, HOPELESS)[half + is_leaderless]
    return Due(triggers, tn, _HALF in triggers, fallen_leader, desperate)


def _has_suffered(character: Character) -> bool:
    """Whether a fighter could be behind a trigger. Most turns stop at this."""
    return character.npc and (2 * character.vitality <= character.sheet.vitality or fights.has_fled(character))


def _standing_of(book: Book, character: Character) -> tuple[int, int]:
    """The key by which one foe outranks another: its tier, and then its dice."""
    foe = book.foes.get(character.sheet.foe)
    return foe.points if foe and foe.tier else 0, pool_for(FEAR, character.sheet).size


def _leader(book: Book, foes: Sequence[Character]) -> Character | None:
    """Return the one foe who outranks all the others, if there is one. No Horde leads."""
    standing = partial(_standing_of, book)
    first, *others = sorted(foes, key=standing, reverse=True)
    return first if others and not first.sheet.horde and standing(first) > standing(others[0]) else None


def _half_are_down(fight: ActiveFight, foes: Sequence[Character]) -> bool:
    """Whether half of them have fallen or fled. A Horde counts by its members."""
    # The last members of a Horde that has broken up are among the others by now.
    began = sum((each.sheet.horde or 1) - fight.fighter(each).broke_into for each in foes)
    return 2 * sum(each.size or 1 for each in foes if fights.takes_turns(each)) <= began


def settle_triggers(fight: ActiveFight, triggers: Sequence[str]) -> None:
    """Note that these triggers have been rolled for or passed up, so that none comes again."""
    with fight.table.ledger.because(COST), fight.table.ledger.secretly():
        fight.set(morale=fight.state.morale | dict.fromkeys(triggers, True))


def times_settled(fight: ActiveFight) -> int:
    """A number that every check raises, by which a control knows that it has been used."""
    return sum(fight.state.morale.values())


def roll_due(fight: ActiveFight, owed: Due) -> Entry:
    """Roll the check that is due, for the whole side."""
    return roll(fight, [each for each in side(fight) if checks(fight.table, each)], owed.tn, settling=owed.triggers)


def roll(
    fight: ActiveFight, who: Sequence[Character], tn: int, mods: Mods = Mods(), *, settling: Sequence[str] = ()
) -> Entry:
    """Roll once for all of these, with the dice of the one who outranks the rest. It takes no time, and no turn."""
    table = fight.table
    roller, *others = sorted(who, key=partial(_standing_of, table.book), reverse=True)
    intent = replace(intent_of(fight, roller, tn), mods=mods)
    purpose = MoraleCheck(tuple(nerve_of(table, each, intent) for each in (roller, *others)))
    settle_triggers(fight, [*settling, f"{_ROLLED}:{table.ledger.entry_number}"])
    thrown = making.thrown_for(table, roller, intent, purpose)
    # The roller's last attack stays open beside it, so that a player can still Intercept that.
    made = making.pay_for(table, roller, thrown, intent.stakes, reacting=True, beside=True)
    return making.record(table, roller, made, board=fight.board.number)


def has_one_fled(fight: ActiveFight) -> bool:
    """Whether any foe in sight has fled, which makes a check harder for the rest."""
    return any(each.is_a_foe and fights.has_fled(each) for each in fight.in_sight.values())


def intent_of(fight: ActiveFight, character: Character, tn: int) -> ParsedRoll:
    """Build a character's morale check, with what the bot can see of how things stand."""
    enemies = (
        each for each in fight.in_sight.values() if each.is_a_foe != character.is_a_foe and fights.takes_turns(each)
    )
    facing = [tags.FACING_PSIONICS] if any(any(each.sheet.talents.values()) for each in enemies) else []
    return ParsedRoll(
        FEAR, tn, circumstances=(ALLY_FLED,) if has_one_fled(fight) else (), tags=frozenset((tags.MORALE, *facing))
    )


def nerve_of(table: Table, character: Character, intent: ParsedRoll) -> Nerve:
    """Work out what a character's own rules add to the sum of this morale check."""
    added = figures(rule_sources.at(Situation(table, character, intent.check, given=intent.tags), Moment.ROLL), "roll")
    traits = ", ".join(f"{source} {signed(bonus)}" for source, bonus in added[:_MOST_TRAITS_NAMED])
    return Nerve(character.number, sum(bonus for _, bonus in added), traits)


def of_a_check(table: Table, roller: Character | None, roll: Roll) -> Effects:
    """Return the consequences of a side's morale roll, for `settle` to apply."""
    assert isinstance(roll.purpose, MoraleCheck)
    effects = Effects()
    for nerve, result in roll.purpose.results(roll.outcome.margin, success=roll.success).items():
        effects |= losing_heart(table, nerve.character, result)
    return effects


def losing_heart(table: Table, number: int, result: Failing | None) -> Effects:
    """Name what a failed check does to one character."""
    return {f"morale:{number}:{result}": partial(give, table, number, result)} if result else {}


def give(table: Table, number: int, condition: str) -> None:
    """Put one of morale's conditions on a character, unless they have been erased."""
    if who := table.person(number):
        afflicting.afflict(table, who, replace(table.book.conditions[condition], source=tags.MORALE.capitalize()))
