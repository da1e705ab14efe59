"""The card for `/character portrait`."""

from dataclasses import replace

from bot.cards.kit.parts import Card
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import portrait_of
from engine.table.table import Report


def portrait_card(report: Report) -> Card:
    return replace(report_card(report), portrait=portrait_of(report.character))
