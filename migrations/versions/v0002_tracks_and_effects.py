"""Several campaigns in a server, whole characters, conditions with a scope, revisions with a kind, posted messages."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from engine.records.upgrades import conditions_to_2, entry_to_2

revision = "0002"
down_revision = "0001"

CHUNK = 500


def upgrade() -> None:
    op.add_column("characters", sa.Column("other_tracks", sa.Text, nullable=False, server_default="{}"))
    op.add_column("characters", sa.Column("notes", sa.Text, nullable=False, server_default=""))
    op.add_column("characters", sa.Column("resonance", sa.Text))
    op.add_column("characters", sa.Column("uses", sa.Text, nullable=False, server_default="{}"))
    op.add_column("characters", sa.Column("portrait", sa.Text))
    op.add_column("characters", sa.Column("stable", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("characters", sa.Column("stance", sa.Text, nullable=False, server_default="ask me"))
    op.add_column("characters", sa.Column("copied_for", sa.Integer))
    op.add_column("campaigns", sa.Column("gritty", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("campaigns", sa.Column("slot", sa.Integer, nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("name", sa.Text, nullable=False, server_default="Main"))
    op.add_column("campaigns", sa.Column("access", sa.Text, nullable=False, server_default="{}"))
    op.drop_index("campaigns_by_guild", "campaigns")
    op.create_index("campaigns_by_slot", "campaigns", ["guild_id", "slot"], unique=True)
    op.add_column("campaigns", sa.Column("used_at", sa.Double))
    op.add_column("entries", sa.Column("part_of", sa.Integer))
    op.add_column("boards", sa.Column("settled", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("boards", sa.Column("digest", sa.Text))
    op.create_index("boards_unsettled", "boards", ["campaign_id", "settled", "open", "number"])
    op.create_table(
        "messages",
        sa.Column("campaign_id", sa.Integer, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "topic", "key", "message_id", name="pk_messages"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_messages_campaign_id", ondelete="CASCADE"),
    )
    op.execute("UPDATE characters SET npc = false WHERE npc AND owner_id IS NOT NULL")
    _upgrade_characters(op.get_bind())
    _upgrade_entries(op.get_bind())


def _dumped(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _upgrade_characters(connection: sa.Connection) -> None:
    found = sa.text("SELECT campaign_id, number, conditions FROM characters WHERE conditions LIKE '%Shiver%'")
    update = sa.text(
        "UPDATE characters SET conditions = :conditions WHERE campaign_id = :campaign_id AND number = :number"
    )
    for row in connection.execute(found).mappings().all():
        connection.execute(update, {**row, "conditions": _dumped(conditions_to_2(json.loads(row["conditions"])))})


def _upgrade_entries(connection: sa.Connection) -> None:
    found = sa.text(
        "SELECT campaign_id, number, title, kind, detail, changes FROM entries "
        "WHERE (campaign_id, number) > (:campaign_id, :number) AND (kind = 'revision' OR changes LIKE '%Shiver%') "
        f"ORDER BY campaign_id, number LIMIT {CHUNK}"
    )
    update = sa.text(
        "UPDATE entries SET detail = :detail, changes = :changes WHERE campaign_id = :campaign_id AND number = :number"
    )
    last = {"campaign_id": 0, "number": 0}
    while rows := connection.execute(found, last).mappings().all():
        for row in rows:
            last = {"campaign_id": row["campaign_id"], "number": row["number"]}
            entry = entry_to_2(
                {**row, "detail": json.loads(row["detail"] or "null"), "changes": json.loads(row["changes"])}
            )
            connection.execute(
                update, last | {"detail": _dumped(entry["detail"]), "changes": _dumped(entry["changes"])}
            )
