"""Find a running fight, and read or change its fighters."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from engine.errors import Refusal
from engine.records.board import Board, Fight
from engine.records.character import Character, People
from engine.records.entry import Entry
from engine.rules.combat.distances import LONGEST
from engine.rules.combat.fighters import Fighter
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Health, Track
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import boards, nearby
from engine.table.table import Table
from engine.values import replace

MOST_FIGHTS = 25
MOST_FIGHTERS = 30
_PRECEDENCE = attrgetter("precedence")
_NOT_FOUND_YET: tuple[int, People] = -1, {}


@dataclass
class ActiveFight:
    """A fight's board, with ways to read it and to change it through the ledger."""

    table: Table
    board: Board

    if TYPE_CHECKING:

        @property
        def state(self) -> Fight: ...

    else:  # Each turn reads it a hundred times, and this getter runs no Python.
        state = property(attrgetter("board.state"))

    @property
    def entry(self) -> Entry:
        """The entry that started the fight."""
        entry = self.table.rows.get(ENTRIES, self.board.number)
        assert entry
        return entry

    @property
    def people(self) -> People:
        """Every fighter who has not been deleted, the hidden too. It is kept, so never change it."""
        table = self.table
        refits, people = table.fighters.get(self.board.number, _NOT_FOUND_YET)
        if refits != table.rows.refits:
            people = {number: each for number, each in table.people(self.state.fighters).items() if not each.deleted}
            table.fighters[self.board.number] = table.rows.refits, people
        return people

    @property
    def order(self) -> list[Character]:
        """The fighters who take turns, in order, starting with whoever is up. The hidden are among them."""
        fighters, people = self.state.fighters, self.people
        up = [number for number in people if takes_turns(people[number]) and not fighters[number].part_of]
        return [people[number] for _, number in sorted([(fighters[number].precedence, number) for number in up])]

    @property
    def standing(self) -> list[Character]:
        """The fighters who take turns, in order, and then their parts that have not been destroyed."""
        parts = (each for each in self.people.values() if self.fighter(each).part_of and each.vitality > 0)
        return [*self.order, *(each for each in parts if not self.is_gone_with_its_owner(each))]

    def is_gone_with_its_owner(self, character: Character) -> bool:
        """Whether a fighter is a part of one who has fallen or fled. It is back in the fight if they are."""
        part_of = self.state.fighters[character.number].part_of
        owner = self.table.person(part_of) if part_of else None
        return owner is not None and not takes_turns(owner)

    @property
    def up(self) -> Character | None:
        """The first of `order`, found without looking at the rest."""
        fighters, people = self.state.fighters, self.people
        for _, number in sorted(zip(map(_PRECEDENCE, fighters.values()), fighters, strict=True)):
            if number in people and takes_turns(people[number]) and not fighters[number].part_of:
                return people[number]
        return None

    @property
    def in_sight(self) -> People:
        """The fighters who are not hidden."""
        fighters = self.state.fighters
        return {number: each for number, each in self.people.items() if not fighters[number].hidden}

    @property
    def known(self) -> People:
        """The fighters that the actor may know of."""
        return self.people if self.table.is_gm else self.in_sight

    def fighter(self, character: Character) -> Fighter:
        """Return a character's state in this fight, such as its Tick and Aim."""
        return self.state.fighters[character.number]

    def put(self, character: Character, fighter: Fighter | None) -> None:
        """Set a character's state in this fight. None takes the character out."""
        fighters = self.state.fighters
        self.set(fighters=fighters.set(character.number, fighter) if fighter else fighters.delete(character.number))
        if fighter is None and character.number in self.state.orders:
            self.set(orders=self.state.orders.delete(character.number))

    def change(self, character: Character, **fields: Any) -> None:
        """Change these fields of a character's state in this fight."""
        fighter = self.fighter(character)
        if not fields.items() <= vars(fighter).items():
            self.put(character, replace(fighter, **fields))

    def set(self, **fields: Any) -> None:
        """Change these fields of the fight itself."""
        self.table.ledger.set_board(self.board, **fields)


def takes_turns(character: Character) -> bool:
    """Whether a character still gets turns. The dead do not, nor do NPCs who are Downed or have fled."""
    if character.npc and character.conditions and has_fled(character):
        return False
    return character.vitality > 0 or not (character.npc or character.health is Health.DEAD)


def is_standing(character: Character) -> bool:
    """Whether a character is still fighting: not Downed, dead or fled. A Downed player's is not, yet `takes_turns`."""
    return character.vitality > 0 and takes_turns(character)


def has_fled(character: Character) -> bool:
    """Whether a condition, such as Broken, has taken an NPC out of the fight."""
    return character.npc and character.has(Special.OUT_OF_THE_FIGHT)


def raise_no_tension(characters: Iterable[Character]) -> bool:
    """Whether there are some characters, and each has a condition that keeps what they do from raising Tension."""
    is_anyone_there = False
    for who in characters:
        if not who.has(Special.STILLS_TENSION):
            return False
        is_anyone_there = True
    return is_anyone_there


def require_a_distance(distance: int | None) -> None:
    """Refuse a distance between the sides that no line has room for."""
    if distance is not None and not 0 <= distance <= LONGEST:
        raise Refusal(f"A distance is 0 to {LONGEST} m.")


def open_here(table: Table, distance: int | None = None) -> ActiveFight:
    """Open a fight in the actor's channel, which adds 1 Tension. With a `distance`, it is played on a line."""
    require_a_distance(distance)
    table.ledger.shift(None, Track.TENSION, 1)
    state = Fight(within=table.actor.within, distance=distance)
    return require_fight(table, boards.open_board(table, "The Count starts", state).number)


def running(table: Table) -> list[ActiveFight]:
    """List the campaign's running fights."""
    return [ActiveFight(table, board) for board in table.rows.open_boards("fight")]


def fight_of(table: Table, character: Character) -> ActiveFight | None:
    """Return the running fight that a character is in, if any."""
    for board in table.rows.open_boards("fight"):
        if isinstance(board.state, Fight) and character.number in board.state.fighters:
            return ActiveFight(table, board)
    return None


def require_fight_of(table: Table, character: Character) -> ActiveFight:
    """Return the running fight that a character is in, or refuse."""
    fight = fight_of(table, character)
    if fight is None:
        require_fight(table)
        raise Refusal(f"{character.name} is not in the Count. Press Join, or use /count join.")
    return fight


def fighter_of(table: Table, character: Character) -> Fighter | None:
    """Return a character's state in the fight that it is in, if any."""
    fight = fight_of(table, character)
    return fight.state.fighters[character.number] if fight else None


def fight_here(table: Table) -> ActiveFight | None:
    """Return the fight in the actor's channel, or else one that has no channel.

    A fight imported from another server has none, until `/count show` gives it one.
    """
    by_channel = {each.entry.channel_id: each for each in running(table)}
    return by_channel.get(table.actor.channel_id) or by_channel.get(None)


def require_fight(table: Table, number: int | None = None) -> ActiveFight:
    """Return the running fight with that number, or with no number this channel's. Refuses if there is none."""
    if number is None:
        if here := fight_here(table):
            return here
        raise Refusal("No Count is running in this channel. A GM starts one with /count start.")
    if fight := next((each for each in running(table) if each.board.number == number), None):
        return fight
    board = table.rows.get(BOARDS, number)
    was_a_fight = board is not None and isinstance(board.state, Fight)
    raise Refusal(
        "That fight is over." if was_a_fight else f"#{number} is no fight. /show lists those that are running."
    )


def on_damage(table: Table, character: Character) -> None:
    """Apply the side effects of taking damage: the character is no longer stable, and loses any Aim."""
    table.ledger.set_field(character, "stable", False)
    if fight := fight_of(table, character):
        fight.change(character, aim=0, stable=False)


def bleeds_out(character: Character, fighter: Fighter | None) -> bool:
    """Whether a character loses Vitality each turn until they are Stabilized."""
    return is_dying(character, fighter) and not character.has(Special.STAUNCHED)


def is_dying(character: Character, fighter: Fighter | None) -> bool:
    """Whether a character needs to be Stabilized, even if something holds off the bleeding for now."""
    if not takes_turns(character):
        return False
    has_an_open_wound = character.has(Special.BLEEDING_OUT)
    is_stable = character.stable or (fighter is not None and fighter.stable)
    return has_an_open_wound or (character.health is Health.DOWNED and not is_stable)


def require_within_reach(table: Table, character: Character, target: Character) -> None:
    """Refuse a player's target unless both characters are in one fight, or neither is in any. A GM can reach anyone."""
    if table.is_gm:
        return
    own, theirs = fight_of(table, character), fight_of(table, target)
    if own:
        if target.number not in own.in_sight:
            raise Refusal(f"{target.name} is not in this fight. Pick someone who is, or ask the GM to add them.")
    elif theirs and not theirs.fighter(target).hidden:
        raise Refusal(f"{target.name} is in a fight, and {character.name} is not. Join it first, with /count join.")
    elif is_out_of_an_outsiders_reach(table, target):
        raise Refusal(out_of_reach(target))


def is_out_of_an_outsiders_reach(table: Table, target: Character) -> bool:
    """Whether a player who is in no fight may not target this character."""
    return fight_of(table, target) is not None or (target.npc and _could_be_in_hiding(table, target))


def _could_be_in_hiding(table: Table, npc: Character) -> bool:
    """Whether a fight is running, and the table has no reason to think that this NPC is in the actor's channel."""
    if not running(table):
        return False
    if fight_here(table):
        return True
    latest = history.page(table.rows, table.viewer, npc.number, table.ledger.entry_number, 1, older=True)
    is_cast_here = any(npc.number in circle for circle in nearby.circles(table))
    return not is_cast_here and not any(each.made_in == table.actor.channel_id for each in latest)


def out_of_reach(target: Character) -> str:
    """Word the refusal to target a hidden fighter. It reads the same as for an NPC who is elsewhere."""
    return f"{target.name} is out of reach for now. Ask the GM."
