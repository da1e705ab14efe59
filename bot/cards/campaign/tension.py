"""The Tension Pool's cards."""

from bot.cards.kit.changes import change_lines
from bot.cards.kit.parts import Button, Card, Reply, Tone
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import footer, lines, pips, tension_gauge
from bot.cards.kit.verbs import Verb, do
from engine.actions.campaign.tension import PoolView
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
        Button("Roll the pool", do(Verb.POOL_ROLL, generation, False), "danger"),
        Button("Roll in a town", do(Verb.POOL_ROLL, generation, True)),
    ]


def pool_shown(pool: PoolView) -> Reply:
    full = pool.tension >= POOL_SIZE
    text = lines(f"### {tension_gauge(pool.tension)}", pips(pool.tension, POOL_SIZE), "The GM must roll it." * full)
    return Reply(Card([text, _roll_buttons(pool.generation) if full else None], Tone.VEIL))


def pool_changed(report: Report) -> Reply:
    return Reply(report_card(report, Tone.VEIL))


def pool_call(news: PoolFull) -> Card:
    gm = f"<@&{news.gm_role_id}>" if news.gm_role_id else "GM"
    text = lines("### The pool is full", f"{tension_gauge(news.tension)} · {gm}, roll it.")
    return Card([text, _roll_buttons(news.generation)], Tone.DIRE, ping_roles=list(filter(None, [news.gm_role_id])))


def pool_rolled(report: Report) -> Reply:
    entry, result = report.entry, report.entry.detail
    assert isinstance(result, PoolRoll)
    if not result.rupture:
        heading, omen = "### The Veil holds", "No 1s, and the pool eases."
    else:
        heading = f"### 🌀 Rupture · {result.rupture}"
        omen = "The town turns. The GM says how." if result.town else OMENS[result.severity - 1]
    dice = "  ".join(f"**[{face}]**" if face == 1 else str(face) for face in sorted(result.faces))
    text = lines(heading, omen, dice, *change_lines(entry.changes, report.people), footer(entry))
    offer = [Button("Put the Shiver on the party", do(Verb.SHIVER, entry.number))] * result.brings_shiver
    return Reply(Card([text, offer], Tone.DIRE if result.rupture else Tone.VEIL, shows=entry.number))
