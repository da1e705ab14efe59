"""Pay for a roll, throw its dice and apply what follows."""

from engine import limits
from engine.actions.characters import conditions, costs
from engine.actions.effects import gear_sources, resonance, talent_costs
from engine.actions.rolls.consequences import settle, with_upkeep
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.actions.turns import fights, reactions
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.records.purposes import Attack, Purpose
from engine.records.roll import Roll
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Moment, Special
from engine.rules.resolve import throw
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table.table import Table
from engine.values import replace


def make(
    table: Table,
    who: Character | None,
    intent: ParsedRoll,
    *,
    note: str = "",
    audience: Audience = "all",
    parent: int | None = None,
    board: int | None = None,
    purpose: Purpose | None = None,
) -> Entry:
    """Pay for a roll, throw it, apply its consequences and log it.

    A plain secret roll withholds consequences: all of them for a GM's, and a Fumble's for a player's.
    """
    made = pay_and_throw(table, who, intent, purpose, unseen=audience == "gm")
    if audience != "all" and purpose is None:
        made = replace(made, withheld="all" if audience == "gm" else "fumble")
    return record(table, who, made, note=note, audience=audience, parent=parent, board=board)


def pay_and_throw(
    table: Table,
    who: Character | None,
    intent: ParsedRoll,
    purpose: Purpose | None = None,
    *,
    unseen: bool = False,
    reacting: bool = False,
    blind: bool = False,
) -> Roll:
    """Check and pay a roll's costs, and throw its dice. Nothing follows from them until `record`.

    The roll becomes its character's open one, and outside a fight counts as their turn. A Reaction (`reacting`) is not
    a turn. Nor is a roll that its player has not seen (`unseen`), which also leaves their own roll open. A `blind` roll
    is not a turn, and is not open at all.
    """
    roll = thrown_for(table, who, intent, purpose)
    return pay_for(table, who, roll, intent.stakes, unseen=unseen, reacting=reacting, blind=blind) if who else roll


def thrown_for(table: Table, who: Character | None, intent: ParsedRoll, purpose: Purpose | None = None) -> Roll:
    """Check that a roll can be paid for, and throw its dice. Nothing changes yet."""
    return thrown_as_planned(table, who, intent, Roll(**vars(declare(table, who, intent)), purpose=purpose, dice=()))


def thrown_as_planned(table: Table, who: Character | None, intent: ParsedRoll, declared: Roll) -> Roll:
    """Do as `thrown_for` does, for a roll that has been declared and lacks only its dice."""
    costs.require_affordable(who, intent.stakes)
    if who and declared.boosts:
        talent_costs.require_boosts(table, who, declared.boosts, desperation=intent.stakes.desperation)
    dice = throw(declared.declaration, table.roller)
    return replace(
        declared,
        spark=intent.stakes.blaze,
        targets=intent.targets,
        dice=dice,
        left=left_to_the_gm(table, declared, intent.using.name if intent.using else "") if table.has_cards else "",
    )


def pay_for(
    table: Table,
    who: Character,
    roll: Roll,
    stakes: Stakes,
    *,
    unseen: bool = False,
    reacting: bool = False,
    blind: bool = False,
    beside: bool = False,
) -> Roll:
    """Pay for a thrown roll, and open it. With `beside`, the character's open roll stays open along with it."""
    costs.pay_stakes(table, who, stakes)
    talent_costs.pay_for_boosts(table, who, roll.boosts)
    _use_up_conditions(table, who, roll)
    if any(each.rule.do.condition or each.rule.resist for each in roll.fired) and (
        fight := fights.fight_of(table, who)
    ):
        roll = replace(roll, at_tick=fight.state.clock)
    if who.health is Health.DEAD:
        roll = replace(roll, while_dead=True)
    if blind:
        return roll
    is_their_turn = who.npc or not unseen
    if who.open_roll and (beside or not is_their_turn):
        return replace(roll, beside=who.open_roll)
    table.ledger.set_field(who, "open_roll", table.ledger.entry_number)
    if is_their_turn and not reacting:
        reactions.take_turn_by_rolling(table, who)
    return roll


def left_to_the_gm(table: Table, roll: Roll, used: str) -> str:
    """Say what is left to the GM by the Talent that a roll uses, by those named in it, by its weapon, and by
    any whose rule `reminds` at this roll.
    """
    own = [table.book.talent(used).left_to_the_gm] if used else []
    named = (table.book.talent(name).left for name in roll.boosts)
    weapons = (each.attack.weapon for each in roll.strikes if isinstance(each.purpose, Attack))
    of_weapons = (each.left for weapon in weapons for each in gear_sources.of_a_weapon(table.book, weapon))
    reminding = (table.book.talent(each.source) for each in roll.fired if Special.REMINDS in each.rule.do.special)
    reminders = (f"{each.left} ({each.name})" for each in reminding if each.left and each.name not in roll.boosts)
    return "; ".join(dict.fromkeys(filter(None, (*own, *named, *of_weapons, *reminders))))[: limits.NOTE]


def _use_up_conditions(table: Table, who: Character, roll: Roll) -> None:
    """Count this roll off the conditions that last for so many and have acted on it, whoever bears them."""
    given = (each for each in roll.fired if each.how in ("condition", "named"))
    acted = (each for each in given if each.rule.on is not Moment.HARMED or each not in roll.yet_to_act)
    for each in {(each.source, each.whose): each for each in acted if not each.left_out}.values():
        bearer = table.person(each.whose) if each.whose else who
        condition = bearer.condition(each.source) if bearer else None
        with table.ledger.because(COST):
            if bearer and condition and condition.rolls > 1:
                table.ledger.set_condition(bearer, condition.name, replace(condition, rolls=condition.rolls - 1))
            elif bearer and condition and (condition.rolls or condition.ends is Until.ROLL):
                conditions.run_out(table, bearer, condition)


def record(
    table: Table,
    who: Character | None,
    made: Roll,
    *,
    note: str = "",
    audience: Audience = "all",
    parent: int | None = None,
    board: int | None = None,
) -> Entry:
    """Apply a thrown roll's consequences, and log it."""
    if who and (talent := resonance.left_by(made)):
        table.ledger.set_field(who, "resonance", talent)
    settled, _ = settle(table, who, None, made)
    entry = table.log(
        "Roll", who, kind="roll", detail=settled, note=note, audience=audience, parent=parent, board=board
    )
    entry.detail = with_upkeep(settled, entry.changes[len(settled.standing) :])
    return entry
