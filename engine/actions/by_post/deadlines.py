"""Keep a deadline for each wait, so that the timer need read only what is due.

`_planned` says what a wait's deadline is, given its row and what this action has done. Cards and the rows both come
from it, so a card that is drawn before the rows are written still agrees with them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.actions.by_post import safe_answers, waits
from engine.actions.by_post.waits import Need, Wait
from engine.records.board import Board
from engine.records.deadlines import HOUR, Deadline, Key, Step
from engine.store import deadlines as store
from engine.store.mapping import ENTRIES
from engine.table.table import Table

MOST_UNATTENDED = 3  # answers with no person between, after which deadlines pause
CHECK_SECONDS = 60  # between the timer's checks
MOST_TRIES = 7  # at one post, which with `next_try` are spread over two hours
_HOLDING_UP_PLAY = (Need.BEGIN, Need.TURN, Need.CHOICE, Need.END, Need.REACTION, Need.ROLL, Need.REVEAL)


def time_is_up(table: Table, wait: Wait) -> int | None:
    """When a wait will be answered for its player, in seconds since 1970. None if it will not be."""
    if not (table.campaign.deadline and waits.past_the_away(table, wait).player and _is_timed(wait)):
        return None
    deadline = _planned(table, wait) if table.rows.writable else stored(table).get(key_of(wait))
    return int(deadline.ends_at) if deadline and deadline.is_running else None


def soonest_on(table: Table, board: Board) -> int | None:
    """The time that a board's card shows: when the first of its waits will be answered."""
    if not (table.campaign.deadline and board.open and table.has_cards):
        return None
    return min(filter(None, (time_is_up(table, each) for each in waits.of_a_board(table, board))), default=None)


def keep_in_step(table: Table) -> None:
    """At the end of an action, give each wait its row and drop the rest. It costs nothing with no deadline."""
    if not (table.campaign.deadline or table.had_a_deadline):
        return
    untold = {key: each for key, each in stored(table).items() if each.step is Step.TELLING}
    _save(table, untold | {key: deadline for key, (_, deadline) in current(table).items()})
    if table.campaign.unattended and (_someone_acted(table) or not table.campaign.deadline):
        table.campaign.unattended = 0


def current(table: Table) -> dict[Key, tuple[Wait, Deadline]]:
    """Each wait that has a deadline, with that deadline."""
    every = waits.everything(table) if table.campaign.deadline else ()
    timed = filter(_is_timed, (waits.past_the_away(table, each) for each in every))
    return {key_of(each): (each, _planned(table, each)) for each in timed}


def here(table: Table) -> dict[Key, tuple[Wait, Deadline]]:
    """Those of `current` whose cards are in the actor's channel."""
    return {key: each for key, each in current(table).items() if each[1].channel_id == table.actor.channel_id}


def stored(table: Table) -> dict[Key, Deadline]:
    """The campaign's rows, which are read once in a transaction."""
    if table.deadlines is None:
        table.deadlines = store.of_the_campaign(table.rows)
    return table.deadlines


def change(table: Table, changed: Mapping[Key, Deadline], dropped: Iterable[Key] = ()) -> None:
    """Store these deadlines, and drop those."""
    gone = set(dropped)
    _save(table, {key: each for key, each in stored(table).items() if key not in gone} | dict(changed))


def key_of(wait: Wait) -> Key:
    return Key(wait.card.number, wait.need.value, wait.character or 0, wait.player or 0, wait.stage)


def halted(deadline: Deadline, step: Step) -> Deadline:
    """A deadline that the timer leaves alone."""
    return replace(deadline, step=step, due_at=None, reminded_at=None, tries=0, said=())


def next_try(table: Table, deadline: Deadline) -> Deadline:
    """Claim a deadline for one more try. No process takes it again for two minutes, then four, and so on."""
    return replace(deadline, tries=deadline.tries + 1, due_at=table.now + 2 * CHECK_SECONDS * 2**deadline.tries)


def is_paused(table: Table) -> bool:
    """Whether the timer has answered so often, with nobody there, that it waits for a person."""
    return table.campaign.unattended >= MOST_UNATTENDED and not _someone_acted(table)


def _is_timed(wait: Wait) -> bool:
    """Whether a wait is a public one that can be answered for its player, or a GM's that holds up play."""
    needs = safe_answers.ANSWERABLE if wait.player else _HOLDING_UP_PLAY
    return wait.need in needs and wait.card.audience == "all" and wait.card.channel_id is not None


def _someone_acted(table: Table) -> bool:
    """Whether a person did something that the table hears of. A time that changed would give away anything else."""
    return bool(table.actor.user_id) and any(each.audience in ("all", "roller") for each in table.entries)


def _planned(table: Table, wait: Wait) -> Deadline:
    """A wait's deadline, as it will stand when this action ends."""
    deadline, channel_id = stored(table).get(key_of(wait)), wait.card.channel_id or 0
    if deadline is None or _starts_afresh(table, deadline, channel_id):
        hours, now = table.campaign.deadline, table.now
        # The last check before half-way reminds, so that the reminder stands for half the time within the time shown.
        deadline = Deadline(
            channel_id, hours, now, now + hours * HOUR, Step.COUNTING, now + hours * HOUR / 2 - CHECK_SECONDS
        )
    elif deadline.channel_id != channel_id:
        deadline = replace(deadline, channel_id=channel_id)
    return halted(deadline, Step.PAUSED) if is_paused(table) and deadline.is_running else deadline


def _starts_afresh(table: Table, deadline: Deadline, channel_id: int) -> bool:
    if deadline.hours != table.campaign.deadline:
        return True
    if deadline.step is Step.PAUSED:
        return not is_paused(table)
    if deadline.step is Step.STOPPED:
        return channel_id != deadline.channel_id or (channel_id == table.actor.channel_id and _someone_acted(table))
    undone = filter(None, (table.rows.get(ENTRIES, number) for number in table.undone))
    return any(each.actor_id is None and each.made_in == channel_id for each in undone)


def _save(table: Table, after: dict[Key, Deadline]) -> None:
    """Write the campaign's rows, and have each card redrawn whose time they change."""
    before = stored(table)
    if before == after:
        return
    store.save(table.rows, before, after)
    table.deadlines = after
    was, now, just_logged = _times_shown(before), _times_shown(after), {each.number for each in table.entries}
    for card in sorted((was.keys() | now.keys()) - just_logged):
        if abs(was.get(card, 0) - now.get(card, 0)) > CHECK_SECONDS:
            table.redraw[card] = None


def _times_shown(deadlines: Mapping[Key, Deadline]) -> dict[int, float]:
    shown: dict[int, float] = {}
    for key, each in deadlines.items():
        if key.player and each.is_running and key.need != Need.COST:  # A roll's card shows no time.
            shown[key.card] = min(each.ends_at, shown.get(key.card, each.ends_at))
    return shown
