"""Ranges that several stored shapes share."""

from typing import Annotated

from annotated_types import Interval

NUMBERS, IDS, LATEST_SECOND = range(2**30), range(1, 2**63), 10**11

Number = Annotated[int, Interval(ge=NUMBERS.start, lt=NUMBERS.stop)]
"""The number of an entry or a character, within its campaign."""

EntryNumber = Annotated[int, Interval(gt=-NUMBERS.stop, lt=NUMBERS.stop)]
"""The number of any entry. A hidden fighter's arrival is below zero, so that it leaves no gap for players to count."""
DiscordId = Annotated[int, Interval(ge=IDS.start, lt=IDS.stop)]
Seconds = Annotated[float, Interval(ge=0, lt=LATEST_SECOND)]
