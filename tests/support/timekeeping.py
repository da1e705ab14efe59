"""Skip the minutes in which a running timer would have found nothing to do."""

import sqlalchemy as sa

from engine.store.schema import deadlines, heartbeats


def next_due(connection):
    return connection.execute(sa.select(sa.func.min(deadlines.c.due_at))).scalar()


def beat_until(connection, now):
    """Leave the heartbeats as a check in each of those minutes would have."""
    connection.execute(heartbeats.update().values(beat_at=now))


def rows_of(connection):
    return connection.execute(sa.select(deadlines)).mappings().all()
