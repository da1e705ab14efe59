"""Who could answer a roll or a hit with a Talent, and at what price."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.actions.effects import dispelling, gear_sources, resonance, talent_costs
from engine.actions.effects.ground import reaching
from engine.actions.effects.situations import Situation
from engine.actions.turns import fights, reactions
from engine.records.changes import COST, TURN, ConditionChange, FieldChange, TrackChange, UsesChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.rules.effects.firing import Fired, fire, has_special
from engine.rules.effects.moments import ANSWERS, Moment, Special
from engine.rules.effects.rule import Rule
from engine.rules.resolve import Backlash
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import FALLEN, Track, within_bounds
from engine.store import roster
from engine.store.log import history
from engine.table.table import Table

MOST_OFFERS = 5  # on one card, which is a row; /talent reaches any other


@dataclass(frozen=True)
class Opening:
    """A roll, or one of its hits, that a character's Talent fits."""

    user: Character  # as they stood before the roll
    talent: Talent
    victim: int | None
    fired: tuple[Fired, ...]


@dataclass(frozen=True)
class Offered:
    """An answer that a roll's card offers."""

    character: int
    name: str
    talent: str
    price: str
    victim: int | None = None
    victim_name: str = ""  # given only if the roll hit several


def code_of(talent: str) -> int:
    """A number that stands for a Talent's name in a control's id, where the name might not fit."""
    return zlib.crc32(talent.encode(errors="replace"))


def talents_of(table: Table, character: Character) -> list[Talent]:
    """List a character's Talents, and their items' effects, that answer a roll or a hit."""
    own = (*map(table.book.talents.get, character.sheet.talents), *gear_sources.effects_of(table.book, character.sheet))
    return [each for each in own if each and each.is_an_answer]


def offers(table: Table, entry: Entry, *, is_open: bool) -> tuple[Offered, ...]:
    """List the answers for a roll's card. An NPC's are left out, since its Talents are the GM's secret."""
    if not table.has_cards:
        return ()
    if entry.audience not in ("all", "roller") or not (
        is_open or _hits_to_answer(table, entry) or _aimed_at_by_a_foe(table, entry)
    ):
        return ()
    found = [
        each
        for person in _onlookers(table, entry)
        if not (person.npc or person.deleted)
        for talent in talents_of(table, person)
        for each in openings(table, entry, person, talent, is_open=is_open)
        if why_unable(table, each.user, talent) is None
        and reaching.is_in_reach(table, person, table.person(each.victim or entry.character) or person, talent.range)
    ]
    victims = table.people(each.victim for each in found)
    return tuple(
        Offered(
            each.user.number,
            each.user.name,
            each.talent.name,
            price(table, each.user, each.talent),
            each.victim,
            victims[each.victim].name if each.victim and len(victims) > 1 else "",
        )
        for each in found[:MOST_OFFERS]
    )


def _onlookers(table: Table, entry: Entry) -> Iterable[Character]:
    """List the characters whose Talents a roll's card looks through, starting with those that it is about.

    A plain check looks no further than its roller, which saves the commonest command a search of the party.
    """
    people = table.people([entry.character, *entry.roll.others])
    if entry.audience != "all" or not (entry.roll.purpose or entry.board):
        return people.values()
    roller = people.get(entry.character or 0)
    if entry.board and entry.character is None and _rival_has_moved_on(table, entry.board):
        return []
    fight = fights.fight_of(table, roller) if roller else None
    around = fight.in_sight if fight else {each.number: each for each in roster.party(table.rows)}
    return (people | around).values()


def _rival_has_moved_on(table: Table, contest: int) -> bool:
    """Whether the character in a contest with a bare pool has rolled and gone on. The pool's own roll never closes."""
    rolls = (each for each in history.rolls_on(table.rows, contest) if each.character)
    return any(not (who := table.person(each.character)) or who.open_roll != each.number for each in rolls)


def _hits_to_answer(table: Table, entry: Entry) -> list[int]:
    """List the characters whom a roll has hurt, until play moves on. A benefit or an Intercept shuts nobody out."""
    roll, attacker = entry.roll, table.person(entry.character)
    if (
        not isinstance(roll.purpose, Attack)
        or entry.undone_by
        or attacker is None
        or attacker.open_roll != entry.number
    ):
        return []
    return [each.attack.victim for each in roll.strikes if each.damage]


def _aimed_at_by_a_foe(table: Table, entry: Entry) -> list[int]:
    """List those of the other side on whom a channeled Talent has landed, until play moves on."""
    roll, caster = entry.roll, table.person(entry.character)
    if not (roll.channeling and roll.success) or entry.undone_by or caster is None or caster.open_roll != entry.number:
        return []
    targets = (number for each in roll.strikes if each.success for number in each.occasion.targets)
    named = table.people(number for number in targets if not roll.shot or number not in _interceptors(roll))
    return [number for number, each in named.items() if each.is_a_foe != caster.is_a_foe]


def _interceptors(roll: Roll) -> set[int | None]:
    return {each.attack.interceptor for each in roll.strikes}


def openings(table: Table, entry: Entry, character: Character, talent: Talent, *, is_open: bool) -> Iterator[Opening]:
    """Yield each way in which a character's Talent fits a roll, whether or not they can pay for it."""
    roll, user = entry.roll, as_before(entry.roll, character)
    if entry.audience != "all" and (talent.is_channeled or character.number != entry.character):
        return
    if (
        talent.timing is Timing.REACTION
        and character.number != entry.character
        and has_special(roll.fired, Special.NO_REACTIONS)
    ):
        return
    may_reroll = is_open and not roll.is_rerolled and roll.outcome.backlash is not Backlash.BREACH
    reflects = any(Special.REFLECTS in each.do.special for each in talent.rules)
    victims = _aimed_at_by_a_foe(table, entry) if reflects else _hits_to_answer(table, entry)
    for victim in (*([None] if may_reroll else []), *victims):
        if any((each.talent, each.by, each.victim) == (talent.name, user.number, victim) for each in roll.answers):
            continue
        moment, subject = (Moment.STRUCK, victim) if victim else (Moment.ROLLED, entry.character)
        situation = _situation(table, entry, user)
        fired = [
            each
            for each in fire(talent, (*ANSWERS, Moment.FAILURE), situation.judge, situation.figure, "answer")
            if each.rule.on is Moment.FAILURE
            or (each.rule.on is moment and _reaches(each.rule, user, table.person(subject)))
        ]
        if any(each.rule.on is moment for each in fired):
            yield Opening(user, talent, victim, tuple(fired))


def _situation(table: Table, entry: Entry, user: Character) -> Situation:
    roll = entry.roll
    attack = roll.purpose if isinstance(roll.purpose, Attack) else None
    weapon, band = (attack.weapon, attack.band) if attack else (None, None)
    other = table.person(attack.target if attack and entry.character == user.number else entry.character)
    facts = {"failed": not (roll.success or roll.hidden), "at them": user.number in roll.others}
    given = frozenset(tag for tag, holds in facts.items() if holds)
    return Situation(table, user, roll.check, weapon, band, other, given, blind=not user.npc)


def _reaches(rule: Rule, user: Character, subject: Character | None) -> bool:
    """Whether a rule lets its user answer for this character, who made the roll or took the hit."""
    if rule.recipient == "target":
        return True
    return subject is not None and (
        subject.number == user.number or (rule.to == "ally" and subject.is_a_foe == user.is_a_foe)
    )


def as_before(roll: Roll, character: Character) -> Character:
    """Return a copy of a character without what followed from a roll, since an answer comes before all that."""
    own = [each for each in roll.standing if each.character == character.number and each.cause not in ("", COST, TURN)]
    copy = replace(character) if own else character
    for change in reversed(own):
        match change:
            case TrackChange(track=track):
                value = within_bounds(track, copy.value(track) + change.before - change.after, copy.sheet)
                setattr(copy, *copy.storing(track, value))
            case ConditionChange():
                others = (each for each in copy.conditions if each.name != change.name)
                copy.conditions = (*others, change.before) if change.before else tuple(others)
            case UsesChange(field="uses") if copy.uses.get(change.name) == change.after:
                others_used = copy.uses.delete(change.name) if change.after else copy.uses
                copy.uses = others_used.set(change.name, change.before) if change.before else others_used
            case FieldChange(field="reacted") if copy.reacted == change.after:
                copy.reacted = bool(change.before)
    return copy


def why_unable(table: Table, user: Character, talent: Talent) -> str | None:
    """Return why a character cannot pay for an answer, or None if they can."""
    if user.health in FALLEN:
        return f"{user.name} is {user.health}, and cannot use {talent.name}."
    if talent.timing is Timing.REACTION and (reason := reactions.why_no_reaction(table, user)):
        return f"{talent.name} is a Reaction. {reason}"
    if talent.is_channeled and user.sheet.attribute(Attribute.ECHO) < talent.rank:
        return f"{talent.name} needs ECHO {talent.rank}."
    if talent.is_channeled and user.owed:
        return f"{user.name} owes a Memory, and cannot channel {talent.name} until one burns."
    return dispelling.why_silenced(table, user, talent) or talent_costs.why_unaffordable(user, talent)


def price(table: Table, user: Character, talent: Talent) -> str:
    """Say what an answer costs its user now: `1 Mettle, Reaction`."""
    costs = [
        (Track.METTLE, max(user.mettle, talent.mettle) if talent.all_mettle else talent.mettle),
        (Track.STRAIN, talent.strain),
    ]
    if talent.is_channeled and not talent_costs.has_a_free_use(user, talent):
        costs.append(
            talent_costs.rank_cost(table, user, talent.rank, resonant=resonance.is_resonant(user, talent.name))
        )
    parts = [f"{amount} {'Memory' if track is Track.OWED else track.label}" for track, amount in costs if amount]
    parts += ["Reaction"] if talent.timing is Timing.REACTION else []
    parts += ["uses it up"] if talent.uses_an_item else []
    return ", ".join(parts) or (f"{talent.limit} a {talent.per}" if talent.limit else "free")
