"""A page of Catch up: the story so far, and then what waits on its reader."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.group_rolls.cards.boards import tally_summary
from bot.features.overview.cards.log import what_happened
from bot.features.overview.ids import TurnStory
from bot.features.rolls.cards.purposes import aim_line, result_lines
from bot.features.rolls.cards.roll import roll_summary, roller_of
from bot.features.tactics.cards.deeds import briefly, deed_line, figures_of, turns_in
from bot.kit.changes import own_doing
from bot.kit.happenings import on_whom
from bot.kit.inbox import inbox_lines, link
from bot.kit.parts import Block, Button, Card, Rule
from bot.kit.speech import quoted_words, speaker_of
from bot.kit.text import by_nobody, dotted, lines, name_of, plain, small, when
from bot.kit.times import relative
from engine.actions.group_rolls.tallies import RequestTally, Tally
from engine.actions.overview.catch_up import REACH, SITTING_SECONDS, Story
from engine.actions.overview.log import NEWEST
from engine.records.changes import ConditionChange
from engine.records.entry import Entry
from engine.records.morale import MoraleCheck
from engine.records.purposes import Attack, Initiative
from engine.records.roll import Roll
from engine.records.talents import TalentUse
from engine.rules.combat.count import WAIT
from engine.rules.combat.moves import ALONG_THE_LINE

ROOM = 3500  # characters, for the story and what waits
Turn = list[Entry]  # the entries that share a line


def story_card(story: Story) -> Card:
    """Tell as much of a page as fits, oldest first. The last page ends with what waits on its reader."""
    turns, is_backward = turns_in(story.entries), story.way == "earlier"
    shown = list(turns)
    while len(shown) > 1 and len(lines(*_told(shown, story))) > ROOM:
        shown.pop(0 if is_backward else -1)
    goes_on = story.has_more or len(shown) < len(turns)
    has_earlier, has_later = (goes_on, True) if is_backward else (story.start != story.since, goes_on)
    told, waiting = _told(shown, story), inbox_lines(story.inbox) or small("Nothing waits on you.")
    has_later = has_later or len(lines(*told, waiting)) > ROOM
    first, last = (shown[0][0].number, shown[-1][-1].number) if shown else (NEWEST, story.since)
    buttons = []
    if has_earlier:
        buttons.append(Button("Back", TurnStory(story.character, story.since, first, "earlier")))
    elif story.further is not None:
        buttons.append(Button("Further back", TurnStory(story.character, story.further)))
    if has_later:
        buttons.append(Button("Next", TurnStory(story.character, story.since, last), "primary"))
    nothing = when(not (told or has_earlier or has_later), "Nothing new has happened.")
    ending: list[Block] = [] if has_later else [Rule(), waiting]
    return Card([_heading(story), *told, nothing, *ending, buttons])


def _heading(story: Story) -> str:
    time = relative(story.started_at or 0)
    start = {
        "acted": f"Since you last acted, {time}",
        "each": "Since you last acted in each channel",
        "joined": f"Since you joined, {time}",
        "chosen": f"Since you acted {time}",
        "reach": f"Only the log's last {REACH:,} entries. `/log` has the rest.",
        "log": "Since the campaign began",
    }[story.starts]
    where = ", ".join(f"<#{each}>" for each in story.channels) if story.character else "The whole campaign"
    closed = f"I can't tell whether you may read <#{story.closed}>, so it is left out. Open `/sheet` there for it."
    return lines("### Catch up", small(dotted(where, start)), when(story.closed, closed))


def _told(turns: Sequence[Turn], story: Story) -> list[str]:
    """Tell each turn in a block of its own, which ends any quote. A pause in play or a move is marked above it."""
    told, previous, names_channels = [], None, len(story.channels) != 1
    for turn in turns:
        entry, mark = turn[0], ""
        has_moved = previous is None or previous.made_in != entry.made_in
        if previous is None or has_moved or entry.created_at - previous.created_at >= SITTING_SECONDS:
            place = when(names_channels and entry.made_in, f"<#{entry.made_in}>")
            mark = small(f"🕰️ {dotted(relative(entry.created_at), place)}")
        told.append(lines(mark, _turn(turn, story)))
        previous = turn[-1]
    return told


def _turn(turn: Turn, story: Story) -> str:
    entry = turn[-1]
    label, card = f"#{entry.number}", story.cards.get(entry.number)
    label = link(label, story.guild_id, card) if card else label
    if entry.kind == "speech":
        return lines(dotted(f"💬 {speaker_of(entry, story.people)}", label), quoted_words(entry))
    is_pushed = isinstance(entry.detail, Roll) and entry.roll.pushed
    label = dotted(label, _by_whom(entry, story), when(is_pushed, "Pushed"))
    tally = story.tallies.get(entry.number)
    # With no dice to tell of, what changed is the news, and so is not left to the small print.
    changed = own_doing(entry.changes) if entry.detail is None and len(turn) == 1 else []
    told = briefly(changed, story.people)
    says_it_all = (
        entry.character and not entry.note and all(isinstance(each, ConditionChange) for each in entry.changes)
    )
    return lines(
        when(entry.audience != "all", "🔒 ") + (told if told and says_it_all else lines(_line(turn, story), told)),
        figures_of([replace(entry, changes=())] if changed else turn, story, label),
        _outcome(tally) if tally and entry.kind != "change" else None,
    )


def _by_whom(entry: Entry, story: Story) -> str:
    """Say who did something for a player's character, if not its player."""
    who = story.people.get(entry.character or 0)
    if entry.for_another:
        return "by the GM"
    if entry.number in story.on_orders:
        return dotted("on orders", by_nobody(entry))
    return by_nobody(entry) or when(who and not who.npc and entry.part_of and not entry.actor_id, "by the bot")


def _line(turn: Turn, story: Story) -> str:
    entry, people = turn[-1], story.people
    detail, note = entry.detail, when(entry.note, f"“{plain(entry.note)}”")
    if isinstance(detail, Roll):
        is_a_deed = detail.resisting or isinstance(detail.purpose, Attack | Initiative | MoraleCheck)
        if is_a_deed and not detail.hidden:
            return dotted(deed_line(turn, people), when(isinstance(detail.purpose, Attack), note))
        run_up = when(len(turn) > 1, deed_line(turn[:-1] or turn, people))
        rolled = dotted(f"{roller_of(entry, people)}: {roll_summary(detail)}", note)
        return lines(run_up, rolled, aim_line(detail, people), result_lines(detail, people))
    # The note of a move or a Wait is its length, and not somebody's words.
    if len(turn) > 1 or isinstance(detail, TalentUse) or entry.title in (WAIT, *ALONG_THE_LINE):
        return deed_line(turn, people)
    if revealed := story.revealed.get(entry.number):
        return f"Revealed: {dotted(roller_of(revealed, people), what_happened(revealed))}"
    what = what_happened(entry) if detail or entry.kind == "notice" else plain(entry.title)
    if entry.character:
        what = f"{name_of(people.get(entry.character))}: {what}"
    elif detail is None:
        what = f"**{what}**"
    tally = story.tallies.get(entry.number) if entry.board == entry.number else None
    return dotted(what, note, _asked(tally) if tally else None)


def _asked(tally: Tally) -> str:
    """Say whom a board asks to roll, and a request's check."""
    check = tally.state.check.name if isinstance(tally, RequestTally) else None
    return dotted(check, on_whom(tally.state.characters, tally.people))


def _outcome(tally: Tally) -> str:
    """Say how a board stands. A request to resist, or to just one roller, has nothing to add to its rolls."""
    request = tally.state if isinstance(tally, RequestTally) else None
    is_told = request and (request.demand or len(request.who) == 1) and not request.revealed_in
    return when(not is_told, f"↳ {tally_summary(tally)}")
