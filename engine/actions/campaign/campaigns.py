"""A server's campaigns: who runs each, and where. None of this is part of a game, so none of it is logged."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from engine import limits
from engine.actions.turns.channel_guard import require_nothing_running
from engine.errors import Refusal, quoted
from engine.records.campaign import Access, Campaign, Place, serving
from engine.records.entry import Audience
from engine.store import bulk
from engine.store import campaigns as store
from engine.table.access import require_gm_of
from engine.table.permissions import ANYONE, GM, OWNER, action, query
from engine.table.table import Table
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, key


@dataclass(frozen=True)
class Listed:
    name: str
    is_default: bool
    places: Sequence[int]


@dataclass(frozen=True)
class Campaigns:
    campaigns: Sequence[Listed]
    here: str
    gms: Sequence[int]  # of the one here, if it was created


@dataclass(frozen=True)
class DefaultRole:
    """The role that makes someone a GM of the server's default campaign, whichever others they run."""

    campaign: str
    role_id: int


@dataclass(frozen=True)
class Bound:
    """Which campaign now serves a place."""

    name: str
    place: int | None
    before: str  # the campaign that served it
    is_new: bool = False
    also_runs: DefaultRole | None = None  # its creator


@dataclass(frozen=True)
class GmChanged:
    name: str
    user_id: int
    is_removed: bool
    also_runs: DefaultRole | None = None


@dataclass(frozen=True)
class Doomed:
    """A campaign that is about to be deleted, or just has been."""

    id: int
    name: str
    last_entry: int  # what a confirmation is good for
    is_deleted: bool = False

    @property
    def audience(self) -> Audience:
        return "all" if self.is_deleted else "gm"


def _all(table: Table) -> list[Campaign]:
    """List the server's campaigns. The default comes first, even if nobody has played in it."""
    stored = store.of_the_server(table.rows)
    return stored if stored and stored[0].is_default else [Campaign(0, table.actor.guild_id), *stored]


def _by_name(campaigns: Iterable[Campaign]) -> Lookup[Campaign]:
    return Lookup("campaign", ((each.name, each) for each in campaigns), lambda each: each.name, "See /campaign list.")


def _serving(campaigns: list[Campaign], place: Place) -> Campaign:
    """Return the campaign that is played in a place."""
    return serving(campaigns, place) or campaigns[0]


def _default_role(table: Table, role_ids: Collection[int]) -> DefaultRole | None:
    """Return the default campaign's GM role, if it is among these roles."""
    default = _all(table)[0]
    role_id = default.gm_role_id
    return DefaultRole(default.name, role_id) if role_id and role_id in role_ids else None


def _save(table: Table, campaign: Campaign, access: Access) -> None:
    """Store a campaign's GMs and places, creating the campaign if it has never been stored."""
    if campaign.id:
        store.save_access(table.rows, campaign, access)
    else:
        bulk.insert_campaign(table.rows.connection, replace(campaign, access=access))


def _release(table: Table, campaign: Campaign, place: Place) -> None:
    """Unbind a place from a campaign, if it is bound to it."""
    if place.id in campaign.access.places:
        _save(table, campaign, campaign.access.without([place.id]))


def _with_place(access: Access, place: Place) -> Access:
    """Return a campaign's access with one more channel or category, or refuse if it has too many."""
    if place.id is None:
        raise Refusal("Run this in a server's channel.")
    if len(access.places) >= limits.CAMPAIGN_PLACES:
        raise Refusal(f"A campaign can be bound to {limits.CAMPAIGN_PLACES} places. Bind a category, or unbind one.")
    if place.is_a_category:
        return replace(access, categories=(*access.categories, place.id))
    return replace(access, channels=(*access.channels, place.id))


@action(GM, "create a campaign here")
def create(table: Table, name: str) -> Bound:
    """Create a campaign in this channel, with the actor as its GM."""
    campaigns, place = _all(table), table.actor.place
    name = free_text(name, "A campaign's name", limits.NAME)
    if not key(name):
        raise Refusal("A campaign needs a name, with a letter or a digit in it.")
    if taken := _by_name(campaigns).exact(name):
        raise Refusal(
            f"There is already a campaign called {quoted(taken.name)}. Pick another name, or use /campaign bind."
        )
    if len(campaigns) >= limits.CAMPAIGNS:
        raise Refusal(f"A server can have {limits.CAMPAIGNS} campaigns. Delete one first, with /campaign delete.")
    old = _serving(campaigns, place)
    require_nothing_running(table, old, place, campaigns)
    _release(table, old, place)
    slot = min(set(range(limits.CAMPAIGNS)) - {each.slot for each in campaigns})
    access = _with_place(Access(gms=(table.actor.user_id,)), place)
    bulk.insert_campaign(table.rows.connection, Campaign(0, table.actor.guild_id, slot=slot, name=name, access=access))
    by_role = None if table.actor.manages_server else _default_role(table, table.actor.role_ids)
    return Bound(name, place.id, old.name, is_new=True, also_runs=by_role)


@action(OWNER)
def bind(table: Table, name: str, place: Place | None = None) -> Bound:
    """Give a channel or a category, by default this channel, to the named campaign. The actor must run both."""
    campaigns, place = _all(table), place or table.actor.place
    old, new = _serving(campaigns, place), _by_name(campaigns).find(name)
    require_gm_of(table, old, "give its channels to another campaign")
    require_gm_of(table, new, "bind a channel to it")
    if place.id in new.access.places:
        raise Refusal(f"That is bound to {quoted(new.name)} already.")
    if new is not old:
        require_nothing_running(table, old, place, campaigns)
    _release(table, old, place)
    _save(table, new, _with_place(new.access, place))
    return Bound(new.name, place.id, old.name)


@action(OWNER)
def unbind(table: Table, place: Place | None = None) -> Bound:
    """Unbind a channel or a category, so that it plays the campaign of the place around it, or the default."""
    campaigns, place = _all(table), place or table.actor.place
    old = _serving(campaigns, place)
    require_gm_of(table, old, "unbind its channels")
    if place.id not in old.access.places:
        around = next((each for each in place.within if each in old.access.places), None)
        why = "through the channel or category around it. Pick that in the channel option" if around else "by default"
        raise Refusal(f"That is not bound itself. It plays {quoted(old.name)} {why}.")
    new = _serving(campaigns, place._replace(id=None))
    require_gm_of(table, new, "take that channel back")
    if new is not old:
        require_nothing_running(table, old, place, campaigns)
    _release(table, old, place)
    return Bound(new.name, place.id, old.name)


@action(GM, "choose its GMs")
def choose_gm(
    table: Table, user_id: int, *, remove: bool = False, is_bot: bool = False, role_ids: Collection[int] = ()
) -> GmChanged:
    """Add a person to this campaign's GMs, or remove them. `role_ids` are that person's roles."""
    campaign, gms = table.campaign, table.campaign.access.gms
    if campaign.is_default:
        raise Refusal(f"{campaign.name}'s GMs are those with Manage Server, or with the role named in /gm setup.")
    if is_bot:
        raise Refusal("A bot can't run a game. Pick a person.")
    if remove and user_id not in gms:
        raise Refusal("They are not on this campaign's list of GMs. Anyone with Manage Server is a GM without it.")
    if not remove and user_id in gms:
        raise Refusal("They are a GM of this campaign already.")
    if not remove and len(gms) >= limits.CAMPAIGN_GMS:
        raise Refusal(f"A campaign can have {limits.CAMPAIGN_GMS} GMs. Remove one first.")
    now = tuple(each for each in gms if each != user_id) if remove else (*gms, user_id)
    _save(table, campaign, replace(campaign.access, gms=now))
    return GmChanged(campaign.name, user_id, remove, None if remove else _default_role(table, role_ids))


@query(ANYONE)
def listed(table: Table) -> Campaigns:
    """List the server's campaigns and their places, with the GMs of the one here."""
    campaigns = [Listed(each.name, each.is_default, each.access.places) for each in _all(table)]
    return Campaigns(campaigns, table.campaign.name, table.campaign.access.gms)


@query(ANYONE)
def names(table: Table, typed: str, *, created: bool = False) -> list[str]:
    """Suggest the campaigns that the actor runs. With `created`, the default is left out."""
    own = (each for each in _all(table) if each.is_run_by(table.actor) and not (created and each.is_default))
    return [each.name for each in _by_name(own).suggest(typed)]


@query(OWNER)
def deletable(table: Table, name: str) -> Doomed:
    """Describe the named campaign for the confirmation, or refuse if the actor cannot delete it."""
    return _doomed(table, _by_name(_all(table)).find(name))


def _doomed(table: Table, campaign: Campaign) -> Doomed:
    """Describe a campaign that is to be deleted, or refuse if the actor cannot delete it."""
    require_gm_of(table, campaign, "delete it")
    if campaign.is_default:
        raise Refusal(f"{campaign.name} is the server's default, and stays. /gm erase empties it.")
    return Doomed(campaign.id, campaign.name, campaign.last_entry)


@action(OWNER)
def delete(table: Table, campaign_id: int, as_of: int) -> Doomed:
    """Discard a campaign, for the caller to delete a little at a time.

    If play has gone on since the entry `as_of`, nothing is discarded, and the result asks again.
    """
    campaign = next((each for each in _all(table) if each.id == campaign_id), None)
    if campaign is None:
        raise Refusal("That campaign has been deleted, erased or replaced since. See /campaign list.")
    doomed = _doomed(table, campaign)
    if doomed.last_entry != as_of:
        return doomed
    bulk.discard(table.rows.connection, campaign_id)
    table.is_gone = campaign_id == table.campaign.id
    return replace(doomed, is_deleted=True)
