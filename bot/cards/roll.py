"""The roll card: the outcome in words, then the dice, the arithmetic, and what changed."""

from bot.cards.changes import change_lines
from bot.cards.dice import dice_line, fine_print, pool_line, sum_line, verdict
from bot.cards.parts import Card, Reply, Rule, Tone
from bot.cards.text import dotted, fitted, footer, lines, mention, name_of, quote, small
from engine.actions.table import Report
from engine.records.roll import Roll
from engine.rules.consequences import BACKLASH_TRACK
from engine.rules.mettle import DESPERATION_COST
from engine.rules.resolve import Backlash, Outcome
from engine.rules.tracks import Track

BACKLASH_WORDS = {
    Backlash.FLICKER: "🩸 **The Flicker**",
    Backlash.TEAR: "🩸 **The Tear**",
    Backlash.BREACH: "🩸 **The Breach**: the roll succeeds, at a price",
}


def mark(outcome: Outcome) -> str:
    return "💀" if outcome.fumble else "🌟" if outcome.critical else "✅" if outcome.success else "❌"


def tone(outcome: Outcome) -> Tone:
    if outcome.fumble or outcome.backlash:
        return Tone.DIRE if outcome.fumble else Tone.VEIL
    return Tone.GREAT if outcome.critical else Tone.GOOD if outcome.success else Tone.BAD


def roll_card(report: Report) -> Card:
    entry, who, roll = report.entry, report.character, report.entry.roll
    terms, outcome = roll.declaration.terms, roll.outcome
    roller = name_of(who) if entry.character else mention(entry.actor_id)
    head = lines(
        f"### {mark(outcome)} {verdict(outcome)}",
        dotted(roller, pool_line(roll.check, roll.ranks, roll.declaration, who)),
        quote(entry.note),
    )
    working = lines(
        dice_line(terms, roll.dice),
        sum_line(terms, outcome),
        small(fine_print(roll.declaration, roll.left_out, who)),
    )
    effects = lines(
        BACKLASH_WORDS[outcome.backlash] if outcome.backlash else None,
        fitted(change_lines(roll.standing, report.people, entry.character), 900),
        None if entry.character else _unrecorded(roll),
    )
    return Card(
        [head, working, Rule() if effects else None, lines(effects, footer(entry))], tone(outcome), shows=entry.number
    )


def _unrecorded(roll: Roll) -> str | None:
    costs = [f"−{DESPERATION_COST} Mettle"] * roll.declaration.desperation + ["a Spark"] * roll.declaration.blaze
    if backlash := roll.outcome.backlash:
        track = BACKLASH_TRACK[backlash]
        costs.append("a Memory must burn" if track is Track.OWED else f"+1 {track.capitalize()}")
    return f"No sheet, so not recorded: {', '.join(costs)}" if costs else None


def rolled(report: Report) -> Reply:
    return Reply(roll_card(report))
