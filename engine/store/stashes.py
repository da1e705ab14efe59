"""Read and write a campaign's stash, which has a row of its own so that other actions need not read it."""

import sqlalchemy as sa

from engine.records.stash import Stash
from engine.store.mapping import IN_CAMPAIGN
from engine.store.rows import Rows, upsert
from engine.store.schema import stashes

_CONTENTS = sa.select(stashes.c.contents).where(stashes.c.campaign_id == IN_CAMPAIGN)


def read(rows: Rows) -> Stash:
    found: list[Stash] = [row[0] for row in rows.select(_CONTENTS)]
    return found[0] if found else Stash()


def write(rows: Rows, contents: Stash) -> None:
    insert = upsert(rows.connection, stashes).values(campaign_id=rows.campaign.id, contents=contents)
    rows.execute(
        insert.on_conflict_do_update(index_elements=["campaign_id"], set_={"contents": insert.excluded.contents})
    )
