"""The card that offers a character their Downtime."""

from bot.features.scenes.ids import SpendDowntime
from bot.kit.parts import Button, Card
from bot.kit.text import lines, plain, small
from engine.records.character import Character
from engine.rules.sheets.advancement import EROSION_EASED, WAGE_DIE, Downtime
from engine.rules.sheets.memories import Pillar


def downtime_card(who: Character) -> Card:
    gives = {Downtime.RECOVER: "a night in camp"}
    if who.erosion:
        gives |= {action: f"Erosion −{amount}" for action, amount in EROSION_EASED.items()}
    if who.memory(Pillar.ANCHOR).burnt:
        gives.pop(Downtime.ANCHORING, None)
    gives[Downtime.WORK] = f"1d{WAGE_DIE} Scrip"
    text = lines(
        f"### Downtime · {plain(who.name)}",
        *(f"**{action}** · {gift}" for action, gift in gives.items()),
        small("One action a day."),
    )
    return Card([text, [Button(action, SpendDowntime(who.number, action)) for action in gives]])
