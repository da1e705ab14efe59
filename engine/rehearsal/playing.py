"""Play one fight."""

from dataclasses import replace

from engine.actions.attacks import attacking
from engine.actions.fights import count, joining, plain_actions
from engine.actions.foes.encounter_lists import Matchup
from engine.actions.group_rolls import resistance
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.rehearsal import tactics
from engine.rehearsal.results import LAST_TICK, Ending
from engine.rehearsal.stage import Stage, Understudy
from engine.rehearsal.tactics import Strike, is_standing
from engine.rules.dice import Roller
from engine.rules.sheets.tracks import Health
from engine.rules.stakes import Stakes
from engine.table.books import book_for


def play(matchup: Matchup, roller: Roller) -> ActiveFight:
    """Play one fight until a side is down or `LAST_TICK` comes. The matchup is left as it was."""
    foes, party = ([_understudy(each) for each in side] for side in (matchup.foes, matchup.party))
    everyone = [*foes, *party]
    table = Stage(
        replace(matchup.campaign), everyone, roller, book_for(matchup.campaign.homebrew, lambda: matchup.homebrew)
    )
    fight = fights.open_here(table)
    for character in everyone:
        joining.roll_initiative(fight, character, None)
    count.begin(table, fight.board.number)
    while fight.state.clock < LAST_TICK:
        standing = list(filter(is_standing, fight.people.values()))
        npcs, players = ([each for each in standing if each.npc is side] for side in (True, False))
        if not (npcs and players):
            break
        up = fight.order[0]
        choice = tactics.choose(fight, up, tactics.weapon_of(up), players if up.npc else npcs)
        if isinstance(choice, Strike):
            made = attacking.attack(table, up, choice.target, choice.weapon, None, Stakes()).entry
        else:
            made = plain_actions.take(fight, up, choice).entry
        resistance.roll_with_no_cards(table, made)
    return fight


def _understudy(character: Character) -> Understudy:
    """Copy a character for one fight, with a standing answer in place of being asked for Reactions."""
    understudy = Understudy(**vars(character))
    if understudy.stance == "ask me":
        understudy.stance = tactics.WHEN_ASKED
    return understudy


def ending_of(matchup: Matchup, fight: ActiveFight) -> Ending:
    """Sum up how a played fight ended. Nobody is healed in it, so whoever fell is still down."""
    people = fight.people
    party = [people[each.number] for each in matchup.party]
    lost = not any(map(is_standing, party))
    return Ending(
        won=not lost and not any(is_standing(each) for each in people.values() if each.npc),
        lost=lost,
        downed=tuple(
            each.number for each in matchup.party if is_standing(each) and not is_standing(people[each.number])
        ),
        died=any(each.health is Health.DEAD for each in party),
        ticks=fight.state.clock,
        tension=fight.table.campaign.tension - matchup.campaign.tension,
    )
