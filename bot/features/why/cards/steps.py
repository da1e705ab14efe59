"""Chapter 4's five steps, with one roll's figures. Each yields the lines of one step."""

from collections.abc import Iterable, Iterator

from bot.features.rolls.cards.dice import FAILURE_WORDS, dice_line, faces, left_out_of, on_track
from bot.features.rolls.cards.roll import what_steps_buy
from bot.features.why.cards.wording import is_veiled, names, start, term, terms, total, who
from bot.kit.text import fitted, number, plain, plural, small, when
from engine.actions.why.explaining import Explained
from engine.records.board import Request
from engine.records.morale import Intimidation, MoraleCheck, Rallying
from engine.records.purposes import Attack, Initiative, Side, Stabilizing, Treating
from engine.records.roll import Roll
from engine.records.talents import Channeling
from engine.rules.catalog import CATALOG
from engine.rules.checks import dice_count
from engine.rules.combat.channeling import RANKS
from engine.rules.combat.count import STABILIZE_TN
from engine.rules.declaration import LADDER, Cap
from engine.rules.dice import SIDES, Dice, is_cursed
from engine.rules.editions import Benefit
from engine.rules.effects.firing import giving, on_the_roll
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.resolve import (
    MARGIN_PER_STEP,
    MAX_STEPS,
    NEAR_MISS_MARGIN,
    SEVERE_MARGIN,
    Backlash,
    Failure,
    is_bleed,
    rank,
    steps_for,
)
from engine.rules.sheets.mettle import DESPERATION_COST, SPEND_COST
from engine.text.modifier_syntax.names import effect, signed

Lines = Iterator[str]
ROOM_FOR_DICE = 160
_RUNGS = {tn: name for name, tn in LADDER.items()}
_CAP_WORDS = {
    "Assist": "helpers add {} dice at most",
    "Pool penalties": "penalties take {} dice at most",
    "Pool": "a pool always keeps {} die",
    "Roll bonuses": "bonuses add {} at most",
    "Roll penalties": "penalties take {} at most",
    "TN": "a TN is never below {}",
}
_SHORT_BY = {
    Failure.NEAR_MISS: f"up to {-NEAR_MISS_MARGIN}",
    Failure.CLEAR: f"{1 - NEAR_MISS_MARGIN} to {-1 - SEVERE_MARGIN}",
    Failure.SEVERE: f"{-SEVERE_MARGIN} or more",
}


def pool(view: Explained) -> Lines:
    """Step 1: where each die came from."""
    roll = view.strike
    declaration, counted = roll.declaration, roll.declaration.terms
    yield from _own_dice(view)
    yield when(declaration.unskilled, term(1, "for a roll with no skill"))
    if declaration.blaze and counted.edition.blaze_dice:
        yield term(counted.edition.blaze_dice, "Blaze, from Sparking a Memory")
    yield from _modifiers(roll, ModifierTrack.POOL, "Assist", "Pool penalties")
    for floor in (each for each in counted.caps if each.what == "Pool"):
        # How far it fell would give the ranks away.
        yield "A pool always keeps 1 die." if is_veiled(view, view.entry.character) else _cap(floor)
    yield when(counted.bleed, term(counted.bleed, "Bleed, at the risk of Backlash"))
    yield total(dice_count(counted.dice)) + f", with {SIDES} sides"
    yield from _uncounted(roll, ModifierTrack.POOL)
    yield small(when(view.roll.further, "One throw meets every target, with the smallest of their pools."))


def _own_dice(view: Explained) -> Lines:
    roll = view.roll
    if is_veiled(view, view.entry.character):
        yield "Their own dice, from a sheet that you can't see"
    elif roll.ranks:
        ranks = (each.rpartition(" ") for each in roll.ranks.split(" + "))
        found = [(name, int(figure)) for name, _, figure in ranks if figure.isdecimal() and len(figure) < 4]
        if found and sum(figure for _, figure in found) == roll.declaration.pool:  # A file may hold any text there.
            yield start(found[0][1], f"{plain(found[0][0])}, the attribute")
            yield from (term(figure, f"{plain(name)}, the skill") for name, figure in found[1:])
        else:
            yield start(roll.declaration.pool, plain(roll.ranks))
    else:
        yield start(roll.declaration.pool, "from the stat block" if roll.check.attribute else "asked for by number")


def _modifiers(roll: Roll, track: ModifierTrack, *caps: str) -> Lines:
    """Yield the terms of one track: its modifiers, and then what these caps gave back."""
    counted = roll.declaration.terms
    yield terms((each.value, plain(each.name) or "typed with the roll") for each in on_track(counted, track))
    yield from (_cap(each) for each in counted.caps if each.what in caps)


def _cap(cap: Cap) -> str:
    return term(cap.limit - cap.uncapped, "as " + _CAP_WORDS[cap.what].format(abs(cap.limit)))


def _uncounted(roll: Roll, track: ModifierTrack) -> Lines:
    """Yield the modifiers of one track that a rule ignores, or that a stronger one of their kind outweighs."""

    def named(found: Iterable[Modifier]) -> str:
        return names(each.name or effect(each) for each in found if each.track is track)

    if ignored := named(roll.ignored):
        ignorers = names(each.source for each in on_the_roll(roll.fired) if each.rule.do.ignore)
        yield small(f"{ignorers or 'A rule'} ignores {ignored}.")
    counted = {each.name for each in roll.declaration.terms.modifiers}
    # One that a Talent added in vain is not named, since it may be a foe's.
    known = (each for each in roll.declaration.modifiers if not each.automatic or each.name in CATALOG)
    if outweighed := named(each for each in known if each.name not in counted):
        yield small(f"Only the strongest of a kind counts, so not {outweighed}.")


def target_number(view: Explained) -> Lines:
    """Step 2: the TN, and what moved it."""
    roll = view.strike
    if roll.hidden == "tn":
        yield "The GM keeps it hidden until Reveal."
        yield from _modifiers(roll, ModifierTrack.TN)
    else:
        yield start(roll.declaration.tn, _where_the_tn_is_from(view))
        yield from _modifiers(roll, ModifierTrack.TN, "TN")
        yield total(f"TN {roll.declaration.terms.tn}") + ", the sum to reach"
        yield small(when(view.hidden == "tn", "The table does not know this TN, or the result."))
    yield from _uncounted(roll, ModifierTrack.TN)


def _where_the_tn_is_from(view: Explained) -> str:
    roll = view.strike
    tn = roll.declaration.tn
    if view.has_a_new_tn:
        return "from the GM's fix"
    if isinstance(view.board, Request) and view.board.demand:
        return f"to resist {plain(view.board.demand.source)}"
    match roll.purpose:
        case Attack() if fixed := giving(roll.fired, "against"):
            return f"set by {names(source for source, _ in fixed)}, in place of Defense"
        case Attack(target=target):
            return f"the Defense of {who(view, target)}"
        case Channeling() as cast if tn == RANKS[cast.rank].tn:
            return f"to channel at Rank {cast.rank}"
        case Initiative():
            return "for initiative"
        case Stabilizing():
            return "to stabilize" + when(tn > STABILIZE_TN, f": {STABILIZE_TN}, and 1 for each Vitality below 0")
        case Treating(care=care):
            return f"for this care: {plain(care)}"
        case MoraleCheck():
            return "for how badly their fight is going"
        case Intimidation(target=target):
            return f"to daunt {who(view, target)}"
        case Rallying():
            return "to Rally"
        case Side():
            return "for both sides of the contest"
    return (f"{_RUNGS[tn]} difficulty" if tn in _RUNGS else "the difficulty") + when(view.board, ", as the GM asked")


def dice(view: Explained) -> Lines:
    """Step 3: what was thrown and rerolled, and which dice count."""
    roll = view.strike
    counted, ranking = roll.declaration.terms, rank(roll.declaration.terms, roll.dice)
    yield from _rerolls(roll)
    yield dice_line(counted, roll.dice)
    yield from _explosions(roll)
    for position in ranking.discarded:
        yield f"With no skill, the highest die is lost: the {sum(roll.dice[position])}."
    kept = [sum(roll.dice[position]) for position in ranking.kept]
    if len(kept) < counted.keep or not (ranking.rest or ranking.discarded):
        yield "With so few dice, all that there are count." if not ranking.discarded else "The rest all count."
    else:
        blaze = when(roll.declaration.blaze and not counted.edition.blaze_dice, ", thanks to the Blaze")
        yield f"The {len(kept)} highest {when(ranking.discarded, 'left ')}count{blaze}."
    yield when(len(kept) > 1, " + ".join(map(str, kept)) + " ") + total(f"Base Sum {roll.outcome.base_sum}")


def _rerolls(roll: Roll) -> Lines:
    """Yield the first throw and each thing that changed it, in the order that the rules allow them."""
    answer = next((each for each in roll.answers if each.rerolls), None)
    pushed = answer.replaced if answer else roll.dice
    thrown = tuple(roll.pushed.get(position, die) for position, die in enumerate(pushed))
    if not (roll.pushed or roll.steeled or answer):
        return
    first = (roll.first_dice or roll.steeled) if roll.steeled else thrown
    yield f"First thrown: {_listed(first)}"
    if roll.steeled:
        yield _pushes((old, new) for old, new in zip(first, roll.steeled, strict=False) if old != new)
        yield f"Steel, for {SPEND_COST} Mettle, threw them all again: {_listed(thrown)}"
    yield _pushes(
        (old, new) for position, (old, new) in enumerate(zip(thrown, pushed, strict=True)) if position in roll.pushed
    )
    if answer:
        pairs = enumerate(zip(pushed, roll.dice, strict=False))
        yield f"{plain(answer.talent)} rerolled {_changed(pair for at, pair in pairs if at in answer.positions)}"


def _listed(thrown: Dice) -> str:
    return fitted(map(faces, thrown), ROOM_FOR_DICE, ", ")


def _changed(pairs: Iterable[Dice]) -> str:
    return fitted((f"{faces(old)} → {faces(new)}" for old, new in pairs), ROOM_FOR_DICE, ", ")


def _pushes(pairs: Iterable[Dice]) -> str:
    told = _changed(pairs)
    return when(told, f"Pushed, for {SPEND_COST} Mettle a die: {told}")


def _explosions(roll: Roll) -> Lines:
    counted = roll.declaration.terms
    bled = tuple(die for position, die in enumerate(roll.dice) if is_bleed(counted, position))
    yield when(bled, f"🩸 The Bleed {'Die' if len(bled) == 1 else 'Dice'}: {_listed(bled)}")
    if counted.explode:
        exploded = (f"{faces(die)} is {sum(die)}" for die in roll.dice if len(die) > 1)
        yield f"Desperation, for {DESPERATION_COST} Mettle: each {SIDES} is thrown again, and added to itself."
        yield f"💥 {told}" if (told := fitted(exploded, ROOM_FOR_DICE, ", ")) else f"No die showed {SIDES}."
    if cursed := tuple(filter(is_cursed, roll.dice)):
        yield f"💀 Cursed, for exploding into a 1: {_listed(cursed)}"


def bonuses(view: Explained) -> Lines:
    """Step 4: from the Base Sum to the Final Sum."""
    roll = view.strike
    found = [each for each in _modifiers(roll, ModifierTrack.ROLL, "Roll bonuses", "Roll penalties") if each]
    if found:
        yield start(roll.outcome.base_sum, "the Base Sum")
        yield from found
    final = f"Final Sum {number(roll.outcome.final_sum)}"
    yield total(final) if found else f"There are none: **{final}**"
    yield from _uncounted(roll, ModifierTrack.ROLL)
    if without := left_out_of(roll):
        yield small(f"Left out of this roll on request: {without}.")


def comparison(view: Explained) -> Lines:
    """Step 5: the Margin, and the Steps that it earns."""
    roll = view.strike
    counted, outcome = roll.declaration.terms, roll.outcome
    if roll.hidden == "tn":
        yield "That waits for the GM's Reveal."
        return
    rolled = outcome.final_sum - counted.tn
    yield f"{number(outcome.final_sum)} − TN {counted.tn} " + total(f"Margin {signed(rolled)}")
    if counted.margin is not None:
        fixers = names(each.source for each in on_the_roll(roll.fired) if each.rule.do.margin)
        yield f"{fixers or 'A rule'} makes it **Margin {signed(counted.margin)}**, whatever the dice."
    if outcome.backlash is Backlash.BREACH and outcome.margin != (rolled if counted.margin is None else counted.margin):
        yield f"A Breach raises it to **Margin {signed(outcome.margin)}**."
    if isinstance(roll.purpose, Side):
        yield "That does not decide a contest: the other side's sum does."
    elif outcome.success:
        yield from _steps(view)
    else:
        yield from _failure(roll)


def _steps(view: Explained) -> Lines:
    roll = view.strike
    yield "0 or more is a **success**."
    if roll.margin != roll.outcome.margin:
        raisers = names(source for source, _ in giving(roll.fired, "least_margin"))
        yield f"{raisers} counts it as **Margin {signed(roll.margin)}**."
    earned = steps_for(roll.margin)
    most = when(roll.margin // MARGIN_PER_STEP > earned, f", up to {MAX_STEPS}")
    yield f"Each full {MARGIN_PER_STEP} of it is a Step{most}: **{plural(earned, 'Step')}**."
    if roll.steps > earned:
        why = "The Critical's benefit" if roll.benefit is Benefit.STEP else "A channeled Critical"
        yield f"{why} adds one: **{plural(roll.steps, 'Step')}**."
    yield small(what_steps_buy(roll) or "")


def _failure(roll: Roll) -> Lines:
    if failure := roll.outcome.failure:
        degree = FAILURE_WORDS[failure] + when(failure is not Failure.NEAR_MISS, " failure")
        yield f"Below 0 fails. Short by {_SHORT_BY[failure]} is a **{degree}**."
    else:
        yield "That is enough, but a Fumble **fails** whatever its sum."
    if roll.accepted:
        yield f"The GM offered a cost, and it was taken: **{roll.offer}**. So it succeeds, with no Steps."
    elif roll.offer:
        yield f"The GM offers success at a cost: **{roll.offer}**."
