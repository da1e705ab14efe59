"""Take one of the Count's named actions."""

from engine.actions.attacks import attacking
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights import breaking_free, count_view, moving, plain_actions, rousing, strides, treating
from engine.actions.turns import fights, turns
from engine.actions.turns.fights import ActiveFight
from engine.actions.turns.street import NO_LINE
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.rules.combat.count import BREAK_FREE, CHARGE, GRAPPLE, INTIMIDATE, RALLY, STABILIZE, TAKE_COVER, Cover
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.combat.moves import ALONG_THE_LINE, ONLY_ON_A_LINE, Way
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Report, Table


@action(OWNER)
def act(
    table: Table,
    action: str,
    named: Named = None,
    *,
    target: Named = None,
    mods: str | None = None,
    tick: int | None = None,
    cover: Cover | None = None,
    way: Way | None = None,
    metres: int | None = None,
) -> Report | ReactionPrompt:
    """Take one of the Count's named actions, such as Aim, Take Cover, Rush, Stabilize or Grapple."""
    character = turns.acting(table, named, tick)
    fight = fights.require_fight_of(table, character)
    moving.check_turn(fight, character, action)
    if cover and action != TAKE_COVER:
        raise Refusal(f"{action} takes no cover; that is for {TAKE_COVER}.")
    if action in ALONG_THE_LINE and fight.state.distance is not None:
        return _go(fight, character, action, moving.mark_named(fight, target), way, metres, mods)
    if action in ONLY_ON_A_LINE or (action in ALONG_THE_LINE and (target or way or metres is not None)):
        raise Refusal(NO_LINE)
    if way or metres is not None:
        raise Refusal(f"{action} takes no way and no metres; those are for a move.")
    if action == STABILIZE:
        return treating.treat(table, character, _patient(fight, character, target), STABILIZE, mods)
    if action == BREAK_FREE and not target:
        return breaking_free.break_free(fight, character, mods)
    if action in (INTIMIDATE, RALLY):
        rouse = rousing.intimidate if action == INTIMIDATE else rousing.rally
        return rouse(fight, character, access.target_of(table, target), mods)
    if action == GRAPPLE and (victim := access.target_of(table, target)):
        return attacking.attack(table, character, victim, GRAPPLING, mods, Stakes())
    if target or mods:
        raise Refusal(f"{action} takes no target and no mods; those are for {STABILIZE}, or {GRAPPLE} with a target.")
    return plain_actions.take(fight, character, action, cover)


def _go(
    fight: ActiveFight,
    mover: Character,
    action: str,
    mark: Character | None,
    way: Way | None,
    metres: int | None,
    mods: str | None,
) -> Report | ReactionPrompt:
    """Move along the line, and at the end of a Charge attack."""
    if action == CHARGE:
        return moving.charge(fight, mover, mark, mods=mods, way=way, metres=metres)
    if mods:
        raise Refusal(f"{action} takes no mods, since it needs no roll.")
    return moving.take(fight, mover, strides.plan(fight, mover, action, mark, way, metres))


def _patient(fight: ActiveFight, medic: Character, target: Named) -> Character:
    """Return whom to Stabilize: the named target, or else the only ally who is bleeding out."""
    if named := access.target_of(fight.table, target):
        return named
    patients = [each for each in count_view.bleeding(count_view.view(fight)) if each is not medic]
    allies = [each for each in patients if each.is_a_foe == medic.is_a_foe]
    if len(allies) != 1:
        choices = listed(each.name for each in patients)
        raise Refusal(f"Say who in target: {choices}." if patients else "Nobody else in this fight is bleeding out.")
    return allies[0]
