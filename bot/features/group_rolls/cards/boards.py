"""Cards that ask for rolls and follow them: contests, extended checks and the GM's requests."""

from collections.abc import Sequence
from typing import cast

from bot.features.group_rolls.ids import CloseBoard, EndInterval, OpenOptions, OpenTally, RollOnBoard
from bot.features.rolls.cards.dice import dice_line
from bot.features.rolls.cards.revisions import revised_from_card
from bot.features.rolls.cards.roll import headline, roller_of, total_line, with_why
from bot.features.rolls.ids import Reveal
from bot.kit.changes import change_lines, missed_lines, own_doing
from bot.kit.happenings import happening_lines
from bot.kit.parts import Block, Button, Card, Reply, Tone
from bot.kit.replies import openly
from bot.kit.text import dotted, fitted, footer, lines, mention, name_of, plain, quote, small, when
from bot.kit.times import time_is_up
from engine.actions.group_rolls.digests import interval_of
from engine.actions.group_rolls.tallies import ContestTally, ExtendedTally, RequestTally, Tally, Turned
from engine.actions.rolls.revising import Revised
from engine.actions.undo.fixing import BoardFixed
from engine.records.board import Contest, Extended, Request, hide_of
from engine.records.entry import Entry
from engine.rules.effects.demands import Demand
from engine.table.secrecy import NO_TN, Seen
from engine.text.modifier_syntax.names import signed, written
from engine.text.rule_words import effects

BAR_WIDTH = 12
ROOM_FOR_RESISTERS = 1700


def tally_card(tally: Tally) -> Card:
    """The table's card for a request or an extended check."""
    assert not isinstance(tally, ContestTally), "a contest's card needs its rolls' buttons too"
    return board_card(tally, *(_extended(tally) if isinstance(tally, ExtendedTally) else _request(tally)))


opened = openly(tally_card)


def board_card(tally: Tally, body: Sequence[Block | None], tone: Tone) -> Card:
    """Finish a board's card: `body`, then whom it waits on, then its buttons."""
    waiting = None
    if tally.open and not tally.is_finished:
        waiting = f"Waiting on {_called(tally)}" if tally.waiting else "Those who had yet to roll have left."
    blocks = [
        *body,
        lines(waiting, time_is_up(tally.time_is_up), board_footer(tally)),
        _buttons(tally),
        _behind_the_screen(tally),
    ]
    # Why? would wrap the row that has Roll. Until that goes, the rolls' own cards will do, where they have any.
    has_no_other_card = isinstance(tally, ContestTally) or (isinstance(tally, RequestTally) and tally.state.demand)
    shown = with_why_of(tally, blocks) if has_no_other_card or not (tally.open and tally.waiting) else blocks
    return Card(shown, tone, ping_users=_owners(tally), shows=tally.entry.number)


def board_footer(tally: Tally) -> str:
    """A board's number, and whether it is closed or undone."""
    state = "undone" if tally.entry.undone_by else when(not tally.open, "closed")
    return small(dotted(f"#{tally.entry.number}", state))


def with_why_of(tally: Tally, blocks: Sequence[Block | None]) -> Sequence[Block | None]:
    """Add Why? to a board's card, once it has a roll that the reader can see."""
    rolls = [each for each, _ in tally.rolls] if isinstance(tally, ExtendedTally) else tally.rolls
    return with_why(blocks, tally.entry.number) if any(each and each.detail for each in rolls) else blocks


def reveal_button(tally: Tally) -> list[Button]:
    """A row with Reveal, or an empty one if the board has nothing to reveal."""
    applies = hide_of(tally.state) and (any(tally.rolls) or not tally.entry.undone_by)
    return [Button("Reveal", Reveal(tally.entry.number), "success")] if applies else []


def _behind_the_screen(tally: Tally) -> list[Button]:
    reveal = reveal_button(tally)
    return [Button("GM's tally", OpenTally(tally.entry.number)), *reveal] if reveal else []


def _owners(tally: Tally) -> list[int]:
    """The players whom an open board waits on."""
    return list({owner: None for each in tally.waiting if (owner := tally.people[each].to_ping) and tally.open})


def _called(tally: Tally) -> str:
    people = (tally.people[each] for each in tally.waiting)
    return fitted(
        (name_of(each) + (f" {mention(each.owner_id)}" if each.owner_id else " (the GM rolls)") for each in people),
        1500,
        ", ",
    )


def _buttons(tally: Tally) -> list[Button]:
    board, interval = tally.entry.number, tally.interval if isinstance(tally, ExtendedTally) else 0
    close = Button("Close", CloseBoard(board))
    if not tally.open:
        return []
    if not tally.waiting:
        if isinstance(tally, RequestTally) and tally.state.demand:
            return []
        return [close] if isinstance(tally, RequestTally) or not tally.is_finished else []
    picks_check = isinstance(tally, ExtendedTally) and tally.state.check is None
    buttons = [
        Button(
            "Roll", OpenOptions(board, interval, "pick") if picks_check else RollOnBoard(board, interval), "primary"
        ),
        Button("Options", OpenOptions(board, interval)),
    ]
    if isinstance(tally, ExtendedTally):
        buttons.append(Button("End interval", EndInterval(board, interval)))
    return [*buttons, close]


def side_name(tally: ContestTally, side: int) -> str:
    """The name to show for one side of a contest."""
    made, character = tally.rolls[side], tally.state.sides[side].character
    if made:
        return roller_of(made, tally.people)
    return name_of(tally.people.get(character)) if character else "**The opposition**"


def contest_result(tally: ContestTally) -> str | None:
    """Say who won a contest, or None while it is undecided."""
    if tally.verdict is None:
        return None
    winner, by, on_fumble = tally.verdict
    if winner is None:
        return "Stalemate · both may try again"
    if on_fumble:
        return f"{side_name(tally, winner)} wins on the other's Fumble"
    return f"{side_name(tally, winner)} wins " + (f"by {by}" if by else "the tie")


def extended_state(tally: ExtendedTally) -> str:
    """Say how an extended check ended, or else which interval it is in."""
    if tally.result:
        return "✅ **Complete**" if tally.result == "won" else "❌ **Out of time**"
    name = f" ({plain(tally.state.interval_name)})" if tally.state.interval_name else ""
    return f"Interval {tally.interval}/{tally.state.limit}{name}"


def _extended(tally: ExtendedTally) -> tuple[list[str], Tone]:
    state = tally.state
    width = min(state.threshold, BAR_WIDTH)
    filled = min(width, tally.progress * width // state.threshold)
    head = lines(
        f"### ⏳ {plain(tally.entry.note) or tally.entry.title}",
        f"{'🟩' * filled}{'⬛' * (width - filled)}",
        dotted(f"**Progress {tally.progress}/{state.threshold}**", extended_state(tally)),
        dotted(
            state.check.name if state.check else "Any check", f"TN {state.tn}", when(state.steps, "Steps add progress")
        ),
    )
    recent = (
        dotted(f"{interval_of(made)}\\. {_result(tally, made)}", f"**{signed(gain)}**" if gain else None)
        for made, gain in tally.rolls
    )
    return [head, lines(*recent)], {"won": Tone.GOOD, "lost": Tone.BAD, None: Tone.PLAIN}[tally.result]


def _result(tally: Tally, made: Entry) -> str:
    return f"{roller_of(made, tally.people)} {headline(made.roll).partition(' · ')[0]}"


def successes(rolls: list[Entry]) -> str:
    """Count the rolls that succeeded, as in `2 of 3 succeeded`."""
    return f"{sum(each.roll.success for each in rolls)} of {len(rolls)} succeeded"


def _score(tally: RequestTally) -> str:
    return f"{len(tally.rolls)} rolled, not yet revealed" if tally.state.hide else successes(tally.rolls)


def _tn(state: Request | Extended | Contest) -> str:
    return "TN hidden" if state.tn == NO_TN else f"TN {state.tn}"


def asked_with(tally: RequestTally) -> str:
    """Write a request's modifiers and its note."""
    state = tally.state
    return lines(
        small(", ".join(filter(None, [*map(written, state.modifiers), when(state.unskilled, "unskilled")]))),
        fitted(map(plain, effects.of_stakes(state.at_stake)), 600),
        quote(tally.entry.note),
    )


def _resistance(tally: RequestTally, demand: Demand) -> tuple[list[str], Tone]:
    """Draw a roll to resist. An NPC's roll has no card of its own, so each one's dice and effects are here."""
    title = f"🛡️ Resist {plain(demand.source)}"
    if tally.entry.undone_by or not tally.state.who:
        return [
            lines(f"~~{title}~~", when(not tally.entry.undone_by, "There is no longer anything to resist."))
        ], Tone.BAD
    terms = dotted(
        f"{effects.of_checks(demand.checks)} · **TN {tally.state.tn}**", *map(plain, map(written, demand.modifiers))
    )
    told = [lines(_resisted(tally, each), _dice(each), _effects(tally, each)) for each in tally.rolls]
    if sum(map(len, told)) + len(told) > ROOM_FOR_RESISTERS:
        told = [_resisted(tally, each) for each in tally.rolls]
    return [lines(f"### {title}", terms, asked_with(tally)), fitted(told, ROOM_FOR_RESISTERS)], Tone.VEIL


def _resisted(tally: RequestTally, made: Entry) -> str:
    roll = made.roll
    verdict = "✅ resists" if roll.success else "💀 Fumbles" if roll.outcome.fumble else "❌ fails"
    return f"{roller_of(made, tally.people)} {verdict} (#{made.number})"


def _dice(made: Entry) -> str:
    roll = made.roll
    return lines(dice_line(roll.declaration.terms, roll.dice, roll.pushed), small(total_line(roll)))


def _effects(tally: RequestTally, made: Entry) -> str:
    return lines(
        happening_lines(made.roll.happenings, tally.people, made.character),
        *change_lines(own_doing(made.roll.standing), tally.people, made.character),
    )


def _request(tally: RequestTally) -> tuple[list[str], Tone]:
    state = tally.state
    if state.demand:
        return _resistance(tally, state.demand)
    head = lines(
        f"### 🎲 Roll {state.check.name} · {'blind' if state.hide == 'result' else _tn(state)}",
        asked_with(tally),
        small(when(state.hide == "result", "Only the GM sees the dice. No Bleed Dice, Desperation, Blaze or Push.")),
    )
    results = (
        f"{roller_of(each, tally.people)} {headline(each.roll) if each.detail else '🔒 has rolled'} (#{each.number})"
        for each in tally.rolls
    )
    return [head, lines(fitted(results, 1400), f"**{_score(tally)}**" if tally.rolls else None)], Tone.PLAIN


def tally_summary(tally: Tally) -> str:
    """How a request, contest or extended check stands, on one line."""
    match tally:
        case ContestTally():
            return contest_result(tally) or "undecided"
        case ExtendedTally():
            state = extended_state(tally) if tally.open or tally.result else "closed"
            return dotted(f"Progress {tally.progress}/{tally.state.threshold}", state)
        case RequestTally():
            return dotted(f"{tally.state.check.name}, {_tn(tally.state)}", when(tally.rolls, _score(tally)))


def turn_notice(news: Turned) -> Card:
    """A line that tells how a board now stands, and pings those whom it waits on."""
    tally = news.tally
    if isinstance(tally, ContestTally):
        state = contest_result(tally) or "The contest is undecided again"
    elif isinstance(tally, RequestTally) and tally.state.demand:
        resisted = f"{sum(each.roll.success for each in tally.rolls)} of {len(tally.state.who)} resisted"
        state = f"{plain(tally.state.demand.source)}: **{resisted if tally.state.who else 'nothing to resist'}**"
    elif isinstance(tally, RequestTally):
        state = f"{tally.state.check.name}: **{_score(tally)}**"
    else:
        state = dotted(
            f"**{plain(tally.entry.note)}**",
            f"Progress {tally.progress}/{tally.state.threshold}",
            extended_state(tally),
        )
    text = dotted(state, _called(tally), f"#{tally.entry.number}")
    return Card([text], tone=None, ping_users=_owners(tally), ping_gm=news.gm)


def _refixed_card(result: BoardFixed) -> Card:
    entry, people = result.report.entry, result.tally.people
    rolls = []
    for revised in result.rolls:
        made, changes = revised.roll.entry, own_doing(revised.report.entry.changes)
        told = [*change_lines(changes, people, made.character), *missed_lines(revised.missed, people)]
        judged = headline(made.roll.revealed(result.tally.state.tn))
        rolls.append(dotted(f"{roller_of(made, people)} {judged} (#{made.number})", *told))
    heading = f"**#{result.tally.entry.number} is judged again** · TN {result.tally.state.tn}"
    return Card([lines(heading, fitted(rolls, 3000), footer(entry))], shows=entry.number)


def fixed(seen: Seen[Revised | BoardFixed]) -> Reply:
    """Reply to a fix, whether of one roll or of all the rolls on a board."""
    if isinstance(seen.by_actor, Revised):
        return revised_from_card(cast(Seen[Revised], seen))
    return openly(_refixed_card)(cast(Seen[BoardFixed], seen))
