"""A server's settings."""

from dataclasses import dataclass

from engine.records.entry import Audience
from engine.rules.editions import EditionName
from engine.table.permissions import MANAGER, action
from engine.table.table import Table


@dataclass(frozen=True)
class Setup:
    edition: EditionName
    gm_role_id: int | None
    changed: bool
    gritty: bool = False

    @property
    def audience(self) -> Audience:
        return "all" if self.changed else "gm"


@action(MANAGER, "use /gm setup")
def setup(
    table: Table, role_id: int | None = None, edition: EditionName | None = None, gritty: bool | None = None
) -> Setup:
    """Naming @everyone, whose id is the server's, removes the GM role: it would make every player a GM."""
    if role_id:
        table.ledger.set_field(None, "gm_role_id", None if role_id == table.actor.guild_id else role_id)
    if edition:
        table.ledger.set_field(None, "edition", edition)
    if gritty is not None:
        table.ledger.set_field(None, "gritty", gritty)
    changed = bool(table.ledger.changes)
    if changed:
        table.log("Settings")
    return Setup(table.campaign.edition, table.campaign.gm_role_id, changed, table.campaign.gritty)
