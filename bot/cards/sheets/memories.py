"""Choosing the Memory to burn."""

from bot.cards.kit.parts import Card, Menu, Option, Reply, Tone, private, replacing
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import name_of, small
from bot.cards.kit.verbs import Verb, do
from engine.records.character import Character
from engine.table.table import Report


def burn_menu(character: Character) -> Reply:
    options = [Option(pillar, pillar, character.memory(pillar).text) for pillar in character.intact]
    menu = Menu("Pick the Memory to burn", do(Verb.BURN, character.number, len(options)), options)
    return private(Card([f"🔥 {name_of(character)} must burn a Memory. Only a GM can restore it.", menu], Tone.VEIL))


def private_with_notice(report: Report) -> Reply:
    """For a command or menu that shows a Memory's text: answered privately, with a notice for the table."""
    card = report_card(report, Tone.VEIL)
    if report.entry.audience != "all":
        return replacing(card)
    return replacing(Card([small("Done. A Memory's text is seen only by its player and the GMs.")]), card)
