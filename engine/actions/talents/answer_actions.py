"""Answer a roll or a hit with a Talent: reroll it, or take less from it."""

from dataclasses import dataclass, replace

from engine.actions.attacks import defending, psionic_shots
from engine.actions.effects import events, talent_costs
from engine.actions.effects.ground import reaching
from engine.actions.rolls import answer_offers, answers, making, roll_state
from engine.actions.rolls.answer_offers import Opening
from engine.actions.rolls.declaring import ParsedRoll, RollInput
from engine.actions.rolls.revising import Revised, follow_with_what_it_answers, revise
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import reactions, turn_starts
from engine.errors import Refusal
from engine.records.answers import Answer, Reflection
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.rules.checks import skill_check
from engine.rules.combat.channeling import RANKS
from engine.rules.effects.firing import has_special
from engine.rules.effects.moments import Special
from engine.rules.resolve import is_bleed
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent, Timing
from engine.store.log import history
from engine.table import access
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.rule_words import occasions

ENTRIES_SEARCHED = 50  # for the latest roll that fits
MOST_FACES_LISTED = 8
STEPS_FOR_AN_ALLY, STEPS_FOR_A_MIRACLE = 1, 2  # that turning a psionic attack back then takes


@dataclass(frozen=True)
class Answered:
    """The result of an answer: the revision that it made, and the roll that channeled it, if any."""

    revised: Revised
    cast: RollView | None = None

    @property
    def entry(self) -> Entry:
        return self.revised.report.entry

    @property
    def audience(self) -> Audience:
        return self.revised.audience


@action(OWNER)
def answer(table: Table, number: int, character: int, code: int, victim: int | None = None) -> Answered:
    """Answer a roll, or its hit on `victim`, with the character's Talent that has this code."""
    user, entry = access.require_playable(table, character), roll_state.stored_roll(table, number)
    talent = next(
        (each for each in answer_offers.talents_of(table, user) if answer_offers.code_of(each.name) == code), None
    )
    if talent is None:
        raise Refusal(f"{user.name} no longer has that Talent.")
    opening = next((each for each in _openings(table, entry, user, talent) if each.victim == victim), None)
    if opening is None:
        raise Refusal(f"It is too late for {talent.name} on #{number}: that roll has changed, or play has moved on.")
    return _answer(table, entry, user, opening, RollInput())


def answer_the_latest(
    table: Table,
    user: Character,
    talent: Talent,
    subject: Character | None,
    typed: RollInput,
    resonant: bool | None = None,
) -> Answered:
    """Answer the latest roll or hit that a Talent fits, or refuse. `subject` made that roll, or took that hit."""
    latest = history.page(table.rows, table.viewer, None, table.ledger.entry_number, ENTRIES_SEARCHED, older=True)
    for entry in latest:
        if entry.kind == "roll" and (entry.made_in == table.actor.channel_id or user.number in entry.involved):
            found = _openings(table, entry, user, talent)
            for opening in sorted(found, key=lambda each: each.victim != user.number):
                if subject is None or subject.number == (opening.victim or entry.character):
                    return _answer(table, entry, user, opening, typed, resonant)
    whose = f" for {subject.name}" if subject else ""
    raise Refusal(f"{talent.name} answers {occasions.what_it_answers(talent.rules)}, and none is open{whose} now.")


def _openings(table: Table, entry: Entry, user: Character, talent: Talent) -> list[Opening]:
    if not roll_state.visible(table, entry):
        return []
    is_open = roll_state.why_closed(table, entry, table.person(entry.character)) is None
    return list(answer_offers.openings(table, entry, user, talent, is_open=is_open))


def _answer(
    table: Table, entry: Entry, user: Character, opening: Opening, typed: RollInput, resonant: bool | None = None
) -> Answered:
    """Pay for an answer, channel it if it takes that, and revise the roll.

    The revision is logged before the channeling, so that any turn which the roll started is started afresh by it.
    """
    talent, roller = opening.talent, table.person(entry.character)
    subject = table.person(opening.victim) or roller
    if subject and subject is not user:
        reaching.require_in_reach(table, user, talent.name, talent.range, [subject])
    turn_starts.rewind(table, entry)
    events.take_back_what_moved_vitality(table, entry.roll)
    if reason := answer_offers.why_unable(table, opening.user, talent):
        raise Refusal(reason)
    made = Answer(talent=talent.name, by=user.number, victim=opening.victim, fired=opening.fired)
    made = replace(
        made, positions=_dice_to_reroll(table, entry.roll, opening), reflection=_reflection(table, entry, opening)
    )
    if talent.timing is Timing.REACTION:
        reactions.spend_reaction(table, user)
    aimed_at = subject if subject is not user else None
    channeling = (
        psionic_shots.channeling_of(table, opening.user, talent, aimed_at, resonant) if talent.is_channeled else None
    )
    talent_costs.pay(table, user, talent)
    if channeling is None:
        return Answered(_revise(table, entry, user, made, None))
    intent = ParsedRoll(
        skill_check(Skill.CHANNEL),
        parse_tn(typed.tn, RANKS[talent.rank].tn),
        parse_mods(typed.mods, table.edition, table.book),
        typed.stakes,
        using=talent,
    )
    cast = making.thrown_for(table, opening.user, intent, replace(channeling, answers=entry.number))
    revised = _revise(table, entry, user, replace(made, cast=table.ledger.entry_number + 1), cast)
    _point_at_the_next_entry(table, entry, revised.report.entry)
    cast = making.pay_for(table, user, cast, intent.stakes, reacting=True, beside=user is roller)
    talent_costs.pay_rank(table, user, channeling)
    logged = making.record(table, user, replace(cast, while_dead=False), note=talent.name)
    follow_with_what_it_answers(table, entry, roller)  # This waits, since the answer names its roll as the next entry.
    return Answered(replace(revised, roll=roll_state.view(table, entry)), roll_state.view(table, logged))


def _point_at_the_next_entry(table: Table, entry: Entry, revision: Entry) -> None:
    """Give a roll's newest answer the number that its channeling is about to get.

    That is not always the one after the revision's, since a roll that is itself an answer revises another in turn.
    """
    *earlier, newest = entry.roll.answers
    if newest.cast != table.ledger.entry_number:
        assert isinstance(revision.detail, Revision)
        entry.detail = after = replace(entry.roll, answers=(*earlier, replace(newest, cast=table.ledger.entry_number)))
        revision.detail = replace(revision.detail, after=after)


def _revise(table: Table, entry: Entry, user: Character, made: Answer, cast: Roll | None) -> Revised:
    changed = answers.with_answer(entry.roll, made, cast, table.roller)
    return revise(
        table, entry, table.person(entry.character), RevisionKind.ANSWER, changed, about=user, follow=cast is None
    )


def _reflection(table: Table, entry: Entry, opening: Opening) -> Reflection | None:
    """Describe what an answer must do to turn a psionic attack on its maker, if that is what it does."""
    roll, maker = entry.roll, table.person(entry.character)
    if not (maker and roll.channeling and has_special(opening.fired, Special.REFLECTS)):
        return None
    steps = STEPS_FOR_AN_ALLY * (opening.victim != opening.user.number)
    steps += STEPS_FOR_A_MIRACLE * (roll.channeling.rank == max(RANKS))
    reflection = Reflection(onto=maker.number, steps_needed=steps)
    if roll.shot is None:
        return reflection
    shot = next(each.attack for each in roll.strikes if each.attack.target == opening.victim)
    return replace(reflection, armors=(shot.armor, defending.against_armor_of(table, maker, maker, shot).armor))


def _dice_to_reroll(table: Table, roll: Roll, opening: Opening) -> tuple[int, ...]:
    """Return the positions of the dice that an answer rerolls. If the user may pick, ask."""
    kinds, every = {each.rule.do.reroll for each in opening.fired}, tuple(range(len(roll.dice)))
    if kinds - {None} == {"highest"}:
        return (max(every, key=lambda position: sum(roll.dice[position])),)
    if "some" not in kinds or len(every) == 1:
        return every if kinds - {None} else ()
    lowest_first = sorted(every, key=lambda position: (sum(roll.dice[position]), -position))
    # A Bleed Die that shows no 1 can bring Backlash if it is rerolled, so those may be left alone.
    safe = [each for each in lowest_first if not is_bleed(roll.declaration.terms, each) or roll.dice[each] == (1,)]
    counts = [count for count in range(1, len(every) + 1) if count <= 3 or count > len(every) - 6]
    picks = dict.fromkeys(tuple(order[:count]) for count in counts for order in (lowest_first, safe) if order)
    options = {_label(roll, each): tuple(sorted(each)) for each in sorted(picks, key=len)}
    return table.choose(f"Which dice does {opening.talent.name} reroll? The new faces stand.", options)


def _label(roll: Roll, positions: tuple[int, ...]) -> str:
    """Name some dice by their faces, with a drop on each Bleed Die."""
    bleed = [is_bleed(roll.declaration.terms, each) for each in positions]
    if len(positions) == len(roll.dice):
        return "All of them"
    if len(positions) > MOST_FACES_LISTED:
        return f"The lowest {len(positions)}" + (f", with {sum(bleed)} Bleed" if any(bleed) else "")
    return " ".join(
        "🩸" * is_a_bleed + str(sum(roll.dice[each])) for each, is_a_bleed in zip(positions, bleed, strict=True)
    )
