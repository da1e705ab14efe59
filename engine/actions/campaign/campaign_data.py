"""A server's data as a whole: restore it, erase it, or take one person out of it."""

from dataclasses import dataclass, replace

from engine.files.campaign import CampaignFile
from engine.records.campaign import Campaign
from engine.records.changes import Change, FieldChange
from engine.records.entry import Audience
from engine.records.roll import Revision, Roll
from engine.store import bulk, erasure, roster, schema
from engine.store.rows import involvement_rows
from engine.table.permissions import ANYONE, GM, action, query
from engine.table.table import Table


@dataclass(frozen=True)
class Size:
    characters: int
    entries: int


@query(ANYONE)
def size(table: Table, doing: str) -> Size:
    """What a GM is about to lose by `doing` something."""
    table.require_gm(doing)
    return Size(len(roster.listings(table.rows)), table.campaign.last_entry)


@dataclass(frozen=True)
class Restored:
    size: Size
    replaced: bool  # False: nothing was done, because this campaign holds something and that was not confirmed

    @property
    def audience(self) -> Audience:
        return "all" if self.replaced else "gm"


@action(GM, "import a campaign")
def restore(table: Table, file: CampaignFile, *, confirmed: bool = False) -> Restored:
    """The file becomes a new campaign, so no old button can reach into it. The server keeps its GM role."""
    current = size(table, "import a campaign")
    if current.entries and not confirmed:
        return Restored(current, replaced=False)
    connection, here = table.rows.connection, table.campaign
    erasure.delete_campaign(table.rows)
    role = here.gm_role_id or (
        file.gm_role_id if file.guild_id == here.guild_id and table.actor.manages_server else None
    )
    campaign = Campaign(
        0,
        here.guild_id,
        file.edition,
        role,
        file.tension,
        file.tension_generation,
        file.last_entry,
        file.last_character,
    )
    campaign_id = bulk.insert_campaign(connection, campaign)
    unposted = {"interaction_id": None, "message_id": None} | (
        {} if file.guild_id == here.guild_id else {"channel_id": None}
    )
    for target, values in (
        (schema.characters, [vars(each) for each in file.characters]),
        (schema.seats, [{"user_id": user, "character": number} for user, number in file.seats.items()]),
        (schema.boards, [vars(each) for each in file.boards]),
        (schema.entries, [vars(each) | unposted for each in file.log]),
        (schema.involvements, [row for each in file.log for row in involvement_rows(campaign_id, each)]),
    ):
        bulk.insert_all(connection, target, campaign_id, values)
    table.erased = True
    return Restored(Size(sum(not each.deleted for each in file.characters), len(file.log)), replaced=True)


@action(GM, "erase the campaign")
def erase(table: Table) -> None:
    erasure.delete_campaign(table.rows)
    table.erased = True


@action(ANYONE)
def forget(table: Table) -> None:
    """The actor's characters and their entries go. What they did for others stays, with no name on it."""
    user_id = table.actor.user_id
    numbers, mentions = erasure.delete_person(table.rows, user_id)

    def without(changes: tuple[Change, ...]) -> tuple[Change, ...]:
        handovers = {
            each.character
            for each in changes
            if isinstance(each, FieldChange) and each.field == "owner_id" and user_id in (each.before, each.after)
        }
        return tuple(each for each in changes if each.character not in numbers | handovers)

    def cleaned(roll: Roll) -> Roll:
        return replace(roll, standing=without(roll.standing))

    for entry in mentions:
        entry.changes = without(entry.changes)
        if isinstance(entry.detail, Roll):
            entry.detail = cleaned(entry.detail)
        elif isinstance(entry.detail, Revision):
            entry.detail = replace(entry.detail, before=cleaned(entry.detail.before), after=cleaned(entry.detail.after))
    table.erased = True
