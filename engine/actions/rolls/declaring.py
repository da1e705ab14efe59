"""Turn what a player asks for into a roll that is ready for its dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import limits
from engine.actions.effects import boosts
from engine.errors import Refusal, listed, quoted
from engine.records.character import Character
from engine.records.talents import Boosted
from engine.rules.catalog import automatic, priced
from engine.rules.checks import Check, Pool, pool_for
from engine.rules.combat.channeling import at_least
from engine.rules.declaration import DEFAULT_TN, Declaration
from engine.rules.editions import Edition
from engine.rules.modifiers import ASSIST, CLAIMED, Modifier
from engine.rules.sheets.penalties import condition_penalties, track_penalties
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Skill
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.access import Named
from engine.table.table import Table
from engine.text.modifier_syntax.names import MODIFIER_NAMES, written
from engine.text.modifiers import Mods, combined, parse_mods
from engine.text.numbers import parse_tn
from engine.text.roll_line import parse_line
from engine.text.tidy import free_text, key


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
    weapon_skill: Skill | None = None  # given for an attack
    least_tn: int = 0
    pool: int | None = None  # an attack's own, in place of the sheet's

    @property
    def is_an_attack(self) -> bool:
        return self.weapon_skill is not None


@dataclass(frozen=True)
class PreparedRoll:
    """A roll with its pool and all its modifiers worked out, which lacks only its dice."""

    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...]
    boosts: tuple[Boosted, ...] = ()


def declare(edition: Edition, character: Character | None, intent: ParsedRoll) -> PreparedRoll:
    """Work out a roll's pool and modifiers from the sheet and what was asked. Nothing is paid or thrown."""
    check, mods, stakes = intent.check, intent.mods, intent.stakes
    pool = Pool(intent.pool, False, "") if intent.pool else pool_for(check, character.sheet if character else None)
    if mods.unskilled and not check.dice and not pool.unskilled:
        raise Refusal(
            f"The sheet says {check.name} is not unskilled. To roll without the skill, name just the attribute."
        )
    from_sheet = sheet_modifiers(character, check, attacking=intent.is_an_attack) if character else []
    added = [automatic(priced(each, edition)) for each in (*from_sheet, *intent.circumstances)]
    kept, left_out = leave_out(added, [*mods.without, *(each.name for each in intent.waived if each in added)])
    typed, boosted = boosts.valued(character, mods.modifiers, check, intent.weapon_skill)
    declaration = Declaration(
        pool=pool.size,
        edition=edition.name,
        unskilled=pool.unskilled or mods.unskilled,
        tn=intent.tn,
        modifiers=(*kept, *typed),
        bleed=stakes.bleed,
        desperation=stakes.desperation,
        blaze=stakes.blaze is not None,
    )
    if intent.least_tn:
        declaration = at_least(intent.least_tn, declaration)
    _ = declaration.terms  # Working out the terms refuses a roll that cannot be made.
    return PreparedRoll(check, pool.ranks, declaration, left_out, boosted)


def sheet_modifiers(character: Character, check: Check, *, attacking: bool = False) -> list[Modifier]:
    """List the penalties that a character's tracks and conditions put on this check."""
    modifiers = track_penalties(check, character.health, character.weariness, character.erosion)
    for condition in character.conditions:
        modifiers += condition_penalties(check, condition, attacking=attacking)
    return modifiers


def leave_out(added: Iterable[Modifier], names: Iterable[str]) -> tuple[list[Modifier], tuple[Modifier, ...]]:
    """Split automatic modifiers into those kept and those that `names` leaves out. Refuses a name that fits none."""
    kept, left_out = list(added), []
    for name in dict.fromkeys(names):
        other_name = MODIFIER_NAMES.exact(name)
        wanted = {key(name), key(other_name.name if other_name else name)}
        matching = [each for each in kept if wanted & {key(each.name), key(each.via)}]
        if not matching:
            offer = f"It adds {listed({each.name: None for each in kept}, 'and')}." if kept else "It adds nothing."
            raise Refusal(f"The sheet does not add {quoted(name)} to this roll, so it can't be left out. {offer}")
        left_out += matching
        kept = [each for each in kept if each not in matching]
    return kept, tuple(left_out)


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
    return read_for(table.edition, character.sheet if character else None, typed, default_tn)


def read_for(edition: Edition, sheet: Sheet | None, typed: RollInput, default_tn: int = DEFAULT_TN) -> ParsedRoll:
    """Parse the line in `check` and the other options as one roll. Refuses if the two disagree."""
    line, stakes = parse_line(typed.check, edition, sheet), typed.stakes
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
    mods = _with_option(line.mods, parse_mods(typed.mods, edition)) if typed.mods else line.mods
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
