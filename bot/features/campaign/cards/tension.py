"""The Tension Pool's cards."""

from bot.features.campaign.ids import RollPool, SpreadShiver
from bot.kit.changes import change_lines
from bot.kit.faces import Look, picture, text_or_pictures
from bot.kit.parts import Button, Card, Tone
from bot.kit.reports import report_card
from bot.kit.text import footer, lines, pips, small, tension_gauge, when
from engine.actions.campaign.ruptures import RuptureView
from engine.actions.campaign.tension import PoolView
from engine.records.calls import pool_call
from engine.rules.tension import POOL_SIZE, PoolRoll
from engine.table.table import PoolFull, Report

OMENS = (
    "A chill takes hold: −1 die on ECHO and SAVVY checks for the scene.",
    "Guns jam and machines give out.",
    "Something crosses over.",
    "Disaster strikes, or something vast arrives.",
    "Every lesser Rupture at once, and a Thin Place that stays.",
)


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
        ping_users=[news.gm_id] if news.gm_id else [],
        ping_roles=[news.gm_role_id] if news.gm_role_id else [],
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
    if not result.rupture:
        heading, omen = "### The Veil holds", "No 1s, and the pool eases."
    else:
        heading = f"### 🌀 Rupture · {result.rupture}"
        omen = "The town turns. The GM says how." if result.town else OMENS[result.severity - 1]
    faces = sorted(result.faces)
    dice = text_or_pictures(
        "  ".join(f"**[{face}]**" if face == 1 else str(face) for face in faces),
        "## " + " ".join(picture(Look.OMEN if face == 1 else Look.D6, face) for face in faces),
    )
    text = lines(heading, omen, dice, _creature(result), *change_lines(entry.changes, report.people), footer(entry))
    offer = [Button("Put the Shiver on everyone here", SpreadShiver(entry.number))] if report.offers_shiver else None
    return Card([text, offer], Tone.DIRE if result.rupture else Tone.VEIL, shows=entry.number)


def _creature(result: PoolRoll) -> str | None:
    if not result.creature:
        return None
    return lines(
        f"Creature: **{result.creature}** (d6: {result.creature_face})",
        small("GM: give that name to `/count add` or `/npc add`."),
    )


def spent_pool_call() -> Card:
    """What replaces a call to roll the pool, once that no longer holds."""
    return Card([small("The pool was full. It has since been rolled or lowered.")], Tone.BAD)
