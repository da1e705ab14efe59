"""Keep track of who runs a game. Discord does not tell the bot who holds a role, so it goes by who acts as a GM."""

from engine.records.campaign import Campaign
from engine.table.table import Table

AT_THE_TABLE_SECONDS = 10 * 60


def note_who_acted(table: Table) -> None:
    """At the end of an action, record a GM who made it, or forget one who turns out to be a GM no longer."""
    campaign, user_id = table.campaign, table.actor.user_id
    if not user_id or table.erased:  # Nobody is behind what plays itself, and whoever was erased stays so.
        return
    if table.is_gm and (campaign.gm_id in (None, user_id) or not _only_played(table)):
        campaign.gm_id, campaign.gm_acted_at = user_id, table.now
    elif campaign.gm_id == user_id:
        forget(campaign)


def _only_played(table: Table) -> bool:
    """Whether the actor is a GM only by managing the server, and did no more than play their own character."""
    if table.needed_a_gm or table.campaign.names_as_a_gm(table.actor):
        return False
    about = table.people(each.character for each in table.entries).values()
    return bool(table.seated or about) and all(each.owner_id == table.actor.user_id for each in about)


def forget(campaign: Campaign) -> None:
    """Leave the campaign with nobody on record as its GM."""
    campaign.gm_id, campaign.gm_acted_at = None, 0.0


def is_at_the_table(table: Table) -> bool:
    """Whether a GM has acted so lately that they will see the channel without being pinged."""
    return table.campaign.gm_id is not None and table.now - table.campaign.gm_acted_at < AT_THE_TABLE_SECONDS
