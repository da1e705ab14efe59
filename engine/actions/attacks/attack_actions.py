"""Attack, and answer an attack with a Reaction."""

from dataclasses import dataclass, replace
from itertools import filterfalse

from frozendict import frozendict

from engine.actions.attacks import attacking, defending, guns, last_attack, positions, reaction_prompts
from engine.actions.attacks.attacking import weapon_for
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.effects import targeting
from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Revised, revise
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import copies, fights, turns
from engine.actions.turns.fights import ActiveFight
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.board import PendingAttack
from engine.records.changes import TURN
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.records.revisions import RevisionKind
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.mettle import Reaction, Stance
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table import access, boards
from engine.table.access import Named
from engine.table.permissions import GM, OWNER, action, query
from engine.table.table import Report, Table

MOST_TARGETS = 100  # on a menu; any other can be typed


@action(OWNER)
def attack(
    table: Table,
    target: targeting.Several,
    *,
    weapon: str | None = None,
    mods: str | None = None,
    stakes: Stakes = Stakes(),
    named: Named = None,
    tick: int | None = None,
    band: Band | None = None,
) -> RollView | ReactionPrompt:
    """Attack one target or several. Returns the roll, or a prompt if a target must first be asked for a Reaction."""
    attacker = turns.acting(table, named, tick)
    if not (victims := targeting.named(table, target)):
        raise Refusal("Name someone in target, or leave that option out to open the panel.")
    wielded = attacking.weapon_or_explosive(table, attacker, weapon)
    return attacking.attack(table, attacker, victims[0], wielded, mods, stakes, band=band, also=victims[1:])


@action(OWNER)
def again(table: Table, number: int, tick: int) -> RollView | ReactionPrompt:
    """Repeat a character's last attack in this fight, without what was spent on it."""
    attacker = turns.acting(table, number, tick)
    fight = fights.fight_of(table, attacker)
    last = last_attack.in_fight(fight, attacker) if fight else None
    if last is None:
        raise Refusal(
            f"{attacker.name}'s last target is down or gone, or out of reach, or the weapon is gone. Press Attack."
        )
    victim = access.numbered(table, last.target)
    return attacking.attack(table, attacker, victim, last.weapon, last.mods, Stakes(), band=last.band)


@action(OWNER)
def take_opening(table: Table, number: int, target: int) -> RollView | ReactionPrompt:
    """Make the free attack at an enemy who has shot or moved away."""
    attacker, talent = access.require_playable(table, number), positions.free_attack(table.book)
    if talent is None:
        raise Refusal("This campaign's house rules have no free attack.")
    weapon = weapon_for_an_opening(attacker)
    return attacking.attack(table, attacker, access.numbered(table, target), weapon, talent.name, Stakes())


def weapon_for_an_opening(attacker: Character) -> Weapon:
    """Return what is in hand if it will do for a free attack, or else fists. An NPC has all its attacks ready."""
    ready = [weapon_for(attacker, None), *(guns.carried_weapons(attacker) if attacker.npc else ())]
    return next((each for each in ready if each.skill is not Skill.BALLISTICS), UNARMED)


@action(OWNER)
def second_shot(table: Table, number: int) -> RollView | ReactionPrompt:
    """Follow a shot with a second at the same target, at once and out of turn."""
    entry, attacker = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, attacker)
    if attacker is None or not roll_state.may_shoot_again(table, entry, attacker):
        raise Refusal(
            f"#{number} allows no second shot now. It comes straight after the first, at a target who stands."
        )
    last = last_attack.of_entry(table, attacker, entry)
    victim = access.numbered(table, last.target)
    return attacking.attack(table, attacker, victim, last.weapon, last.mods, Stakes(), band=last.band, is_second=True)


@action(GM, "jam a gun")
def jam(table: Table, number: int) -> Revised:
    """Rule that the gun of a fumbled attack has jammed."""
    entry = roll_state.stored_roll(table, number)
    who, roll = access.numbered(table, entry.character), entry.roll
    roll_state.require_open(table, entry, who)
    if not roll_state.may_be_jammed(roll):
        raise Refusal("A Jam is for a Fumble with a gun that is not Reliable, once.")
    assert isinstance(roll.purpose, Attack)
    return revise(table, entry, who, RevisionKind.JAM, replace(roll, purpose=replace(roll.purpose, jam_called=True)))


@action(OWNER)
def set_stance(table: Table, stance: Stance, named: Named = None) -> Report:
    """Set a character's standing answer to attacks: whether to be asked, or when to react unasked."""
    character = access.require_editable(table, named)
    if character.npc:
        raise Refusal("An NPC is never asked. Buy its Reaction ahead, with /mettle.")
    if character.stance == stance:
        raise Refusal(f"That is {character.name}'s standing answer already.")
    table.ledger.set_field(character, "stance", stance)
    return table.report(table.log("Standing answer", character))


def _open_prompt(table: Table, number: int) -> ReactionPrompt:
    """Return a waiting attack's prompt, or refuse if it no longer waits."""
    prompt = reaction_prompts.prompt_for(table, number)
    if not prompt.open:
        raise Refusal("That attack has already been answered or called off.")
    return prompt


@action(OWNER)
def answer(table: Table, number: int, reaction: Reaction | None, whose: int | None = None) -> RollView | ReactionPrompt:
    """Answer a waiting attack with a Reaction, or with None to take it as it comes. The last answer rolls it.

    Unless `whose` says, it is for the first target still asked that the actor may act for, their own before any other.
    """
    declared = _open_prompt(table, number).state
    asked = table.people(declared.waits_for)
    own = (each for each in declared.waits_for if each in asked and asked[each].owner_id == table.actor.user_id)
    target = access.require_playable(table, whose or next(own, declared.waits_for[0]))
    if target.number not in declared.waits_for:
        raise Refusal(f"That attack is not waiting for {target.name}.")
    board = boards.stored_board(table, number)[0]
    if len(declared.waits_for) > 1:
        if reaction and reaction not in defending.guards(table, target, declared.weapon):
            raise Refusal(f"{target.name} cannot {reaction} now. Pick another answer.")
        table.ledger.set_board(board, answers=declared.answers.set(target.number, reaction))
        table.log("Attack answered", target, board=number)
        return reaction_prompts.prompt_for(table, number)
    attacker = access.numbered(table, declared.attacker)
    fight = fights.fight_of(table, attacker)
    try:
        if attacker.health is Health.DEAD or (fight and declared.tick not in (None, fight.fighter(attacker).tick)):
            raise Refusal(f"{attacker.name}'s turn has passed.")
        attacking.require_possible(table, declared)
    except Refusal as refusal:
        reason = f"{attacker.name} can no longer make that attack." if attacker.npc else str(refusal)
        raise Refusal(f"{reason} The attacker or a GM can press Call it off.") from None
    with table.ledger.because(TURN):  # With this cause, an undo that leaves the Count alone does not ask again.
        table.ledger.set_board(board, open=False, roll=table.ledger.entry_number)
    answers = _still_open_to_them(table, declared).set(target.number, reaction)
    return attacking.strike(table, replace(declared, answers=answers), fight, prompt=number)


def _still_open_to_them(table: Table, declared: PendingAttack) -> frozendict[int, Reaction | None]:
    """Return the answers given so far, less any Reaction that its target can no longer make."""
    offered = {
        each.number: defending.guards(table, each, declared.weapon) for each in table.people(declared.answers).values()
    }
    return frozendict({number: each for number, each in declared.answers.items() if each in offered.get(number, ())})


@action(OWNER)
def call_off(table: Table, number: int) -> None:
    """Cancel an attack that is waiting for a Reaction."""
    prompt = _open_prompt(table, number)
    attacker = prompt.people.get(prompt.state.attacker)
    access.require_owner(
        table, attacker.owner_id if attacker else None, "Only the attacker or a GM can call an attack off."
    )
    boards.close_board(table, number)
    table.log("Attack called off", board=number)


@dataclass(frozen=True)
class Targets:
    """An attacker, their turn and weapon, and whom they could attack."""

    attacker: Character
    tick: int | None
    weapon: Weapon
    targets: list[Character]


@query(OWNER)
def targets(table: Table, number: int, tick: int | None = None) -> Targets:
    """List whom a character could attack, foes first: those in its fight, or else the newest characters."""
    attacker = turns.acting(table, number, tick)
    fight = turns.check_turn(table, attacker, turns.ATTACK)
    around = _in_reach(fight) if fight else _newest(table)
    others = sorted(
        (each for each in around if each is not attacker), key=lambda each: each.is_a_foe == attacker.is_a_foe
    )
    if not others:
        raise Refusal("Nobody else is in the fight yet." if fight else "There is nobody to attack yet.")
    return Targets(attacker, fight.fighter(attacker).tick if fight else None, weapon_for(attacker, None), others)


def _in_reach(fight: ActiveFight) -> list[Character]:
    """List the fighters that the actor knows of, in the order that they act, and then the Downed NPCs."""
    known = fight.known
    downed = [each for each in known.values() if each.npc and each.health is Health.DOWNED]
    return [
        *(each for each in fight.standing if each.number in known),
        *filterfalse(fight.is_gone_with_its_owner, downed),
    ]


def _newest(table: Table) -> list[Character]:
    """List the newest living characters that the actor could attack from outside a fight."""
    listings = copies.worth_suggesting(table, access.known(table))
    numbers = sorted((each.number for each in listings), reverse=True)[:MOST_TARGETS]
    people = table.people(numbers)
    alive = [people[each] for each in numbers if people[each].health is not Health.DEAD]
    return [each for each in alive if table.is_gm or not fights.is_out_of_an_outsiders_reach(table, each)]
