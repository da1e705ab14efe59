"""An amount typed where the direction is already known."""

import re
from typing import Literal

from engine.errors import Refusal, quoted
from engine.text.tidy import plain_signs

Sign = Literal["+", "-"]


def signed_amount(text: str, sign: Sign) -> str:
    """`7` as the change `-7`. The sign may be typed too, but not its opposite."""
    digits = plain_signs(text).removeprefix(sign).strip()
    if not re.fullmatch(r"0*[1-9][0-9]*", digits):
        raise Refusal(f"{quoted(text)} is not an amount. Give a whole number from 1 up, such as 4.")
    return sign + digits
