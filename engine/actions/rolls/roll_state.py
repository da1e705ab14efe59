"""Whose a roll is, whether it is still open, and what can be done with it."""

from dataclasses import dataclass

from engine.actions.rolls import answer_offers
from engine.actions.rolls.answer_offers import Offered
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.changes import FieldChange, moved
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Attack, Effort, Side
from engine.records.roll import Roll
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.editions import Benefit
from engine.rules.effects.firing import has_special
from engine.rules.effects.moments import Moment, Special
from engine.rules.group_rolls.contests import DEFENDER
from engine.rules.resolve import Backlash, Failure
from engine.rules.sheets.mettle import SPEND_COST, STEELED_SKILLS
from engine.rules.sheets.tracks import FALLEN, Track
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.table import Report, Table
from engine.values import quickly_made


def visible(table: Table, entry: Entry) -> bool:
    """Whether the actor may read this entry."""
    return table.viewer.sees(entry)


def stored_roll(table: Table, number: int) -> Entry:
    """Return the entry of the roll with this number, or refuse. No permission is checked."""
    entry = table.rows.get(ENTRIES, number)
    if entry is None or entry.kind != "roll":
        raise Refusal(f"There is no roll #{number}. /log lists the entries.")
    return entry


def own_roll(table: Table, number: int) -> tuple[Entry, Character | None]:
    """Return a roll and its character, or refuse unless the actor may use its buttons."""
    entry = stored_roll(table, number)
    if not visible(table, entry):
        raise Refusal("That roll is secret. Only its roller and the GMs can use it.")
    if entry.character is not None:
        return entry, access.require_playable(table, entry.character)
    # A contest's bare pool is the GM's, whoever started the contest.
    owner_id = None if entry.roll.purpose == Side(DEFENDER) else entry.actor_id
    access.require_owner(table, owner_id, "That is someone else's roll. Only they or a GM can use its buttons.")
    return entry, None


def why_closed(table: Table, entry: Entry, who: Character | None) -> str | None:
    """Return why a roll can no longer be Pushed or answered, or None if it is still open."""
    roll = entry.roll
    if entry.undone_by:
        return "it was undone"
    if roll.is_moot:
        return "there is no longer anything to resist"
    for answer in roll.answers:
        if answer.works and any(each.rule.do.margin for each in answer.fired):
            return f"{answer.talent} has settled it"
    if roll.hidden == "dice":
        return "it waits for Reveal"
    if roll.benefit or roll.accepted:
        return "its benefit has been taken" if roll.benefit else "its cost has been accepted"
    if isinstance(roll.purpose, Attack) and any(each.attack.interceptor for each in roll.strikes):
        return "its hit has been turned back" if roll.reflected else "its hit has been Intercepted"
    answered = table.rows.get(ENTRIES, roll.answered) if roll.beside else None
    is_an_earlier_roll = answered and answered.kind == "roll" and answered.number < entry.number  # A file may lie.
    if answered and is_an_earlier_roll and why_closed(table, answered, who):
        return "the roll that it answers is closed"
    if entry.character and who is None:
        return "its character has left"
    if who and (who.deleted or who.open_roll != _stays_open_with(table, entry)):
        return "play has moved on since"
    return table.hooks.why_its_board_closed(table, entry) if entry.board else None


def _stays_open_with(table: Table, entry: Entry) -> int | None:
    """Return the number that its character's `open_roll` must hold for this roll to be open."""
    roll = entry.roll
    if not (roll.beside and (roll.reopened or roll.answered or entry.audience != "all")):
        return entry.number
    beside = table.rows.get(ENTRIES, roll.beside)
    if beside and beside.undone_by:
        opened = (each for each in beside.changes if isinstance(each, FieldChange) and each.field == "open_roll")
        return next((each.before for each in opened if isinstance(each.before, int)), None)
    return roll.beside


def reopened_beside(table: Table, entry: Entry) -> list[Entry]:
    """List the rolls that close when this one does: those that a Reveal reopened beside it, and its answers'."""
    numbers = (*entry.roll.keeps_open, *(each.cast for each in entry.roll.answers))
    found = (table.rows.get(ENTRIES, number) for number in numbers)
    return [each for each in found if each and each.kind == "roll"]


def require_open(table: Table, entry: Entry, who: Character | None, revision: int | None = None) -> None:
    """Refuse if a roll is closed, or has changed since the `revision` that a control was drawn for."""
    if reason := why_closed(table, entry, who):
        raise Refusal(f"Roll #{entry.number} is closed: {reason}.")
    if revision is not None and revision != entry.roll.revision:
        raise Refusal(f"Roll #{entry.number} has changed since that was offered. Use the buttons on its card.")


def is_past_pushing(roll: Roll) -> bool:
    """Whether a roll was reopened by a Reveal, which allows only what needed the verdict, and so no Push.

    A secret contest's sides are the exception, since they never had their chance to Push.
    """
    return roll.reopened and not isinstance(roll.purpose, Side)


def may_push(roll: Roll) -> bool:
    """Whether the rules let a die of this roll be Pushed. Mettle, and whether it is open, are checked elsewhere."""
    has_a_die_left = len(roll.pushed) < len(roll.dice) and not roll.is_rerolled
    return has_a_die_left and roll.outcome.backlash is not Backlash.BREACH and not is_past_pushing(roll)


def may_steel(roll: Roll) -> bool:
    """Whether this is a failed check that Steel applies to, and has not been Steeled yet."""
    has_failed = not roll.hidden and not roll.outcome.success
    return has_failed and roll.check.skill in STEELED_SKILLS and roll.steeled is None and not roll.is_rerolled


def may_offer(roll: Roll) -> bool:
    """Whether a GM may offer success at a cost: for a near miss that is no Fumble and is not in a contest."""
    return roll.outcome.failure is Failure.NEAR_MISS and not roll.outcome.fumble and not isinstance(roll.purpose, Side)


def benefits(roll: Roll) -> tuple[Benefit, ...]:
    """List the benefits that the rules allow this roll. There are none unless it is a Critical."""
    outcome = roll.outcome
    if not outcome.critical or roll.channeling is not None or (isinstance(roll.purpose, Effort) and outcome.success):
        return ()
    return tuple(
        each for each in roll.declaration.terms.edition.benefits if each is not Benefit.STEP or outcome.success
    )


def _useful_benefits(roll: Roll, who: Character | None) -> tuple[Benefit, ...]:
    """List a roll's benefits, less those that would do nothing."""
    attack = roll.purpose if isinstance(roll.purpose, Attack) and roll.purpose.weapon != GRAPPLING else None
    is_useful = {
        Benefit.VITAL_STRIKE: attack is not None,
        Benefit.QUALITY: any(each.rule.on is Moment.CRITICAL and not each.left_out for each in roll.fired),
    }
    if who:
        too_tired = who.weariness and roll.declaration.terms.edition.fatigue_blocks_surge
        is_useful[Benefit.ADRENALINE] = not too_tired and who.mettle < who.sheet.mettle
    return tuple(each for each in benefits(roll) if is_useful.get(each, True))


def may_intercept(entry: Entry, attacker: Character) -> bool:
    """Whether an ally could still Intercept this hit.

    The attacker's choice of a benefit does not shut the allies out. Only play moving on does.
    """
    return not entry.undone_by and attacker.open_roll == entry.number and bool(hits_to_intercept(entry.roll))


def hits_to_intercept(roll: Roll) -> list[Attack]:
    """List a roll's attacks that dealt damage, and that nobody has Intercepted."""
    if has_special(roll.fired, Special.NO_REACTIONS):
        return []
    return [each.attack for each in roll.strikes if each.damage > 0 and not each.attack.interceptor]


def may_be_jammed(roll: Roll) -> bool:
    """Whether a GM may call a Jam: for a Fumble in a gritty fight, with a gun that can jam and has not."""
    attack = roll.purpose
    if not (isinstance(attack, Attack) and attack.gritty and roll.outcome.fumble) or roll.jams:
        return False
    return not any(has_special(roll.fired, each) for each in (Special.NO_JAM_IS_CALLED, Special.NO_FUMBLE_JAMS))


def may_shoot_again(table: Table, entry: Entry, attacker: Character) -> bool:
    """Whether an open roll is a shot that allows a second, and is the last thing that happened in its fight.

    Once the shooter's next turn has come, an ordinary attack is quicker.
    """
    roll, attack = entry.roll, entry.roll.purpose
    if (
        not isinstance(attack, Attack)
        or attack.is_second
        or attack.shot
        or not has_special(roll.fired, Special.SECOND_SHOT)
    ):
        return False
    fight, target = fights.fight_of(table, attacker), table.person(attack.target)
    is_the_latest = fight and fight.state.last_action == entry.number and not fight.fighter(attacker).turn_started
    return bool(is_the_latest and target and target.health not in FALLEN and not roll.jams)


def may_apply(entry: Entry) -> bool:
    """Whether this is a public success that stands and leaves something to the GM, as a cast with no rules does."""
    roll = entry.roll
    has_no_rules = roll.channeling is not None and not roll.is_played_by_rules
    return not entry.undone_by and entry.audience == "all" and roll.success and bool(roll.left or has_no_rules)


def left_a_debt(roll: Roll) -> bool:
    """Whether the roll left a Memory owed."""
    return moved(roll.standing, Track.OWED)


@quickly_made
@dataclass(frozen=True)
class RollView(Report):
    """A roll's entry, with which buttons its card offers now."""

    push: bool = False
    steel: bool = False
    offer: bool = False
    answer: bool = False
    benefits: tuple[Benefit, ...] = ()
    burn: bool = False
    again: bool = False
    intercept: bool = False
    answers: tuple[Offered, ...] = ()
    reveal: bool = False
    apply: bool = False
    jam: bool = False
    second_shot: bool = False


def view(table: Table, entry: Entry) -> RollView:
    """Work out which buttons a roll's card offers now."""
    if not table.has_cards:
        return RollView(entry, {})
    roll, people = entry.roll, table.people(entry.involved)
    who = table.person(entry.character)
    is_open = why_closed(table, entry, who) is None
    can_pay = is_open and who is not None and who.mettle >= SPEND_COST
    has_its_roller = not who.deleted if who else entry.character is None and entry.actor_id is not None
    stands = has_its_roller and not entry.undone_by
    were_hit = table.people(each.target for each in hits_to_intercept(roll))
    hit_a_player = any(not each.npc and not each.deleted for each in were_hit.values())
    return RollView(
        entry,
        people,
        push=can_pay and may_push(roll),
        steel=can_pay and may_steel(roll),
        offer=is_open and may_offer(roll) and roll.offer is None,
        answer=is_open and roll.offer is not None,
        benefits=_useful_benefits(roll, who) if is_open else (),
        burn=stands and who is not None and who.owed > 0 and left_a_debt(roll),
        intercept=stands and who is not None and hit_a_player and may_intercept(entry, who),
        answers=answer_offers.offers(table, entry, is_open=is_open),
        reveal=entry.audience != "all" and not roll.hidden,
        apply=may_apply(entry),
        jam=is_open and may_be_jammed(roll),
        second_shot=is_open and who is not None and may_shoot_again(table, entry, who),
        again=stands and roll.purpose is None and entry.board is None and roll.targets is None,
    )
