"""Fighters whom a rule brings into a fight, with no initiative roll."""

from collections.abc import Iterable, Iterator

from frozendict import frozendict

from engine import limits
from engine.actions.turns import copies, fights
from engine.actions.turns.fights import MOST_FIGHTERS, ActiveFight
from engine.actions.turns.room import places_taken
from engine.errors import Refusal
from engine.records.changes import SEEN
from engine.records.character import Character
from engine.rules.combat.count import TICKS_IN_A_MINUTE
from engine.rules.combat.fighters import ALLY, Fighter
from engine.rules.effects.amounts import plainly
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import Happening
from engine.rules.effects.moments import Moment
from engine.rules.effects.parts import Part
from engine.rules.sheets.sheet import Figure, Sheet
from engine.table.table import Table
from engine.text.foes import bestiary, sheet_of
from engine.values import replace

_ASKED_FOR = (Moment.USE, Moment.JOIN)  # A rule at any other moment acts by itself, and so is never refused.


def bring(table: Table, bringer: Character, happening: Happening) -> None:
    """Put the foes or the parts that a rule brings beside this fighter, and on its side.

    Those who take longer than a Tick wait out of sight, and so do all of a hidden fighter's.
    """
    does, fight, amounts = happening.does, fights.fight_of(table, bringer), happening.amounts
    count, foe = max(amounts.get("count", 1), 0), bestiary(table.book).exact(does.brings) if does.brings else None
    if happening.fired.rule.on in _ASKED_FOR:
        _require_room(fight, bringer, happening.fired.source, count)
        if does.brings and foe is None:
            raise Refusal(
                f"{happening.fired.source} brings in a foe that the bestiary lacks. A GM can mend it with /homebrew."
            )
    if fight is None:
        return
    own, count = fight.fighter(bringer), min(count, room_in(fight))
    delay = max(amounts.get("delay", 0) + TICKS_IN_A_MINUTE * amounts.get("minutes", 0), 1)
    fighter = Fighter(tick=fight.state.clock + delay, npc=True, margin=0, quick=1, place=own.place, hidden=own.hidden)
    if does.part:
        fighter = replace(fighter, part_of=bringer.number, shields=does.part.shields)
        _seat(fight, bringer, does.part.name, _sheet_of_a_part(bringer.sheet, does.part), count, fighter)
    elif foe:
        fighter = replace(fighter, hidden=True, on_its_way=True) if delay > 1 and not own.hidden else fighter
        _seat(fight, bringer, foe.name, sheet_of(foe), count, fighter)


def room_in(fight: ActiveFight) -> int:
    """Return how many more fighters a fight and its campaign can hold."""
    in_the_campaign = limits.CHARACTERS_PER_SERVER - len(fight.table.ledger.census.listings)
    return max(min(MOST_FIGHTERS - places_taken(fight, fight.people.values()), in_the_campaign), 0)


def _require_room(fight: ActiveFight | None, bringer: Character, source: str, count: int) -> None:
    if fight is None:
        raise Refusal(f"{source} brings fighters into the Count, and {bringer.name} is not in one. Join it first.")
    # The hidden take no place that a player could count by a refusal.
    if count > (room := max(MOST_FIGHTERS - places_taken(fight, fight.known.values()), 0)):
        raise Refusal(
            f"{source} would bring in {count}, and this fight has room for {room} more, as it holds {MOST_FIGHTERS}. "
            "Take someone out with /count leave."
        )
    if fight.table.is_gm and count > room_in(fight):
        raise Refusal(f"A campaign can have {limits.CHARACTERS_PER_SERVER} characters. Delete some first.")


def within_the_room(fight: ActiveFight, fired: Iterable[Fired]) -> Iterator[Fired]:
    """Hold what these rules bring to the room that there is, so that their card tells of no more than came."""
    for each in fired:
        do = each.rule.do
        if not (do.brings or do.part):
            yield each
        elif room := room_in(fight):
            count = do.count or plainly(1)
            yield each.but(rule=each.rule.but(do=do.but(count=count.but(limit=min(count.limit, room)))))


def _sheet_of_a_part(owner: Sheet, part: Part) -> Sheet:
    shared = {figure: owner.overrides[figure] for figure in (Figure.POOL,) if figure in owner.overrides}
    own = {Figure.VITALITY: part.vitality, Figure.ARMOR: part.armor, Figure.DEFENSE: owner.defense, Figure.METTLE: 0}
    return Sheet(attributes=owner.attributes, overrides=frozendict(shared | own | {Figure.SPEED: 0}))


def _seat(fight: ActiveFight, bringer: Character, name: str, sheet: Sheet, count: int, fighter: Fighter) -> None:
    for _ in range(count):
        copy = copies.make(fight, name, sheet, alone=count == 1 and bool(fighter.part_of), hidden=fighter.hidden)
        if not fighter.hidden:
            fight.table.introduce(copy, fight.entry.place)
        fight.put(copy, fighter)
        if not bringer.is_a_foe:
            fight.table.ledger.set_condition(copy, ALLY, fight.table.book.conditions[ALLY])


def arrive(fight: ActiveFight, tick: int) -> None:
    """Bring into sight all who were on their way, and are due by this Tick."""
    for each in fight.people.values():
        if fight.fighter(each).on_its_way and fight.fighter(each).tick <= tick:
            fight.change(each, hidden=False, on_its_way=False)
            fight.table.introduce(each, fight.entry.place)
            with fight.table.ledger.because(SEEN):
                copies.give_its_public_name(fight.table, each)
