"""What waits on the actor, and for a GM what waits on others, each with its age."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from engine.actions.by_post import ages, deadlines, waits
from engine.actions.by_post.waits import Need, Wait
from engine.actions.rolls import roll_state
from engine.errors import listed
from engine.records.board import Request
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.sheets.tracks import Track
from engine.rules.tension import POOL_SIZE
from engine.store import roster
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.inbox import Awaited, Inbox
from engine.table.table import Table

THE_COUNT = "The Count"
NAMES = {
    Need.REACTION: "A Reaction",
    Need.OFFER: "A near miss",
    Need.COST: "A cost is offered",
    Need.BENEFIT: "A benefit to pick",
}
_OF_SOMEONE = {Need.JOIN: "{} to join", Need.TURN: "{}'s turn", Need.CHOICE: "{} to choose before the foes go on"}
_OF_NOBODY = {
    Need.BEGIN: "ready to begin",
    Need.TURN: "the GM's turn",
    Need.END: "a side is down",
    Need.ROLL: "its roller has left",
}


def of_a_player(table: Table, own: list[Character]) -> Inbox:
    """List what waits on the actor for any of their `own` characters, in any channel."""
    return _inbox(table, waits.on_characters(table, own), _owed(table, own))


def of_a_gm(table: Table) -> tuple[Inbox, Inbox]:
    """List what waits on the actor as a GM or a player, and what waits on anyone else."""
    every = [waits.past_the_away(table, each) for each in waits.everything(table)]
    party, mine = roster.party(table.rows), (None, table.actor.user_id)
    own = [*_owed(table, (each for each in party if each.owner_id in mine)), *_full_pool(table)]
    others = _owed(table, (each for each in party if each.owner_id not in mine))
    return (
        _inbox(table, (each for each in every if each.player in mine), own),
        _inbox(table, (each for each in every if each.player not in mine), others),
    )


def _inbox(table: Table, found: Iterable[Wait], more: Iterable[Awaited]) -> Inbox:
    """Gather the waits that the actor may see by their cards, and sort them with `more`, oldest first."""
    alike: dict[tuple[int, Need], list[Wait]] = defaultdict(list)
    sealed: dict[int, Awaited] = {}
    for wait in found:
        if roll_state.visible(table, wait.card):
            alike[wait.card.number, wait.need].append(wait)
        elif wait.card.audience == "all" and (place := wait.card.place) and table.sight.walls[place].is_sealed:
            # They may well be in it, and would otherwise never learn that play is held up.
            sealed[place] = Awaited(None, "Something", "", None, sealed_in=place)
    awaited = [*(_awaited(table, each) for each in alike.values()), *sealed.values(), *more]
    awaited.sort(key=lambda each: (each.since or 0, each.card.number if each.card else 0))
    return Inbox(table.actor.guild_id, awaited)


def _awaited(table: Table, alike: list[Wait]) -> Awaited:
    first = alike[0]
    names = listed((each.name for each in table.people(wait.character for wait in alike).values()), "and", most=4)
    whom = _OF_SOMEONE.get(first.need, "{}").format(names) if names else _OF_NOBODY.get(first.need, "")
    due = min(filter(None, (deadlines.time_is_up(table, each) for each in alike)), default=None)
    since, told_in = ages.since(table, first), card_of(table, first.card)
    return Awaited(first.card, name_of(table, first), whom, since, due, first.is_on_the_count, told_in)


def card_of(table: Table, entry: Entry) -> Entry | None:
    """Return the entry whose posted card tells this one: itself, its attack's prompt, or the first of its command."""
    related = (table.rows.get(ENTRIES, each) for each in (entry.number, entry.prompt, entry.part_of))
    return next((each for each in related if each and each.message_id and roll_state.visible(table, each)), None)


def name_of(table: Table, wait: Wait) -> str:
    """Name a wait. A request is named by its check, since they all have the same title."""
    if wait.is_on_the_count:
        return THE_COUNT
    if wait.need in NAMES:
        return NAMES[wait.need]
    board = table.rows.get(BOARDS, wait.card.number)
    what = f"{board.state.check.name} roll" if board and isinstance(board.state, Request) else wait.card.title
    return f"{what} to reveal" if wait.need is Need.REVEAL else what


def _owed(table: Table, characters: Iterable[Character]) -> Iterator[Awaited]:
    """Yield the Memories that these characters have yet to pick and burn. A Hollow one has none left."""
    for each in characters:
        if each.owed and not each.hollow:
            what = "A Memory to burn" if each.owed == 1 else f"{each.owed} Memories to burn"
            yield _brought_about(table, ages.last_raised(table, each.number, Track.OWED), what, each.name)


def _full_pool(table: Table) -> Iterator[Awaited]:
    if table.campaign.tension >= POOL_SIZE:
        yield _brought_about(table, ages.last_raised(table, None, Track.TENSION), "The Tension Pool", "to roll")


def _brought_about(table: Table, cause: Entry | None, what: str, whom: str) -> Awaited:
    """Describe a wait that has no card of its own by its cause, unless that is a secret from the actor."""
    known = cause if cause and roll_state.visible(table, cause) else None
    return Awaited(known, what, whom, known.created_at if known else None)
