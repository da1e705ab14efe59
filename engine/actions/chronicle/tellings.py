"""Which entries a chronicle tells in a passage of their own, and in what words."""

import sys
from collections import Counter, defaultdict
from functools import lru_cache

from engine.actions.advancement.awards import AWARD
from engine.actions.chronicle import marks
from engine.actions.chronicle.passages import Event, Face, Passage, Rolled, Said, ShownDie, Tone
from engine.actions.chronicle.witness import SOMEONE, Witness
from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import ContestTally, ExtendedTally
from engine.actions.journal import notes
from engine.actions.overview import recap
from engine.actions.talents import applying
from engine.content.ruptures import RUPTURES
from engine.records.board import Contest, Extended, Request
from engine.records.changes import OF_THE_COUNT, TURN, FieldChange, SheetChange, TrackChange
from engine.records.entry import ADVANCE, CAMP, Entry
from engine.records.journal import CLOCK_FULL, SHOWN
from engine.records.purposes import Initiative, Side
from engine.records.roll import Roll
from engine.records.talents import TalentUse
from engine.rules.plain_dice import PlainRoll
from engine.rules.tension import PoolRoll
from engine.store.mapping import ENTRIES
from engine.table.secrecy import NO_TN
from engine.text.modifier_syntax.names import signed

RULE = (
    "All that was said is here. A roll is told if it was given a note, was called for by the GM, or left a mark: "
    "a Critical, a Fumble, Backlash, a hit, a fall or a burnt Memory."
)
_A_VOICE = Face("A voice")


def passage_of(witness: Witness, entry: Entry, *, in_a_fight: bool) -> Passage | None:
    """Tell an entry by `RULE`. In a fight, what only left a mark is left to the fight's account."""
    if entry.kind == "speech":
        speaker = witness.face(entry.character) if entry.speech.voice == "character" else _A_VOICE
        return Said(None if entry.speech.voice == "narrator" else speaker, entry.speech.text)
    if isinstance(entry.detail, Roll):
        return _roll(witness, entry, in_a_fight=in_a_fight)
    event = _event(witness, entry, in_a_fight=in_a_fight)
    if event is None and in_a_fight:
        return None
    if followed := _what_followed(witness, entry):
        event = event or Event("", "", _reason(entry), "dire")
        event.text = f"{event.text} {followed}".strip()
    if event:
        event.is_secret = entry.audience != "all"
    return event


def _reason(entry: Entry) -> str:
    """Return an entry's note. An Apply's cites the log, which a reader lacks, so only its Talent is kept."""
    is_an_apply = entry.title in (applying.TALENT_APPLIED, applying.RUPTURE_APPLIED)
    return applying.talent_named_by(entry) if is_an_apply else entry.note


def _what_followed(witness: Witness, entry: Entry) -> str:
    return " ".join(each.text for each in marks.of_what_followed(witness, entry))


def _roll(witness: Witness, entry: Entry, *, in_a_fight: bool) -> Rolled | None:
    roll, note, state = entry.roll, entry.note, witness.board(entry.board, Request)
    is_called_for = state is not None and not state.demand
    is_a_check = roll.purpose is None and not roll.resisting and not roll.is_played_by_rules
    if (
        roll.is_moot
        or isinstance(roll.purpose, Initiative)
        or (in_a_fight and not (is_a_check and (note or is_called_for)))
    ):
        return None
    if state and (call := witness.table.rows.get(ENTRIES, entry.board)):
        note = note or ("" if state.demand else witness.known(call).note)
        roll = roll.revealed(state.tn) if roll.hidden and state.tn != NO_TN else roll
    outcome, followed = roll.outcome, _what_followed(witness, entry)
    if not (note or is_called_for or followed or outcome.critical or outcome.fumble or outcome.backlash):
        return None
    backlash = f"Backlash: the {outcome.backlash.title()}." if outcome.backlash else ""
    terms = roll.declaration.terms
    against = "a hidden TN" if roll.hidden == "tn" else f"TN {terms.tn}"
    cast = roll.channeling
    is_named_by_its_note = bool(note) and cast is not None and cast.talent == note
    target = witness.names([cast.target]) if cast and cast.target != entry.character else ""
    return Rolled(
        witness.name(entry.character) if entry.character else "",
        (note if is_named_by_its_note else roll.name) + (target and f", on {target}"),
        "" if is_named_by_its_note else note,
        _dice(tuple(sorted(map(sum, roll.dice), reverse=True)), terms.discard, terms.keep),
        sys.intern(f"{outcome.final_sum} vs {against}".replace("-", "−")),
        *_verdict(roll),
        f"{backlash} {followed}".strip(),
        entry.audience != "all" or roll.hidden != entry.roll.hidden,
    )


@lru_cache(10_000)  # Rolls that are alike share this, as they do their words, so that a long story takes less memory.
def _dice(highest_first: tuple[int, ...], discard: int, keep: int) -> tuple[ShownDie, ...]:
    return tuple(_die(value, discard <= at < discard + keep) for at, value in enumerate(highest_first))


_die = lru_cache(ShownDie)


def _verdict(roll: Roll) -> tuple[str, Tone]:
    outcome = roll.outcome
    if outcome.fumble:
        return "Fumble", "dire"
    if roll.hidden == "tn" or isinstance(roll.purpose, Side):  # In a contest, beating the TN is not winning.
        return "Critical" if outcome.critical else "", "veil" if outcome.backlash else "plain"
    words = "Success at a cost" if roll.accepted else "Success" if roll.success else "Failure"
    if outcome.critical and roll.success:
        return "Critical", "great"
    return words, "veil" if outcome.backlash else "good" if roll.success else "bad"


def _event(witness: Witness, entry: Entry, *, in_a_fight: bool) -> Event | None:
    detail, who = entry.detail, witness.name(entry.character)
    if isinstance(detail, PoolRoll) and detail.rupture:
        known = None if detail.town else RUPTURES.get(detail.rupture)
        return Event(f"Rupture: {detail.rupture}", known.gist if known else "", tone="veil")
    if isinstance(detail, PlainRoll):
        return Event("Dice", f"They came to {detail.total}.", entry.note) if entry.note else None
    if isinstance(detail, TalentUse):
        targets = witness.names(each for each in detail.others if each != entry.character)
        return None if in_a_fight else Event("", f"{who} used {entry.note}{targets and f' on {targets}'}.")
    if entry.board == entry.number and any(witness.board(entry.board, kind) for kind in (Contest, Extended)):
        return _result(witness, entry)
    if notes.is_of_a_note(entry):
        return _of_a_note(witness, entry)
    if entry.title == CAMP:
        return Event(CAMP, f"{who if entry.character else 'They'} rested for the night.")
    if not recap.is_play(entry):
        return _turn_of_a_life(witness, entry)
    if (entry.note or entry.title == AWARD) and not any(each.cause == TURN for each in entry.changes):
        moves = _moves(witness, entry)
        return Event(AWARD if entry.title == AWARD else "", moves, _reason(entry)) if moves else None
    return None


def _of_a_note(witness: Witness, entry: Entry) -> Event | None:
    """Tell that a handout was shown, or that a clock filled, unless its note has since been deleted."""
    kept = notes.standing(witness.table, entry.board) if entry.board and entry.title in (SHOWN, CLOCK_FULL) else None
    if kept is None:
        return None
    title = witness.known(kept.note).title
    return Event("Handout", "", title) if entry.title == SHOWN else Event(CLOCK_FULL, "", title, "dire")


def _result(witness: Witness, entry: Entry) -> Event | None:
    """Tell how a contest or an extended check came out."""
    tally = witness.known(tallies.tally(witness.table, entry.number))
    if isinstance(tally, ExtendedTally):
        result = {"won": "saw it through", "lost": "ran out of time", None: "left it unfinished"}[tally.result]
        words = "set to work" if tally.open and not tally.result else result
        told = f"{witness.names(tally.state.who) or SOMEONE} {words}: {tally.progress} of {tally.state.threshold}."
        return Event("A long task", told, entry.note, "good" if tally.result == "won" else "plain")
    if not isinstance(tally, ContestTally) or tally.verdict is None:
        return None
    sides = [
        f"{witness.name(roll.character) if roll.character else 'The opposition'} ({roll.roll.name})"
        for roll in tally.rolls
        if roll and roll.detail
    ]
    if len(sides) < len(tally.rolls):
        return None
    if (winner := tally.verdict.winner) is None:
        return Event("Contest", f"{sides[0]} and {sides[1]} came to a stalemate.", entry.note)
    lead = f" by {tally.verdict.by}" if tally.verdict.by else ""
    return Event("Contest", f"{sides[winner]} beat {sides[1 - winner]}{lead}.", entry.note)


def _turn_of_a_life(witness: Witness, entry: Entry) -> Event | None:
    """Tell that a player's character joined the party, or learnt a Talent."""
    who = witness.people([entry.character]).get(entry.character or 0)
    if who is None or who.npc or who.deleted:
        return None
    for change in entry.changes:
        if isinstance(change, FieldChange) and change.field == "deleted" and not change.after:
            return Event("", f"{who.name} joined the party.")
        if isinstance(change, SheetChange) and entry.title == ADVANCE:
            learnt = [name for name in change.after.talents if name not in change.before.talents]
            return Event("", f"{who.name} learnt {' and '.join(learnt)}.") if learnt else None
    return None


def _moves(witness: Witness, entry: Entry) -> str:
    """Say how an entry moved tracks, once for all who fared alike: `Caleb and Mara: XP +3.`"""
    moved: dict[int | None, Counter[str]] = defaultdict(Counter)
    for change in entry.changes:
        if isinstance(change, TrackChange) and change.cause not in OF_THE_COUNT and not change.broke:
            moved[change.character][change.track.label] += change.after - change.before
    alike: dict[str, list[int | None]] = defaultdict(list)
    for who, tracks in moved.items():
        if words := ", ".join(f"{label} {signed(amount)}" for label, amount in tracks.items() if amount):
            alike[words].append(who)
    return " ".join(
        f"{names}: {words}." if (names := witness.names(who)) else f"{words}." for words, who in alike.items()
    )
