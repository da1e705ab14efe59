"""Put a fighter where the GM wants it: on a Tick, on the line, or in sight."""

from engine.actions.fights import count_view
from engine.actions.fights.count_view import FightView
from engine.actions.turns import fights, hiding, parts, street, turns
from engine.errors import Refusal
from engine.rules.combat.count import LOOP, next_time_at, on_loop
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import GM, action
from engine.table.table import Report, Table


@action(GM, "move someone on the Count")
def move(table: Table, named: Named, tick: int) -> Report:
    """Move a fighter to the next time that the loop reaches this Tick."""
    character = access.require_editable(table, named)
    fight = fights.require_fight_of(table, character)
    if not 0 <= tick < LOOP:
        raise Refusal(f"The loop runs from Tick 0 to {LOOP - 1}.")
    fighter, moved_to = fight.fighter(character), next_time_at(tick, fight.state.clock)
    is_the_same_turn = fighter.turn_started and moved_to == fighter.tick
    fight.change(character, tick=moved_to, turn_started=is_the_same_turn, held_in=0, cuts_in=False)
    entry = table.log("Moved on the Count", character, audience=hiding.audience_for(table, character))
    return table.report(entry, [f"Tick {on_loop(fighter.tick)} → Tick {tick}."])


@action(GM, "move someone on the line")
def place(table: Table, named: Named, metres: int) -> Report:
    """Put a fighter anywhere on the line, in no time."""
    character = access.require_editable(table, named)
    fight = fights.require_fight_of(table, character)
    street.require_on_its_line(fight, metres)
    was = fight.fighter(character).place
    parts.put(fight, character, metres)
    entry = table.log("Moved on the line", character, audience=hiding.audience_for(table, character))
    return table.report(entry, [f"{was} m → {metres} m.".replace("-", "−")])


@action(GM, "move someone on the Count")
def put(table: Table, named: Named, tick: int | None, metres: int | None) -> Report:
    """Give a fighter another Tick, another place on the line, or both."""
    reports = [] if tick is None else [move(table, named, tick)]
    reports += [] if metres is None else [place(table, named, metres)]
    if not reports:
        raise Refusal("Give a tick on the loop, or in at a place on the line, or both.")
    return table.report(reports[0].entry, [remark for each in reports for remark in each.remarks])


@action(GM, "reveal a fighter")
def reveal(table: Table, named: Named) -> Report:
    """Bring a hidden fighter into sight."""
    character = access.require_editable(table, named)
    if not hiding.is_hidden(table, character):
        raise Refusal(f"{character.name} is not hidden in a fight.")
    hiding.reveal(fights.require_fight_of(table, character), character)
    return table.report(table.log("Steps into sight", character))


@action(GM, "keep a fighter hidden")
def stay_hidden(table: Table, number: int, tick: int) -> FightView:
    """Keep a hidden fighter waiting: move it to just after the next turn of anyone in sight."""
    character = turns.acting(table, number, tick)
    fight = fights.require_fight_of(table, character)
    seen = (fight.fighter(each) for each in fight.order if not fight.fighter(each).hidden)
    # On one Tick players go first, so only another NPC's Tick has to be passed.
    after = next((each.tick + 1 if each.npc else each.tick for each in seen), 0)
    move(table, number, on_loop(max(after, tick + 1)))
    return count_view.view(fight, behind_the_screen=True)
