"""Read whom a Talent or an item is used on."""

from collections.abc import Sequence
from typing import Literal

from engine import limits
from engine.actions.effects import choosing, dispelling
from engine.actions.effects.ground import catching, reaching
from engine.actions.effects.situations import Situation
from engine.actions.scenes.name_lists import named_in
from engine.actions.turns import fights, parts, street
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.rules.combat.ranges import Band
from engine.rules.effects.amounts import Amount
from engine.rules.effects.areas import Area, metres_of
from engine.rules.effects.moments import Moment
from engine.rules.effects.targets import Targets, most_named
from engine.rules.sheets.talents import Talent
from engine.table import access
from engine.table.access import Named
from engine.table.table import Table
from engine.text.tidy import key

Several = Named | Sequence[int]
"""A typed list of names, or the numbers that a button or a menu gave."""

ALL_CAUGHT = "all in the area"
_SIDES: dict[str, Literal["foes", "allies"]] = {key("all foes"): "foes", key("all allies"): "allies"}


def named(table: Table, typed: Several) -> list[Character]:
    """Return the characters that a target option means, each once and in the order given."""
    if not isinstance(typed, str):
        numbers = [typed] if isinstance(typed, int) else typed or ()
        return [access.numbered(table, each) for each in dict.fromkeys(numbers)]
    found = named_in(table, typed) if typed.strip() else []
    if typed.strip() and not found:
        raise Refusal(f"{quoted(typed)} names nobody. Give a name, or several with commas between.")
    return found


def whom(table: Table, user: Character, talent: Talent, typed: Several) -> list[Character]:
    """Return the targets of a Talent or an item: those named, and on a line all others whom it catches.

    It refuses one who is out of reach, and asks before it catches friends who were not named.
    """
    chosen, area = _of_a_side(table, user, talent, typed) or named(table, typed), talent.area
    if talent.is_an_answer or street.line_of(table, user) is None:
        return chosen
    if area is None or area.is_aimed:
        reaching.require_in_reach(table, user, talent.name, talent.range, chosen[:1] if area else chosen)
    if area is None:
        return chosen
    unnamed = also_caught(table, user, talent, chosen)
    if not (chosen or unnamed or area.is_aimed or _acts_on_its_user(talent)):
        choosing.require_possible(Situation(table, user), talent)
        raise Refusal(f"{talent.name} would catch nobody: it reaches {metres_of(area.within)} m. Move closer.")
    reaching.confirm_friends(table, user, talent.name, area, unnamed)
    if not talent.attacks_its_target:  # An attack does this as it is rolled.
        reaching.mark_the_hidden(table, user, talent.name, area, chosen[0] if chosen else None)
    return [*chosen, *unnamed]


def also_caught(table: Table, user: Character, talent: Talent, chosen: Sequence[Character]) -> list[Character]:
    """List whom an entry's area catches on a line besides those chosen, less any whom it could do nothing to."""
    assert talent.area
    most = most_named(talent.targets.for_owner(Situation(table, user).figure))
    found = reaching.with_those_caught(table, user, talent.name, talent.area, chosen, limits.TARGETS)
    others = [each for each in found[len(chosen) :] if _can_touch(table, user, talent, each)]
    return others[: max(most - len(chosen), 0)]


def _can_touch(table: Table, user: Character, talent: Talent, target: Character) -> bool:
    if dispelling.ward_against(table, talent, target) or (target is user and talent.attacks_its_target):
        return False
    has_only_uses = bool(talent.rules) and all(each.on is Moment.USE for each in talent.rules)
    return not has_only_uses or bool(choosing.possible(Situation(table, user, other=target), talent))


def _acts_on_its_user(talent: Talent) -> bool:
    return any(each.on is Moment.USE and each.recipient != "target" for each in talent.rules)


def whole_side(
    table: Table, user: Character, talent: Talent, side: Literal["foes", "allies"] | None = None
) -> list[Character]:
    """List the fighters of one side who are in an entry's reach. With no `side`, list all whom it catches."""
    fight, area = fights.fight_of(table, user), talent.area
    if fight is None:
        return []
    if area is None or area.is_aimed:
        area = Area(within=Band.EXTREME if talent.range is None else talent.range)
    if side and (side, area.catches) != ("allies", "side"):
        area = area.but(catches=side)
    return [each for each in catching.caught(fight, area, user) if _can_touch(table, user, talent, each)][
        : limits.TARGETS
    ]


def _of_a_side(table: Table, user: Character, talent: Talent, typed: Several) -> list[Character]:
    """Return whom `all foes` or the like means, or nobody if that is not what was typed."""
    if not means_a_side(typed):
        return []
    if fights.fight_of(table, user) is None:
        raise Refusal(f"{user.name} is in no fight, so the bot knows of no sides. Name the targets.")
    if found := whole_side(table, user, talent, _SIDES.get(key(str(typed)))):
        return found
    raise Refusal(f"None of those is in reach of {talent.name or 'that'}. Move closer, or name a target.")


def means_a_side(typed: Several) -> bool:
    """Whether a target option is `all foes` or the like, which only `whom` can read."""
    return isinstance(typed, str) and key(typed) in (*_SIDES, key(ALL_CAUGHT))


def aim(table: Table, user: Character, name: str, reach: Amount, targets: Sequence[Character]) -> Targets | None:
    """Aim the entry of this name at these characters. Refuses too many, or one who is out of reach."""
    reach = reach.for_owner(Situation(table, user).figure)
    if len(targets) > (most := most_named(reach)):
        takes = "one target" if most == 1 else f"up to {most} targets"
        raise Refusal(f"{name or 'That'} takes {takes}, not {len(targets)}.")
    for each in targets:
        fights.require_within_reach(table, user, each)
        if not table.is_gm and each.npc and (shield := parts.in_the_way_of(table, [each])[0]) is not each:
            raise Refusal(f"{shield.name} is in the way of {each.name}. Aim at that, until it is destroyed.")
    return Targets(tuple(each.number for each in targets), reach) if targets else None
