"""Everyone's tracks, and what is waiting on whom."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.mechanics.combat import fights, standoffs
from engine.mechanics.group_rolls import tallies
from engine.mechanics.rolls import roll_state
from engine.records.character import Character
from engine.records.entry import Entry
from engine.store import history, roster
from engine.store.mapping import ENTRIES
from engine.table.permissions import ANYONE, query
from engine.table.table import Table

BOARDS_SEARCHED = 25


class Wait(NamedTuple):
    card: Entry
    what: str
    names: list[str]


@dataclass(frozen=True)
class Party:
    guild_id: int
    characters: list[Character]
    tension: int
    waits: list[Wait]


@query(ANYONE)
def party(table: Table) -> Party:
    characters, waits = roster.party(table.rows), []
    for board in history.open_boards(table.rows, ("request", "extended", "contest"), BOARDS_SEARCHED):
        now = tallies.tally(table, board.number)
        if now.waiting:
            waits.append(Wait(now.entry, now.entry.title, [now.people[number].name for number in now.waiting]))
    for board in history.open_boards(table.rows, ["standoff"], BOARDS_SEARCHED):
        standoff = standoffs.standoff_view(table, board.number)
        if target := table.person(standoff.state.target):
            waits.append(Wait(standoff.entry, "A Reaction", [target.name]))
    waits += [Wait(fight.entry, "The Count", [fight.order[0].name]) for fight in fights.running(table) if fight.order]
    for character in characters:
        last = table.rows.get(ENTRIES, character.open_roll)
        if last and last.audience == "all" and ((view := roll_state.view(table, last)).answer or view.benefits):
            waits.append(Wait(last, "A cost is offered" if view.answer else "A benefit to pick", [character.name]))
    return Party(
        table.actor.guild_id, characters, table.campaign.tension, sorted(waits, key=lambda wait: -wait.card.number)
    )
