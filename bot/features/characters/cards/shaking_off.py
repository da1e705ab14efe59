"""The button that a sheet and a turn card both offer to a Suppressed character."""

from bot.features.characters.ids import ShakeOff
from bot.kit.parts import Button
from engine.rules.sheets.mettle import SPEND_COST


def shake_off_button(character: int) -> Button:
    return Button(f"Shake off Suppressed · {SPEND_COST} Mettle", ShakeOff(character), "success")
