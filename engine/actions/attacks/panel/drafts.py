"""An attack as the panel has it, and the roll that it would be."""

import zlib
from contextlib import suppress
from dataclasses import dataclass

from engine.actions.attacks import ammunition, defending, explosives, guns, planning, psionic_shots, spreads
from engine.actions.turns import fights
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.board import PendingAttack
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.mettle import Reaction, reactions_to
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.table import Table
from engine.text.gear.weapons import parse_weapon, weapon_text


@dataclass(frozen=True, kw_only=True)
class Draft:
    """What has been picked on the attack panel so far."""

    character: int
    tick: int | None = None  # the turn that it is for
    target: int | None = None
    also: tuple[int, ...] = ()  # its further targets
    weapon: str  # its `code_of`
    other_weapon: str = ""  # one that is not carried, as it is typed
    band: Band | None = None
    shot: str = ""  # a psionic Talent's name
    mods: str = ""
    stakes: Stakes = Stakes()


def code_of(weapon: Weapon) -> str:
    """Hash a weapon into a code that fits a control's id, and stays the same as other gear comes and goes."""
    return f"{zlib.crc32(weapon_text(weapon, '').encode()):08x}"


def weapons(table: Table, attacker: Character, other: str = "") -> dict[str, Weapon]:
    """Return the weapons on offer, by code. The first is the one that the character would use by default."""
    carried = guns.carried_weapons(attacker)
    listed = [*carried, UNARMED] if attacker.sheet.weapon else [UNARMED, *carried]
    listed += explosives.carried(table, attacker)
    if other:
        listed.append(explosives.named(table, attacker, other) or parse_weapon(other))
    return {code_of(each): each for each in listed}


def declared(table: Table, draft: Draft, attacker: Character, target: Character) -> PendingAttack:
    """Turn a draft into a declared attack, or refuse if its weapon or Talent is gone."""
    weapon, shot = weapons(table, attacker, draft.other_weapon).get(draft.weapon), None
    if weapon is None:
        raise Refusal(f"{attacker.name} no longer carries that weapon. Pick another.")
    if draft.shot:
        talent = psionic_shots.owned(table, attacker).get(draft.shot)
        if talent is None:
            raise Refusal(f"{attacker.name} no longer has {draft.shot}. Open /attack again.")
        shot = psionic_shots.shot_of(talent, psionic_shots.channeling_of(table, attacker, talent, target), weapon)
    attack = PendingAttack(
        attacker=attacker.number,
        target=target.number,
        also=draft.also,
        weapon=weapon,
        shot=shot,
        band=draft.band,
        mods=draft.mods,
        **vars(draft.stakes),
        tick=draft.tick,
    )
    return spreads.widened(table, attack, spreads.of(table, attack))


def planned(table: Table, attack: PendingAttack) -> Roll:
    """Build an attack's roll with no dice, as far as the actor may know it. An NPC's armour is left out."""
    attack = planning.with_those_caught(table, attack)
    targets = table.people(attack.targets).values()
    met_with = {each.number: _known_reaction(table, each, attack.weapon) for each in targets}
    roll, attacker = planning.plan(table, attack, met_with, forecast=True), access.numbered(table, attack.attacker)
    with suppress(Refusal):  # An empty gun still has its odds shown, beside the reason that it cannot fire.
        roll = ammunition.loaded(fights.fight_of(table, attacker), attacker, roll)
    return roll


def _known_reaction(table: Table, target: Character, weapon: Weapon) -> Reaction | None:
    """Return the Reaction that the attack is sure to meet: a standing answer, or one bought ahead.

    An NPC's is kept from a player, since it would give away its ranks.
    """
    if target.npc and not table.is_gm:
        return None
    bought = next((each for each in reactions_to(weapon) if each == target.reaction), None)
    return defending.standing_answer(target, defending.guards(table, target, weapon)) or bought


def may_yet_react(table: Table, target: Character, weapon: Weapon) -> bool:
    """Whether a Reaction that `planned` leaves out could raise the TN."""
    if target.npc:
        return target.reacted and not table.is_gm
    return target.stance == "ask me" and not target.away and bool(defending.guards(table, target, weapon))
