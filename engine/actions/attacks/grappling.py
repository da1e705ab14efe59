"""A grapple holds two characters, and ends for both."""

from engine.records.changes import Change, ConditionChange, FieldChange, TrackChange
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Track
from engine.table.table import Table
from engine.values import replace

GRAPPLED = "Grappled"


def hold(table: Table, character: Character, other: Character) -> None:
    """Make a character Grappled, and held by the other."""
    grappled = character.condition(GRAPPLED) or table.book.conditions[GRAPPLED]
    held_by = tuple(dict.fromkeys((*grappled.held_by, other.number)))
    table.ledger.set_condition(character, GRAPPLED, replace(grappled, held_by=held_by))


def let_go(table: Table) -> None:
    """Upkeep: whoever falls, leaves or breaks free stops holding the others."""
    for change in list(table.ledger.changes):
        who = table.person(change.character)
        if who and (who.conditions or isinstance(change, ConditionChange)) and (others := _let_go_of(who, change)):
            with table.ledger.because(change.cause):  # A Push that takes the fall back then restores the hold.
                for other in table.people(others).values():
                    _release(table, other, who)
                    _release(table, who, other)


def _let_go_of(who: Character, change: Change) -> tuple[int, ...]:
    """Return the numbers of those whose grapple with this character the change ends."""
    grappled = who.condition(GRAPPLED)
    match change:
        case ConditionChange(after=None) if change.name == GRAPPLED and change.before and not grappled:
            return change.before.held_by
        case TrackChange(track=Track.VITALITY) if grappled:
            has_just_fallen = change.before > 0 and change.after <= 0 and who.vitality <= 0
            return grappled.held_by if has_just_fallen else ()
        case ConditionChange(after=Condition() as given) if grappled and given.has(Special.OUT_OF_THE_FIGHT):
            return grappled.held_by if who.npc else ()
        case FieldChange(field="deleted") if grappled and who.deleted:
            return grappled.held_by
    return ()


def _release(table: Table, character: Character, other: Character) -> None:
    """End the other's hold on a character, who stays Grappled only if someone else holds them."""
    grappled = character.condition(GRAPPLED)
    if grappled and other.number in grappled.held_by:
        held_by = tuple(each for each in grappled.held_by if each != other.number)
        table.ledger.set_condition(character, GRAPPLED, replace(grappled, held_by=held_by) if held_by else None)
