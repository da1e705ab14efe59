"""Use a carried item, in the way that a Talent with no roll is used."""

from dataclasses import replace

from engine.actions.effects import gear_sources, supplies, targeting
from engine.actions.effects.ground import sightings
from engine.actions.talents import using
from engine.actions.talents.using import TalentView
from engine.actions.turns import fights
from engine.errors import Refusal, listed
from engine.records.changes import ConditionChange, TrackChange
from engine.records.character import Character
from engine.rules.effects.durations import Until
from engine.rules.effects.firing import OF_ONES_OWN_ROLL
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Does, Rule
from engine.rules.sheets.goods import Gear
from engine.rules.sheets.talents import Talent
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Table

MOST_OFFERED = 15


@action(OWNER)
def use(table: Table, item: str, named: Named = None, *, on: int | None = None, left: int | None = None) -> TalentView:
    """Use an item, `on` another character or else on its owner.

    `left` is the uses that a card showed, so that a press acts once.
    """
    character = access.require_playable(table, named)
    entry = gear_sources.entry_for(table.book, item)
    if entry is None or not entry.has_a_use:
        raise Refusal(f"{item} has no use that the bot can play.")
    if entry not in gear_sources.carried(table.book, character.sheet).values():
        raise supplies.none_left(character, entry)
    if left is not None and entry.uses and (has := supplies.uses_left(table, character, entry)) != left:
        raise Refusal(f"{entry.name} now has {has} uses left, not {left}, so nothing changed. Open Gear again.")
    used = using.use(table, character, _as_used(entry), _targets(table, character, entry, on), title="Item used")
    has_acted = any(isinstance(each, TrackChange | ConditionChange) and not each.cause for each in used.entry.changes)
    is_only_on_players = not any(each.npc for each in used.people.values())  # A refusal would tell of an NPC's tracks.
    if (
        entry.rules
        and is_only_on_players
        and not has_acted
        and not any(each.do.special or each.when for each in entry.rules if each.on is Moment.USE)
    ):
        raise Refusal(f"{entry.name} would do nothing now, so none was used.")
    return used


def _targets(table: Table, user: Character, item: Gear, first: int | None) -> list[Character]:
    """Return whom an item is used on. For one that takes several, ask who else."""
    fight, area = fights.fight_of(table, user), item.area
    is_on_all = fight is not None and first is None and area is not None and not area.is_aimed
    is_on_a_line = fight is not None and fight.state.distance is not None
    chosen = targeting.whom(table, user, item.effect, targeting.ALL_CAUGHT if is_on_all and not is_on_a_line else first)
    if is_on_all or (is_on_a_line and area):
        return chosen
    seen = sightings.of(table, user, item.effect)
    while chosen and len(chosen) < item.targets:
        left = (each for each in access.known(table) if all(each.number != other.number for other in chosen))
        near = [each for each in left if fight is None or each.number in fight.known]
        near = [each for each in near if not (each.number in seen and seen[each.number].is_too_far)]
        near.sort(key=lambda each: (each.npc != chosen[0].npc, -each.number))
        offered: dict[str, int | None] = {each.name: each.number for each in near[:MOST_OFFERED]}
        question = f"{item.name} catches {listed((each.name for each in chosen), 'and')}. Who else?"
        if not offered or (number := table.choose(question, {"Nobody else": None} | offered)) is None:
            break
        chosen.append(access.numbered(table, number))
    return chosen


def _as_used(item: Gear) -> Talent:
    """Return what using an item does. A bonus to a roll is made ready, and joins the next roll that it fits."""
    effect = item.effect
    if not effect.is_paid_with_a_roll:
        return effect
    bonus = tuple(each.but(when="") for each in item.rules if each.on in OF_ONES_OWN_ROLL)
    if any(each.do.rules for each in bonus):  # A condition's rules cannot hold another's, so this could not be stored.
        raise Refusal(f"{item.name} can't be made ready ahead. Name it in the mods of the roll that it is for.")
    ready = Rule(on=Moment.USE, to="self").but(do=Does(condition=item.name, until=Until.ROLL).but(rules=bonus))
    return replace(effect, rules=(ready, *(each for each in item.rules if each.on is Moment.USE)))
