"""Whose turn it is, and what an action takes of it."""

from collections.abc import Sequence

from frozendict import frozendict

from engine.actions.characters import conditions
from engine.actions.turns import fights, hiding, owed_rolls, pending_attacks, sustaining, turn_starts
from engine.actions.turns.fights import ActiveFight
from engine.content.weapons import UNARMED
from engine.errors import Refusal, listed
from engine.records.changes import COST, TURN
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.rules.combat import hordes
from engine.rules.combat.count import EXPOSING_TEMPO, MOVES, WAIT, WHILE_DOWNED, on_loop
from engine.rules.combat.moves import ALONG_THE_LINE
from engine.rules.combat.weapons import SECOND_SHOT_TEMPO, attack_tempo
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.firing import Fired, giving, has_special, on_the_roll, total
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.access import Named
from engine.table.table import Table
from engine.values import replace

ATTACK, CHANNEL = "Attack", "Channel"
WHILE_HELPLESS = (WAIT, CHANNEL)


def acting(table: Table, named: Named, tick: int | None = None) -> Character:
    """Return the character that the actor is acting for.

    A GM who names nobody acts for whoever is up, if that is an NPC or the GM has no character. `tick` is the turn that
    a control was drawn for, and a turn that is over is refused.
    """
    here = fights.fight_here(table) if table.is_gm and not named else None
    up = here.order[0] if here and here.order else None
    if up and (up.npc or access.active(table) is None):
        named = up.number
    character = access.require_playable(table, named)
    if tick is not None:
        fight = fights.fight_of(table, character)
        if fight is None or fight.fighter(character).tick != tick or _began_after_the_pressed_card(fight):
            raise Refusal(f"That turn of {character.name}'s is over. /count show has the current one.")
    return character


def _began_after_the_pressed_card(fight: ActiveFight) -> bool:
    """Whether the pressed card is from an earlier fight. Discord's ids rise with time."""
    pressed, started = fight.table.actor.pressed_message, fight.entry.interaction_id
    return pressed is not None and started is not None and pressed < started


def check_turn(table: Table, character: Character, action: str = "", *, at_once: bool = False) -> ActiveFight | None:
    """Refuse unless the character may act now. Returns their fight, if any.

    A GM may act out of turn, and so may anyone for an action that follows their last `at_once`. Nobody acts ahead of a
    roll to resist.
    """
    if character.health is Health.DEAD:
        raise Refusal(f"{character.name} is dead.")
    own_attacks = (each for each in pending_attacks.waiting(table) if each.state.attacker == character.number)
    if waiting := next(own_attacks, None):
        raise Refusal(
            f"{character.name}'s attack #{waiting.number} is waiting for a Reaction. "
            "Have it answered, or press Call it off. /show brings its card back."
        )
    fight = fights.fight_of(table, character)
    if fight and fight.fighter(character).part_of:
        raise Refusal(f"{character.name} is a part of another fighter, and takes no turns.")
    if table.rows.open_boards("request"):
        owed_rolls.require_none(table, fight.in_sight if fight else [character.number])
    if table.is_gm:
        return fight
    require_free_to(character, action)
    if fight is None and fights.fight_here(table):
        raise Refusal(f"A Count is running here, and {character.name} is not in it. Press Join, or use /count join.")
    if fight and (up := fight.order[0]) is not character and not (at_once or _may_cut_in(character, action)):
        if fight.fighter(up).hidden and not fight.state.begun:
            raise Refusal("Wait for the GM to press Begin.")
        if fight.fighter(character).held_in:
            raise Refusal(f"{character.name} is holding. Press Act now on the turn card first.")
        whose = "the GM" if fight.fighter(up).hidden else up.name
        raise Refusal(f"It is {whose}'s turn. {character.name} acts on Tick {on_loop(fight.fighter(character).tick)}.")
    if fight and character.health is Health.DOWNED and action not in WHILE_DOWNED:
        raise Refusal(f"{character.name} is Downed, and can only {listed(WHILE_DOWNED)}. A GM can do more for them.")
    return fight


def can_hold(fight: ActiveFight, character: Character) -> bool:
    """Whether anyone else in sight is on the Count, so that it would go on while this character holds."""
    others = (fight.fighter(each) for each in fight.order if each is not character)
    return any(not (each.held_in or each.hidden) for each in others)


def require_free_to(character: Character, action: str) -> None:
    """Refuse an action that one of the character's conditions rules out."""
    for each in character.conditions:
        if each.has(Special.HELPLESS) and action not in WHILE_HELPLESS:
            raise Refusal(f"{character.name} is {each.name}, and can only Wait or channel. A GM can do more for them.")
        if each.has(Special.ONLY_WAITS) and action != WAIT:
            raise Refusal(f"{character.name} can only Wait under {each.name}. /condition remove ends it.")
        if each.has(Special.ONLY_ATTACKS) and action not in (ATTACK, WAIT):
            raise Refusal(f"{character.name} is {each.name}, and can only attack or Wait.")
        if each.has(Special.CANNOT_MOVE) and action in MOVES:
            raise Refusal(f"{character.name} is {each.name}, and cannot {action}. A GM can do more for them.")


def _free_action(character: Character) -> Condition | None:
    """Return the condition that lets a character take their next action at once, and in no time."""
    freeing = (each for each in character.conditions if each.has(Special.FREE_ACTION) or each.has(Special.STOPS_TIME))
    return next(freeing, None)


def _may_cut_in(character: Character, action: str) -> bool:
    """Whether a condition may let a character take this action out of turn."""
    has_a_free_attack = action == ATTACK and character.has(Special.FREE_ATTACK)
    return has_a_free_attack or _free_action(character) is not None


def require_its_turn(table: Table, attacker: Character, planned: Roll) -> None:
    """Refuse an attack out of turn that is not the free one which the attacker has."""
    fight = fights.fight_of(table, attacker)
    freeing = next((each for each in attacker.conditions if each.has(Special.FREE_ATTACK)), None)
    is_free = has_special(planned.fired, Special.FREE_ATTACK) or planned.attack.is_second or _free_action(attacker)
    if fight and freeing and not (is_free or table.is_gm) and fight.order[:1] != [attacker]:
        raise Refusal(f"{freeing.name} does not allow that attack, and it is not {attacker.name}'s turn.")


def _is_free(fight: ActiveFight, character: Character, tempo: int) -> bool:
    """Whether an action is a character's free one. Refuses one that is too slow for that, unless it is their turn."""
    free, held = _free_action(character), character.sheet.held
    if free is None:
        return False
    if free.has(Special.STOPS_TIME):
        return True
    slowest = (held.weapon if held and held.weapon else UNARMED).tempo
    if tempo > slowest and not fight.fighter(character).turn_started:
        raise Refusal(f"{free.name} gives an action of Tempo {slowest} or less, and that one takes {tempo}.")
    return tempo <= slowest


def step_up(fight: ActiveFight | None, character: Character) -> None:
    """Ready a fight for this character to act: reveal them if they are hidden, and begin the Count if it has not."""
    if fight:
        if not fight.state.begun and fight.order[:1] == [character] and turn_starts.loses_its_turn(character):
            raise Refusal(f"{character.name} is Stunned, and loses the first turn. The GM presses Begin to go on.")
        hiding.reveal(fight, character)
        with fight.table.ledger.because(TURN):
            if not fight.state.begun:
                fight.set(begun=True)
            turn_starts.advance(fight)


def begin_action(fight: ActiveFight | None, character: Character, action: str = "", *, at_once: bool = False) -> None:
    """Start the acting character's turn, and close every fighter's open roll. Does nothing outside a fight."""
    if fight:
        step_up(fight, character)
        with fight.table.ledger.because(TURN):
            if not (at_once or _may_cut_in(character, action)):
                if fight.fighter(character).held_in:  # A GM acts for them without pressing Act now.
                    fight.put(character, fight.fighter(character).cutting_in(fight.state.clock))
                turn_starts.start_turn(fight, character)
            fight.table.ledger.close_rolls(fight.people.values())


def spend(
    fight: ActiveFight | None,
    character: Character,
    action: str,
    tempo: int,
    *,
    attack: bool = False,
    fired: Sequence[Fired] = (),
) -> None:
    """Move a fighter along the Count by an action's Tempo, update their Aim and Exposed, and end what it ends.

    The time has a cause of its own, since an undo may take back Aim and Exposed alone. `fired` is an attack's rules.
    """
    if fight is None:
        return
    ledger, after = fight.table.ledger, fight.fighter(character).after(action, tempo, attack=attack)
    if has_special(fired, Special.GUARDED):
        after = replace(after, exposed=False)
    if has_special(fired, Special.FREE_ATTACK) or _is_free(fight, character, tempo):
        with ledger.because(COST):
            fight.change(character, aim=after.aim)
            conditions.end_at(fight.table, Until.ACTION, [character])
        with ledger.because(TURN):
            fight.set(last_action=ledger.entry_number)
        return
    with ledger.because(COST):
        fight.change(character, aim=after.aim, exposed=after.exposed)
        fight.table.hooks.as_a_turn_ends(fight.table, character)
        conditions.end_at(fight.table, Until.ACTION, [character])
        if tempo and action != WAIT:
            sustaining.disturb(fight.table, character)
    with ledger.because(TURN):
        if fight.state.orders and tempo:
            _spend_the_order(fight, character, action)
        fighters = fight.state.fighters.set(character.number, replace(after, last_action=ledger.entry_number))
        fight.set(fighters=fighters, last_action=ledger.entry_number)
        if openings := fight.state.openings:
            fight.set(openings=frozendict({who: at for who, at in openings.items() if at == character.number}))


def _spend_the_order(fight: ActiveFight, character: Character, action: str) -> None:
    """End the order that was for this turn, whoever took it. One to attack outlasts a move, and lasts while Away."""
    order = fight.state.orders.get(character.number)
    is_kept = order and order.is_an_attack and (character.away or action in ALONG_THE_LINE)
    if order and not is_kept and fight.fighter(character).turn_started:
        fight.set(orders=fight.state.orders.delete(character.number))


def correct_tempo(table: Table, entry: Entry, character: Character, taken: int, tempo: int) -> None:
    """Move a fighter whose attack was revised from a Tempo of `taken` to one of `tempo`.

    Nothing changes once their next turn has started.
    """
    fight = fights.fight_of(table, character)
    fighter = fight.fighter(character) if fight else None
    if fight and fighter and tempo != taken and fighter.last_action == entry.number and not fighter.turn_started:
        with table.ledger.because(TURN):
            is_guarded = has_special(entry.roll.fired, Special.GUARDED)
            tick = max(fighter.tick + tempo - taken, fight.state.clock)
            fight.change(character, tick=tick, exposed=tempo <= EXPOSING_TEMPO and not is_guarded)


def tempo_of(roll: Roll) -> int:
    """Return how many Ticks an attack roll takes, by the slower of two weapons. A planned one has no Steps."""
    if roll.attack.by_a_horde:
        return hordes.tempo_with(roll.attack.weapon)
    base = max((amount for _, amount in giving(roll.fired, "base_tempo")), default=0)
    usual = max(attack_tempo(each.attack.weapon, roll.declaration.modifiers, base) for each in roll.strikes)
    by_rules = total(on_the_roll(roll.fired), "tempo", roll.steps if roll.dice else 0)
    return max(usual + (roll.shot.tempo if roll.shot else 0) + SECOND_SHOT_TEMPO * roll.attack.is_second + by_rules, 1)
