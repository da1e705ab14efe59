"""The log, the party board and a character's statistics."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.actions import attacks, cast, fights, roll_state, tallies
from engine.actions.cast import Named
from engine.actions.table import Table
from engine.records.character import Character, People
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.rules.odds import odds
from engine.rules.resolve import resolve
from engine.store import history, roster
from engine.store.mapping import ENTRIES
from engine.store.schema import THE_POOL

LOG_PAGE = 8
STATS_ROLLS = 200
BOARDS_SEARCHED = 25
NEWEST = 2**31 - 1
POOL = THE_POOL


def _viewer(table: Table) -> int | None:
    return None if table.is_gm else table.actor.user_id


@dataclass(frozen=True)
class LogPage:
    entries: list[Entry]  # newest first
    people: People
    about: int | None
    has_older: bool
    has_newer: bool
    behind_screen: bool


def log(
    table: Table, about: str | int | None = None, start: int = NEWEST, way: Literal["older", "newer"] = "older"
) -> LogPage:
    """`about` is a typed name, a character's number, `POOL`, or None for everything."""
    number = cast.find(table, about).number if isinstance(about, str) else about
    older = way == "older"
    found = history.page(table.rows, _viewer(table), number, start, LOG_PAGE + 1, older=older)
    more, shown = len(found) > LOG_PAGE, sorted(found[:LOG_PAGE], key=lambda entry: -entry.number)
    people = table.people(each for entry in shown for each in entry.involved)
    return LogPage(shown, people, number, more or not older, start != NEWEST if older else more, table.is_gm)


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


def party(table: Table) -> Party:
    characters, waits = roster.party(table.rows), []
    for board in history.open_boards(table.rows, ("request", "extended", "contest"), BOARDS_SEARCHED):
        now = tallies.tally(table, board.number)
        if now.waiting:
            waits.append(Wait(now.entry, now.entry.title, [now.people[number].name for number in now.waiting]))
    for board in history.open_boards(table.rows, ["standoff"], BOARDS_SEARCHED):
        standoff = attacks.standoff_view(table, board.number)
        if target := table.person(standoff.state.target):
            waits.append(Wait(standoff.entry, "A Reaction", [target.name]))
    waits += [Wait(fight.entry, "The Count", [fight.order[0].name]) for fight in fights.running(table) if fight.order]
    for character in characters:
        last = table.rows.get(ENTRIES, character.open_roll or 0)
        if last and last.audience == "all" and ((view := roll_state.view(table, last)).answer or view.benefits):
            waits.append(Wait(last, "A cost is offered" if view.answer else "A benefit to pick", [character.name]))
    return Party(
        table.actor.guild_id, characters, table.campaign.tension, sorted(waits, key=lambda wait: -wait.card.number)
    )


def recent_rolls(table: Table, named: Named = None) -> tuple[Character, list[Roll]]:
    character = cast.required(cast.chosen(table, named))
    if character.npc:
        table.require_gm("see an NPC's statistics")
    return character, history.recent_rolls(table.rows, _viewer(table), character.number, STATS_ROLLS)


class Luck(NamedTuple):
    happened: int
    expected: float


def luck(rolls: list[Roll]) -> dict[str, Luck]:
    """First dice only: Pushes are chosen, so they would skew the count. Run it off the event loop."""
    outcomes = [resolve(roll.declaration, roll.first_dice or roll.dice) for roll in rolls]
    by_terms = {declaration: odds(declaration) for declaration in {roll.declaration for roll in rolls}}
    return {
        name: Luck(
            sum(bool(getattr(outcome, name)) for outcome in outcomes),
            sum(getattr(by_terms[roll.declaration], name) for roll in rolls),
        )
        for name in ("success", "critical", "fumble", "backlash")
    }
