"""A fight as its card shows it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from frozendict import frozendict

from engine.actions.attacks import guns, last_attack, positions
from engine.actions.attacks.grappling import GRAPPLED
from engine.actions.attacks.last_attack import LastAttack
from engine.actions.effects.ground import speeds
from engine.actions.fights import open_choices, plain_actions, self_play, ways_out
from engine.actions.fights.open_choices import OpenChoice
from engine.actions.fights.ways_out import WaysOut
from engine.actions.scenes import presence
from engine.actions.turns import copies, fights, owed_rolls, pending_attacks, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.actions.turns.owed_rolls import Owed
from engine.actions.turns.pending_attacks import Waiting
from engine.records.board import Fight
from engine.records.changes import START, TURN, Change, ConditionChange, TrackChange
from engine.records.character import Character, People
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.rules.combat.count import HOLD, TEMPOS
from engine.rules.combat.guns import Gun
from engine.rules.combat.moves import ALONG_THE_LINE
from engine.rules.effects.events import Event
from engine.rules.sheets.tracks import Health, Track, health
from engine.store import roster
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table

MOST_ROLLS_SUMMED = 1000
_HARM = ("damage", "rating", "strain")  # Strain over its cap is damage.
Side = Literal["party", "foes", "both"]


class Score(NamedTuple):
    attacks: int
    hits: int
    damage: int
    kills: int = 0  # of Hordes' members


class Opening(NamedTuple):
    """A free attack that is on offer."""

    who: int
    target: int
    label: str
    mettle: int


@dataclass(frozen=True)
class FightView:
    """All that a fight's card shows."""

    entry: Entry
    open: bool
    state: Fight
    people: People
    order: list[Character]
    gm_is_up: bool = False  # for a fighter who is not in this view
    side_down: Side | None = None
    bleeding: Sequence[int] = ()
    guns: Mapping[int, Gun] = frozendict()  # those in hand; an NPC's once it has been used
    reloads: Gun | None = None  # what a reload would fill, for whoever is up
    tempos: Mapping[str, int] = frozendict()  # of each plain action, for whoever is up
    has_a_jam: bool = False  # that whoever is up could clear
    has_talents: bool = False  # whoever is up; any NPC may have, since its abilities are secret
    again: LastAttack | None = None
    again_tempo: int | None = None  # None if the table may not know it
    ways_out: WaysOut | None = None  # of Suppressed, for whoever is up
    triggers: Mapping[int, str] = frozendict()  # of those who hold
    openings: Sequence[Opening] = ()
    can_hold: bool = False  # whoever is up
    can_move: bool = False  # whoever is up, along the line
    waiting: Sequence[Waiting] = ()  # attacks by its fighters
    owed: Sequence[Owed] = ()  # rolls to resist, which hold up the turn
    open_choices: Sequence[OpenChoice] = ()  # that a fighter who plays itself is waiting for
    plays_itself: bool = False  # whoever is up
    goes_on: bool = False  # That turn is about to play itself, so nobody is awaited.
    unattended: bool = False  # Every player is Away.
    last_action: Entry | None = None  # a plain one, which has no card of its own
    passing: Sequence[Change] = ()  # bleeding and Tension on the way to this turn
    passed_in: Sequence[int] = ()  # the entry in which those happened
    bled: Collection[int] = ()  # the fighters whose loss among those was bleeding
    initiatives: Sequence[Entry] = ()  # until it begins
    to_join: Sequence[Character] = ()  # likewise
    stay_out: Sequence[Character] = ()  # and those who would be, if they were not Away
    gritty: bool = False
    has_room_for_a_player: bool = False  # some player's character is in no fight
    scores: Mapping[int, Score] = frozendict()  # once it is over
    rose: Mapping[int, Health | None] = frozendict()  # the fallen whom its end raised, each as they lay
    has_copies: bool = False
    time_is_up: int | None = None  # for the players whom it waits on

    @property
    def events(self) -> list[tuple[int, Event]]:
        """The rules that acted on the way to this turn, each after the fighter whose they are."""
        fighters = self.state.fighters.items()
        return [(who, one) for who, each in fighters for one in each.events.values() if one.stands_in in self.passed_in]

    @property
    def to_go_on(self) -> Literal["a pass", "the GM"] | None:
        """What would have the turn of whoever is up play itself now: the players' passing, or the GM's word."""
        if not self.state.begun or self.gm_is_up or not self.order or self.waiting or self.owed:
            return None
        up = self.order[0]
        can_play = up.npc or (self.plays_itself and not self.side_down)
        if self.side_down in ("party", "both") or self.state.fighters[up.number].hidden or not can_play:
            return None
        return "a pass" if self.open_choices or not (up.npc or up.away) else "the GM"


def view(fight: ActiveFight, *, behind_the_screen: bool = False) -> FightView:
    """Work out what a fight's card shows. Hidden fighters are left out, unless it is `behind_the_screen`."""
    table, state, whole_order = fight.table, fight.state, fight.order
    people = _less_parts_of_the_fallen(fight, fight.people if behind_the_screen else fight.in_sight)
    seen = FightView(
        fight.entry,
        fight.board.open,
        replace(state, fighters=frozendict({number: state.fighters[number] for number in people})),
        people,
        [each for each in whole_order if each.number in people],
        gm_is_up=state.begun and bool(whole_order) and whole_order[0].number not in people,
        side_down=side_down(fight),
        bleeding=[number for number, each in people.items() if fights.bleeds_out(each, fight.fighter(each))],
        gritty=table.campaign.gritty,
        time_is_up=table.hooks.time_is_up(table, fight.board),
    )
    if not fight.board.open:
        return _with_scores(fight, seen)
    if not state.begun:
        rolls = history.rolls_on(table.rows, fight.board.number)
        initiatives = [each for each in rolls if each.character in people and each.audience == "all"]
        seen = replace(
            seen, initiatives=initiatives, to_join=yet_to_join(fight), stay_out=yet_to_join(fight, away=True)
        )
    return _with_current_turn(fight, seen)


def yet_to_join(fight: ActiveFight, *, away: bool = False) -> list[Character]:
    """List the players' characters who are in a fight's channel, in no fight, and not Away; or else those who are."""
    here = presence.here(fight.table, fight.entry.channel_id)
    return [
        each
        for each in here
        if not (each.npc or each.hollow or each.away != away or fights.fight_of(fight.table, each))
    ]


def side_down(fight: ActiveFight) -> Side | None:
    """Return which side has nobody left standing in sight, if any."""
    fighters = [each for each in fight.in_sight.values() if not fight.fighter(each).part_of]
    sides: dict[Side, list[Character]] = {
        "foes": [each for each in fighters if each.is_a_foe],
        "party": [each for each in fighters if not each.is_a_foe],
    }
    down = [side for side, members in sides.items() if members and not any(map(fights.is_standing, members))]
    return "both" if len(down) == len(sides) else next(iter(down), None)


def _less_parts_of_the_fallen(fight: ActiveFight, fighters: People) -> People:
    return {number: each for number, each in fighters.items() if not fight.is_gone_with_its_owner(each)}


def _with_current_turn(fight: ActiveFight, seen: FightView) -> FightView:
    """Add what a running fight's card needs: guns, waiting attacks, recent changes and the turn's offers."""
    table, state = fight.table, fight.state
    waiting = [each for each in pending_attacks.waiting(table) if each.state.attacker in seen.people]
    last, start = (table.rows.get(ENTRIES, each) for each in (state.last_action, state.turn_started_in))
    is_plain = last and last.kind == "change" and last.title in (*TEMPOS, HOLD) and not last.undone_by
    told = last if is_plain else _move_before(table, last)
    declared = (table.rows.get(ENTRIES, number) for number, _ in waiting)
    is_told_by_the_foes = any(each and each.part_of == state.played_in for each in declared)
    changes = start.changes if start and start.position[0] >= state.last_action and not is_told_by_the_foes else ()
    seen = replace(
        seen,
        people=seen.people | table.people(number for each in waiting for number in each.state.targets),
        guns={each.number: gun for each in seen.order if (gun := _gun_in_hand(fight, each))},
        waiting=waiting,
        triggers=_triggers(fight),
        openings=_openings(fight),
        owed=owed_rolls.owed_by(table, fight.in_sight),
        has_room_for_a_player=any(
            not fights.fight_of(table, each) for each in roster.party(table.rows) if fights.takes_turns(each)
        ),
        passed_in=[state.turn_started_in] if changes else [],
        last_action=told if told and told.character in seen.people else None,
        passing=[each for each in changes if is_shown_in_passing(each)],
    )
    if seen.passing:
        seen = replace(seen, bled=who_bled(seen.passing, seen.events, state))
    if seen.gm_is_up or not seen.order:
        return seen
    up = seen.order[0]
    again, reloads = last_attack.in_fight(fight, up), guns.to_reload(fight, up)
    gun = guns.gun(fight, up, again.weapon) if again else None
    if gun and (gun.jammed or gun.is_empty):
        again = None
    return replace(
        seen,
        reloads=reloads,
        can_hold=turns.can_hold(fight, up) and not fight.fighter(up).hidden,
        can_move=state.distance is not None and _may_move(table, up),
        tempos={action: plain_actions.tempo_of(fight, up, action, reloads) for action in TEMPOS},
        open_choices=() if waiting or seen.owed else choices_awaited(fight, up),
        plays_itself=self_play.plays_itself(fight, up),
        goes_on=fight.board.goes_on,
        unattended=self_play.is_unattended(fight),
        has_a_jam=guns.to_clear(fight, up) is not None,
        has_talents=up.npc or bool(up.sheet.talents),
        again=again,
        again_tempo=last_attack.tempo_of(table, up, again) if again else None,
        ways_out=ways_out.of(table, up),
    )


def choices_awaited(fight: ActiveFight, up: Character) -> list[OpenChoice]:
    """List the players' choices that keep the turn of the fighter who is up from playing itself."""
    if fight.board.goes_on or not self_play.plays_itself(fight, up) or (not up.npc and side_down(fight)):
        return []
    return open_choices.waited_for(fight)


def _may_move(table: Table, up: Character) -> bool:
    """Whether a fighter could move, as far as the table knows. An NPC's Speed is a secret, but a grapple is not."""
    if speeds.free_move(up):
        return True
    return not up.condition(GRAPPLED) if up.npc else speeds.of(table, up) > 0


def _move_before(table: Table, last: Entry | None) -> Entry | None:
    """Return the move that came in the same command as an attack, as a typed Charge's does."""
    before = table.rows.get(ENTRIES, last.number - 1) if last and last.part_of else None
    is_a_move = before and before.kind == "change" and before.title in ALONG_THE_LINE and not before.undone_by
    return before if is_a_move else None


def _triggers(fight: ActiveFight) -> dict[int, str]:
    """Return what each fighter who holds is waiting for."""
    holds = {number: each.held_in for number, each in fight.state.fighters.items() if each.held_in}
    return {
        number: entry.note for number, held_in in holds.items() if (entry := fight.table.rows.get(ENTRIES, held_in))
    }


def _openings(fight: ActiveFight) -> list[Opening]:
    """Return the free attacks to offer. An NPC's is offered whatever its Mettle, which is a secret."""
    found, talent = street.openings(fight), positions.free_attack(fight.table.book)
    people = fight.table.people(found)
    return [
        Opening(who, at, talent.name, talent.mettle)
        for who, at in found.items()
        if talent and (people[who].npc or people[who].mettle >= talent.mettle)
    ]


def is_shown_in_passing(change: Change) -> bool:
    """Whether the Count made a change as it moved on, and the table is told of it."""
    return change.cause in (TURN, START) and isinstance(change, TrackChange | ConditionChange) and not change.secret


def who_bled(changes: Sequence[Change], events: Sequence[tuple[int, Event]], state: Fight) -> set[int]:
    """Return the fighters who lost more Vitality in passing than the rules that acted can account for."""
    moves = [each for each in changes if isinstance(each, TrackChange) and each.track is Track.VITALITY]

    def bled(who: int) -> bool:
        named = [one.amounts for bearer, each in events for one in each.happenings if (one.target or bearer) == who]
        if who in state.fighters and state.fighters[who].npc:  # Setting sum against sum would tell of its figures.
            return not any(named)
        lost = sum(each.before - each.after for each in moves if each.character == who)
        return lost > sum(each.get(field, 0) for each in named for field in _HARM)

    return {each.character for each in moves if each.character and bled(each.character)}


def _gun_in_hand(fight: ActiveFight, character: Character) -> Gun | None:
    """Return the gun to show beside a fighter. An NPC's is shown only once it is jammed or not full."""
    gun = guns.in_hand(fight, character)
    is_worth_showing = gun and (gun.jammed or not gun.is_full or (gun.capacity and not character.npc))
    return gun if is_worth_showing else None


def _with_scores(fight: ActiveFight, seen: FightView) -> FightView:
    """Add what a finished fight's card needs: each fighter's attacks, hits and damage."""
    table, scores = fight.table, dict[int, Score]()
    for entry in history.latest_rolls_on(table.rows, fight.board.number, MOST_ROLLS_SUMMED):
        if entry.character and isinstance(entry.roll.purpose, Attack):
            attacks, hits, damage, kills = scores.get(entry.character, Score(0, 0, 0))
            scores[entry.character] = Score(
                attacks + 1, hits + entry.roll.success, damage + entry.roll.damage, kills + entry.roll.kills
            )
    has_copies = any(each.revealed for each in copies.left_over(table, fight.board.number))
    fought = table.people(number for number, each in fight.state.fighters.items() if not each.hidden)
    people = _less_parts_of_the_fallen(fight, fought)
    return replace(seen, people=people, scores=scores, rose=_raised_by_its_end(fight, people), has_copies=has_copies)


def _raised_by_its_end(fight: ActiveFight, people: People) -> dict[int, Health | None]:
    """Find those who got up only because the fight's end lifted a condition, as one that is Reforming does."""
    end = fight.table.rows.get(ENTRIES, fight.state.last_action)
    changes = end.changes if end and not fight.entry.undone_by else ()
    moves = (each for each in changes if isinstance(each, TrackChange) and each.track is Track.VITALITY)
    return {
        who.number: health(each.before, each.maximum, who.sheet.dead_at)
        for each in moves
        if (who := people.get(each.character or 0)) and each.before <= 0 < each.after
    }


def bleeding(fight: FightView) -> list[Character]:
    """List the fighters whom Stabilize would help."""
    return [each for each in fight.order if each.number in fight.bleeding]
