"""What a turn card offers, and the private menus that it opens."""

from collections.abc import Iterator
from functools import partial

from bot.features.characters.cards.shaking_off import shake_off_button
from bot.features.characters.ids import OpenTalents, OpenTargets
from bot.features.fights.cards.action_terms import priced, terms
from bot.features.fights.cards.fighter_rows import brief_name
from bot.features.fights.cards.foe_play import self_play_buttons
from bot.features.fights.cards.interruptions import ROW, interruptions
from bot.features.fights.ids import (
    AttackAgain,
    DrawWeapon,
    EndFight,
    GrappleTarget,
    JoinFight,
    OpenGmTurn,
    OpenMoves,
    PickCare,
    QuickAction,
    TakeAction,
    TurnCare,
    TurnGrapples,
)
from bot.features.rolls.cards.roll import NAME_ON_A_BUTTON
from bot.features.rolls.ids import AnswerWith
from bot.features.talents.ids import PickAbility
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, in_rows
from bot.kit.text import dotted, fitted, lines, name_of, paged, plain, small, when
from engine.actions.attacks.attack_actions import Targets
from engine.actions.attacks.grappling import GRAPPLED
from engine.actions.fights.count_view import FightView, bleeding
from engine.actions.fights.rousing import can_be_rallied
from engine.actions.fights.turn_menus import Rack, Ward
from engine.actions.rolls.answer_offers import code_of
from engine.actions.talents.foe_answers import FoeAnswers
from engine.content.conditions import SUPPRESSED
from engine.records.character import Character
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import (
    BREAK_FREE,
    CHARGE,
    CLEAR_A_JAM,
    COVER_CONDITIONS,
    CRAWL,
    DOWNED_TEMPO,
    DRAW,
    GRAPPLE,
    INTIMIDATE,
    MANUAL_RELOAD,
    RALLY,
    RUSH,
    SHIFT,
    SPEED_RELOAD,
    SPRINT,
    STABILIZE,
    TAKE_COVER,
    TEMPOS,
    WAIT,
)
from engine.rules.combat.distances import ARMS_LENGTH
from engine.rules.combat.moves import ALONG_THE_LINE
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Health
from engine.text.rule_words import effects

NAME_AFTER_AGAIN = 22  # characters, which leave a phone room for the Tempo
MOST_PATIENTS = 4  # on the turn card's own menu
# Picks that open a menu. A pick that is an action's name takes that action.
TO_ATTACK, TO_DRAW, TO_GRAPPLE, TO_TREAT = "attack…", "draw…", "grapple…", "treat…"
TO_HOLD, TO_INTIMIDATE, TO_CHECK_MORALE = "hold…", "intimidate…", "morale…"
TO_ANSWER = "answer…"
_WITH_OPTIONS_OF_THEIR_OWN = (TAKE_COVER, DRAW, GRAPPLE, INTIMIDATE, STABILIZE)


def is_held(fight: FightView) -> bool:
    """Whether the fighter who is up has an attack that waits for a Reaction."""
    return bool(fight.order) and any(each.state.attacker == fight.order[0].number for each in fight.waiting)


def turn_controls(fight: FightView) -> list[Block]:
    """The buttons and menu under a turn card."""
    return [
        *_for_whoever_is_up(fight),
        *filter(None, (interruptions(fight), [*_break_free(fight), *self_play_buttons(fight)])),
    ]


def _for_whoever_is_up(fight: FightView) -> list[Block]:
    number = fight.entry.number
    always = [Button("Join", JoinFight(number))] if fight.has_room_for_a_player else []
    if fight.side_down or not (fight.order or fight.gm_is_up):
        always.insert(0, Button("End", EndFight(number), "success"))
    if fight.gm_is_up:
        return [[Button("GM: take the turn", OpenGmTurn(number), "primary"), *always]]
    if not fight.order or is_held(fight):
        return [always]
    up = fight.order[0]
    turn = up.number, fight.state.fighters[up.number].tick
    if up.health is Health.DOWNED:
        cost = _cost_of_holding_on(fight, up)
        hold_on = Button(f"Hold on · {cost}", QuickAction(*turn, "Wait"), "primary")
        crawl = QuickAction(*turn, CRAWL) if fight.state.distance is None else OpenMoves(*turn)
        return [[hold_on, Button(f"{CRAWL} · {DOWNED_TEMPO} Ticks", crawl), *always]]
    if up.has(Special.ONLY_ATTACKS):
        wait = Button(priced(WAIT, fight.tempos[WAIT]), QuickAction(*turn, WAIT))
        return [[Button("Attack", OpenTargets(*turn), "primary"), wait, *always]]
    menu = Menu("Another action (Tempo is in Ticks)", TakeAction(*turn), list(_options(fight, up))[:MENU_SIZE])
    return [*in_rows([*main_buttons(fight), *always]), *in_rows(_ways_out(fight, *turn)[:ROW]), menu]


def _ways_out(fight: FightView, character: int, tick: int) -> list[Button]:
    """The buttons that end Suppressed. A Talent's opens its card, which gives its cost and its rules."""
    if (ways := fight.ways_out) is None:
        return []
    return [
        *([shake_off_button(character)] if ways.by_mettle else []),
        *(Button(priced(each, fight.tempos[each]), QuickAction(character, tick, each)) for each in ways.actions),
        *(Button(f"{each}…", PickAbility(character, code_of(each))) for each in ways.talents),
    ]


def suppressed_line(fight: FightView) -> str:
    """Tell a Suppressed player whose turn it is what that does to them."""
    if (ways := fight.ways_out) is None or is_held(fight) or fight.order[0].health is Health.DOWNED:
        return ""
    rules = next(each.rules for each in fight.order[0].conditions if each.name == SUPPRESSED.name)
    does = fitted(map(plain, effects.of_rules(rules)), 150, "; ")
    return small(f"{SUPPRESSED.name}: {does}." + when(ways.by_mettle, " Shaking it off takes no time."))


def _break_free(fight: FightView) -> list[Button]:
    """The button for a player's character who is held. A foe's is in its menu, since most are the holders."""
    up = None if fight.gm_is_up or is_held(fight) else next(iter(fight.order), None)
    if up is None or up.npc or up.health is Health.DOWNED or not _is_grappled(up):
        return []
    control = QuickAction(up.number, fight.state.fighters[up.number].tick, BREAK_FREE)
    return [Button(priced("Break free", fight.tempos[BREAK_FREE]), control, "danger")]


def _is_grappled(character: Character) -> bool:
    return any(each.name == GRAPPLED for each in character.conditions)


def _cost_of_holding_on(fight: FightView, up: Character) -> str:
    if up.number not in fight.bleeding:
        return f"{DOWNED_TEMPO} Ticks"
    is_the_last = up.vitality - 1 <= up.sheet.dead_at
    return f"{DOWNED_TEMPO} Ticks, then {'death' if is_the_last else '−1 Vitality'}"


def main_buttons(fight: FightView) -> Iterator[Button]:
    """The buttons for what whoever is up does most."""
    character = fight.order[0].number
    tick = fight.state.fighters[character].tick
    gun = fight.guns.get(character)
    if gun and gun.jammed:
        yield Button(
            priced("Clear the jam", fight.tempos[CLEAR_A_JAM]), QuickAction(character, tick, CLEAR_A_JAM), "primary"
        )
    elif gun and gun.is_empty:
        yield Button(
            priced("Reload", fight.tempos[MANUAL_RELOAD]), QuickAction(character, tick, MANUAL_RELOAD), "primary"
        )
    elif fight.side_down not in ("party" if fight.order[0].is_a_foe else "foes", "both"):
        yield Button("Attack", OpenTargets(character, tick), "primary")
    if fight.again:
        target = brief_name(fight.people[fight.again.target], NAME_AFTER_AGAIN)
        yield Button(priced(f"Again: {target}", fight.again_tempo), AttackAgain(character, tick))
    if fight.can_move:
        yield Button("Move", OpenMoves(character, tick))
    if fight.has_talents:
        yield Button("Abilities" if fight.order[0].npc else "Talents", OpenTalents(character))


def _options(fight: FightView, up: Character) -> Iterator[Option]:
    for each in [each for each in bleeding(fight) if each is not up and _is_at_hand(fight, up, each)][:MOST_PATIENTS]:
        yield Option(
            f"{STABILIZE} {each.name}", f"{STABILIZE}:{each.number}", terms(fight, STABILIZE, TEMPOS[STABILIZE])
        )
    if (gun := fight.guns.get(up.number)) and (gun.jammed or gun.is_empty):
        yield Option("Attack with another weapon…", TO_ATTACK)
    if gun := fight.reloads:
        for action in (SPEED_RELOAD, MANUAL_RELOAD):
            yield Option(action, action, terms(fight, action, gun=gun.name))
    for cover, name in COVER_CONDITIONS.items():
        shots = f"TN +{CATALOG[name].value} for shots at you"
        yield Option(
            f"{TAKE_COVER}: {cover}", f"{TAKE_COVER}:{cover}", dotted(f"Tempo {fight.tempos[TAKE_COVER]}", shots)
        )
    for action in fight.tempos:
        if action not in _WITH_OPTIONS_OF_THEIR_OWN and _applies(fight, up, action):
            yield Option(action, action, terms(fight, action))
    if fight.can_hold:
        yield Option("Hold…", TO_HOLD, "Keep this turn, and take it when you choose")
    yield Option("Draw…", TO_DRAW, terms(fight, DRAW))
    yield Option("Grapple…", TO_GRAPPLE, terms(fight, GRAPPLE, TEMPOS[GRAPPLE]))
    if up.npc:  # It is there whether or not a check is due, which is a secret.
        yield Option("GM: morale…", TO_CHECK_MORALE, "See whether a check is due, or call for one")
    elif fight.side_down is None:
        yield Option(f"{INTIMIDATE}…", TO_INTIMIDATE, terms(fight, INTIMIDATE))
    yield Option("Treat…", TO_TREAT, dotted(f"Tempo {TEMPOS[STABILIZE]}", "first aid, or a wound"))
    if fight.state.last_action:  # It is there whatever the foes can do, so that it tells players nothing.
        yield Option("GM: answer for a foe…", TO_ANSWER, "An ability that changes the last roll")


def _is_at_hand(fight: FightView, up: Character, other: Character) -> bool:
    """Whether whoever is up can touch someone. With no line they can touch anyone."""
    here, there = (fight.state.fighters[each.number].place for each in (up, other))
    return fight.state.distance is None or abs(here - there) <= ARMS_LENGTH


def _applies(fight: FightView, up: Character, action: str) -> bool:
    """Whether the menu lists this plain action.

    With gritty off the table tracks rounds and jams, so their actions are always there.
    """
    if action in ALONG_THE_LINE:  # On a line they are under Move.
        return fight.state.distance is None and action not in (SHIFT, RUSH, CHARGE, SPRINT)
    if action == BREAK_FREE:
        return _is_grappled(up)
    if action == RALLY:
        return any(can_be_rallied(each) for each in fight.people.values() if each.is_a_foe == up.is_a_foe)
    if action == CLEAR_A_JAM:
        return not fight.gritty or fight.has_a_jam
    if action in (SPEED_RELOAD, MANUAL_RELOAD):
        return not fight.gritty
    return action != "Stand Up" or any(each.name == "Prone" for each in up.conditions)


def grapple_menu(found: Targets, page: int = 0) -> Card:
    """The private menu of whom to grapple."""
    assert found.tick is not None
    turn = found.attacker.number, found.tick
    shown, turners = paged(found.targets, page, MENU_SIZE, partial(TurnGrapples, *turn))
    menu = Menu("Pick a target", GrappleTarget(*turn), [Option(each.name, str(each.number)) for each in shown])
    text = lines(
        f"{name_of(found.attacker)} · Grapple", small("IRON + Brawl against Defense. A hit leaves both Grappled.")
    )
    return Card([text, menu, turners])


def foe_answers_card(found: FoeAnswers) -> Card:
    """The GM's private buttons for what foes could answer a roll with."""
    number = found.entry.number
    buttons = [
        Button(
            dotted(f"{each.name[:NAME_ON_A_BUTTON]}: {each.talent}", each.price),
            AnswerWith(number, each.character, code_of(each.talent), each.victim),
        )
        for each in found.offers
    ]
    return Card([f"Answer roll #{number}", buttons[:ROW], buttons[ROW:]])


def care_menu(ward: Ward, page: int = 0) -> Card:
    """The private menu of whom to treat, and for what."""
    turn = ward.medic.number, ward.tick
    shown, turners = paged(ward.needs, page, MENU_SIZE, partial(TurnCare, *turn))
    options = [
        Option(
            f"{each.patient.name}: {each.care}",
            f"{each.patient.number}:{each.care}",
            dotted(when(ward.tick is not None, f"Tempo {TEMPOS[STABILIZE]}"), f"Medicine, TN {each.tn}"),
        )
        for each in shown
    ]
    return Card([f"{name_of(ward.medic)} · Treat", Menu("Pick who, and what", PickCare(*turn), options), turners])


def draw_menu(rack: Rack) -> Card:
    """The private menu of which weapon to draw."""
    menu = Menu("Pick a weapon", DrawWeapon(rack.owner.number, rack.tick), [Option(each, each) for each in rack.names])
    return Card([f"{name_of(rack.owner)} · Draw", menu])
