"""The move panel: the moves that a fighter could make, and making one."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.attacks import defending, drawing
from engine.actions.attacks.panel import attack_panel, drafts
from engine.actions.attacks.panel.attack_panel import AttackPanelView
from engine.actions.effects import rule_sources
from engine.actions.effects.ground import speeds
from engine.actions.fights import count_view, moving, strides
from engine.actions.fights.count_view import FightView
from engine.actions.fights.strides import Stride
from engine.actions.turns import fights, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.combat.count import CHARGE, CRAWL, DISENGAGE, SHIFT, TEMPOS
from engine.rules.combat.distances import ARMS_LENGTH
from engine.rules.combat.moves import ALONG_THE_LINE, CRAWL_METRES, Way, farthest
from engine.rules.sheets.tracks import Health
from engine.table.permissions import OWNER, action, query
from engine.table.table import Table
from engine.values import replace


@dataclass(frozen=True)
class Heading:
    """What has been picked on the move panel so far."""

    character: int
    tick: int  # the turn that it is for
    mark: int | None = None  # whom the move is measured from
    way: Way | None = None
    metres: int | None = None


class Mark(NamedTuple):
    """Someone to move toward, and how far up the line from the mover they are."""

    character: Character
    offset: int


@dataclass(frozen=True)
class Offer:
    """A move that can be made, and what would come of it."""

    stride: Stride
    tempo: int
    exposes: bool
    gap: int  # to the mark, afterwards
    breaks_from: list[Character]


@dataclass(frozen=True)
class MovePanelView:
    heading: Heading
    mover: Character
    speed: int
    marks: list[Mark]
    offers: list[Offer]
    why_not: str  # if there is no offer
    weapon: str  # that a Charge would strike with
    must_draw: bool
    has_cover: bool
    has_aim: bool
    is_hidden: bool


@dataclass(frozen=True)
class Moved:
    """A move's entry, and the fight as it left it."""

    entry: Entry
    fight: FightView


def _mover(table: Table, heading: Heading) -> tuple[ActiveFight, Character]:
    """Return whose panel it is and their fight, or refuse if that turn is over or the fight has no line."""
    mover = turns.acting(table, heading.character, heading.tick)
    fight = fights.require_fight_of(table, mover)
    if fight.state.distance is None:
        raise Refusal(street.NO_LINE)
    return fight, mover


@query(OWNER)
def shown(table: Table, heading: Heading) -> MovePanelView:
    """Work out the panel. It starts toward the nearest enemy, or away for one who is beside them or Downed."""
    fight, mover = _mover(table, heading)
    actions, others = _open_to(fight, mover), strides.nearest(fight, mover)
    if not others:
        raise Refusal("Nobody else is in the fight to move toward or away from.")
    mark = next((each for each in others if each.number == heading.mark), others[0])
    retreats = mover.health is Health.DOWNED or street.apart(fight, mover, mark) <= ARMS_LENGTH
    heading = replace(heading, mark=mark.number, way=heading.way or (Way.AWAY if retreats else Way.TOWARD))
    offers, reasons = list[Offer](), dict[str, str]()
    for each in actions:
        try:
            offers.append(
                _offer(fight, mover, mark, strides.plan(fight, mover, each, mark, heading.way, heading.metres))
            )
        except Refusal as refusal:
            reasons[each] = str(refusal)
    speed, fighter, weapon = speeds.of(table, mover), fight.fighter(mover), strides.melee_weapon(mover)
    why_not = "" if offers else reasons[max(reasons, key=lambda each: farthest(each, speed))]
    if not (offers or speed or speeds.free_move(mover)):
        raise Refusal(why_not)
    return MovePanelView(
        heading=heading,
        mover=mover,
        speed=speed,
        marks=[Mark(each, fight.fighter(each).place - fighter.place) for each in others],
        offers=offers,
        why_not=why_not,
        weapon=weapon.name,
        must_draw=drawing.is_needed(fight, mover, weapon),
        has_cover=defending.has_cover(mover),
        has_aim=bool(fighter.aim),
        is_hidden=fighter.hidden,
    )


def _open_to(fight: ActiveFight, mover: Character) -> list[str]:
    """List the moves worth offering that a fighter may make now, or refuse if there are none."""
    needless = {
        DISENGAGE: not street.engaging(fight, mover),
        CRAWL: speeds.of(fight.table, mover) > CRAWL_METRES,
    }
    useful = [CRAWL] if mover.health is Health.DOWNED else [each for each in ALONG_THE_LINE if not needless.get(each)]
    allowed, refusals = [], []
    for each in useful:
        try:
            moving.check_turn(fight, mover, each)
            allowed.append(each)
        except Refusal as refusal:
            refusals.append(refusal)
    if not allowed:
        raise refusals[0]
    return allowed


def _offer(fight: ActiveFight, mover: Character, mark: Character, stride: Stride) -> Offer:
    name = stride.action
    tempo = TEMPOS[name] if name in (SHIFT, CHARGE) else rule_sources.tempo_of(fight.table, mover, name, TEMPOS[name])
    exposes, gap = fight.fighter(mover).after(name, tempo).exposed, abs(fight.fighter(mark).place - stride.end)
    return Offer(stride, tempo, exposes, gap, strides.breaks_from(fight, mover, stride))


def _make(table: Table, heading: Heading, name: str) -> tuple[ActiveFight, Character, Entry]:
    fight, mover = _mover(table, heading)
    moving.check_turn(fight, mover, name)
    stride = strides.plan(fight, mover, name, moving.mark_named(fight, heading.mark), heading.way, heading.metres)
    return fight, mover, moving.take(fight, mover, stride).entry


@action(OWNER)
def go(table: Table, heading: Heading, name: str) -> Moved:
    """Make one of the panel's moves."""
    fight, _, entry = _make(table, heading, name)
    return Moved(entry, count_view.view(fight))


@action(OWNER)
def charge(table: Table, heading: Heading) -> AttackPanelView:
    """Run a Charge up to its target, and open the attack panel for the blow."""
    _, mover, _ = _make(table, heading, CHARGE)
    weapon = drafts.code_of(strides.melee_weapon(mover))
    draft = drafts.Draft(character=mover.number, tick=heading.tick, target=heading.mark, weapon=weapon)
    return attack_panel.changed(table, draft)
