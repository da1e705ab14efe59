"""Act from a private card, and draw that card afresh."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.answering import Interaction, act
from bot.kit import reports
from bot.kit.parts import Card
from bot.kit.replies import private_with_notice
from bot.kit.reports import report_card
from engine.game import Action
from engine.records.entry import Audience
from engine.table.secrecy import redacted_by_field
from engine.table.table import Report

T = TypeVar("T")


@redacted_by_field
@dataclass(frozen=True)
class _Changed(Generic[T]):
    """A change, and a fresh view for the card that it was made from."""

    report: Report
    view: T

    @property
    def audience(self) -> Audience:
        return self.report.audience


async def act_from_card(
    interaction: Interaction, action: Action[Report], query: Action[T], draw: Callable[[T, str], Card]
) -> None:
    """Post the change, and draw the private card that it was made from afresh."""

    def card(changed: _Changed[T]) -> Card:
        return draw(changed.view, reports.just_done(changed.report))

    present = private_with_notice(card, lambda changed: report_card(changed.report), card)
    await act(interaction, lambda table: _Changed(action(table), query(table)), present)


done_from_card = private_with_notice(reports.receipt, report_card)
