"""From what a player asks for to a roll that is ready for its dice."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.errors import Refusal, listed, quoted
from engine.records.character import Character
from engine.rules.catalog import automatic, priced
from engine.rules.checks import Check, pool_for
from engine.rules.declaration import DEFAULT_TN, Declaration
from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.penalties import condition_penalties, track_penalties
from engine.table.access import Named
from engine.table.table import Table
from engine.text.checks import parse_check
from engine.text.modifier_names import MODIFIER_NAMES
from engine.text.modifiers import Mods, parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import key


@dataclass(frozen=True)
class Stakes:
    """What a player may put behind any roll."""

    bleed: int = 0
    desperation: bool = False
    blaze: Pillar | None = None


@dataclass(frozen=True)
class ParsedRoll:
    check: Check
    tn: int = DEFAULT_TN
    mods: Mods = Mods()
    stakes: Stakes = Stakes()
    circumstances: tuple[Modifier, ...] = ()  # added by a fight
    waived: tuple[Modifier, ...] = ()  # left out of the roll that this one repeats


@dataclass(frozen=True)
class PreparedRoll:
    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...]


def declare(edition: Edition, character: Character | None, intent: ParsedRoll) -> PreparedRoll:
    check, mods, stakes = intent.check, intent.mods, intent.stakes
    pool = pool_for(check, character.sheet if character else None)
    if mods.unskilled and not check.dice and not pool.unskilled:
        raise Refusal(
            f"The sheet says {check.name} is not unskilled. To roll without the skill, name just the attribute."
        )
    from_sheet = sheet_modifiers(character, check) if character else []
    added = [automatic(priced(each, edition)) for each in (*from_sheet, *intent.circumstances)]
    kept, left_out = leave_out(added, [*mods.without, *(each.name for each in intent.waived if each in added)])
    declaration = Declaration(
        pool=pool.size,
        edition=edition.name,
        unskilled=pool.unskilled or mods.unskilled,
        tn=intent.tn,
        modifiers=(*kept, *mods.modifiers),
        bleed=stakes.bleed,
        desperation=stakes.desperation,
        blaze=stakes.blaze is not None,
    )
    _ = declaration.terms  # refuses a roll that cannot be made
    return PreparedRoll(check, pool.ranks, declaration, left_out)


def sheet_modifiers(character: Character, check: Check) -> list[Modifier]:
    modifiers = track_penalties(check, character.health, character.weariness, character.erosion)
    for condition in character.conditions:
        modifiers += condition_penalties(check, condition)
    return modifiers


def leave_out(added: Iterable[Modifier], names: Iterable[str]) -> tuple[list[Modifier], tuple[Modifier, ...]]:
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

    check: str = ""
    tn: str | None = None
    mods: str | None = None
    stakes: Stakes = Stakes()
    note: str | None = None
    character: Named = None
    secret: bool = False


def read(table: Table, typed: RollInput) -> ParsedRoll:
    return ParsedRoll(parse_check(typed.check), parse_tn(typed.tn), parse_mods(typed.mods, table.edition), typed.stakes)
