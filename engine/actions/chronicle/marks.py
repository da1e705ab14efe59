"""What an entry did that leaves a mark on the story, in sentences."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from engine.actions.chronicle.witness import Witness
from engine.actions.overview import recap
from engine.content.weapons import UNARMED
from engine.records.changes import ConditionChange, TrackChange
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.combat.morale import Failing
from engine.rules.sheets.tracks import FALLEN, Health, Track

_BLOWS = {None: "hit", Health.WOUNDED: "wounded", Health.DOWNED: "brought down", Health.DEAD: "killed"}
_FALLS = {Health.WOUNDED: "was wounded", Health.DOWNED: "went down", Health.DEAD: "died"}
LOST_NERVE: dict[str, str] = {Failing.BROKEN: "lost heart", Failing.ROUTED: "turned and ran"}


class Weight(IntEnum):
    """How much something matters, when a fight has more than can be told."""

    NOTHING = 0
    COLOUR = 1
    LUCK = 2
    SCAR = 3
    FALL = 4
    LOSS = 5  # a player's


class Mark(NamedTuple):
    weight: Weight
    text: str


def of_the_dice(roller: str, roll: Roll) -> Iterator[Mark]:
    """Tell of a Fumble, of Backlash, and of a Critical that was not a hit."""
    outcome = roll.outcome
    if outcome.fumble:
        yield Mark(
            Weight.LUCK, f"{roller} fumbled{f', and the {roll.attack.weapon.name} jammed' if roll.jams else ''}."
        )
    elif outcome.critical and roll.success and not roll.connects:
        yield Mark(Weight.LUCK, f"{roller} rolled a Critical on {roll.name}.")
    if outcome.backlash:
        yield Mark(Weight.SCAR, f"The Veil answered {roller} with the {outcome.backlash.title()}.")


def of_what_followed(witness: Witness, entry: Entry) -> Iterator[Mark]:
    """Tell of an entry's hits, and of the falls, wounds, lost nerve and burnt Memories that stand of it."""
    if not recap.is_play(entry):
        return
    people = witness.people(entry.involved)
    harm = recap.harm_in([entry], people)
    falls = {who: each.worst for who, each in harm.items() if each.worst}
    wounds = {who: each.wounds for who, each in harm.items() if not (people[who].npc and each.worst in FALLEN)}

    def weight_of(who: int, fall: Health | None) -> Weight:
        if fall is None or fall is Health.WOUNDED:
            return Weight.COLOUR if fall else Weight.NOTHING
        return Weight.FALL if people[who].npc else Weight.LOSS

    for strike in hits_of(entry):
        victim = strike.attack.victim
        fall, wound = falls.pop(victim, None), ", ".join(wounds.pop(victim, ()))
        lesser = {Weight.SCAR: wound, Weight.LUCK: strike.outcome.critical, Weight.COLOUR: strike.kills}
        weight = max([weight_of(victim, fall), *(each for each, applies in lesser.items() if applies)])
        yield Mark(weight, f"{_hit(witness, entry, strike, fall)}{wound and f' ({wound})'}.")
    for who, fall in falls.items():
        yield Mark(weight_of(who, fall), f"{witness.name(who)} {_FALLS[fall]}.")
    for who, names in wounds.items():
        yield from (Mark(Weight.SCAR, f"{witness.name(who)} took a Grievous Wound: {each}.") for each in names)
    for nerve, words in LOST_NERVE.items():
        given = (each for each in entry.standing if isinstance(each, ConditionChange) and not each.before)
        if shaken := [each.character for each in given if each.name == nerve]:
            yield Mark(Weight.SCAR, f"{witness.names(shaken)} {words}.")
    for change in entry.standing:
        if isinstance(change, TrackChange) and change.broke and change.track is Track.EROSION:
            yield Mark(Weight.LOSS, f"Erosion brought {witness.name(change.character)} to a Break.")
    for who, pillars in recap.burnt_in([entry]).items():
        yield from (Mark(Weight.LOSS, f"{witness.name(who)} burnt a Memory: the {each}.") for each in pillars)


def hits_of(entry: Entry) -> list[Roll]:
    """List the strikes of an attack that landed, a stray shot's among them."""
    roll = entry.detail
    if not (isinstance(roll, Roll) and isinstance(roll.purpose, Attack)):
        return []
    return [each for each in (*roll.strikes, roll.stray_hit) if each and each.connects]


def _hit(witness: Witness, entry: Entry, strike: Roll, fall: Health | None) -> str:
    """Tell a hit, with no full stop. An NPC's weapon may be its teeth, so it is not said to hit "with" that."""
    attacker, victim, weapon = witness.name(entry.character), witness.name(strike.attack.victim), strike.attack.weapon
    if weapon == GRAPPLING:
        return f"{attacker} grappled {victim}"
    did = f"killed {strike.kills or 'none'} of {victim}" if strike.attack.horde else f"{_BLOWS[fall]} {victim}"
    dealt = "" if fall or strike.attack.horde else f" for {strike.damage} {'Strain' if strike.subdues else 'damage'}"
    if not entry.roll.success:
        return f"A stray shot from {attacker} {did}{dealt}"
    if weapon.name == UNARMED.name:
        told = f"{attacker} {did} bare-handed{dealt}"
    elif any(each.npc for each in witness.people([entry.character]).values()):
        told = f"{attacker}’s {weapon.name} {did}{dealt}"
    else:
        told = f"{attacker} {did} with the {weapon.name}{dealt}"
    return f"{told}, on a Critical" if strike.outcome.critical else told
