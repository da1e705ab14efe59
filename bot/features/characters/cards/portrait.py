"""The card for `/character portrait`."""

from dataclasses import replace

from bot.kit.parts import Card
from bot.kit.reports import report_card
from bot.kit.text import portrait_of
from engine.table.table import Report


def portrait_card(report: Report) -> Card:
    return replace(report_card(report), portrait=portrait_of(report.character))
