"""Start a fight, join it, leave it and end it."""

from engine.actions.fights import count_view, joining, leaving
from engine.actions.fights.count_view import FightView
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import channel_guard, fights, hiding, owed_rolls, parts, reactions, street
from engine.actions.turns.copies import discard, left_in_this_channel, left_over
from engine.actions.turns.fights import MOST_FIGHTS, ActiveFight
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.rules.stakes import Stakes
from engine.store import roster
from engine.table import access, boards
from engine.table.access import Named
from engine.table.permissions import ANYONE, GM, OWNER, action, query
from engine.table.table import Report, Table

MOST_COPIES = 10


@action(GM, "start the Count")
def start(table: Table, distance: int | None = None) -> FightView:
    """Start a fight in this channel, and clear away the copies left from its earlier ones.

    If one is running with no line, a `distance` gives it one.
    """
    running = fights.fight_here(table)
    if running and distance is not None and running.state.distance is None:
        table.confirm(
            f"A Count is running here. Put it on a line, with the sides {distance} m apart?", "Give it a line"
        )
        street.lay(running, distance)
        seen = count_view.view(running)
    else:
        seen = count_view.view(start_fight(table, distance))
    table.news.append(TurnCalled(seen, []))
    return seen


def start_fight(table: Table, distance: int | None = None) -> ActiveFight:
    """Open a fight in this channel, in place of any copies that the last one left."""
    channel_guard.require_still_served(table, table.actor.place)
    if fights.fight_here(table):
        raise Refusal("A Count is already running here. See it with /count show, or finish it with /count end.")
    if len(fights.running(table)) >= MOST_FIGHTS:
        raise Refusal(f"A campaign can run {MOST_FIGHTS} fights at once. End one first.")
    with table.ledger.secretly():
        discard(table, left_in_this_channel(table))
    return fights.open_here(table, distance)


@query(ANYONE)
def show(table: Table) -> FightView:
    """Look at this channel's fight."""
    return count_view.view(fights.require_fight(table))


@action(OWNER)
def join(
    table: Table, named: Named = None, mods: str | None = None, stakes: Stakes = Stakes(), number: int | None = None
) -> RollView:
    """Roll initiative for a character, to join this channel's fight or the one with that number."""
    fight, character = fights.require_fight(table, number), access.require_playable(table, named)
    if not named and character.number in fight.state.fighters:
        character = _another_of_theirs(table, character)
    return joining.roll_initiative(fight, character, mods, stakes)


def _another_of_theirs(table: Table, joined: Character) -> Character:
    """Ask a player who has joined already which of their other characters is meant, if any is free to fight."""
    own = (each for each in roster.living_party(table.rows) if each.owner_id == table.actor.user_id)
    free = {each.name: each for each in own if not (each.hollow or fights.fight_of(table, each))}
    return table.choose(f"{joined.name} is in the Count already. Who else joins?", free) if free else joined


@action(GM, "add to the Count")
def add(
    table: Table,
    name: str,
    copies: int = 1,
    mods: str | None = None,
    *,
    hidden: bool = False,
    horde: int | None = None,
    place: int | None = None,
    ally: bool = False,
) -> list[RollView]:
    """Add a character or a foe from the bestiary to this channel's fight.

    Several copies are new, numbered NPCs, and the original stays out as their pattern. With a Size in `horde`,
    each is a Horde of them. With `ally`, they fight on the party's side.
    """
    fight = fights.require_fight(table)
    if not 1 <= copies <= MOST_COPIES:
        raise Refusal(f"Add 1 to {MOST_COPIES} copies at a time.")
    if place is not None:
        street.require_on_its_line(fight, place)
    return joining.add(
        fight, joining.pattern_named(table, name), copies, mods, hidden=hidden, horde=horde, place=place, ally=ally
    )


@action(GM, "begin the Count")
def begin(table: Table, number: int | None = None) -> Report:
    """Stop gathering fighters, and start the first turn."""
    fight = fights.require_fight(table, number)
    if fight.state.begun:
        raise Refusal("The Count has begun already. /count show has the current turn.")
    if not fight.order:
        raise Refusal("Nobody is in the fight yet. Players press Join, and /count add brings in foes.")
    fight.set(begun=True)
    return table.report(table.log("The Count begins"))


@query(GM, "take the GM's turn")
def behind_the_screen(table: Table, number: int | None = None) -> FightView:
    """Look at a fight with its hidden fighters included."""
    return count_view.view(fights.require_fight(table, number), behind_the_screen=True)


@action(OWNER)
def leave(table: Table, named: Named = None) -> Report:
    """Take a character out of their fight."""
    character = access.require_editable(table, named)
    fight, audience = fights.require_fight_of(table, character), hiding.audience_for(table, character)
    going = [character, *parts.of(fight, character)]
    leaving.stand_down(fight, going)
    for each in going:
        fight.put(each, None)
    return table.report(table.log("Leaves the Count", character, audience=audience))


@action(GM, "end the Count")
def end(table: Table, number: int | None = None) -> Report:
    """End this channel's fight, or the one with that number."""
    fight = fights.require_fight(table, number)
    owed_rolls.require_none(table, fight.in_sight)
    seen = count_view.view(fight)
    if seen.side_down == "foes" and (hidden := sum(fight.fighter(each).hidden for each in fight.order)):
        table.confirm(f"Every foe in sight is down, with {hidden} still hidden.", "End the fight")
    unstable = [each.name for each in count_view.bleeding(seen)]
    for character in fight.people.values():
        reactions.renew_reaction(table, character)
    leaving.stand_down(fight, list(fight.people.values()))
    leaving.settle_its_copies(fight)
    fight.set(last_action=table.ledger.entry_number)
    boards.close_board(table, fight.board.number)
    table.keep_with(fight.entry)
    remarks = [f"Still bleeding: {listed(unstable, 'and')}."] if unstable else []
    return table.report(table.log("The Count ends", board=fight.board.number), remarks)


@action(GM, "clear a fight's copies")
def clear_copies(table: Table, number: int) -> Report:
    """Delete the copies left over from a fight, except those worth keeping."""
    left = table.people(each.number for each in left_over(table, number))
    if not left:
        raise Refusal("That fight has no copies left to clear.")
    discard(table, left.values())
    return table.report(table.log("Copies cleared", audience="gm"))
