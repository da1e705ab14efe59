"""The process's log, with no secret in it."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote

# Where libraries quote the data that they failed on, which may be a Memory's text.
_QUOTED_DATA = re.compile(r"(input_value=|DETAIL: |\[parameters: ).*")


class Discreet(logging.Formatter):
    """A log formatter that hides the given secrets, and any data that a library quotes in an error."""

    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = {form for secret in secrets if secret for form in (secret, quote(secret, safe=""))}

    def format(self, record: logging.LogRecord) -> str:
        text = _QUOTED_DATA.sub(r"\1[hidden]", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def start_logging(secrets: Iterable[str | None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # Its start-up lines are about voice, which the bot does not use, and would bury a one-line failure.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
