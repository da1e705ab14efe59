"""A contest's one card: the winner, and each side's dice and buttons."""

from bot.features.group_rolls.cards.boards import (
    board_card,
    board_footer,
    contest_result,
    reveal_button,
    side_name,
    with_why_of,
)
from bot.features.group_rolls.ids import CloseFromTally
from bot.features.rolls.cards.dice import pool_line
from bot.features.rolls.cards.roll import button_rows, effects, headline, working
from bot.kit.parts import Block, Button, Card, Rule, Tone
from bot.kit.replies import openly
from bot.kit.text import dotted, lines, mention, plain, quote, small, when
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.tallies import ContestTally, Tally
from engine.actions.rolls.roll_state import RollView
from engine.rules.group_rolls.contests import DEFENDER, INITIATOR

KEPT_FROM_THE_TABLE = "The table knows nothing of this. Tension and Backlash wait for Reveal."


def contest_card(view: ContestView) -> Card:
    tally = view.tally
    body: list[Block | None] = [_head(tally)]
    for side in (INITIATOR, DEFENDER):
        made = tally.rolls[side]
        rolled = next((each for each in view.rolls if made and each.entry.number == made.number), None)
        checks = " or ".join(each.name for each in tally.state.sides[side].checks)
        name = side_name(tally, side)
        body += [Rule(), *(_rolled(name, rolled) if rolled else [dotted(name, checks)])]
    if tally.state.hide:
        ending = lines(small(KEPT_FROM_THE_TABLE), board_footer(tally))
        blocks = [*body, Rule(), ending, [*reveal_button(tally), *close_button(tally)]]
        return Card(with_why_of(tally, blocks), Tone.VEIL)
    return board_card(tally, [*body, Rule()], Tone.GREAT if tally.verdict else Tone.PLAIN)


def close_button(tally: Tally) -> list[Button]:
    """A row with Close for a private card, or an empty one if the board is closed already."""
    return [Button("Close", CloseFromTally(tally.entry.number))] if tally.open else []


def _head(tally: ContestTally) -> str:
    title = f"⚔️ {plain(tally.entry.title)}" + when(tally.state.even, " · even") + when(tally.state.hide, " · secret")
    result = contest_result(tally)
    if tally.entry.undone_by:
        return f"### ↩️ Undone · ~~{plain(tally.entry.title)}~~"
    return lines(f"### 🏁 {result}\n{small(title)}" if result else f"### {title}", quote(tally.entry.note))


def _rolled(name: str, view: RollView) -> list[Block | None]:
    entry, roll = view.entry, view.entry.roll
    text = lines(
        f"{name} {headline(roll)} (#{entry.number})",
        pool_line(roll.check, roll.ranks, roll.declaration),
        when(roll.while_dead, "☠️ Rolled though **Dead**"),
        working(roll, large=False),
        effects(view),
        small(when(entry.for_another, f"by the GM, {mention(entry.actor_id)}")),
    )
    return [text, *button_rows(view)]


contest_started = openly(contest_card)
