"""A server's data as a whole: restore it, or erase it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.files.campaign import CampaignFile
from engine.mechanics import forgetting
from engine.records.campaign import Campaign
from engine.records.entry import Audience
from engine.store import bulk, erasure, roster, schema
from engine.store.rows import involvement_rows
from engine.table.permissions import ANYONE, GM, action, query
from engine.table.table import Table


@dataclass(frozen=True)
class Size:
    characters: int
    entries: int


@query(GM, "replace or erase the campaign")
def size(table: Table, doing: str = "") -> Size:
    """What a GM is about to lose. `doing` is no longer used."""
    return Size(len(roster.listings(table.rows)), table.campaign.last_entry)


@dataclass(frozen=True)
class AskAgain:
    """Nothing was erased, since there is now more to lose than the GM was told."""

    size: Size
    audience: Audience = "gm"


@dataclass(frozen=True)
class Restored:
    size: Size
    replaced: bool  # False: nothing was done, because this campaign holds something and that was not confirmed
    unsure_words: Sequence[str] = ()

    @property
    def audience(self) -> Audience:
        return "all" if self.replaced else "gm"


@action(GM, "import a campaign")
def restore(table: Table, file: CampaignFile, *, confirmed: bool = False, as_of: int | None = None) -> Restored:
    """The file becomes a new campaign, so no old button can reach into it. The server keeps its GM role."""
    current = size(table)
    if ((current.entries or file.unsure_words) and not confirmed) or _has_moved_on(table, as_of):
        return Restored(current, replaced=False, unsure_words=file.unsure_words)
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
def erase(table: Table, as_of: int | None = None) -> AskAgain | None:
    """`as_of` is the last entry when the GM was asked. The server keeps its GM role, or they could not import."""
    if _has_moved_on(table, as_of):
        return AskAgain(size(table))
    here = table.campaign
    erasure.delete_campaign(table.rows)
    if here.gm_role_id:
        bulk.insert_campaign(table.rows.connection, Campaign(0, here.guild_id, gm_role_id=here.gm_role_id))
    table.erased = True
    return None


def _has_moved_on(table: Table, as_of: int | None) -> bool:
    return as_of is not None and as_of != table.campaign.last_entry


@action(ANYONE)
def forget(table: Table) -> None:
    """The actor's characters go, with all that is theirs alone. What others' records rest on stays, with no name."""
    forgetting.take_out(table, table.actor.user_id)
