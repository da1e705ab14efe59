"""The GM judges a roll's dice again, against another TN or other modifiers."""

from dataclasses import dataclass, replace

from engine.actions.effects import boosts, talent_costs
from engine.actions.effects.situations import Situation, tags_of
from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import Tally
from engine.actions.rolls import making, roll_state, several_targets
from engine.actions.rolls.repeating import typed_modifiers
from engine.actions.rolls.revising import Revised, revise
from engine.actions.rolls.weighing import weigh, with_evidence
from engine.actions.turns.turns import tempo_of
from engine.errors import Refusal
from engine.records import striking
from engine.records.board import Board, Contest, Extended, Request, hide_of
from engine.records.changes import COST, ConditionChange, TrackChange
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.records.purposes import Attack
from engine.records.revisions import RevisionKind
from engine.records.roll import Roll
from engine.rules.checks import dice_count
from engine.rules.combat.channeling import at_least
from engine.rules.editions import EDITIONS
from engine.rules.effects.firing import Fired, fixed_margin
from engine.rules.effects.moments import Special
from engine.rules.modifiers import Modifier, claim, stack
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import access
from engine.table.permissions import GM, action, query
from engine.table.table import Report, Table
from engine.text.modifier_syntax.names import written
from engine.text.modifiers import Mods, parse_mods
from engine.text.numbers import parse_tn

MOST_FIXED_AT_ONCE = 100
_NOTHING_TO_FIX = "Give a different tn, or different mods. To drop every typed modifier, use mods: none."


@dataclass(frozen=True)
class BoardFixed:
    """The result of fixing a request, an extended check or a contest, with each roll that changed."""

    report: Report
    tally: Tally
    rolls: list[Revised]

    @property
    def audience(self) -> Audience:
        return self.report.audience


@action(GM, "fix a roll")
def fix(table: Table, number: int, tn: str | None = None, mods: str | None = None) -> Revised | BoardFixed:
    """Judge a roll's dice again, against another TN or with other modifiers.

    `mods` replaces the modifiers that were typed, and the sheet's own stay. The number of a request, an extended check
    or a contest stands for every roll on it.
    """
    found = _fixable(table, number)
    if isinstance(found, Board):
        assert isinstance(found.state, Request | Extended | Contest)
        return _fix_board(table, found, found.state, tn, mods)
    entry = found
    who = access.numbered(table, entry.character) if entry.character else None
    roll = entry.roll
    if tn and roll.hidden == "tn":
        raise Refusal(f"Until the Reveal, #{entry.number} has its request's TN. Use /gm fix on #{entry.board}.")
    fixed = _with_tn(table, roll, tn) if tn else roll
    if mods:
        fixed = _with_mods(table, fixed, mods, who)
        fixed = striking.join([_with_a_shots_tn(each, overruled=False) for each in fixed.strikes])
    _require_fixable(table, entry, fixed)
    if fixed == roll:
        raise Refusal(_NOTHING_TO_FIX)
    return _revise(table, entry, who, fixed)


@query(GM, "fix a roll")
def require_fixable(table: Table, number: int) -> None:
    """Refuse what `fix` would refuse whatever it was given, so that nobody fills in a form for nothing."""
    found = _fixable(table, number)
    if isinstance(found, Entry):
        _require_fixable(table, found, found.roll)


def _fixable(table: Table, number: int) -> Entry | Board:
    """Return the roll, or the board of rolls, that a number stands for."""
    named, board = table.rows.get(ENTRIES, number), table.rows.get(BOARDS, number)
    if named and named.undone_by and named.kind != "revision":
        raise Refusal(f"#{number} has been undone, so there is nothing to fix.")
    if board and isinstance(board.state, Request | Extended | Contest):
        return board
    entry = roll_state.stored_roll(
        table, named.parent if named and named.parent and named.kind == "revision" else number
    )
    if entry.undone_by:
        raise Refusal(f"#{entry.number} has been undone, so there is nothing to fix.")
    return entry


def _revise(table: Table, entry: Entry, who: Character | None, fixed: Roll) -> Revised:
    """Log a fix, and pay for any Talent that it adds. One that it drops is refunded only by undo, as any cost is."""
    if who:
        talent_costs.pay_for_boosts(table, who, [each for each in fixed.boosts if each not in entry.roll.boosts])
    if fixed.boosts != entry.roll.boosts:
        used = next((each.source for each in fixed.fired if each.how == "used"), "")
        fixed = replace(
            fixed, left=making.left_to_the_gm(table, fixed, fixed.channeling.talent if fixed.channeling else used)
        )
    return revise(table, entry, who, RevisionKind.FIX, replace(fixed, offer=None))


def _with_tn(table: Table, roll: Roll, text: str) -> Roll:
    """Return the roll against another TN. If it has several targets, ask whose."""
    strikes = roll.strikes
    meant = range(len(strikes))
    if roll.further:
        targets = (table.person(each.attack.target) for each in strikes)
        options = {f"{n + 1}. {each.name}": range(n, n + 1) for n, each in enumerate(targets) if each}
        meant = table.choose("That roll has several targets. Whose TN is it?", {"Everyone's": meant} | options)
    for position in meant:
        declaration = replace(strikes[position].declaration, tn=parse_tn(text, strikes[position].declaration.tn))
        strikes[position] = _with_a_shots_tn(replace(strikes[position], declaration=declaration), overruled=True)
    return striking.join(strikes)


def _with_a_shots_tn(roll: Roll, *, overruled: bool) -> Roll:
    """Hold a fixed psionic shot to its Rank's least TN, unless the GM has `overruled` that by giving a TN."""
    if not isinstance(roll.purpose, Attack) or roll.shot is None:
        return roll
    shot = replace(roll.shot, least_tn=0) if overruled else roll.shot
    return replace(
        roll, purpose=replace(roll.purpose, shot=shot), declaration=at_least(shot.least_tn, roll.declaration)
    )


def _require_fixable(table: Table, entry: Entry, fixed: Roll) -> None:
    """Refuse a fix that would change the number of dice, or comes after a benefit, a cost or a burn."""
    roll = entry.roll
    if roll.benefit or roll.accepted or _has_paid_its_memory(table, table.person(entry.character), roll):
        raise Refusal(f"A benefit, a cost or a burn was already chosen from #{entry.number}. Undo that first.")
    if isinstance(roll.purpose, Attack) and (free := _free_action_spent_on(roll)) and tempo_of(fixed) != tempo_of(roll):
        raise Refusal(f"That changes its Tempo, which decides whether {free} made it free. Undo it, and attack again.")
    if fixed.declaration.terms.dice != len(roll.dice):
        typed = ", ".join(written(each) for each in roll.declaration.modifiers if not each.automatic) or "none"
        raise Refusal(
            f"That would make it {dice_count(fixed.declaration.terms.dice)}, not {len(roll.dice)}, and a "
            f"fix keeps the dice. Your mods replace the typed ones ({typed}), so repeat those that stay. "
            "For another pool, undo and roll again."
        )


def _free_action_spent_on(roll: Roll) -> str | None:
    """Return the name of the condition whose free action a roll used up, if any."""
    ended = (each.before for each in roll.standing if isinstance(each, ConditionChange) and each.cause == COST)
    return next((each.name for each in ended if each and each.has(Special.FREE_ACTION)), None)


def _fix_board(
    table: Table, board: Board, old: Request | Extended | Contest, tn: str | None, mods: str | None
) -> BoardFixed:
    """Change a board's TN, or a request's modifiers, and judge each of its rolls again."""
    new_tn = parse_tn(tn, old.tn)
    asked = old.modifiers if isinstance(old, Request) else ()
    now_asked = _asked_modifiers(table, old, mods) if mods else asked
    if (new_tn, now_asked) == (old.tn, asked):
        raise Refusal(_NOTHING_TO_FIX)
    rolls = history.rolls_on(table.rows, board.number)
    if len(rolls) > MOST_FIXED_AT_ONCE:
        raise Refusal(f"A fix judges at most {MOST_FIXED_AT_ONCE} rolls again. Close that card, and start another.")
    with tallies.watching(table, board.number):
        table.ledger.set_board(board, tn=new_tn)
        if isinstance(old, Request):
            table.ledger.set_board(board, modifiers=now_asked)
        logged = table.log("Fix", board=board.number, audience="gm" if hide_of(old) else "all")
        report, revised = table.report(logged), []
        for entry in rolls:
            who, roll = table.person(entry.character), entry.roll
            if asked != now_asked:
                waived = (
                    *(each.name for each in roll.left_out),
                    *(each.source for each in roll.fired if each.left_out),
                )
                roll = _weighed(
                    table, roll, who, Mods(_swapped(typed_modifiers(roll), asked, now_asked), without=waived)
                )
            its_tn = roll.declaration.tn if roll.hidden == "tn" else new_tn
            fixed = replace(roll, declaration=replace(roll.declaration, tn=its_tn))
            if fixed != entry.roll:
                _require_fixable(table, entry, fixed)
                revised.append(_revise(table, entry, who, fixed))
    return BoardFixed(report, tallies.tally(table, board.number), revised)


def _asked_modifiers(table: Table, state: Request | Extended | Contest, text: str) -> tuple[Modifier, ...]:
    """Parse a request's new modifiers, or refuse those that are each roller's own."""
    mods = parse_mods(text, table.edition, table.book)
    if not isinstance(state, Request) or mods.without or mods.unskilled:
        raise Refusal("Those modifiers are each roller's own. Fix them by the roll's number.")
    stack(mods.modifiers)  # Modifiers that cannot go together are refused now, and not at each tap.
    return mods.modifiers


def _swapped(modifiers: list[Modifier], old: tuple[Modifier, ...], new: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Replace a request's old modifiers on a roll with its new ones. What the roller added under Options stays."""
    kept = [claim(each.name) if each.is_a_boost else each for each in modifiers]
    for each in old:
        if each in kept:
            kept.remove(each)
    return (*kept, *new)


def _has_paid_its_memory(table: Table, who: Character | None, roll: Roll) -> bool:
    """Whether a Memory has been burnt since this roll left one owed."""
    debts = (each for each in roll.standing if isinstance(each, TrackChange) and each.track is Track.OWED)
    return who is not None and any(debt.at < table.ledger.generation(who, Track.OWED) for debt in debts)


def _with_mods(table: Table, roll: Roll, text: str, who: Character | None) -> Roll:
    """Return the roll with its typed modifiers replaced by these."""
    mods = parse_mods(text, EDITIONS[roll.declaration.edition], table.book)
    paid_for = (
        boosts.paid_for(table, who, roll.boosts, besides=mods.modifiers) if mods.modifiers or mods.without else ()
    )
    fixed = several_targets.weighed_for_each(
        roll.strikes,
        replace(mods, modifiers=(*mods.modifiers, *paid_for)),
        lambda strike, typed: _weighed(table, strike, who, typed),
    )
    if len(fixed.strikes) > several_targets.most_targets(fixed):
        raise Refusal("That would take away what let the attack have several targets. Undo it, and attack again.")
    unskilled = mods.unskilled if roll.check.dice else roll.declaration.unskilled
    return replace(fixed, declaration=replace(fixed.declaration, unskilled=unskilled))


def _is_chosen_first(fired: Fired) -> bool:
    """Whether a rule changes what an attack has already done, or needs a choice from its player."""
    return bool(fired.rule.option) or fired.rule.shapes_an_attack


def _weighed(table: Table, roll: Roll, who: Character | None, mods: Mods) -> Roll:
    """Weigh a roll again with other typed modifiers. What the bot added by itself stays as it was then."""
    attack = roll.purpose if isinstance(roll.purpose, Attack) else None
    weapon, band = (attack.weapon, attack.band) if attack else (None, None)
    other = table.person(attack.target) if attack else None
    tags = tags_of(roll.purpose)
    situation = (
        with_evidence(Situation(table, who, roll.check, weapon, band, other, tags, past=True), mods) if who else None
    )
    added = [each for each in (*roll.declaration.modifiers, *roll.left_out, *roll.ignored) if each.automatic]
    # What was named in an attack keeps its rules, since how things stood then is no longer known.
    as_named = [each for each in roll.fired if each.how == "named" and (attack or table.book.gear(each.source))]
    unasked = [each.but(left_out=False) for each in roll.fired if each.how != "named"]
    modifiers, left_out, ignored, fired = weigh(situation, added, unasked, mods, as_named)
    before = {each.source for each in roll.fired}
    if attack and (new := next((each for each in fired if each.source not in before and _is_chosen_first(each)), None)):
        raise Refusal(
            f"{new.source} is settled before the dice, so a fix cannot add it. Undo the attack, and make it again."
        )
    declaration = replace(roll.declaration, modifiers=modifiers, margin=fixed_margin(fired))
    return replace(roll, declaration=declaration, left_out=left_out, ignored=ignored, fired=fired)
