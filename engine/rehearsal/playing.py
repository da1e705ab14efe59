"""Play one fight."""

from dataclasses import replace

from engine.actions.fights import count, joining
from engine.actions.foes.encounter_lists import Matchup
from engine.actions.group_rolls import resistance
from engine.actions.tactics import choosing, doing
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight, is_standing
from engine.records.character import Character
from engine.rehearsal.results import LAST_TICK, Ending
from engine.rehearsal.stage import Stage, Understudy
from engine.rules.dice import Roller
from engine.rules.sheets.mettle import Stance
from engine.rules.sheets.tracks import Health
from engine.store.mapping import CHARACTERS
from engine.table.books import book_for

WHEN_ASKED: Stance = "react when Wounded"


def play(matchup: Matchup, roller: Roller) -> ActiveFight:
    """Play one fight until a side is down or `LAST_TICK` comes. The matchup is left as it was."""
    foes, party = ([_understudy(each) for each in side] for side in (matchup.foes, matchup.party))
    campaign, last = replace(matchup.campaign), matchup.campaign.last_character
    known = [*(each for each in foes if each.number <= last), *party]
    table = Stage(campaign, known, roller, book_for(campaign.homebrew, lambda: matchup.homebrew))
    fight = fights.open_here(table, matchup.encounter.distance)
    for character in (*foes, *party):
        if character.npc and character.number > last:  # As in real play, a copy follows the parts of those before it.
            character.number = campaign.last_character = campaign.last_character + 1
            table.rows.add(CHARACTERS, character)
        joining.roll_initiative(fight, character, None)
    resistance.roll_with_no_cards(table, count.begin(table, fight.board.number).entry)
    while not is_over(fight):
        resistance.roll_with_no_cards(table, doing.carry_out(fight, *choosing.next_up(fight)).entry)
        for each in party:
            each.has_fallen |= not is_standing(each)
    return fight


def is_over(fight: ActiveFight) -> bool:
    """Whether a side has nobody left to fight, or `LAST_TICK` has come."""
    fighters, people = fight.state.fighters, fight.people.items()
    sides = {each.is_a_foe for number, each in people if is_standing(each) and not fighters[number].part_of}
    return fight.state.clock >= LAST_TICK or len(sides) < 2


def _understudy(character: Character) -> Understudy:
    """Copy a character for one fight, with a standing answer in place of being asked for Reactions."""
    understudy = Understudy(**vars(character))
    if understudy.stance == "ask me":
        understudy.stance = WHEN_ASKED
    return understudy


def ending_of(matchup: Matchup, fight: ActiveFight) -> Ending:
    """Sum up how a played fight ended. Whoever fell counts as Downed, even if they were healed."""
    people = fight.people
    party = [people[each.number] for each in matchup.party]
    lost = not any(map(is_standing, party))
    return Ending(
        won=not lost and not any(each.is_a_foe for each in fight.order),
        lost=lost,
        downed=tuple(each.number for each in matchup.party if is_standing(each) and _has_fallen(people[each.number])),
        died=any(each.health is Health.DEAD for each in party),
        ticks=fight.state.clock,
        tension=fight.table.campaign.tension - matchup.campaign.tension,
    )


def _has_fallen(character: Character) -> bool:
    return isinstance(character, Understudy) and character.has_fallen
