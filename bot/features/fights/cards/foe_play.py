"""What a turn card says and offers about foes that play themselves."""

from bot.features.fights.ids import LeaveFoesOn, PassUp, PlayFoes
from bot.kit.parts import Button
from bot.kit.text import dotted, fitted, mention, name_of, plain
from engine.actions.fights.count_view import FightView
from engine.errors import listed


def foe_play_buttons(fight: FightView) -> list[Button]:
    """One row: Play foes on a foe's turn, and the switch that leaves it on."""
    number, is_on = fight.entry.number, fight.state.foes_play
    switch = Button("GM: take over" if is_on else "Leave it on", LeaveFoesOn(number, on=not is_on))
    up = fight.order[0] if fight.order and not fight.gm_is_up else None
    fighter = fight.state.fighters[up.number] if up else None
    is_held_up = fight.waiting or fight.owed or fight.side_down in ("party", "both")
    if not (up and fighter and up.npc) or fighter.hidden or is_held_up:
        return [switch] if is_on else []
    if fight.open_choices:
        return [Button("Go on", PassUp(up.number, fighter.tick), "success"), switch]
    return [Button("Play foes", PlayFoes(up.number, fighter.tick), "success"), switch]


def waiting_line(fight: FightView) -> str:
    """Say whose choices the foes are waiting for. It is empty if they wait for none."""
    choices: dict[int, dict[str, None]] = {}
    for each in fight.open_choices:
        choices.setdefault(each.character, {})[plain(each.what)] = None
    told = (
        dotted(f"⏳ {name_of(who)} may {listed(choices[who.number], most=3)}, or **Go on**", mention(who.owner_id))
        for who in map(fight.people.__getitem__, choices)
    )
    return fitted(told, 400)
