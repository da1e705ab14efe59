"""The Count's actions that need no roll."""

from engine.actions.attacks import defending, guns
from engine.actions.characters import conditions
from engine.actions.effects import rule_sources
from engine.actions.turns import turns
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.rules.combat.count import (
    CLEAR_A_JAM,
    DOWNED_TEMPO,
    DRAW,
    MANUAL_RELOAD,
    SPEED_RELOAD,
    TAKE_COVER,
    TEMPOS,
    WHILE_DOWNED,
    Cover,
    on_loop,
)
from engine.rules.combat.guns import Gun
from engine.rules.sheets.tracks import Health
from engine.table.table import Report


def tempo_of(fight: ActiveFight, character: Character, action: str, reloading: Gun | None) -> int:
    """Return the Tempo that a standing fighter's menu shows for an action. It keeps an NPC's Talents out of it."""
    is_a_reload = action in (SPEED_RELOAD, MANUAL_RELOAD)
    usual = reloading.reload_tempo(TEMPOS[action]) if reloading and is_a_reload else TEMPOS[action]
    return rule_sources.tempo_of(fight.table, character, action, usual, blind=True)


def take(fight: ActiveFight, character: Character, action: str, cover: Cover | None = None) -> Report:
    """Take an action that needs no roll: apply its effect, spend its Tempo and log it."""
    table, tempo = fight.table, TEMPOS[action]
    if character.health is Health.DOWNED and action in WHILE_DOWNED:
        tempo = DOWNED_TEMPO
    turns.begin_action(fight, character)
    conditions.end_by_action(table, character, action)
    if action == TAKE_COVER:
        defending.take_cover(table, character, cover or Cover.LIGHT)
    elif action in (SPEED_RELOAD, MANUAL_RELOAD) and (gun := guns.reload(fight, character)):
        tempo = gun.reload_tempo(tempo)
    elif action == CLEAR_A_JAM:
        guns.clear_a_jam(fight, character)
    elif action == DRAW:
        fight.change(character, last_attack=0)
        guns.take_the_readiest(fight, character)
    return finish(fight, character, action, tempo)


def finish(fight: ActiveFight, character: Character, action: str, usual_tempo: int, note: str = "") -> Report:
    """Spend the Tempo of an action that has had its effect, and log it."""
    table = fight.table
    tempo = rule_sources.tempo_of(table, character, action, usual_tempo)
    turns.spend(fight, character, action, tempo)
    fighter = fight.fighter(character)
    remark = f"Tempo {tempo}, to Tick {on_loop(fighter.tick)}."
    if fighter.exposed:
        remark += " Exposed until then."
    return table.report(table.log(action, character, note=note), [remark])
