"""Where each entry's card was posted."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.store.mapping import ENTRIES


class Posting(NamedTuple):
    in_campaign: int
    key: int  # the entry's number
    channel_id: int
    message_id: int


def save(connection: sa.Connection, postings: list[Posting]) -> None:
    for posting in postings:
        ENTRIES.update.run(connection, posting._asdict())
