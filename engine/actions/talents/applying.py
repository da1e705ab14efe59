"""The GM applies by hand what a card has left to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from engine import limits
from engine.actions.characters import conditions
from engine.actions.effects import afflicting, outcomes, targeting
from engine.actions.effects.targeting import Several
from engine.actions.scenes import presence
from engine.errors import Refusal, listed
from engine.records.character import Character, Listing
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.records.talents import TalentUse
from engine.rules.effects.conditions import Condition
from engine.rules.effects.demands import stake
from engine.rules.effects.happenings import Occasion, happenings
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Does
from engine.rules.tension import PoolRoll
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.permissions import GM, action, query
from engine.table.table import Report, Table
from engine.text.outcomes import parse_conditions, parse_moves

RUPTURE_APPLIED, TALENT_APPLIED = "Rupture applied", "Talent applied"
_NO_SOURCE = "From"
_WHAT = {"damage": "damage", "heal": "healing"}


@dataclass(frozen=True)
class Applicable:
    """An entry that leaves something to the GM, and whom they could apply it to."""

    entry: Entry
    candidates: list[Listing]
    likeliest: list[int]  # the targets that it reached, or else its user; for a Rupture, everyone here

    @property
    def name(self) -> str:
        """The name of its Talent or its Rupture, if it has one."""
        if isinstance(self.entry.detail, PoolRoll):
            return self.entry.detail.rupture or ""
        return self.entry.note if self.entry.is_a_talent else ""


@query(GM, "apply a Talent")
def applicable(table: Table, number: int) -> Applicable:
    """Return an entry and whom it could be applied to, or refuse if there is nothing to apply."""
    entry = table.rows.get(ENTRIES, number)
    is_a_rupture = entry is not None and isinstance(entry.detail, PoolRoll) and entry.detail.rupture
    if entry is None or not (entry.can_be_applied or is_a_rupture) or entry.audience != "all":
        raise Refusal(f"#{number} is not a Talent that the table saw. /log lists the entries.")
    if entry.undone_by:
        raise Refusal(f"#{number} has been undone, so there is nothing to apply.")
    if entry.kind == "roll" and not entry.roll.success:
        raise Refusal(f"The roll #{number} failed, so there is nothing to apply.")
    if isinstance(entry.detail, PoolRoll):
        return Applicable(entry, access.known(table), [each.number for each in presence.here(table, entry.channel_id)])
    assert isinstance(entry.detail, Roll | TalentUse)
    likeliest = list(entry.detail.occasion.targets) or ([entry.character] if entry.character else [])
    return Applicable(entry, access.known(table), likeliest)


@action(GM, "apply a Talent")
def apply(
    table: Table,
    number: int,
    targets: Several,
    amounts: str = "",
    *,
    condition: str = "",
    against: str = "",
    ends: str = "",
) -> Report:
    """Apply some amounts and conditions to each target. One throw of any dice serves them all, and armour stops none.

    A condition may bring modifiers, as in `Dazed: -2 dice`, and `against` those on attacks at its bearer.
    """
    entry, chosen = applicable(table, number).entry, targeting.named(table, targets)
    if not 0 < len(chosen) <= limits.TARGETS:
        raise Refusal(f"Say who it applies to: 1 to {limits.TARGETS} characters.")
    moves, given = parse_moves(amounts), _conditions(table, condition, against, ends)
    told = _move_tracks(table, chosen, moves)
    for who, each in product(chosen, given):
        conditions.put_on(table, who, afflicting.timed(table, who, each))
    if not table.ledger.changes:
        names = listed((each.name for each in chosen), "and")
        raise Refusal(f"That changes nothing for {names}. Give an amount or a condition that would.")
    # This entry is the GM's, and outlasts /forget-me, so it must not hold a name that the player typed.
    source = f"{entry.note if entry.note in table.book.talents else _NO_SOURCE} #{number}"
    note = ": ".join(filter(None, (source, told)))[: limits.NOTE]
    one, naming = chosen[0] if len(chosen) == 1 else None, [each.number for each in chosen]
    title = RUPTURE_APPLIED if isinstance(entry.detail, PoolRoll) else TALENT_APPLIED
    return table.report(table.log(title, one, note=note, parent=number, naming=naming))


def talent_named_by(applied: Entry) -> str:
    """Return the Talent whose name opens the note of an Apply's entry, if one does."""
    source = applied.note.partition(" #")[0]
    return "" if source == _NO_SOURCE else source


def _conditions(table: Table, typed: str, against: str, ends: str) -> list[Condition]:
    if typed.strip():
        return parse_conditions(typed, against, ends, table.edition, table.open_book, table.actor.answers)
    if against.strip() or ends.strip():
        raise Refusal("Against and Ends describe a condition, so give its name too.")
    return []


def _move_tracks(table: Table, chosen: Sequence[Character], moves: Sequence[Does]) -> str:
    """Move each target's tracks, and say by how much. An NPC's tracks are secret, but not what was done to it."""
    fired = [stake("Apply", Moment.USE, does, position) for position, does in enumerate(moves)]
    of_the_pool = [each for each in fired if each.rule.do.tension]
    told = []
    for rules, who in (([each for each in fired if each not in of_the_pool], chosen), (of_the_pool, chosen[:1])):
        occasion = Occasion(moments=(Moment.USE,), targets=[each.number for each in who])
        thrown = outcomes.carry_out(table, chosen[0], rules, occasion)
        for each in happenings(rules, replace(occasion, targets=occasion.targets[:1]), thrown):
            ((field, amount),) = each.amounts.items()
            faces = f" {list(each.faces[field])}" if each.faces[field] else ""
            told.append(f"{amount} {_WHAT.get(field, field.capitalize())}{faces}".replace("-", "−"))
    return ", ".join(told)
