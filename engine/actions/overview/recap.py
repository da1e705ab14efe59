"""The session so far, counted only from what the table may know."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.actions.overview import loose_ends
from engine.records.changes import ConditionChange, FieldChange, MemoryChange, SheetChange, TrackChange
from engine.records.character import People
from engine.records.entry import NEW_SESSION, Entry
from engine.rules.combat.weapons import GRIEVOUS_WOUNDS
from engine.rules.resolve import Backlash
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Health, Track, health
from engine.rules.tension import PoolRoll
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.store.schema import THE_POOL
from engine.table import secrecy
from engine.table.permissions import GM, query
from engine.table.secrecy import HealthChange
from engine.table.table import Table

RECAP_ENTRIES = 2000
_SEVERITY = (None, *Health)


@dataclass(frozen=True)
class Fortune:
    """How some rolls went, counted by their final dice."""

    rolls: int
    criticals: int
    fumbles: int
    backlash: list[tuple[Backlash, int]]


@dataclass
class Harm:
    """What a character suffered in the session."""

    damage: int = 0  # never counted for an NPC
    worst: Health | None = None  # that they fell to
    wounds: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """The Tension Pool at one point of the session."""

    tension: int
    rupture: str | None = None  # that the pool's roll brought, on its way here


@dataclass(frozen=True)
class Recap:
    since: Entry | None  # the session's start, if it has one within reach
    is_cut_short: bool
    people: People
    in_all: Fortune
    by_roller: dict[int | None, Fortune]  # None: NPCs, and dice with no sheet
    harm: dict[int, Harm]
    burnt: dict[int, list[Pillar]]
    tension: list[Reading]  # at the start, and after each change
    waiting: list[Entry]
    last_entry: int


@query(GM, "post a recap")
def recap(table: Table) -> Recap:
    """Sum up the session so far: rolls, harm, burnt Memories, Tension and what still waits."""
    last = table.campaign.last_entry
    out_of_reach = max(0, last - RECAP_ENTRIES)
    since = history.latest_titled(table.rows, NEW_SESSION, after=out_of_reach)
    start = since.number if since else out_of_reach
    entries = secrecy.for_the_table(table, history.seen_after(table.rows, table.everyone, start))
    standing = [each for each in entries if not each.undone_by and each.kind != "undo"]
    people = table.people({number for each in standing for number in each.involved})
    rolls = [each for each in standing if each.kind == "roll"]
    by_roller: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in rolls:
        who = table.person(entry.character)
        by_roller[who.number if who and not who.npc else None].append(entry)
    played = [each for each in standing if is_play(each)]
    return Recap(
        since=since,
        is_cut_short=since is None and out_of_reach > 0,
        people=people,
        in_all=_fortune(rolls),
        by_roller={who: _fortune(own) for who, own in by_roller.items()},
        harm=harm_in(played, people),
        burnt=burnt_in(played),
        tension=_tension(table, start),
        waiting=loose_ends.waiting(table),
        last_entry=last,
    )


def _fortune(rolls: list[Entry]) -> Fortune:
    """Count the Criticals, Fumbles and Backlash among these rolls."""
    outcomes = [each.roll.outcome for each in rolls]
    backlash = Counter(each.backlash for each in outcomes)
    return Fortune(
        len(outcomes),
        sum(each.critical for each in outcomes),
        sum(each.fumble for each in outcomes),
        [(kind, backlash[kind]) for kind in Backlash if backlash[kind]],
    )


def is_play(entry: Entry) -> bool:
    """Whether to count an entry's changes as play.

    A revision's and a Reveal's are skipped, since their roll holds what stands of them. So are a new or edited sheet's.
    """
    if entry.kind == "roll":
        return True
    return entry.kind not in ("revision", "notice") and not any(
        isinstance(each, SheetChange) or (isinstance(each, FieldChange) and each.field == "deleted")
        for each in entry.changes
    )


def _changes(entries: list[Entry]) -> Iterator[object]:
    """Yield the changes that stand. Among them, redaction has left a `HealthChange` for an NPC's `TrackChange`."""
    return (change for entry in entries for change in entry.standing)


def harm_in(entries: list[Entry], people: People) -> dict[int, Harm]:
    """Add up each character's damage, worst health and Grievous Wounds."""
    harm: dict[int, Harm] = defaultdict(Harm)

    def fall(who: int, before: Health | None, after: Health | None) -> None:
        if _SEVERITY.index(after) > _SEVERITY.index(before):
            harm[who].worst = max(harm[who].worst, after, key=_SEVERITY.index)

    for change in _changes(entries):
        match change:
            case TrackChange(character=int(who), track=Track.VITALITY) if (
                change.after < change.before and people[who].size is None
            ):
                harm[who].damage += change.before - change.after
                dead_at = people[who].sheet.dead_at
                fall(who, health(change.before, change.maximum, dead_at), health(change.after, change.maximum, dead_at))
            case HealthChange():
                fall(change.character, change.before, change.after)
            case ConditionChange(character=int(who), before=None) if change.name in GRIEVOUS_WOUNDS:
                harm[who].wounds.append(change.name)
    return dict(harm)


def burnt_in(entries: list[Entry]) -> dict[int, list[Pillar]]:
    """List the Pillars that each character burnt in these entries."""
    burnt: dict[int, list[Pillar]] = defaultdict(list)
    for change in _changes(entries):
        if isinstance(change, MemoryChange) and change.character and change.after.burnt and not change.before.burnt:
            burnt[change.character].append(change.pillar)
    return dict(burnt)


def _pool_moves(entry: Entry) -> list[TrackChange]:
    """List an entry's changes to the Tension Pool."""
    return [each for each in entry.changes if isinstance(each, TrackChange) and each.character is None]


def _tension(table: Table, start: int) -> list[Reading]:
    """List the pool after each move since entry `start`, secret or not, as if what was undone had never been done."""
    entries = history.page(table.rows, None, THE_POOL, start, RECAP_ENTRIES, older=False)
    now = table.campaign.tension
    readings = [Reading(next((move.before for each in entries for move in _pool_moves(each)), now))]
    mistaken = 0  # dice in the pool that an undo has yet to take out
    for entry in entries:
        moves = _pool_moves(entry)
        if not moves:
            continue
        before, after = moves[0].before, moves[-1].after
        if entry.undone_by or _is_about_a_mistake(table, entry, start):
            mistaken += after - before
            continue
        if any(each.generations for each in moves):
            mistaken = 0
        rupture = entry.detail.rupture if isinstance(entry.detail, PoolRoll) and table.everyone.sees(entry) else None
        if rupture or after != before:
            readings.append(Reading(max(0, after - mistaken), rupture))
    return readings if readings[-1].tension == now else [*readings, Reading(now)]


def _is_about_a_mistake(table: Table, entry: Entry, start: int) -> bool:
    """Whether it is the undo, Redo or Reveal of something in this session that has been undone."""
    parent = table.rows.get(ENTRIES, entry.parent) if entry.kind in ("undo", "notice") else None
    return parent is not None and parent.position[0] > start and parent.undone_by is not None
