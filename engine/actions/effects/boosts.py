"""Boosts: the modifiers whose value comes from the roller's sheet, which are their Talents and Bulwark."""

from collections.abc import Iterable

from engine.content.talents import TALENTS
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.records.talents import Boosted
from engine.rules.catalog import BULWARK, bulwark
from engine.rules.checks import FEAR, Check, skill_check
from engine.rules.modifiers import CLAIMED, FROM_THE_SHEET, Modifier, ModifierTrack
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import SKILL_GROUPS, Boost
from engine.text.modifier_syntax.names import signed


def owned(character: Character) -> dict[str, Boost]:
    """Return the boosts of a character's Talents, by name."""
    listed_ones = (TALENTS[name] for name in character.sheet.talents if name in TALENTS)
    return {talent.name: talent.boost for talent in listed_ones if talent.boost}


def fits(boost: Boost, check: Check, weapon_skill: Skill | None = None) -> bool:
    """Whether a boost applies to this check.

    `weapon_skill` is given for an attack. A psionic shot also counts as an attack with its gun's skill.
    """
    if weapon_skill:
        return any(boost.applies.reach(each, attacking=True) for each in (check, skill_check(weapon_skill)))
    if not (boost.roll or boost.tn):
        return False
    return bool(check.dice) or boost.applies.reach(check, attacking=check.skill in SKILL_GROUPS["Combat"])


def offered(character: Character, check: Check | None, weapon_skill: Skill | None = None) -> dict[str, str]:
    """Describe each of a character's boosts that fits the check, by name. With no check, describe them all."""
    found = {
        name: figures(name)
        for name, boost in owned(character).items()
        if check is None or fits(boost, check, weapon_skill)
    }
    steadies = check is None or check == FEAR or check.skill is Skill.FOCUS
    if steadies and not character.npc and (bonus := bulwark(len(character.intact))):
        found[BULWARK] = signed(bonus)
    return found


def effect(boost: Boost) -> str:
    """Describe what a boost does, such as "+2 to the roll, +1 damage"."""
    amounts = {"{} to the roll": boost.roll, "TN {}": boost.tn, "{} damage": boost.damage}
    return ", ".join(shape.format(signed(amount)) for shape, amount in amounts.items() if amount)


def figures(name: str) -> str:
    """Describe what a Talent's boost does, with any Mettle that it costs."""
    talent = TALENTS[name]
    assert talent.boost
    return effect(talent.boost) + (f", for {talent.mettle} Mettle" if talent.is_paid_with_a_roll else "")


def valued(
    character: Character | None, typed: Iterable[Modifier], check: Check, weapon_skill: Skill | None
) -> tuple[tuple[Modifier, ...], tuple[Boosted, ...]]:
    """Give each boost among the typed modifiers its value from the sheet.

    Returns all the modifiers, and the Talents among them. Refuses a boost that cannot be used on this roll.
    """
    modifiers: list[Modifier] = []
    used: dict[str, Boosted] = {}
    for each in typed:
        is_own_label = each.source is None and character is not None and each.name in owned(character)
        if not (each.is_a_boost or is_own_label):
            modifiers.append(each)
        elif character is None:
            raise Refusal(f"{each.name} needs a sheet. Without one, give its value, such as +2.")
        elif each.name == BULWARK:
            modifiers.append(_from_the_sheet(BULWARK, ModifierTrack.ROLL, bulwark(len(character.intact))))
        else:
            boost = _usable(character, each, check, weapon_skill)
            modifiers += _modifiers(each.name, boost)
            used[each.name] = Boosted(each.name, boost.damage)
    return tuple(modifiers), tuple(used.values())


def _usable(character: Character, typed: Modifier, check: Check, weapon_skill: Skill | None) -> Boost:
    """Return the boost that a typed modifier names. Refuses one that is not owned, is misquoted or does not fit."""
    name, boost = typed.name, owned(character).get(typed.name)
    if boost is None:
        raise Refusal(f"{character.name} does not have the Talent {name}. For a bonus anyway, give its value: +2.")
    own_values = [(each.track, each.value) for each in _modifiers(name, boost)]
    if typed.source != CLAIMED and (typed.track, typed.value) not in own_values:
        raise Refusal(f"{name} is {effect(boost)}. Type just its name, with a comma before any other modifier.")
    if not fits(boost, check, weapon_skill):
        scope = boost.applies
        kinds = listed([*scope.skills]) + (" attacks" if scope.attacks else " rolls")
        kinds = f"{listed(scope.attributes)} + {kinds}" if scope.attributes else kinds.strip()
        way_out = "Add it to an /attack" if scope.attacks else "For a bonus anyway, give just its value"
        raise Refusal(f"{name} is for {kinds}. {way_out}.")
    return boost


def _modifiers(name: str, boost: Boost) -> list[Modifier]:
    """Return the modifiers that a boost puts on the roll and on the TN."""
    amounts = {ModifierTrack.ROLL: boost.roll, ModifierTrack.TN: boost.tn}
    return [_from_the_sheet(name, track, amount) for track, amount in amounts.items() if amount]


def _from_the_sheet(name: str, track: ModifierTrack, value: int) -> Modifier:
    """Build a modifier that is marked as taking its value from the sheet."""
    return Modifier(name, track, value, f"{FROM_THE_SHEET}{name}:{track}")


def is_free(character: Character | None, name: str) -> bool:
    """Whether the character can add it to another roll at no cost."""
    if character is None:
        return False
    return name == BULWARK or (name in owned(character) and not TALENTS[name].is_paid_with_a_roll)


def paid_for(character: Character | None, used: Iterable[Boosted], besides: Iterable[Modifier]) -> list[Modifier]:
    """Return, as typed modifiers, those of a roll's Talents that had a price and are not in `besides`."""
    typed = {each.name for each in besides}
    still_owned = (each.talent for each in used if character and each.talent in owned(character))
    names = (name for name in still_owned if TALENTS[name].is_paid_with_a_roll and name not in typed)
    return [Modifier(name, ModifierTrack.ROLL, 0, CLAIMED) for name in names]
