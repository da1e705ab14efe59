"""The tables. A column has the name of the record's field that it holds."""

from typing import Any

import sqlalchemy as sa

from engine.frozen import Frozen
from engine.records.board import BoardState, Digest
from engine.records.campaign import Access
from engine.records.changes import Change
from engine.records.entry import Detail
from engine.records.homebrew import Homebrew
from engine.records.saved_rolls import SavedRoll
from engine.records.stash import Stash
from engine.records.walls import Wall
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Uses
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.store.json_columns import Json, JsonList, OftenReadJson


def _required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _campaign_key() -> sa.Column[int]:
    """The first column of a campaign's table, whose rows are deleted with the campaign."""
    return sa.Column("campaign_id", sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def _index_where_set(table: str, column: str) -> sa.Index:
    """An index of a campaign's rows by a column, which leaves out those where it is null."""
    is_set = sa.text(f'"{column}" IS NOT NULL')
    return sa.Index(
        f"{table}_by_{column}", "campaign_id", column, "number", sqlite_where=is_set, postgresql_where=is_set
    )


metadata = sa.MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"},
)

# A campaign's state. A server reaches only its live ones; `bulk` writes and deletes the others a little at a time.
LIVE, IMPORTING, DISCARDED = "live", "importing", "discarded"

campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _required("guild_id", sa.BigInteger),
    _required("edition", sa.Text),
    sa.Column("gm_role_id", sa.BigInteger),
    _required("tension", sa.Integer),
    _required("tension_generation", sa.Integer),
    _required("last_entry", sa.Integer),
    _required("last_character", sa.Integer),
    sa.Column("state", sa.Text, nullable=False, server_default=LIVE),
    sa.Column("gritty", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("slot", sa.Integer, nullable=False, server_default="0"),
    sa.Column("name", sa.Text, nullable=False, server_default="Main"),
    sa.Column("access", Json(Access), nullable=False, server_default="{}"),
    sa.Column("homebrew", sa.Text, nullable=False, server_default=""),
    sa.Column("deadline", sa.Integer, nullable=False, server_default="0"),
    sa.Column("gm_id", sa.BigInteger),
    sa.Column("gm_acted_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("unattended", sa.Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)
# Every search by server needs this condition. Its value is written out, or the partial index could not be used.
IS_LIVE = campaigns.c.state == sa.literal_column(f"'{LIVE}'")
sa.Index(
    "campaigns_by_slot",
    campaigns.c.guild_id,
    campaigns.c.slot,
    unique=True,
    sqlite_where=IS_LIVE,
    postgresql_where=IS_LIVE,
)

characters = sa.Table(
    "characters",
    metadata,
    _campaign_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    _required("name", sa.Text),
    _required("npc", sa.Boolean),
    sa.Column("owner_id", sa.BigInteger),
    _required("sheet", OftenReadJson(Sheet)),
    _required("mettle", sa.Integer),
    _required("vitality", sa.Integer),
    _required("strain", sa.Integer),
    _required("erosion", sa.Integer),
    _required("owed", sa.Integer),
    _required("generations", Json(Frozen[Track, int])),
    _required("conditions", OftenReadJson(tuple[Condition, ...])),
    _required("memories", OftenReadJson(Frozen[Pillar, Memory])),
    _required("deleted", sa.Boolean),
    _required("revealed", sa.Boolean),
    sa.Column("open_roll", sa.Integer),
    _required("reacted", sa.Boolean),
    sa.Column("reaction", sa.Text),
    sa.Column("other_tracks", Json(Frozen[Track, int]), nullable=False, server_default="{}"),
    sa.Column("notes", sa.Text, nullable=False, server_default=""),
    sa.Column("resonance", sa.Text),
    sa.Column("portrait", sa.Text),
    sa.Column("uses", Json(Frozen[str, Uses]), nullable=False, server_default="{}"),
    sa.Column("prepaid", Json(Frozen[str, Uses]), nullable=False, server_default="{}"),
    sa.Column("stable", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("stance", sa.Text, nullable=False, server_default="ask me"),
    sa.Column("away", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("copied_for", sa.Integer),
    sa.Column("saved_rolls", OftenReadJson(Frozen[str, SavedRoll]), nullable=False, server_default="{}"),
    sa.Column("met_in", Json(tuple[int, ...]), nullable=False, server_default="[]"),
    sa.Index("characters_by_owner", "campaign_id", "owner_id"),
)

# Each person's active character.
seats = sa.Table(
    "seats",
    metadata,
    _campaign_key(),
    sa.Column("user_id", sa.BigInteger, primary_key=True),
    _required("character", sa.Integer),
)

entries = sa.Table(
    "entries",
    metadata,
    _campaign_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    _required("title", sa.Text),
    _required("kind", sa.Text),
    _required("audience", sa.Text),
    sa.Column("actor_id", sa.BigInteger),
    sa.Column("character", sa.Integer),
    _required("for_another", sa.Boolean),
    _required("note", sa.Text),
    sa.Column("detail", Json(Detail)),
    _required("changes", JsonList(tuple[Change, ...])),
    sa.Column("parent", sa.Integer),
    sa.Column("board", sa.Integer),
    sa.Column("undone_by", sa.Integer),
    _required("created_at", sa.Double),
    sa.Column("interaction_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("part_of", sa.Integer),
    sa.Column("made_in", sa.BigInteger),
    sa.Column("follows", sa.Integer),
    sa.Column("redone", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("awaits_apply", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("unpressed", sa.Text),
    sa.Column("kept_to", sa.BigInteger),
    sa.Index(
        "entries_awaiting_apply",
        "campaign_id",
        "number",
        sqlite_where=sa.text("awaits_apply = 1"),
        postgresql_where=sa.text("awaits_apply"),
    ),
    sa.Index("entries_by_interaction", "interaction_id", unique=True),
    _index_where_set("entries", "character"),
    _index_where_set("entries", "parent"),
    _index_where_set("entries", "board"),
    _index_where_set("entries", "undone_by"),
)

boards = sa.Table(
    "boards",
    metadata,
    _campaign_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    _required("kind", sa.Text),
    _required("state", Json(BoardState)),
    _required("open", sa.Boolean),
    sa.Column("settled", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("goes_on", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("digest", Json(Digest)),
    sa.Column("told", Json(tuple[str, ...])),
    sa.Column("title", sa.Text),
    sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("boards_by_kind", "campaign_id", "kind", "open", "number"),
    sa.Index("boards_unsettled", "campaign_id", "settled", "open", "number"),
)
_HAS_A_TITLE = boards.c.title.is_not(None)
IS_LISTED = _HAS_A_TITLE & (boards.c.open == sa.true())  # in the journal
sa.Index(
    "boards_by_title",
    *boards.c["campaign_id", "open", "private", "title", "number"],
    sqlite_where=_HAS_A_TITLE,
    postgresql_where=_HAS_A_TITLE,
)

# The channels and threads that a campaign's entries were made in, each with its wall as it was last seen.
places = sa.Table(
    "places",
    metadata,
    _campaign_key(),
    sa.Column("id", sa.BigInteger, primary_key=True),
    _required("wall", OftenReadJson(Wall)),
)

# A campaign's own entries. They are read only when `campaigns.homebrew` shows that a process's copy is old.
homebrew = sa.Table("homebrew", metadata, _campaign_key(), _required("entries", Json(Homebrew)))

stashes = sa.Table("stashes", metadata, _campaign_key(), _required("contents", Json(Stash)))

THE_POOL = 0  # in place of a character, for an entry that moved Tension

# The characters an entry touches besides its own, so that a character's log is an index lookup.
involvements = sa.Table(
    "involvements",
    metadata,
    _campaign_key(),
    sa.Column("character", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("secret", sa.Boolean, nullable=False, server_default=sa.false()),
)


# Posted calls, such as the one for a Tension roll. They have controls, and no entry points to them.
posted_calls = sa.Table(
    "posted_calls",
    metadata,
    _campaign_key(),
    sa.Column("topic", sa.Text, primary_key=True),
    sa.Column("key", sa.Integer, primary_key=True),
    sa.Column("message_id", sa.BigInteger, primary_key=True),
    _required("channel_id", sa.BigInteger),
)

# The older copies of an entry's card. The entry itself holds the place of the newest.
card_copies = sa.Table(
    "card_copies",
    metadata,
    _campaign_key(),
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("message_id", sa.BigInteger, primary_key=True),
    _required("channel_id", sa.BigInteger),
)

# The turn cards that an action has called for and that are yet to be posted, so that a crash loses none.
due_turn_cards = sa.Table(
    "due_turn_cards",
    metadata,
    _campaign_key(),
    sa.Column("fight", sa.Integer, primary_key=True),
    sa.Column("as_of", sa.Integer, primary_key=True),  # the campaign's last entry when the card was called for
    sa.Column("ping", sa.BigInteger, primary_key=True),  # 0 in the card's own row, and a row for each whom it must ping
    _required("channel_id", sa.BigInteger),
)

# The time that each wait has, while its campaign has a deadline. The timer finds its work by the two indexes.
deadlines = sa.Table(
    "deadlines",
    metadata,
    _campaign_key(),
    sa.Column("card", sa.Integer, primary_key=True),
    sa.Column("need", sa.Text, primary_key=True),
    sa.Column("character", sa.Integer, primary_key=True),
    sa.Column("player", sa.BigInteger, primary_key=True),
    sa.Column("stage", sa.Integer, primary_key=True),
    _required("channel_id", sa.BigInteger),
    _required("hours", sa.Integer),
    _required("started_at", sa.Double),
    _required("ends_at", sa.Double),
    _required("step", sa.Text),
    sa.Column("due_at", sa.Double),
    sa.Column("reminded_at", sa.Double),
    _required("tries", sa.Integer),
    _required("said", Json(tuple[int, ...])),
    sa.Index("deadlines_by_due_at", "due_at"),
    sa.Index("deadlines_by_reminded_at", "reminded_at"),
)

# The fault that last stopped each channel's deadlines.
stalls = sa.Table(
    "stalls",
    metadata,
    _campaign_key(),
    sa.Column("channel_id", sa.BigInteger, primary_key=True),
    _required("why", sa.Text),
    _required("is_told", sa.Boolean),
)

# When the timer last checked each shard, and since when it has done so with no outage.
heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("shard_count", sa.Integer, primary_key=True),
    sa.Column("shard", sa.Integer, primary_key=True),
    _required("beat_at", sa.Double),
    _required("since", sa.Double),
)

# The people whose erasure from a campaign has begun, so that it is finished after a crash.
unfinished_erasures = sa.Table(
    "unfinished_erasures",
    metadata,
    _campaign_key(),
    sa.Column("user_id", sa.BigInteger, primary_key=True),
)

# The servers that the bot is not a member of. A server's campaigns are deleted when its days have run out.
absences = sa.Table(
    "absences",
    metadata,
    sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
    _required("days_left", sa.Integer),
    _required("counted_on", sa.Integer),  # the last day that was counted, in days since 1970
)

# One row, for the Discord application that the data belongs to.
application = sa.Table(
    "application",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    _required("discord_id", sa.BigInteger),
)
