"""An ally takes a hit in its target's place."""

from dataclasses import dataclass, replace

from engine.actions.attacks import defending
from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Revised, revise
from engine.actions.turns import fights, reactions, street, turn_starts
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.entry import Audience
from engine.records.revisions import RevisionKind
from engine.records.roll import Roll
from engine.rules.combat.distances import ARMS_LENGTH
from engine.rules.sheets.mettle import Reaction
from engine.store import roster
from engine.table import access
from engine.table.permissions import OWNER, action
from engine.table.table import Table


@dataclass(frozen=True)
class WhoIntercepts:
    """The result when a GM pressed Intercept, and must say which ally does it."""

    entry: int
    candidates: list[Character]
    audience: Audience = "gm"


@action(OWNER)
def intercept(table: Table, number: int, named: int | None = None) -> Revised | WhoIntercepts:
    """Spend an ally's Reaction to move an attack's hit onto them. A GM who names nobody is asked who."""
    entry = roll_state.stored_roll(table, number)
    roll, attacker = entry.roll, access.numbered(table, entry.character)
    if not roll_state.may_intercept(entry, attacker):
        raise Refusal("It is too late to Intercept that: it has been Intercepted or undone, or play has moved on.")
    targets, involved = _were_hit(table, roll), (*roll.others, attacker.number)
    if named is None and table.is_gm:
        party = access.require_any_playable(table, roster.party(table.rows), "There is no party to Intercept it.")
        allies = [each for each in party if each.number not in involved]
        able = [each for each in allies if _seems_able(table, each)]
        if not able:
            raise Refusal("No ally has both a Reaction left and the Mettle for it.")
        return WhoIntercepts(number, able)
    ally = access.require_playable(table, named)
    if ally.number in involved:
        raise Refusal(f"Intercept is for an ally of the one who was hit, and {ally.name} is part of this attack.")
    target = next(iter(targets.values()))
    if len(targets) > 1:
        target = table.choose(f"Whose hit does {ally.name} take?", targets)
    hit = next(each.attack for each in roll.strikes if each.attack.target == target.number)
    fights.require_within_reach(table, ally, target)
    if not is_near_enough(table, ally, target):
        too_far = f"{ally.name} is more than {ARMS_LENGTH} m from {target.name}, which is too far to Intercept."
        if not table.is_gm:
            raise Refusal(f"{too_far} A GM can overrule that.")
        table.confirm(too_far, "Intercept anyway")
    turn_starts.rewind(table, entry)
    if ally.reaction != Reaction.INTERCEPT:
        reactions.pay_for_reaction(table, ally, Reaction.INTERCEPT)
    with table.ledger.because(COST):
        table.ledger.set_field(ally, "reaction", None)
    moved = roll.with_attack(defending.against_armor_of(table, attacker, ally, replace(hit, interceptor=ally.number)))
    moved = replace(
        moved,
        fired=(*moved.fired, *defending.rules_of_one_hit_instead(table, entry.roll, attacker, ally, "intercepting")),
    )
    return revise(table, entry, attacker, RevisionKind.INTERCEPT, moved, about=ally)


def is_near_enough(table: Table, ally: Character, target: Character) -> bool:
    """Whether an ally could step in front of a target. With no line, anyone could."""
    fight = street.line_of(table, ally, target)
    return fight is None or street.apart(fight, ally, target) <= ARMS_LENGTH


def _were_hit(table: Table, roll: Roll) -> dict[str, Character]:
    """Return those whose hit could be taken, by name: players' characters, if there are any. Refuses a deleted one."""
    targets = [access.numbered(table, each.target) for each in roll_state.hits_to_intercept(roll)]
    return {each.name: each for each in [each for each in targets if not each.npc] or targets}


def _seems_able(table: Table, ally: Character) -> bool:
    """Whether to list an ally as able to Intercept.

    One whose turn has just started is always listed. They are judged as they stood before it, once they are picked.
    """
    fighter = fights.fighter_of(table, ally)
    if fighter and fighter.turn_started:
        return True
    return ally.reaction == Reaction.INTERCEPT or reactions.can_react(table, ally)
