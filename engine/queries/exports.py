"""A campaign, as a file."""

from dataclasses import replace

from engine.errors import Refusal
from engine.files.campaign import CampaignFile, write_campaign
from engine.store import bulk, roster
from engine.store.mapping import BOARDS, CHARACTERS, ENTRIES
from engine.table.permissions import GM, query
from engine.table.table import Table


@query(GM, "export the campaign")
def snapshot(table: Table, *, log: bool) -> CampaignFile:
    """Everything but the log's entries. Open rolls and live cards belong to the log, and go without it."""
    campaign, rows = table.campaign, table.rows
    return CampaignFile(
        guild_id=campaign.guild_id,
        edition=campaign.edition,
        gm_role_id=campaign.gm_role_id,
        tension=campaign.tension,
        tension_generation=campaign.tension_generation,
        last_entry=campaign.last_entry,
        last_character=campaign.last_character,
        characters=[each if log else replace(each, open_roll=None) for each in bulk.every(rows, CHARACTERS)],
        seats=dict(sorted(roster.seating(rows).items())),
        boards=list(bulk.every(rows, BOARDS)) if log else [],
    )


@query(GM, "export the campaign")
def export(table: Table, *, log: bool = True, size_limit: int | None = None) -> tuple[str, bytes]:
    name, data = write_campaign(snapshot(table, log=log), bulk.every(table.rows, ENTRIES) if log else ())
    if size_limit and len(data) > size_limit:
        raise Refusal(
            f"The export is over the {size_limit // 2**20} MiB that Discord allows here. Try it with log set to False."
        )
    return name, data
