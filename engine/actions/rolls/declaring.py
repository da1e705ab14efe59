"""Turn what a player asks for into a roll that is ready for its dice."""

from collections.abc import Mapping
from dataclasses import dataclass

from frozendict import frozendict

from engine import limits
from engine.actions.effects import defences, rule_sources
from engine.actions.effects.situations import Situation
from engine.actions.rolls.weighing import weigh, with_evidence
from engine.content.book import BOOK, Book
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.rules.catalog import automatic, priced
from engine.rules.checks import Check, Pool, pool_for
from engine.rules.combat.channeling import at_least
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.declaration import DEFAULT_TN, Declaration
from engine.rules.editions import Edition
from engine.rules.effects.firing import (
    OF_ONES_OWN_ROLL,
    Fired,
    Source,
    fire,
    fixed_margin,
    kept_for,
    modifiers_of,
    named_sources,
    on_the_roll,
)
from engine.rules.effects.moments import Moment
from engine.rules.effects.targets import Targets
from engine.rules.modifiers import ASSIST, CLAIMED, Modifier
from engine.rules.sheets.penalties import track_penalties
from engine.rules.sheets.sheet import Sheet
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.access import Named
from engine.table.table import Table
from engine.text import figures
from engine.text.modifier_syntax.names import written
from engine.text.modifiers import Mods, combined, parse_mods
from engine.text.numbers import parse_tn
from engine.text.rolls.roll_line import parse_line
from engine.text.tidy import free_text
from engine.values import quickly_made, replace


@quickly_made
@dataclass(frozen=True)
class ParsedRoll:
    """The roll that someone asks for, before their sheet is consulted."""

    check: Check
    tn: int = DEFAULT_TN
    mods: Mods = Mods()
    stakes: Stakes = Stakes()
    circumstances: tuple[Modifier, ...] = ()  # added by a fight
    waived: tuple[Modifier, ...] = ()  # left out of the roll that this one repeats
    note: str = ""
    weapon: Weapon | None = None  # given for an attack
    band: Band | None = None
    target: Character | None = None
    targets: Targets | None = None  # all those of a use that is no attack
    using: Source | None = None  # the Talent or item whose own roll this is
    tags: frozenset[str] = frozenset()  # that are known to hold, such as "fear"
    at_stake: tuple[Fired, ...] = ()  # the rules of the request that it answers
    picks: Mapping[int, str] = frozendict()  # the option of what it uses that each target gets
    blind: bool = False  # it is only a forecast, which must not draw on an NPC's secrets
    streak: int = 0  # the roller's successes in a row, on an extended check
    least_tn: int = 0
    pool: int | None = None  # an attack's own, in place of the sheet's


@quickly_made
@dataclass(frozen=True)
class PreparedRoll:
    """A roll with its pool and all its modifiers worked out, which lacks only its dice."""

    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...]
    ignored: tuple[Modifier, ...] = ()
    fired: tuple[Fired, ...] = ()

    @property
    def boosts(self) -> tuple[str, ...]:
        """The Talents that were named among its modifiers."""
        return named_sources(self.fired)


def declare(table: Table, character: Character | None, intent: ParsedRoll) -> PreparedRoll:
    """Work out a roll's pool and modifiers from the sheet and what was asked. Nothing is paid or thrown."""
    if character is None:
        return declare_with_no_sheet(table.edition, intent)
    situation = Situation(
        table,
        character,
        intent.check,
        intent.weapon,
        intent.band,
        intent.target,
        intent.tags,
        blind=intent.blind,
        streak=intent.streak,
    )
    return _declare(table.edition, with_evidence(situation, intent.mods), intent)


def declare_with_no_sheet(edition: Edition, intent: ParsedRoll) -> PreparedRoll:
    """Work out a roll of bare dice, which needs no campaign."""
    return _declare(edition, None, intent)


def _declare(edition: Edition, situation: Situation | None, intent: ParsedRoll) -> PreparedRoll:
    check, mods, stakes = intent.check, intent.mods, intent.stakes
    who = situation.bearer if situation else None
    pool = _pool(who, intent)
    if mods.unskilled and not check.dice and not pool.unskilled:
        raise Refusal(
            f"The sheet says {check.name} is not unskilled. To roll without the skill, name just the attribute."
        )
    fired = [*kept_for(_rules_in_play(situation, intent.using), intent.picks), *intent.at_stake] if situation else []
    from_tracks = track_penalties(check, who.health, who.weariness, who.erosion) if who else []
    own, theirs = (modifiers_of(each for each in fired if bool(each.whose) is side) for side in (False, True))
    added = [automatic(priced(each, edition)) for each in (*from_tracks, *own, *intent.circumstances, *theirs)]
    if waived := [each.name for each in intent.waived if each in added]:
        mods = replace(mods, without=(*mods.without, *waived))
    weighed = weigh(situation, added, fired, mods)
    for attribute in filter(None, (each.rule.do.attribute for each in on_the_roll(weighed.fired))):
        with_it = replace(intent, check=replace(check, attribute=attribute))
        if situation and check.attribute and _pool(who, with_it).size > pool.size:
            return _declare(edition, replace(situation, check=with_it.check), with_it)
    declaration = Declaration(
        pool=pool.size,
        edition=edition.name,
        unskilled=pool.unskilled or mods.unskilled,
        tn=intent.tn,
        modifiers=weighed.modifiers,
        bleed=stakes.bleed,
        desperation=stakes.desperation,
        blaze=stakes.blaze is not None,
        margin=fixed_margin(weighed.fired),
    )
    if intent.least_tn:
        declaration = at_least(intent.least_tn, declaration)
    _ = declaration.terms  # Working out the terms refuses a roll that cannot be made.
    aimed_at = [*(intent.targets.named if intent.targets else ()), *([intent.target.number] if intent.target else [])]
    kept = defences.met(situation, weighed.fired, aimed_at, intent.using) if situation else weighed.fired
    return PreparedRoll(check, pool.ranks, declaration, weighed.left_out, weighed.ignored, tuple(kept))


def _pool(who: Character | None, intent: ParsedRoll) -> Pool:
    """Work out the dice that a character brings to a roll, with what conditions do to its attribute."""
    check, sheet = intent.check, figures.sheet_in_play(who) if who else None
    pool = Pool(intent.pool, False, "") if intent.pool else pool_for(check, sheet)
    if who and sheet and check.attribute and not pool.ranks:  # A stat block's pool does not come from its attributes.
        gain = sheet.attribute(check.attribute) - who.sheet.attribute(check.attribute)
        return pool._replace(size=max(pool.size + gain, 1))
    return pool


def _rules_in_play(situation: Situation, using: Source | None) -> list[Fired]:
    """List the rules that act on a roll without being named: those of what is being used, and the passive ones."""
    moments = (*OF_ONES_OWN_ROLL, Moment.USE)
    used = fire(using, moments, situation.judge, situation.figure, "used") if using else ()
    return [*used, *rule_sources.on_a_roll(situation)]


@dataclass(frozen=True, kw_only=True)
class RollInput:
    """A roll as it is typed into a command."""

    check: str = ""  # may be a whole roll on one line
    tn: str | None = None
    mods: str | None = None
    stakes: Stakes = Stakes()
    note: str | None = None
    character: Named = None
    secret: bool = False


def read(table: Table, typed: RollInput, default_tn: int = DEFAULT_TN) -> ParsedRoll:
    """Parse the roll that the actor typed, for the character that they named or play."""
    character = access.playable_if_any(table, typed.character)
    return read_for(table.edition, character.sheet if character else None, typed, default_tn, table.book)


def read_for(
    edition: Edition, sheet: Sheet | None, typed: RollInput, default_tn: int = DEFAULT_TN, book: Book = BOOK
) -> ParsedRoll:
    """Parse the line in `check` and the other options as one roll. Refuses if the two disagree."""
    line, stakes = parse_line(typed.check, edition, sheet, book), typed.stakes
    tn = parse_tn(typed.tn, line.tn or default_tn)
    if line.tn and line.tn != tn:
        raise _clash(f"TN {line.tn}", "tn", str(tn))
    if line.bleed is not None and stakes.bleed and line.bleed != stakes.bleed:
        raise _clash(f"{line.bleed} Bleed", "bleed", str(stakes.bleed))
    if line.bleed or line.desperation:
        stakes = Stakes(line.bleed or stakes.bleed, line.desperation or stakes.desperation, stakes.blaze)
    note = free_text(typed.note or line.note, "A note", limits.NOTE)
    if line.note and line.note != note:
        raise _clash(f"the note {quoted(line.note)}", "note", quoted(note))
    mods = _with_option(line.mods, parse_mods(typed.mods, edition, book)) if typed.mods else line.mods
    return ParsedRoll(line.check, tn, mods, stakes, note=note)


def _with_option(on_the_line: Mods, option: Mods) -> Mods:
    """Combine the line's modifiers with the option's. Refuses one that would count twice, or at two values."""
    for first in on_the_line.modifiers:
        for second in option.modifiers:
            counted_twice = first == second and first.source in (None, ASSIST)
            at_two_values = first != second and first.source not in (None, CLAIMED) and first.source == second.source
            if counted_twice or at_two_values:
                raise _clash(written(first), "mods", written(second))
    return combined(on_the_line, option)


def _clash(on_the_line: str, option: str, in_the_option: str) -> Refusal:
    """Build the refusal for a value that the line and an option give differently."""
    return Refusal(f"The check has {on_the_line}, and the {option} option has {in_the_option}. Give it in one place.")
