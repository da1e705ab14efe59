"""What followed from a roll: what its dice set off, what it was for, and what changed."""

from collections.abc import Iterator

from bot.features.rolls.cards import morale
from bot.features.rolls.cards.roll import benefit_text, roller_of, unrecorded
from bot.features.why.cards import hits
from bot.features.why.cards.wording import is_veiled, names, start, term, total, who
from bot.kit.changes import change_lines, own_doing
from bot.kit.happenings import happening_lines, immunity_lines, left_line
from bot.kit.text import fitted, number, plain, plural, small, when
from engine.actions.rolls import roll_state
from engine.actions.why.explaining import Explained
from engine.records.answers import Answer
from engine.records.board import Contest, Extended
from engine.records.changes import COST
from engine.records.morale import Intimidation, MoraleCheck, Rallying
from engine.records.purposes import FIRST_AID, Attack, Initiative, Side, Stabilizing, Treating
from engine.records.roll import Roll
from engine.rules.combat.channeling import FAILURE_STRAIN, RANKS
from engine.rules.combat.count import FIRST_AID_HEALS, LOOP, on_loop, starting_tick
from engine.rules.combat.morale import FAILED_BY, RALLIED
from engine.rules.consequences import consequences
from engine.rules.dice import SIDES, is_cursed
from engine.rules.effects.moments import Special
from engine.rules.group_rolls.contests import DEFENDER, contest_sum
from engine.rules.hints import fumble_hint
from engine.rules.resolve import BREACH_COUNT, SEVERE_MARGIN, Backlash, Failure, is_bleed, rank
from engine.rules.sheets.tracks import Track
from engine.text.modifier_syntax.names import signed

Lines = Iterator[str]


def of_the_dice(view: Explained) -> Lines:
    """Yield why it is a Critical or a Fumble, or only just is not, and any Backlash."""
    roll = view.roll
    if roll.hidden != "tn":
        yield from _critical(roll)
        yield from _fumble(roll)
    if roll.further and (roll.outcome.critical or roll.outcome.fumble):
        yield small("That is judged against the easiest target.")
    yield from _backlash(roll)


def _critical(roll: Roll) -> Lines:
    terms, outcome = roll.declaration.terms, roll.outcome
    eights = [position for position in rank(terms, roll.dice).kept if roll.dice[position][0] == SIDES]
    has_the_eights = len(eights) > 1 and terms.margin is None
    if not outcome.critical:
        yield when(has_the_eights and not outcome.fumble, f"Two {SIDES}s are a Critical only on a success.")
        return
    why = f"two of the dice that count came up {SIDES}"
    yield f"🌟 **Critical**: {why if has_the_eights else f'its Margin is {terms.edition.critical_margin} or more'}."
    if roll.benefit:
        yield f"It earns one benefit: **{benefit_text(roll)}**."
    elif roll_state.benefits(roll):
        yield "It earns one benefit, and none has been picked."


def _fumble(roll: Roll) -> Lines:
    terms, outcome = roll.declaration.terms, roll.outcome
    edition, is_severe = terms.edition, outcome.failure is Failure.SEVERE
    low_faces = " or ".join(map(str, range(1, edition.low_face + 1)))
    low = (
        f"over half its dice show {low_faces} ({sum(die[0] <= edition.low_face for die in roll.dice)} of {terms.dice})"
    )
    short = f"it fell short by {-SEVERE_MARGIN} or more"
    if outcome.fumble:
        why = f"{short}, and {low}" if edition.fumble_needs_both else short if is_severe else low
        yield f"💀 **Fumble**: {why}. That costs {_points(roll, fumble=True)}."
        yield small(fumble_hint(roll.check.skill))
    elif is_severe and terms.margin is None:
        yield f"It is no Fumble, which also needs over half the dice to show {low_faces}."


def _points(roll: Roll, *, fumble: bool) -> str:
    """Write what the Fumble alone costs, or the Backlash alone."""
    outcome = roll.outcome._replace(backlash=None) if fumble else roll.outcome._replace(fumble=False)
    points = sorted(consequences(outcome).items(), key=lambda each: each[0] is Track.TENSION)
    return " and ".join("a Memory" if track is Track.OWED else f"{count} {track.label}" for track, count in points)


def _backlash(roll: Roll) -> Lines:
    terms, backlash = roll.declaration.terms, roll.outcome.backlash
    if backlash is None:
        yield when(terms.bleed, "No Bleed Die shows 1, so there is no Backlash.")
        return
    ones = sum(die == (1,) for position, die in enumerate(roll.dice) if is_bleed(terms, position))
    cursed = sum(map(is_cursed, roll.dice))
    causes = (
        when(ones, plural(ones, "Bleed Die shows 1", "Bleed Dice show 1")),
        when(cursed, plural(cursed, "die is Cursed", "dice are Cursed")),
    )
    yield f"🩸 **Backlash**: {' and '.join(filter(None, causes))}."
    count = (
        f"{BREACH_COUNT} or more make"
        if backlash is Backlash.BREACH
        else plural(ones + cursed, "such die makes", "such dice make")
    )
    succeeds = when(backlash is Backlash.BREACH, "always succeeds, and ")
    yield f"{count} a **{backlash.title()}**, which {succeeds}costs {_points(roll, fumble=False)}."


def of_its_purpose(view: Explained) -> Lines:
    """Yield what the roll achieved. One that is undone or hidden has achieved nothing."""
    roll = view.roll
    if view.entry.undone_by or roll.is_moot:
        return
    if isinstance(view.board, Contest):
        yield from _contest(view, view.board)
    if view.hidden:
        return
    yield from map(_answer, roll.answers)
    yield from _channeling(view)
    if isinstance(view.board, Extended):
        yield from _progress(view, view.board)
    match roll.purpose:
        case Attack():
            yield from hits.of_an_attack(view)
        case Initiative() as initiative:
            yield from _initiative(roll, initiative)
        case Stabilizing() | Treating():
            yield from _treatment(view)
        case MoraleCheck() | Intimidation() | Rallying():
            yield from _morale(view)
    if roll.resisting:
        yield "A success resists the effect." if roll.success else "A failure lets the effect through."
    yield happening_lines(roll.happenings, view.people, view.entry.character)
    yield immunity_lines(roll.occasions, view.people)
    if resisted := names(each.source for each in roll.demands(view.entry.character) if each.who):
        yield f"{resisted} calls for a roll to resist."
    yield left_line(roll.left if roll.success else "")


def _answer(answer: Answer) -> str:
    """Say what a Talent that answered the roll came to, where no step shows it."""
    talent = plain(answer.talent)
    if not answer.works:
        return f"{talent} was tried in answer, but its own roll failed."
    if (turning := answer.reflection) is None:
        return when(not answer.rerolls, f"{talent} was used in answer.")
    needs = "beat this roll's sum" + when(turning.steps_needed, f" and earn {plural(turning.steps_needed, 'Step')}")
    return f"{talent} must {needs}. With {turning.result}, it {'turns it back' if turning.holds else 'falls short'}."


def _channeling(view: Explained) -> Lines:
    roll = view.roll
    if (cast := roll.channeling) is None:
        return
    tension = RANKS[cast.rank].tension
    yield when(tension, f"Channeling at Rank {cast.rank} adds {tension} Tension, whatever the result.")
    if is_veiled(view, view.entry.character) or cast.spared:  # Whether an NPC pays to channel is its own secret.
        return
    if cast.free:
        yield "This use of the Talent is free."
    else:
        yield "Its Rank's price is paid first, and stays paid."
        yield when(cast.resonant, "It is resonant: the last Talent that they channeled, which can cost less.")
    yield when(not roll.success, f"Failing to channel costs {FAILURE_STRAIN} more Strain.")


def _contest(view: Explained, contest: Contest) -> Lines:
    roll, rival, verdict = view.roll, view.rival, view.verdict
    if rival is None or verdict is None:
        yield "The higher sum wins. The other side has yet to roll."
        return
    own, theirs = (contest_sum(each.declaration.terms, each.outcome) for each in (roll, rival.roll))
    yield when(own != roll.outcome.final_sum, f"With that Margin, this side's sum counts as {number(own)}.")
    yield f"The higher sum wins: {number(own)}, against {number(theirs)} for {roller_of(rival, view.people)}."
    if verdict.winner is None:
        yield "A tie in an even contest is a **stalemate**."
        return
    winner = roller_of(view.entry if roll.purpose == Side(verdict.winner) else rival, view.people)
    if verdict.on_fumble:
        yield f"But in this edition a Fumble loses, so {winner} wins."
    elif verdict.by:
        yield f"{winner} wins by {verdict.by}."
    else:
        side = "defends" if verdict.winner == DEFENDER else "began it"
        yield f"A tie goes to the side that {side}, so {winner} wins."


def _progress(view: Explained, extended: Extended) -> Lines:
    roll = view.roll
    if view.gain <= 0:
        yield when(view.gain, f"A Fumble loses **{-view.gain} progress**, if there is any.")
        yield when(not view.gain, "A failure makes no progress.")
        return
    steps = roll.steps if extended.steps else 0
    is_critical = roll.outcome.critical and roll.outcome.success
    yield start(view.gain - steps, "for a Critical" if is_critical else "for a success")
    yield when(steps, term(steps, f"for {plural(steps, 'Step')}"))
    yield total(f"{view.gain} progress") + f", of the {extended.threshold} needed"


def _initiative(roll: Roll, initiative: Initiative) -> Lines:
    first = f"Tick {on_loop(roll.first_tick)}"
    if initiative.leaders_tick is not None:
        yield f"A rule starts them on **{first}**, whatever the dice."
    else:
        earned, joined = starting_tick(roll.outcome.margin, success=roll.success), on_loop(initiative.joined_at)
        yield "The better the Margin, the earlier the first turn."
        yield start(earned, f"for Margin {signed(roll.outcome.margin)}" if roll.success else "for a failure")
        if sooner := roll.first_tick - initiative.joined_at - earned:
            yield term(sooner, names(each.source for each in roll.fired if Special.FOREWARNED in each.rule.do.special))
        yield when(joined, term(joined, "for the Tick that they joined on"))
        yield when(on_loop(roll.first_tick) < joined, term(-LOOP, "as the Count is a loop"))
        yield total(first)
    if roll.leaves_surprised:
        yield "Failing leaves them **Surprised** until that turn: easier to hit, and with no Reactions."
    elif not roll.success:
        alert = names(each.source for each in roll.fired if Special.NOT_SURPRISED in each.rule.do.special)
        yield f"{alert} keeps them from being Surprised."
    yield when(initiative.hidden and roll.outcome.tension, "A hidden fighter's roll adds no Tension.")


def _treatment(view: Explained) -> Lines:
    roll = view.roll
    if not roll.success:
        yield "The care does not help."
        return
    for patient in filter(None, roll.others):
        if not isinstance(roll.purpose, Treating):
            yield f"{who(view, patient)} stops bleeding out."
        elif roll.purpose.care == FIRST_AID:
            yield f"First aid heals {who(view, patient)} by {FIRST_AID_HEALS} Vitality."
        else:
            yield f"{who(view, patient)} is rid of {plain(roll.purpose.care)}."
        yield from (f"{plain(source)} heals {more} more." for source, more in roll.more_healing(patient))


def _morale(view: Explained) -> Lines:
    roll = view.roll
    ladder = ", ".join(f"by {least} is {failing}" for least, failing in reversed(FAILED_BY.items()))
    match roll.purpose:
        case MoraleCheck():
            yield when(not roll.success, f"Failing {ladder}.")
        case _ if not roll.success:
            yield "It changes nobody's nerve."
        case Intimidation(check=check) if check:
            forces = "A success forces a morale check." + when(check.result, f" Failing that {ladder}.")
            yield "A Critical breaks their nerve, with no check." if roll.outcome.critical else forces
        case Rallying():
            yield "A success ends Shaken and Broken." + when(roll.outcome.critical, f" A Critical adds {RALLIED}.")
    yield morale.result_lines(roll, view.people) or ""


def on_the_sheets(view: Explained) -> Lines:
    """Yield what was paid for the roll and what it changed, as those now stand, or else why nothing has."""
    entry, roll = view.entry, view.roll
    if entry.undone_by:
        return
    own = own_doing(roll.standing)
    paid = change_lines((each for each in own if each.cause == COST), view.people, entry.character)
    yield fitted((f"Paid: {each}" for each in paid), 300)
    yield fitted(change_lines((each for each in own if each.cause != COST), view.people, entry.character), 600)
    yield when(entry.character is None, unrecorded(roll) or "")
    if roll.is_moot:
        yield "There is no longer anything to resist, so nothing follows."
    elif view.hidden:
        waiting = "Whatever rests on the TN" if view.hidden == "tn" else "All that follows from it"
        yield f"{waiting} waits for Reveal."
    elif entry.awaits_apply:
        waiting = "the Fumble's Tension" if roll.withheld == "fumble" else "what follows from it"
        yield f"The roll is secret, so {waiting} waits for Reveal, or for a GM's Apply."
