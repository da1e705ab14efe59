"""Choosing the Memory to burn."""

from bot.features.characters.ids import Burn
from bot.kit.parts import Card, Menu, Option, Tone
from bot.kit.replies import private_with_notice
from bot.kit.reports import report_card
from bot.kit.text import name_of, small
from engine.records.character import Character
from engine.table.table import Report


def burn_menu(character: Character) -> Card:
    options = [Option(pillar, pillar, character.memory(pillar).text) for pillar in character.intact]
    menu = Menu("Pick the Memory to burn", Burn(character.number, len(options)), options)
    return Card([f"🔥 {name_of(character)} must burn a Memory. Only a GM can restore it.", menu], Tone.VEIL)


def _receipt(report: Report) -> Card:
    return Card([small("Done. A Memory's text is seen only by its player and the GMs.")])


def _notice(report: Report) -> Card:
    return report_card(report, Tone.VEIL)


memory_changed = private_with_notice(_receipt, _notice)
"""For a command or menu that shows a Memory's text."""
