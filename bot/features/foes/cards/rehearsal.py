"""What a rehearsal found."""

from bot.features.foes.cards.encounters import budget_line, foes_line, start_buttons
from bot.kit.parts import Card, Upload
from bot.kit.text import dotted, fitted, lines, percent, plain, small, when
from engine.actions.foes.encounter_lists import Matchup
from engine.records.character import Character
from engine.rehearsal.results import FIGHTS, LAST_TICK, Rehearsal, Spread
from engine.rehearsal.tactics import IN_WORDS, is_standing, weapon_of


def waiting_card(matchup: Matchup) -> Card:
    """What is shown while a rehearsal runs."""
    return Card([f"Rehearsing **{plain(matchup.encounter.label)}**. This takes up to a minute."])


def rehearsal_card(matchup: Matchup, rehearsal: Rehearsal, chart: bytes) -> Card:
    view, stalemates = matchup.encounter, rehearsal.chance(lambda each: each.is_a_stalemate)
    return Card(
        [
            lines(
                f"### Rehearsal: {plain(view.label)}",
                foes_line(view.foes, 500),
                small(dotted(budget_line(view.budget), f"party of {len(matchup.party)}")),
            ),
            lines(
                f"**The party wins {percent(rehearsal.chance(lambda each: each.won))}**",
                f"Someone is Downed {percent(rehearsal.chance(lambda each: each.downed))}",
                f"Someone dies {percent(rehearsal.chance(lambda each: each.died))}",
                when(stalemates, f"No end by Tick {LAST_TICK}: {percent(stalemates)}"),
                f"Usual length {rehearsal.ticks.usual} Ticks{_range(rehearsal.ticks)}",
                f"Tension gained {rehearsal.tension.usual}{_range(rehearsal.tension)}",
                small(_small_print(rehearsal)),
            ),
            Upload("rehearsal.png", chart, "How the fights ended, and how many Ticks they took"),
            lines("**Who falls**", fitted((_risk(each, rehearsal) for each in matchup.party), 1200)),
            lines("**Tactics**", *map(small, IN_WORDS)),
            start_buttons(view.number),
        ]
    )


def _range(spread: Spread) -> str:
    return when(spread.low != spread.high, f" ({spread.low}–{spread.high})")


def _small_print(rehearsal: Rehearsal) -> str:
    played = len(rehearsal.endings)
    fights = f"{played:,} fights" if played == FIGHTS else f"Time ran out after {played} of {FIGHTS:,} fights"
    return (
        f"{fights}, with the sheets as they stand. Margin of error ±{100 * rehearsal.margin:.1f} points, at 95%. "
        "A range holds 8 fights in 10. Bleeding out after the fight is not counted."
    )


def _risk(character: Character, rehearsal: Rehearsal) -> str:
    name = plain(character.name)
    if not is_standing(character):
        return f"{name} is Downed already"
    return f"{name} ({plain(weapon_of(character).name)}) {percent(rehearsal.chance_of_falling(character.number))}"
