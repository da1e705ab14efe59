"""Record the application, count retention in running days, type gear and unfinished work, and keep homebrew."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from engine.records.upgrades import board_to_3, changes_to_3, character_to_3

revision = "0003"
down_revision = "0002"

CHUNK = 200


def upgrade() -> None:
    op.create_table(
        "application",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("discord_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_application"),
    )
    _give_campaigns_a_state()
    _split_messages()
    _count_absences_in_days()
    _extend_the_log()
    op.create_index("characters_by_owner", "characters", ["campaign_id", "owner_id"])
    _type_the_gear()
    op.add_column("campaigns", sa.Column("homebrew", sa.Text, nullable=False, server_default=""))
    _campaign_table("homebrew", {}, entries=sa.Text)
    _allow_play_by_post()
    op.add_column("characters", sa.Column("saved_rolls", sa.Text, nullable=False, server_default="{}"))
    _remember_places()
    _campaign_table("stashes", {}, contents=sa.Text)
    _list_the_journal()


def _list_the_journal() -> None:
    op.add_column("boards", sa.Column("title", sa.Text))
    op.add_column("boards", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))
    columns, is_set = ["campaign_id", "open", "private", "title", "number"], sa.text("title IS NOT NULL")
    op.create_index("boards_by_title", "boards", columns, sqlite_where=is_set, postgresql_where=is_set)


def _remember_places() -> None:
    """List the channels that have been played in. Who can read each is for Discord to say, once the bot runs."""
    op.add_column("entries", sa.Column("kept_to", sa.BigInteger))
    op.add_column("characters", sa.Column("met_in", sa.Text, nullable=False, server_default="[]"))
    _campaign_table("places", {"id": sa.BigInteger}, wall=sa.Text)
    op.execute(
        "INSERT INTO places (campaign_id, id, wall) "
        "SELECT DISTINCT campaign_id, made_in, '{}' FROM entries WHERE made_in IS NOT NULL"
    )


def _allow_play_by_post() -> None:
    op.add_column("characters", sa.Column("away", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("boards", sa.Column("goes_on", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("campaigns", sa.Column("deadline", sa.Integer, nullable=False, server_default="0"))
    op.add_column("entries", sa.Column("unpressed", sa.Text))
    _name_each_campaigns_gm()
    op.add_column("boards", sa.Column("told", sa.Text))
    _keep_deadlines()


def _keep_deadlines() -> None:
    op.add_column("campaigns", sa.Column("unattended", sa.Integer, nullable=False, server_default="0"))
    _campaign_table(
        "deadlines",
        {"card": sa.Integer, "need": sa.Text, "character": sa.Integer, "player": sa.BigInteger, "stage": sa.Integer},
        channel_id=sa.BigInteger,
        hours=sa.Integer,
        started_at=sa.Double,
        ends_at=sa.Double,
        step=sa.Text,
        tries=sa.Integer,
        said=sa.Text,
    )
    for column in ("due_at", "reminded_at"):
        op.add_column("deadlines", sa.Column(column, sa.Double))
        op.create_index(f"deadlines_by_{column}", "deadlines", [column])
    _campaign_table("stalls", {"channel_id": sa.BigInteger}, why=sa.Text, is_told=sa.Boolean)
    op.create_table(
        "heartbeats",
        sa.Column("shard_count", sa.Integer, nullable=False),
        sa.Column("shard", sa.Integer, nullable=False),
        sa.Column("beat_at", sa.Double, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("shard_count", "shard", name="pk_heartbeats"),
    )


def _name_each_campaigns_gm() -> None:
    """Record who last did something that only a GM can. An entry with no channel came from another server."""
    op.add_column("campaigns", sa.Column("gm_id", sa.BigInteger))
    op.add_column("campaigns", sa.Column("gm_acted_at", sa.Double, nullable=False, server_default="0"))
    latest = """
        FROM entries
        WHERE entries.campaign_id = campaigns.id AND actor_id IS NOT NULL AND channel_id IS NOT NULL AND (
            audience = 'gm' OR for_another OR kind = 'undo'
            OR title IN (
                'Settings', 'A new session', 'Camp', 'Short rest',
                'Tension rises', 'Tension eases', 'Tension set', 'Tension cleared', 'Tension roll'
            )
            OR EXISTS (
                SELECT 1 FROM boards
                WHERE boards.campaign_id = entries.campaign_id AND boards.number = entries.number
                    AND boards.kind IN ('request', 'extended', 'fight')
            )
        )
        ORDER BY entries.number DESC LIMIT 1
    """
    op.execute(
        f"UPDATE campaigns SET gm_id = (SELECT actor_id {latest}), "
        f"gm_acted_at = COALESCE((SELECT created_at {latest}), 0)"
    )


def _give_campaigns_a_state() -> None:
    """Discard the campaigns that were hidden under a negative guild id: half written or half deleted, in any server."""
    op.add_column("campaigns", sa.Column("state", sa.Text, nullable=False, server_default="live"))
    op.drop_index("campaigns_by_slot", "campaigns")
    op.execute("UPDATE campaigns SET state = 'discarded', guild_id = 0 WHERE guild_id < 0")
    is_live = sa.text("state = 'live'")
    op.create_index(
        "campaigns_by_slot",
        "campaigns",
        ["guild_id", "slot"],
        unique=True,
        sqlite_where=is_live,
        postgresql_where=is_live,
    )


def _split_messages() -> None:
    """Replace `messages`, whose key was text that meant something different for each topic, with typed tables."""
    _campaign_table(
        "posted_calls", {"topic": sa.Text, "key": sa.Integer, "message_id": sa.BigInteger}, channel_id=sa.BigInteger
    )
    _campaign_table("card_copies", {"entry": sa.Integer, "message_id": sa.BigInteger}, channel_id=sa.BigInteger)
    _campaign_table(
        "due_turn_cards", {"fight": sa.Integer, "as_of": sa.Integer, "ping": sa.BigInteger}, channel_id=sa.BigInteger
    )
    _campaign_table("unfinished_erasures", {"user_id": sa.BigInteger})
    op.execute(
        "INSERT INTO card_copies (campaign_id, entry, message_id, channel_id) "
        "SELECT campaign_id, CAST(key AS INTEGER), message_id, channel_id FROM messages WHERE topic = 'copy'"
    )
    op.execute(
        "INSERT INTO unfinished_erasures (campaign_id, user_id) "
        "SELECT campaign_id, CAST(key AS BIGINT) FROM messages WHERE topic = 'forgetting'"
    )
    op.execute(
        "INSERT INTO posted_calls (campaign_id, topic, key, message_id, channel_id) "
        "SELECT campaign_id, topic, CAST(key AS INTEGER), message_id, channel_id FROM messages "
        "WHERE topic IN ('pool', 'death')"
    )
    op.drop_table("messages")


def _campaign_table(name: str, keys: dict[str, Any], **others: Any) -> None:
    """Create a table whose rows belong to a campaign. `keys` and `others` give each column's type, by its name."""
    op.create_table(
        name,
        sa.Column("campaign_id", sa.Integer, nullable=False),
        *(sa.Column(column, kind, nullable=False) for column, kind in (keys | others).items()),
        sa.PrimaryKeyConstraint("campaign_id", *keys, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=f"fk_{name}_campaign_id", ondelete="CASCADE"),
    )


def _count_absences_in_days() -> None:
    """Start every countdown afresh, since the old dates do not say on which days the bot ran."""
    op.create_table(
        "absences",
        sa.Column("guild_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("days_left", sa.Integer, nullable=False),
        sa.Column("counted_on", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_absences"),
    )
    # Housekeeping finds the removed servers again by itself, but not those that use the commands alone.
    op.execute(
        "INSERT INTO absences (guild_id, days_left, counted_on) "
        "SELECT DISTINCT guild_id, 366, 0 FROM campaigns WHERE used_at IS NOT NULL AND state = 'live'"
    )
    op.drop_column("campaigns", "removed_at")
    op.drop_column("campaigns", "used_at")


def _extend_the_log() -> None:
    op.add_column("entries", sa.Column("made_in", sa.BigInteger))
    op.add_column("entries", sa.Column("follows", sa.Integer))
    op.add_column("entries", sa.Column("redone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("entries", sa.Column("awaits_apply", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("involvements", sa.Column("secret", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index(
        "entries_awaiting_apply",
        "entries",
        ["campaign_id", "number"],
        sqlite_where=sa.text("awaits_apply = 1"),
        postgresql_where=sa.text("awaits_apply"),
    )
    op.execute("UPDATE entries SET made_in = channel_id")
    is_undone = sa.text('"undone_by" IS NOT NULL')
    op.create_index(
        "entries_by_undone_by",
        "entries",
        ["campaign_id", "undone_by", "number"],
        sqlite_where=is_undone,
        postgresql_where=is_undone,
    )


def _type_the_gear() -> None:
    """Give gear, conditions, the rounds in a gun and Talents their typed fields, in the log as well."""
    op.add_column("characters", sa.Column("prepaid", sa.Text, nullable=False, server_default="{}"))
    _rewrite("characters", ["sheet", "uses", "prepaid", "conditions"], character_to_3, "TRUE")
    _rewrite("boards", ["state"], board_to_3, "kind = 'fight' OR state LIKE '%\"weapon\"%'")
    holds_one = " OR ".join(
        f"{column} LIKE '%{sign}%'"
        for column in ("changes", "detail")
        for sign in ('"sheet"', '"fighters"', '"condition"', '"boosts"', "paid ahead")
    )
    _rewrite("entries", ["changes", "detail"], changes_to_3, holds_one)


def _rewrite(table: str, columns: list[str], step: Callable[[Any], Any], where: str) -> None:
    """Put some JSON columns of each matching row through an upgrade step, a chunk of rows at a time."""
    found = sa.text(
        f"SELECT campaign_id, number, {', '.join(columns)} FROM {table} "
        f"WHERE (campaign_id, number) > (:campaign_id, :number) AND ({where}) "
        f"ORDER BY campaign_id, number LIMIT {CHUNK}"
    )
    update = sa.text(
        f"UPDATE {table} SET {', '.join(f'{each} = :{each}' for each in columns)} "
        "WHERE campaign_id = :campaign_id AND number = :number"
    )
    connection, last = op.get_bind(), {"campaign_id": 0, "number": 0}
    while rows := connection.execute(found, last).mappings().all():
        updates = []
        for row in rows:
            last = {"campaign_id": row["campaign_id"], "number": row["number"]}
            record = step({each: json.loads(row[each] or "null") for each in columns})
            updates.append(last | {each: _dumped(record[each]) for each in columns})
        connection.execute(update, updates)


def _dumped(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
