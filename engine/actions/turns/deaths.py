"""Notice a death, and tell the table of one that no card would keep."""

from collections import defaultdict
from dataclasses import dataclass

from engine.actions.turns import fights
from engine.records.changes import START, TURN, Change, TrackChange
from engine.records.character import Character
from engine.rules.sheets.tracks import Health, Track
from engine.table.table import Table


@dataclass(frozen=True)
class BledOut:
    """News: a fighter died as their turn started. The turn card tells it too, but the next turn deletes that."""

    character: Character
    channel_id: int | None  # of their fight, whichever channel the action was in


def announce_deaths(table: Table) -> None:
    """Add `BledOut` to the news for each character that bled to death in sight during this action."""
    crossings: dict[int | None, list[Change]] = defaultdict(list)
    for change in (each for entry in table.entries for each in entry.changes if is_a_death_or_its_undoing(table, each)):
        crossings[change.character].append(change)
    for who in table.people(crossings).values():
        last = crossings[who.number][-1]
        # Someone who is dead now began the action alive if they crossed the line an odd number of times.
        was_alive = len(crossings[who.number]) % 2 == 1
        if (
            who.health is Health.DEAD
            and was_alive
            and last.cause in (START, TURN)
            and not (last.secret or who.sheet.horde)
        ):
            fight = fights.fight_of(table, who)
            table.news.append(BledOut(who, fight.entry.channel_id if fight else None))


def is_a_death_or_its_undoing(table: Table, change: Change) -> bool:
    """Whether a change took a character's Vitality across the line of death, either way."""
    if not (isinstance(change, TrackChange) and change.track is Track.VITALITY):
        return False
    who = table.person(change.character)
    return who is not None and (change.before <= who.sheet.dead_at) != (change.after <= who.sheet.dead_at)


def is_gone(character: Character | None) -> bool:
    """Whether a character is erased, deleted or dead."""
    return character is None or character.deleted or character.health is Health.DEAD
