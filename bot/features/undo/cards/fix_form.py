"""The form that fixes a roll."""

from bot.features.undo.ids import FixCard
from bot.kit.parts import Field, Form


def fix_form(message_id: int) -> Form:
    fields = [
        Field("tn", "The right TN", "Leave it empty to keep the TN", max_length=30),
        Field("mods", "The right modifiers", "In place of those typed. Leave it empty to keep them", max_length=300),
    ]
    return Form("Fix this roll", FixCard(message_id), fields)
