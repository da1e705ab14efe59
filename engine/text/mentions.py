"""Put Discord's codes for people, roles, channels, emojis, commands and times into words, where it draws none."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

Names = Mapping[int, str]  # by user id
_CODE = re.compile(
    r"<(?:(?P<sign>@&|@|#)!?(?P<id>[0-9]{15,20})|(?:a?(?P<emoji>:\w{2,32})|(?P<command>/[\w -]{1,98})):[0-9]{15,20})>"
)
_TIME = re.compile(r"<t:([0-9]{1,10})(?::[a-zA-Z])?>")
_UNNAMED = {"@": "@someone", "@&": "@a role", "#": "#a channel"}


def in_words(text: str, names: Names) -> str:
    """Write each mention in a text as a name, or as a plain word if there is none."""

    def worded(code: re.Match[str]) -> str:
        if not code["sign"]:
            return code["command"] or f"{code['emoji']}:"
        name = names.get(int(code["id"])) if code["sign"] == "@" else None
        return f"@{in_words(name, {})}" if name else _UNNAMED[code["sign"]]

    return _TIME.sub(_dated, _CODE.sub(worded, text))


def _dated(code: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(code[1]), UTC):%Y-%m-%d %H:%M} UTC"
