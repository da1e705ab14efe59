"""A hidden request: the GM's private tally, and its revealing."""

from typing import cast

from bot.features.group_rolls.cards.boards import (
    asked_with,
    board_footer,
    reveal_button,
    successes,
    tally_card,
    with_why_of,
)
from bot.features.group_rolls.cards.contests import close_button, contest_card
from bot.features.group_rolls.ids import OpenTally
from bot.features.rolls.cards.dice import dice_line
from bot.features.rolls.cards.roll import BACKLASH_WORDS, headline, roll_card, roller_of
from bot.features.rolls.cards.secrets import revealed_card
from bot.kit.changes import change_lines
from bot.kit.happenings import happening_lines
from bot.kit.parts import Button, Card, Reply, Rule, Tone
from bot.kit.replies import openly, private_with_notice, replacing
from bot.kit.text import dotted, fitted, footer, lines, name_of, number, small, when
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.hidden_rolls import BoardRevealed
from engine.actions.group_rolls.tallies import RequestTally, Tally
from engine.actions.rolls.roll_state import RollView
from engine.records.board import Hide, hide_of
from engine.records.character import People
from engine.records.entry import Entry
from engine.table.secrecy import Seen
from engine.table.table import Report
from engine.text.modifier_syntax.names import signed

ROOM_FOR_ROLLS, ROOM_BESIDE_STAKES = 2800, 1500
THE_TABLE_SEES: dict[Hide | None, str] = {
    "tn": "The table sees the dice, and not the TN.",
    "result": "The table sees only who has rolled.",
    "all": "The table knows nothing of this.",
    None: "It has been revealed.",
}


def private_tally(view: Tally | ContestView) -> Card:
    """The GM's view of a board, with all that it hides from the table."""
    if isinstance(view, ContestView):
        return contest_card(view)
    if not isinstance(view, RequestTally):
        return tally_card(view)
    state, rolls = view.state, view.as_revealed()
    head = lines(f"### {when(state.hide, '🔒 ')}{state.check.name} · TN {state.tn}", asked_with(view))
    waiting = fitted((name_of(view.people[each]) for each in view.waiting), 400, ", ")
    fumbles = sum(each.roll.outcome.fumble for each in rolls) if state.hide else 0
    ending = lines(
        when(waiting and view.open, f"Waiting on {waiting}"),
        small(THE_TABLE_SEES[state.hide] + when(fumbles, f" Reveal adds {fumbles} Tension.")),
        board_footer(view),
    )
    refresh = [Button("Refresh", OpenTally(view.entry.number))] if state.hide and view.open else []
    close = close_button(view) if state.hide == "all" else []  # The others have it on the table's card.
    buttons = [*reveal_button(view), *refresh, *close]
    return Card(with_why_of(view, [head, _results(rolls, view.people, _room(view)), ending, buttons]), Tone.VEIL)


def _room(tally: RequestTally) -> int:
    return ROOM_BESIDE_STAKES if tally.state.at_stake else ROOM_FOR_ROLLS


def _results(rolls: list[Entry], people: People, room: int) -> str | None:
    """List each roll's verdict, with its dice unless those would crowd someone out."""
    if not rolls:
        return None
    told = [lines(_verdict(each, people), _working(each)) for each in rolls]
    if sum(map(len, told)) + len(told) > room:
        told = [f"{_verdict(each, people)} (#{each.number})" for each in rolls]
    return lines(fitted(told, room), f"**{successes(rolls)}**")


def _verdict(entry: Entry, people: People) -> str:
    return f"{roller_of(entry, people)} {headline(entry.roll)}"


def _working(entry: Entry) -> str:
    roll = entry.roll
    terms, outcome = roll.declaration.terms, roll.outcome
    figures = dotted(
        f"{number(outcome.final_sum)} vs TN {terms.tn}",
        f"Margin {signed(outcome.margin)}",
        BACKLASH_WORDS[outcome.backlash].partition(":")[0] if outcome.backlash else None,
        f"#{entry.number}",
    )
    return lines(dice_line(terms, roll.dice, roll.pushed), small(figures))


def asked(seen: Seen[Tally]) -> Reply:
    """Reply to `/gm ask`.

    Discord shows the options behind a public reply, so a hidden request's card is a message of its own.
    """
    if hide_of(seen.by_actor.state):
        return private_with_notice(private_tally, tally_card, if_secret=private_tally)(seen)
    return openly(tally_card)(seen)


def revealed(seen: Seen[Report | BoardRevealed]) -> Reply:
    """Reply to a Reveal by posting what was hidden."""
    if isinstance(seen.by_actor, Report):
        return openly(revealed_card)(cast(Seen[Report], seen))
    receipt = Card([small(f"#{seen.by_actor.report.entry.parent} is revealed.")])
    if seen.is_walled:
        return replacing(receipt)
    result = cast(BoardRevealed, seen.by_table)
    if isinstance(result.card, ContestView):
        return replacing(receipt, contest_card(result.card))
    # A blind roll has had no card, and needs one only for its buttons.
    unposted = [each for each in result.rolls if _choices(each) and each.entry.message_id is None]
    return replacing(receipt, results_card(result), *map(roll_card, unposted))


def _choices(view: RollView) -> str:
    offered = {"Steel": view.steel, "a benefit": view.benefits, "an offered cost": view.offer}
    return " or ".join(name for name, applies in offered.items() if applies)


def results_card(result: BoardRevealed) -> Card:
    """The card that a Reveal posts for a hidden request."""
    tally = result.card
    assert isinstance(tally, RequestTally)
    head = lines(f"### 🔓 {tally.state.check.name} · TN {tally.state.tn}", asked_with(tally))
    open_for = (
        f"{roller_of(each.entry, tally.people)}: #{each.entry.number} is open for {_choices(each)}"
        for each in result.rolls
        if _choices(each)
    )
    at_stake = (happening_lines(each.roll.happenings, tally.people, each.character) for each in tally.rolls)
    told = [*filter(None, at_stake), *change_lines(result.changes, tally.people)]
    follows = lines(fitted(told, 900 if tally.state.stakes else 200), fitted(open_for, 500))
    ending = lines(follows, footer(result.report.entry, f"reveals #{tally.entry.number}"))
    return Card(
        with_why_of(
            tally, [head, _results(tally.rolls, tally.people, _room(tally)), Rule() if follows else None, ending]
        ),
        shows=result.report.entry.number,
    )
