"""A campaign's settings."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import limits
from engine.errors import Refusal
from engine.records.campaign import DEFAULT_NAME
from engine.records.entry import Audience
from engine.rules.editions import EditionName
from engine.table.permissions import GM, action
from engine.table.table import Table


@dataclass(frozen=True)
class Setup:
    """A campaign's settings, and whether this command changed them."""

    edition: EditionName
    gm_role_id: int | None
    changed: bool
    gritty: bool = False
    created: str | None = None  # the campaign's name, unless it is the default
    gms: Sequence[int] = ()
    deadline: int = 0

    @property
    def audience(self) -> Audience:
        return "all" if self.changed else "gm"


@action(GM, "use /gm setup")
def setup(
    table: Table,
    role_id: int | None = None,
    edition: EditionName | None = None,
    gritty: bool | None = None,
    deadline: int | None = None,
) -> Setup:
    """Change the GM role, the edition, the gritty rules or the deadline in hours, and return the settings.

    Naming @everyone, whose id is the server's, removes the GM role, since it would make every player a GM.
    """
    if role_id:
        table.require_manager("choose the GM role")
        if not table.campaign.is_default:
            raise Refusal(
                f"The GM role is for {DEFAULT_NAME}, so set it in one of its channels. Here, use /campaign gm."
            )
        table.ledger.set_field(None, "gm_role_id", None if role_id == table.actor.guild_id else role_id)
    if edition:
        table.ledger.set_field(None, "edition", edition)
    if gritty is not None:
        table.ledger.set_field(None, "gritty", gritty)
    if deadline is not None:
        if not 0 <= deadline <= limits.DEADLINE_HOURS:
            raise Refusal(f"A deadline is 1 to {limits.DEADLINE_HOURS} hours, or 0 for none.")
        table.ledger.set_field(None, "deadline", deadline)
    changed = bool(table.ledger.changes)
    if changed:
        table.log("Settings")
    here = table.campaign
    created = None if here.is_default else here.name
    return Setup(here.edition, here.gm_role_id, changed, here.gritty, created, here.access.gms, here.deadline)
