"""Come into a fight, by rolling initiative."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

from engine.actions.characters import conditions
from engine.actions.effects import outcomes
from engine.actions.fights import head_starts, patterns
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import copies, fights, room
from engine.actions.turns.fights import MOST_FIGHTERS, ActiveFight
from engine.content.foes import Foe
from engine.errors import Question, Refusal
from engine.records.character import Character
from engine.records.entry import Audience
from engine.records.purposes import Initiative
from engine.records.roll import Roll
from engine.rules.checks import INITIATIVE
from engine.rules.combat.count import INITIATIVE_TN
from engine.rules.combat.fighters import ALLY, Fighter
from engine.rules.combat.hordes import BREAKS_AT, places_for
from engine.rules.effects.firing import has_special
from engine.rules.effects.moments import Special
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.table import Effects, Table
from engine.text.foes import bestiary
from engine.text.modifiers import parse_mods
from engine.text.tidy import key


def roll_initiative(
    fight: ActiveFight,
    character: Character,
    mods: str | None,
    stakes: Stakes = Stakes(),
    *,
    hidden: bool = False,
    place: int | None = None,
    ally: bool = False,
) -> RollView:
    """Roll a character's initiative, which gives them a place in the fight. With `ally`, an NPC is made one first."""
    table, number = fight.table, fight.board.number
    if other := fights.fight_of(table, character):
        raise Refusal(
            f"{character.name} is already in {'the' if other.board is fight.board else 'another'} Count. "
            "/count leave takes them out."
        )
    if character.health is Health.DEAD:
        raise Refusal(f"{character.name} is dead.")
    # The hidden take no player's place, or the refusal would count them.
    present = (fight.people if character.npc else fight.in_sight).values()
    if room.places_taken(fight, present) + places_for(character.sheet.horde) > MOST_FIGHTERS:
        with_a_horde = (
            f", and a Horde counts as {BREAKS_AT}" if any(each.size for each in (character, *present)) else ""
        )
        raise Refusal(f"A fight holds {MOST_FIGHTERS}{with_a_horde}. Take someone out with /count leave.")
    for condition in (each for each in character.conditions if each.has(Special.OUT_OF_THE_FIGHT)):
        table.ledger.set_condition(character, condition.name, None)  # It was of their last fight.
    if ally and character.is_a_foe:
        conditions.put_on(table, character, table.book.conditions[ALLY])
    intent = ParsedRoll(INITIATIVE, INITIATIVE_TN, parse_mods(mods, table.edition, table.book), stakes)
    has_a_head_start = not hidden and any(each is character for each in head_starts.chosen(fight, character))
    tick = fight.state.clock if has_a_head_start else _leaders_tick(fight, character)
    purpose = Initiative(number, fight.state.clock, hidden=hidden, leaders_tick=tick, place=place)
    entry = making.make(table, character, intent, board=number, purpose=purpose, audience="gm" if hidden else "all")
    return roll_state.view(table, entry)


def _leaders_tick(fight: ActiveFight, character: Character) -> int | None:
    """Return the Tick of whoever a condition has this character follow, if they are standing in sight."""
    leaders = {each.by for each in character.conditions if each.has(Special.FOLLOWS)}
    places = (fight.fighter(each) for each in (fight.order if leaders else ()) if each.number in leaders)
    return next((each.tick for each in places if not each.hidden), None)


def pattern_named(table: Table, name: str) -> Character | Foe:
    """Return the character or the bestiary's foe that a name means, for adding to a fight.

    The campaign's own come first, but a copy does not hide the foe that it was made from.
    """
    everyone = access.known(table)
    named, foe = access.by_name(everyone).exact(name), bestiary(table.book).exact(name)
    if foe and (named is None or (named.copied_for and key(name) == key(named.name))):
        return foe
    if named and not named.copied_for:  # Its copies in this fight answer to its name too, but are not meant here.
        return access.numbered(table, named.number)
    worth_naming = copies.worth_suggesting(table, everyone)
    if named is None and not access.by_name(worth_naming).containing(name) and bestiary(table.book).containing(name):
        return bestiary(table.book).find(name)
    try:
        return access.find(table, name)
    except Question:
        raise
    except Refusal as refusal:
        raise Refusal(f"{refusal} The list in npc also has the bestiary's foes.") from None


def add(
    fight: ActiveFight,
    pattern: Character | Foe,
    count: int,
    mods: str | None,
    *,
    hidden: bool,
    horde: int | None = None,
    place: int | None = None,
    ally: bool = False,
) -> list[RollView]:
    """Roll initiative for a character in person, or for `count` new copies of a pattern, or Hordes of that Size."""
    if horde is not None:
        patterns.require_a_horde_of(fight.table.book, pattern, horde)
    if isinstance(pattern, Character) and not pattern.npc and (hidden or count > 1):
        raise Refusal(f"{pattern.name} is a player's character, and can't be {'hidden' if hidden else 'copied'}.")
    with fight.table.numbering_aside() if hidden else nullcontext():
        if isinstance(pattern, Character) and count == 1 and not horde:
            return [roll_initiative(fight, pattern, mods, hidden=hidden, place=place, ally=ally)]
        name, sheet = patterns.name_and_sheet(pattern, horde or 0)
        made = (copies.make(fight, name, sheet, alone=count == 1, hidden=hidden) for _ in range(count))
        return [roll_initiative(fight, each, mods, hidden=hidden, place=place, ally=ally) for each in made]


@dataclass(frozen=True)
class Joined:
    """The initiative rolls of those who have just joined a fight."""

    rolls: Sequence[RollView]
    is_late: bool  # the Count has begun

    @property
    def audience(self) -> Audience:
        return self.rolls[0].audience


def joined(table: Table, rolls: Sequence[RollView]) -> Joined:
    """Gather initiative rolls for one card, with whether their fight has already begun."""
    return Joined(rolls, fights.require_fight(table, rolls[0].entry.board).state.begun)


def of_an_initiative(table: Table, who: Character | None, roll: Roll) -> Effects:
    """Return the consequences of an initiative roll, for `settle`: a place on the Count, and the rules of joining."""
    assert isinstance(roll.purpose, Initiative)
    # What its rules change is part of the name, so that a fix which adds one of them seats the fighter afresh.
    alert = "".join(f":{each}" for each in (Special.NOT_SURPRISED, Special.FOREWARNED) if has_special(roll.fired, each))
    if who is None:
        return {}
    seat = partial(_place_on_the_count, table, who, roll, roll.purpose)
    return {
        f"seat:{roll.outcome.margin}:{roll.success}{alert}": seat,
        "joins": partial(outcomes.as_one_joins, table, who),
    }


def _place_on_the_count(table: Table, who: Character, roll: Roll, initiative: Initiative) -> None:
    """Give a fighter the Tick that their initiative earns. A revised roll moves only one who has yet to act."""
    fight = next((each for each in fights.running(table) if each.board.number == initiative.fight), None)
    placed = fights.fighter_of(table, who)
    if fight and not (placed and placed.has_acted):
        margin, tick = roll.outcome.margin, roll.first_tick
        quick = who.sheet.attribute(Attribute.QUICK)
        hidden = placed.hidden if placed else initiative.hidden
        usual = (fight.state.distance or 0) if who.is_a_foe else 0
        place = placed.place if placed else usual if initiative.place is None else initiative.place
        seated = Fighter(tick=tick, npc=who.npc, margin=margin, quick=quick, place=place, hidden=hidden)
        fight.put(who, replace(seated, surprised=roll.leaves_surprised))
        head_starts.give(fight, who)
        if placed and not fight.state.last_action:  # Begin took the clock to a Tick that may no longer be the first.
            fight.set(clock=min(fight.state.clock, tick))
