"""A campaign's data as a whole: restore it, erase it, or have it forget a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.actions.campaign import forgetting
from engine.files.campaign import CampaignFile
from engine.files.packing import Packed, pack, write_batch
from engine.records.campaign import Campaign
from engine.records.entry import Audience
from engine.records.homebrew import stamp_of
from engine.records.walls import UNKNOWN
from engine.store import bulk, campaigns, deadlines, erasure, places, roster
from engine.store.erasure import Portion
from engine.store.log import history
from engine.table.permissions import ANYONE, GM, action, query
from engine.table.table import Table


@dataclass(frozen=True)
class Size:
    """How much a campaign holds."""

    characters: int
    entries: int
    last_entry: int = field(default=0, compare=False)  # what a confirmation is good for
    name: str = field(default="", compare=False)  # the campaign's, where the server has several


@query(GM, "replace or erase the campaign")
def size(table: Table) -> Size:
    """Count the characters and entries that a GM would lose by erasing or replacing the campaign."""
    name = "" if all(each.is_default for each in campaigns.of_the_server(table.rows)) else table.campaign.name
    return Size(len(roster.listings(table.rows)), history.count(table.rows), table.campaign.last_entry, name)


@dataclass(frozen=True)
class AskAgain:
    """The result when nothing was erased, since play has gone on since the GM was asked."""

    size: Size
    audience: Audience = "gm"


@dataclass(frozen=True)
class Restored:
    """The result of a campaign's import, or the question that must be answered first."""

    size: Size
    replaced: bool  # False: nothing was done, because this campaign holds something and that was not confirmed
    unsure_words: Sequence[str] = ()

    @property
    def audience(self) -> Audience:
        return "all" if self.replaced else "gm"


@dataclass(frozen=True)
class Staged:
    """A file that is already written, as a hidden campaign."""

    campaign_id: int
    packed: Packed


@action(GM, "import a campaign")
def restore(
    table: Table, file: CampaignFile | Staged, *, confirmed: bool = False, as_of: int | None = None
) -> Restored:
    """Replace the campaign with a file's, or return a question if that must be confirmed first.

    The file becomes a new campaign, so that no old button can reach into it. The GMs and channels stay. For a staged
    file the old campaign is only discarded, and the caller deletes it a little at a time.
    """
    head = file.packed.head if isinstance(file, Staged) else file
    if question := question_before_restoring(table, head, confirmed=confirmed, as_of=as_of):
        return question
    staged = file if isinstance(file, Staged) else _stage(table, file)
    here = table.campaign
    known = {place: wall for place, wall in table.sight.walls.items() if wall != UNKNOWN}  # more than a file says
    places.remember(table.rows, staged.campaign_id, known)
    _remove(table, at_once=staged is not file)
    may_take_its_role = head.guild_id == here.guild_id and table.actor.manages_server and here.is_default
    role = here.gm_role_id or (head.gm_role_id if may_take_its_role else None)
    campaign = Campaign(
        staged.campaign_id,
        here.guild_id,
        head.edition,
        role,
        head.tension,
        head.tension_generation,
        head.last_entry,
        head.last_character,
        gritty=head.gritty,
        deadline=head.deadline,
        slot=here.slot,
        name=here.name,
        access=here.access,
        homebrew=stamp_of(head.homebrew),
        gm_id=table.actor.user_id or here.gm_id,
        gm_acted_at=table.now,
    )
    bulk.reveal(table.rows.connection, campaign)
    deadlines.wake(table.rows.connection, campaign.id)
    return Restored(Size(staged.packed.characters, staged.packed.entries), replaced=True)


@query(GM, "import a campaign")
def question_before_restoring(
    table: Table, head: CampaignFile, *, confirmed: bool, as_of: int | None
) -> Restored | None:
    """Return what the GM must confirm before this file replaces the campaign, or None if nothing."""
    current = size(table)
    if ((current.last_entry or head.unsure_words) and not confirmed) or _has_moved_on(table, as_of):
        return Restored(current, replaced=False, unsure_words=head.unsure_words)
    return None


def _stage(table: Table, file: CampaignFile) -> Staged:
    """Write a file as a hidden campaign, within this transaction."""
    packed = pack(file, [*file.characters, *file.boards, *file.log], table.campaign.guild_id, table.campaign.name)
    campaign_id = bulk.insert_hidden(table.rows.connection, table.campaign.guild_id)
    for batch in packed.batches:
        write_batch(table.rows.connection, campaign_id, batch)
    return Staged(campaign_id, packed)


@action(GM, "erase the campaign")
def erase(table: Table, as_of: int | None = None, *, at_once: bool = True) -> AskAgain | None:
    """Empty the campaign, or ask again if it has changed since `as_of`, its last entry when the GM was asked.

    Its GMs and channels stay, or they could not import. Without `at_once` the campaign is only discarded, and the
    caller deletes it a little at a time.
    """
    if _has_moved_on(table, as_of):
        return AskAgain(size(table))
    here = table.campaign
    _remove(table, at_once=at_once)
    empty = Campaign(0, here.guild_id, gm_role_id=here.gm_role_id, slot=here.slot, name=here.name, access=here.access)
    if empty != Campaign(0, here.guild_id):
        bulk.insert_campaign(table.rows.connection, empty)
    return None


def _remove(table: Table, *, at_once: bool) -> None:
    """Delete the campaign `at_once`, or else only mark it for deletion."""
    table.is_gone = True
    if at_once:
        erasure.delete_campaign(table.rows)
        table.erased = True
    else:
        bulk.discard(table.rows.connection, table.campaign.id)


def _has_moved_on(table: Table, as_of: int | None) -> bool:
    """Whether anything has been logged since the entry `as_of`."""
    return as_of is not None and as_of != table.campaign.last_entry


@action(ANYONE)
def forget(table: Table, portion: Portion | None = None) -> None:
    """Erase the actor's characters and all that is theirs alone. What others' records rest on stays, with no name.

    A long log is gone through in portions, from `erasure.portions`. The last one takes the characters.
    """
    if portion and not portion.is_last:
        forgetting.thin_out(table, table.actor.user_id, portion)
    else:
        forgetting.take_out(table, table.actor.user_id, portion)
