"""Change a roll after the fact. The same declaration is resolved afresh, and only the difference is applied."""

from dataclasses import dataclass, replace

from engine.actions.characters import costs
from engine.actions.effects import resonance
from engine.actions.rolls import answers, roll_state
from engine.actions.rolls.consequences import settle, with_upkeep
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import turn_starts, turns
from engine.actions.turns.turns import tempo_of
from engine.errors import Refusal
from engine.records.changes import Change
from engine.records.character import Character, People
from engine.records.entry import Audience, Entry
from engine.records.purposes import Attack
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.rules.resolve import Backlash
from engine.rules.sheets.mettle import SPEND_COST
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Report, Table


@dataclass(frozen=True)
class Revised:
    """The result of a revision: its entry, the roll as it now stands, and what could not be taken back."""

    report: Report  # of the revision's own entry
    roll: RollView
    missed: list[Change]

    @property
    def audience(self) -> Audience:
        return self.report.audience


@dataclass(frozen=True)
class SecretRevised:
    """News: a GM changed a player's secret roll, which the player would otherwise never learn."""

    entry: int
    player_id: int


@dataclass(frozen=True)
class Followed:
    """News: a roll has changed along with the channeling that answers it."""

    revised: Revised


@dataclass(frozen=True)
class Applied:
    """What a secret roll had kept back. The table is told what changed, and nothing else of the roll."""

    number: int
    changes: tuple[Change, ...]
    people: People
    owes: Character | None
    is_undone: bool


def applied(table: Table, entry: Entry) -> Applied:
    """Build what the table is told of the entry that applied a secret roll."""
    report = table.report(entry)
    owes = report.character if report.owes else None
    return Applied(entry.number, entry.changes, report.people, owes, is_undone=bool(entry.undone_by))


def revise(
    table: Table,
    entry: Entry,
    who: Character | None,
    title: str,
    changed: Roll,
    about: Character | None = None,
    *,
    follow: bool = True,
) -> Revised:
    """Replace an entry's roll with `changed`, settle the difference in consequences, and log the revision.

    `title` is the revision's kind. `who` made the roll, and `about` is whose act the revision is, if another's.
    Without `follow` it logs one entry only, and its caller calls `follow_with_what_it_answers`.
    """
    with table.hooks.watching_its_board(table, entry.board):
        before, kind = entry.roll, RevisionKind(title)
        involved, changed = entry.involved, answers.with_reflections(changed)
        if entry.audience == "all":
            changed = replace(changed, withheld=None)
        turn_starts.rewind(table, entry)
        if who and isinstance(before.purpose, Attack):
            turns.correct_tempo(table, entry, who, tempo_of(before), tempo_of(changed))
        after, missed = settle(table, who, before, replace(changed, revision=table.ledger.entry_number))
        if resonance.left_by(after) != resonance.left_by(before):
            entry.detail = after
            resonance.follow(table, who)
        own_changes = len(table.ledger.changes)
        logged = table.log(
            title,
            about or who,
            kind="revision",
            parent=entry.number,
            audience=entry.audience,
            detail=Revision(before, after, kind=kind),
        )
        entry.detail = after = with_upkeep(after, logged.changes[own_changes:])
        logged.detail = Revision(before, after, kind=kind)
    history.involve(table.rows, entry.number, entry.involved - involved)
    is_for_the_roller = entry.audience == "roller" and kind is not RevisionKind.APPLY and not (who and who.away)
    if is_for_the_roller and entry.actor_id and entry.actor_id != table.actor.user_id:
        table.news.append(SecretRevised(entry.number, entry.actor_id))
    if follow:
        follow_with_what_it_answers(table, entry, who)
    return Revised(table.report(logged), roll_state.view(table, entry), missed)


def follow_with_what_it_answers(table: Table, cast: Entry, caster: Character | None) -> None:
    """Revise the roll that a channeled Talent answers, if the channeling now comes to something else."""
    answered = table.rows.get(ENTRIES, cast.roll.answered)
    if answered is None or answered.undone_by or answered.kind != "roll":
        return
    for answer in (each for each in answered.roll.answers if each.cast == cast.number):
        changed = answers.with_answer(answered.roll, answer, cast.roll, table.roller)
        if changed.answers != answered.roll.answers:
            roller = table.person(answered.character)
            revised = revise(table, answered, roller, RevisionKind.ANSWER, changed, about=caster)
            table.news.append(Followed(revised))


def require_pushable(table: Table, number: int, revision: int | None) -> tuple[Entry, Character]:
    """Return a roll and its character, or refuse if the actor cannot Push it now."""
    entry, who = require_rerollable(table, number, "A Push", revision)
    if roll_state.is_past_pushing(entry.roll):
        raise Refusal(f"The Reveal reopened #{number} for Steel, a benefit or a cost, but not for a Push.")
    return entry, who


def require_rerollable(table: Table, number: int, what: str, revision: int | None) -> tuple[Entry, Character]:
    """Return the actor's open roll and its character, or refuse if Mettle cannot buy a reroll of it."""
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who, revision)
    if who is None:
        raise Refusal(f"{what} costs Mettle, and that roll has no sheet behind it.")
    if entry.roll.outcome.backlash is Backlash.BREACH:
        raise Refusal("A Breach stands: it cannot be Pushed or Steeled.")
    if entry.roll.is_rerolled:
        raise Refusal(f"A Talent has rerolled #{number}, and those dice stand.")
    costs.require_mettle(who, SPEND_COST, what)
    return entry, who
