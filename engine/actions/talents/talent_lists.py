"""A character's Talents, as their player picks one."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.actions.effects import resonance, talent_costs, targeting
from engine.actions.effects.ground import reaching, sightings
from engine.actions.effects.ground.sightings import Sighting
from engine.actions.effects.situations import Situation
from engine.actions.rolls.answer_offers import code_of
from engine.actions.talents import timing, using
from engine.actions.turns import copies, fights, turns
from engine.errors import Refusal
from engine.records.character import Character, Listing
from engine.rules.effects.targets import most_named
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.permissions import OWNER, query
from engine.table.table import Table


@dataclass(frozen=True)
class Held:
    """A Talent, as it stands for its owner now."""

    talent: Talent
    tempo: int
    uses_left: int | None
    resonant: bool
    paid_ahead: bool
    cost: tuple[Track, int] | None  # of its Rank, if it has one


def _held(table: Table, character: Character, talent: Talent) -> Held:
    is_resonant = resonance.is_resonant(character, talent.name)
    return Held(
        talent,
        timing.tempo(table, character, talent),
        talent_costs.uses_left(character, talent),
        is_resonant,
        talent_costs.is_paid_ahead(character, talent),
        talent_costs.rank_cost(table, character, talent.rank, resonant=is_resonant) if talent.rank else None,
    )


@dataclass(frozen=True)
class TalentList:
    character: Character
    talents: list[Held]


@query(OWNER)
def talent_list(table: Table, number: int) -> TalentList:
    """List a character's Talents by name, with passives last."""
    character = access.require_editable(table, number)
    talents = sorted(
        table.book.talents_of(character.sheet), key=lambda each: (each.timing is Timing.PASSIVE, each.name)
    )
    return TalentList(character, [_held(table, character, each) for each in talents])


@dataclass(frozen=True)
class Picked:
    """A Talent that was picked from the list, and its possible targets."""

    character: Character
    held: Held
    targets: list[Listing]
    seen: Mapping[int, Sighting]  # on a line
    caught: list[Character]  # by an area around its user, in a fight
    friends: list[Character]  # among those


@query(OWNER)
def pick(table: Table, number: int, name: str | int) -> Picked:
    """Return one of a character's Talents and its possible targets: fighters first, and foes before friends.

    A button names it by its code.
    """
    character = access.require_playable(table, number)
    talent, fight = using.find(table, character, _named(character, name)), fights.fight_of(table, character)
    standing = {each.number for each in fight.standing} & fight.known.keys() if fight else set()
    around = copies.worth_suggesting(table, access.known(table))
    if fight and not table.is_gm:
        around = [each for each in around if each.number in fight.in_sight]
    targets = [each for each in around if each.number != number or not talent.attacks_its_target]
    allies = {each.number for each in table.people(standing).values() if not each.is_a_foe}
    foes = {each.number for each in targets if each.npc} - allies
    targets.sort(key=lambda each: (each.number not in standing, (each.number in foes) == character.is_a_foe))
    seen, area = sightings.of(table, character, talent), talent.area
    caught = targeting.whole_side(table, character, talent) if area and not area.is_aimed else []
    most = most_named(talent.targets.for_owner(Situation(table, character).figure))
    caught = caught[:most] if seen or len(caught) <= most else []  # With no line, nobody is nearest.
    return Picked(
        character,
        _held(table, character, talent),
        [] if talent.is_only_shown or using.is_only_for_its_user(talent) else sightings.in_reach(table, targets, seen),
        seen,
        caught,
        reaching.friends_among(character, area, caught) if area else [],
    )


def _named(character: Character, name: str | int) -> str:
    found = (
        name
        if isinstance(name, str)
        else next((each for each in character.sheet.talents if code_of(each) == name), None)
    )
    if found is None:
        raise Refusal(f"{character.name} no longer has that ability. Press Abilities again.")
    return found


@query(OWNER)
def names(table: Table, typed: str, named: str | None = None, *, psionic: bool = False) -> list[str]:
    """Suggest the acting character's Talents, or with `psionic` only those that have a Rank."""
    found = using.by_name(table, turns.acting(table, named)).suggest(typed)
    return [each.name for each in found if each.rank or not psionic]
