"""The table as one action sees it: who is acting, the campaign, the dice and the log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from engine.errors import Refusal
from engine.records.board import Board
from engine.records.campaign import Actor
from engine.records.character import Character, People
from engine.records.entry import Audience, Entry
from engine.rules.dice import Roller
from engine.rules.editions import EDITIONS
from engine.rules.tension import POOL_SIZE
from engine.store.mapping import CHARACTERS, ENTRIES
from engine.store.rows import Rows
from engine.table.ledger import Ledger


@dataclass(frozen=True)
class PoolFull:
    tension: int
    generation: int
    gm_role_id: int | None


@dataclass(frozen=True)
class Report:
    """A log entry, with what it takes to tell it."""

    entry: Entry
    people: People
    remarks: tuple[str, ...] = ()

    @property
    def character(self) -> Character | None:
        return self.people.get(self.entry.character or 0)


class Table:
    def __init__(self, rows: Rows, actor: Actor, seated: Character | None, roller: Roller, now: float) -> None:
        self.rows, self.actor, self.seated, self.roller, self.now = rows, actor, seated, roller, now
        self.campaign = rows.campaign
        self.edition = EDITIONS[self.campaign.edition]
        self.is_gm = actor.manages_server or self.campaign.gm_role_id in actor.role_ids
        self.ledger = Ledger(rows)
        self.news: list[object] = []  # what the whole table must hear, besides the result
        self.erased = False  # something was deleted that must leave no trace on disk
        self.fight_boards: list[Board] | None = None  # read once, when first needed
        self._logged = False
        self.redraw: dict[int, None] = {}  # an ordered set
        self._pool_at_start = self.campaign.tension, self.campaign.tension_generation

    def require_gm(self, doing: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {doing}. A GM has Manage Server, or the role named in /gm setup.")

    def log(self, title: str, about: Character | None = None, **fields: Any) -> Entry:
        """Append the entry for everything in the ledger."""
        entry = Entry(
            number=self.ledger.entry_number,
            title=title,
            actor_id=self.actor.user_id,
            character=about.number if about else None,
            for_another=about is not None and not about.npc and about.owner_id != self.actor.user_id and self.is_gm,
            changes=self.ledger.close(),
            created_at=self.now,
            interaction_id=None if self._logged else self.actor.interaction_id,
            channel_id=self.actor.channel_id,
            **fields,
        )
        self.campaign.last_entry, self._logged = entry.number, True
        return self.rows.add(ENTRIES, entry)

    def call_for_pool_roll(self) -> None:
        """At the end of an action, if it filled the pool or left a fresh one full."""
        tension, generation = self._pool_at_start
        campaign = self.campaign
        if campaign.tension >= POOL_SIZE and (tension < POOL_SIZE or generation != campaign.tension_generation):
            self.news.append(PoolFull(campaign.tension, campaign.tension_generation, campaign.gm_role_id))

    def person(self, number: int | None) -> Character | None:
        """Deleted or not; None once its player has been forgotten."""
        return None if number is None else self.rows.get(CHARACTERS, number)

    def people(self, numbers: Iterable[int | None]) -> People:
        return {character.number: character for character in map(self.person, numbers) if character}

    def report(self, entry: Entry, remarks: Iterable[str] = ()) -> Report:
        return Report(entry, self.people(entry.involved), tuple(remarks))


def sheet_audience(character: Character | None) -> Audience:
    """A player's sheet changes in the open; an NPC's behind the screen. None is the whole party."""
    return "gm" if character and character.npc else "all"
