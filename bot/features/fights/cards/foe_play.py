"""What a turn card says and offers about fighters who play themselves."""

from bot.features.fights.ids import LeaveFoesOn, OpenFightOrders, PassUp, PlayFoes
from bot.kit.parts import Button
from bot.kit.text import dotted, fitted, mention, name_of, plain
from engine.actions.fights.count_view import FightView
from engine.errors import listed


def self_play_buttons(fight: FightView) -> list[Button]:
    """The button that plays the turn of whoever is up, the switch that leaves the foes on, and Orders.

    The switch is on the gathering's card too, so that a GM need not come back for the first foe's turn.
    """
    number, state = fight.entry.number, fight.state
    go_on = _go_on(fight)
    is_for_a_foe = (go_on and fight.order[0].npc) if state.begun else any(each.npc for each in fight.order)
    switch = Button("GM: take over" if state.foes_play else "Leave it on", LeaveFoesOn(number, on=not state.foes_play))
    orders = [Button("Orders", OpenFightOrders(number))] if any(not each.npc for each in fight.order) else []
    return [*go_on, *([switch] if state.foes_play or is_for_a_foe else []), *orders]


def _go_on(fight: FightView) -> list[Button]:
    if fight.to_go_on is None:
        return []
    up = fight.order[0]
    turn = up.number, fight.state.fighters[up.number].tick
    if fight.to_go_on == "a pass":
        return [Button("Go on", PassUp(*turn), "success")]
    return [Button("Play foes" if up.npc else "GM: go on", PlayFoes(*turn), "success")]


def waiting_line(fight: FightView) -> str:
    """Say whose choices play is waiting for. It is empty if it waits for none."""
    choices: dict[int, dict[str, None]] = {}
    for each in fight.open_choices:
        choices.setdefault(each.character, {})[plain(each.what)] = None
    told = (
        dotted(f"⏳ {name_of(who)} may {listed(choices[who.number], most=3)}, or **Go on**", mention(who.owner_id))
        for who in map(fight.people.__getitem__, choices)
    )
    return fitted(told, 400)
