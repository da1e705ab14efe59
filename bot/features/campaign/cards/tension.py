"""The Tension Pool's cards."""

from bot.features.campaign.ids import RollPool, Unleash
from bot.features.rolls.ids import OpenApply
from bot.kit.changes import change_lines, condition_text
from bot.kit.faces import Look, picture, text_or_pictures
from bot.kit.happenings import left_line
from bot.kit.parts import Button, Card, Tone
from bot.kit.reports import report_card
from bot.kit.text import footer, lines, pips, small, tension_gauge, when
from engine.actions.campaign.ruptures import RuptureView
from engine.actions.campaign.tension import PoolView
from engine.content.ruptures import RUPTURES, Rupture
from engine.records.calls import pool_call
from engine.rules.tension import POOL_SIZE, PoolRoll
from engine.table.table import PoolFull, Report


def _roll_buttons(generation: int) -> list[Button]:
    return [
        Button("Roll the pool", RollPool(generation, town=False), "danger"),
        Button("Roll in a town", RollPool(generation, town=True)),
    ]


def pool_call_card(news: PoolFull) -> Card:
    """Call on the GM to roll a full pool."""
    text = lines("### The pool is full", f"{tension_gauge(news.tension)} · GM, roll it.")
    return Card(
        [text, _roll_buttons(news.generation)],
        Tone.DIRE,
        ping_gm=news.gm,
        shows=pool_call(news.generation),
    )


def pool_shown(pool: PoolView) -> Card:
    """Show the pool, with buttons to roll it if it is full."""
    full = pool.tension >= POOL_SIZE
    text = lines(
        f"### {tension_gauge(pool.tension)}", pips(pool.tension, POOL_SIZE), when(full, "The GM must roll it.")
    )
    if not full:
        return Card([text], Tone.VEIL)
    return Card([text, _roll_buttons(pool.generation)], Tone.VEIL, shows=pool_call(pool.generation))


def pool_changed(report: Report) -> Card:
    return report_card(report, Tone.VEIL)


def pool_rolled(report: RuptureView) -> Card:
    """Show a roll of the pool, and any Rupture."""
    entry, result = report.entry, report.entry.detail
    assert isinstance(result, PoolRoll)
    rupture = RUPTURES.get(result.rupture or "")
    if rupture is None:
        heading, omen = "### The Veil holds", "No 1s, and the pool eases."
    else:
        heading = f"### 🌀 Rupture · {result.rupture}"
        omen = lines(rupture.gist, *(small(condition_text(each)) for each in report.lasting))
    faces = sorted(result.faces)
    dice = text_or_pictures(
        "  ".join(f"**[{face}]**" if face == 1 else str(face) for face in faces),
        "## " + " ".join(picture(Look.OMEN if face == 1 else Look.D6, face) for face in faces),
    )
    text = lines(
        heading,
        omen,
        dice,
        _creature(result),
        *change_lines(entry.changes, report.people),
        left_line(rupture.left if rupture else ""),
        footer(entry),
    )
    offer = [_button(rupture, entry.number)] if rupture and report.is_on_offer else None
    return Card([text, offer], Tone.DIRE if result.rupture else Tone.VEIL, shows=entry.number)


def _button(rupture: Rupture, entry: int) -> Button:
    """The button that carries a Rupture out, or for one with no figures the GM's Apply."""
    return Button(rupture.button, Unleash(entry)) if rupture.rules else Button("Apply", OpenApply(entry))


def _creature(result: PoolRoll) -> str | None:
    if not result.creature:
        return None
    return lines(
        f"Creature: **{result.creature}** (d6: {result.creature_face})",
        small("GM: to keep it out of the Count for now, use `/npc add`."),
    )


def spent_pool_call() -> Card:
    """What replaces a call to roll the pool, once that no longer holds."""
    return Card([small("The pool was full. It has since been rolled or lowered.")], Tone.BAD)
