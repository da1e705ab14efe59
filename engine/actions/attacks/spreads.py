"""What an attack's rules say of how far it reaches, and of whom it catches besides its target."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from engine import limits
from engine.actions.attacks import explosives
from engine.actions.effects import boosts, gear_sources
from engine.actions.effects.ground import reaching
from engine.actions.effects.situations import Situation
from engine.actions.turns import street
from engine.content.book import Book, once_for_each_value
from engine.records.board import PendingAttack
from engine.records.character import Character
from engine.rules.checks import skill_check
from engine.rules.combat.distances import band_at
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.areas import Area, metres_of
from engine.rules.effects.firing import Source
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.effects.targets import ONE, most_named
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent
from engine.table import access
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.tidy import key
from engine.values import once_for_each, replace


class Spread(NamedTuple):
    """The area that an attack catches."""

    name: str
    area: Area
    most: int  # targets


@once_for_each_value
def _of_the_sheet(book: Book, sheet: Sheet, weapon: Weapon) -> list[tuple[str, Rule]]:
    """List the rules that may give an attack a range or an area: its maker's passives, and then its weapon's."""
    owned = (*map(book.talents.get, sheet.talents), *gear_sources.effects_of(book, sheet))
    sources: list[Source] = [each for each in owned if each and each.applies_by_itself]
    return [rule for each in (*sources, *gear_sources.of_a_weapon(book, weapon)) for rule in _shaping(each)]


@once_for_each
def _shaping(source: Source) -> list[tuple[str, Rule]]:
    """List those of a source's rules that give an attack a range or an area, each with its name."""
    own = (each for each in source.rules if each.on is Moment.ROLL and not each.aura)
    return [(source.name, each) for each in own if each.area is not None or each.do.range is not None]


def _named(table: Table, attacker: Character, mods: str) -> list[Talent]:
    """List the Talents and gear that an attack's modifiers name."""
    if not mods:
        return []
    owned = boosts.owned(table, attacker)
    return [owned[each.name] for each in parse_mods(mods, table.edition, table.book).modifiers if each.name in owned]


def _holding(
    table: Table,
    attacker: Character,
    weapon: Weapon,
    target: Character | None,
    named: list[Talent],
    without: Collection[str] = (),
) -> list[Rule]:
    """List the rules that give this attack a range or an area, those that were chosen for it first."""
    chosen = [rule for each in named for _, rule in _shaping(each)] if named else []
    unasked = _of_the_sheet(table.book, attacker.sheet, weapon)
    if attacker.conditions:
        unasked = [*chain.from_iterable(map(_shaping, attacker.conditions)), *unasked]
    if not (chosen or unasked):
        return []
    metres = reaching.metres_to(table, attacker, target) if target else None
    band = None if metres is None else band_at(metres)
    judge = Situation(table, attacker, skill_check(weapon.skill), weapon, band, target).judge
    found, left_out = [each for each in chosen if each.holds(judge) is not False], set(map(key, without))
    for source, rule in unasked:
        may_go = table.is_gm or (rule.area is not None and rule.area.catches != "everyone")  # No friend is spared so.
        if rule.holds(judge) and not (may_go and left_out and key(source) in left_out):
            found.append(rule)
    return found


def reach_of(
    table: Table, attacker: Character, weapon: Weapon, target: Character | None = None, mods: str = ""
) -> int | None:
    """Return the metres that a rule lets an attack reach, or None if its weapon's bands decide."""
    if not (rules := _holding(table, attacker, weapon, target, _named(table, attacker, mods))):
        return None
    spans = [each.do.range for each in rules if each.do.range is not None]
    spans = spans or [each.area.within for each in rules[:1] if each.area and each.area.shape != "blast"]
    return max(map(metres_of, spans), default=None)


def of(table: Table, declared: PendingAttack) -> Spread | None:
    """Return the area that an attack catches on a line, if it has one."""
    attacker, target = (access.numbered(table, each) for each in (declared.attacker, declared.target))
    if street.line_of(table, attacker, target) is None:
        return None
    weapon, named = declared.weapon, _talents(table, attacker, declared)
    for each in named:
        if each.area:
            return Spread(each.name, each.area, most_named(each.targets.for_owner(Situation(table, attacker).figure)))
    without = parse_mods(declared.mods, table.edition, table.book).without if declared.mods else ()
    rule = next((each for each in _holding(table, attacker, weapon, target, named, without) if each.area), None)
    if rule is None or rule.area is None or (rule.area.catches != "everyone" and any(map(_picks_its_own, named))):
        return None
    most = rule.do.targets.for_owner(Situation(table, attacker).figure).total() if rule.do.targets else limits.TARGETS
    return Spread(weapon.name, explosives.widened(table, attacker, weapon, rule.area), min(most, limits.TARGETS))


def _talents(table: Table, attacker: Character, declared: PendingAttack) -> list[Talent]:
    shot = [table.book.talent(declared.shot.cast.talent)] if declared.shot else []
    return [*shot, *_named(table, attacker, declared.mods)]


def _picks_its_own(talent: Talent) -> bool:
    """Whether a Talent takes targets of its own choosing, or goes with an attack on only one."""
    return talent.targets != ONE or any(each.on is Moment.ATTACK and each.recipient == "self" for each in talent.rules)


def widened(table: Table, declared: PendingAttack, spread: Spread | None) -> PendingAttack:
    """Add to an attack's targets those whom its area catches. Only an explosive catches its own user."""
    if spread is None:
        return declared
    attacker, named = access.numbered(table, declared.attacker), list(table.people(declared.targets).values())
    caught = reaching.with_those_caught(
        table, attacker, spread.name, spread.area, named, spread.most, in_an_attack=True
    )
    is_thrown = declared.weapon.kind == "explosive"
    return replace(declared, also=tuple(each.number for each in caught[1:] if is_thrown or each is not attacker))


def with_those_in_its_area(table: Table, declared: PendingAttack) -> PendingAttack:
    """Widen an attack that is being declared, or refuse it if its target is too far for one of its Talents."""
    attacker = access.numbered(table, declared.attacker)
    if street.line_of(table, attacker) is None:
        return declared
    spread = of(table, declared)
    aimed_at = table.people(declared.targets[:1] if spread else declared.targets).values()
    for each in _talents(table, attacker, declared):
        reaching.require_in_reach(table, attacker, each.name, each.range, aimed_at)
    return widened(table, declared, spread)


def confirm_friends(table: Table, declared: PendingAttack, wider: PendingAttack) -> None:
    """Ask before an attack that has been widened catches friends whom its maker did not name."""
    if spread := of(table, declared):
        unnamed = table.people(each for each in wider.also if each not in declared.also).values()
        reaching.confirm_friends(table, access.numbered(table, declared.attacker), spread.name, spread.area, unnamed)


def mark_the_hidden(table: Table, attacker: Character, declared: PendingAttack) -> None:
    """Leave the GM a note on each hidden fighter who stands in an attack's area."""
    fight = street.line_of(table, attacker)
    if fight and any(each.hidden for each in fight.state.fighters.values()) and (spread := of(table, declared)):
        reaching.mark_the_hidden(table, attacker, spread.name, spread.area, access.numbered(table, declared.target))
