"""Keep each fight and scene in a channel that its own campaign serves."""

from collections.abc import Iterable

from engine.errors import Refusal, quoted
from engine.records.board import Fight, Scene
from engine.records.campaign import Campaign, Place, serving
from engine.store.campaigns import of_the_server
from engine.store.mapping import ENTRIES
from engine.store.rows import Rows
from engine.table.table import Table


def require_nothing_running(table: Table, old: Campaign, place: Place, campaigns: Iterable[Campaign]) -> None:
    """Refuse to take a place from the campaign `old` while it has a fight or a scene's cast there.

    Left behind, that would be out of its commands' reach, and would hold on to its characters.
    """
    rows = table.rows if old.id == table.campaign.id else Rows(table.rows.connection, old, writable=False)
    deciding = {place.id, *(each for campaign in campaigns for each in campaign.access.places)}
    for board in (*rows.open_boards("fight"), *rows.open_boards("scene")):
        entry, state = rows.get(ENTRIES, board.number), board.state
        assert entry and isinstance(state, Fight | Scene)
        nearest = next((each for each in (entry.channel_id, *state.within) if each in deciding), None)
        if not entry.channel_id or nearest != place.id:
            continue
        where = "there" if entry.channel_id == place.id else "in a channel or thread of it"
        # Each campaign has its own numbers.
        how = f"entry: {board.number} in a channel that plays {quoted(old.name)}"
        if isinstance(state, Fight):
            raise Refusal(f"A Count is running {where}. Finish it first, with /count end {how}.")
        if state.who:
            raise Refusal(f"A scene has its cast {where}. End it first, with /scene end {how}.")


def require_still_served(table: Table, place: Place) -> None:
    """Refuse if the place now belongs to another campaign, as an old button or an undo may find."""
    owner = serving(of_the_server(table.rows), place) if place.id else None
    if owner and owner.id != table.campaign.id:
        raise Refusal(
            f"That channel now plays {quoted(owner.name)}, so no fight or scene of {quoted(table.campaign.name)} "
            "can run in it. /campaign bind can give it back."
        )
