"""A change to a roll that is already in the log."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from engine.records.roll import Roll


class RevisionKind(StrEnum):
    """The ways in which a roll can be revised. Each value is also the title of its entry."""

    PUSH = "Push"
    STEEL = "Steel"
    FIX = "Fix"
    BENEFIT = "Critical benefit"
    OFFER = "Cost offered"
    ACCEPT = "Cost accepted"
    DECLINE = "Failure kept"
    INTERCEPT = "Intercept"
    ANSWER = "Answer"
    JAM = "Jam"
    APPLY = "Applied"


@dataclass(frozen=True)
class Revision:
    """A Push, Steel, choice or fix: the roll as it was, and as it became."""

    before: Roll
    after: Roll
    type: Literal["revision"] = "revision"
    kind: RevisionKind = RevisionKind.FIX
