"""How far a rehearsal has come, and what it found."""

from bot.features.foes.cards.encounters import budget_line, distance_line, foes_line, start_buttons
from bot.features.foes.ids import RehearseEncounter, StopRehearsal
from bot.kit.parts import Button, Card, Tone, Upload
from bot.kit.text import WARNING, dotted, fitted, lines, percent, plain, small, unbroken, when
from engine.actions.foes.encounter_lists import Matchup
from engine.actions.turns.fights import is_standing
from engine.records.character import Character
from engine.rehearsal.results import FIGHTS, LAST_TICK, Rehearsal, Spread

BAR_LENGTH = 12
_CUT_SHORT = {"stopped": "Stopped", "time": "Time ran out", "restart": "I had to restart"}
_TACTICS = (
    "Everyone closes to their range, and takes the attack, Talent or healing that does most for its time and cost.",
    "The party goes for the foe that it has hurt most. Foes pick at random, and spare the Downed.",
    "Reactions follow each standing answer; “ask me” reacts when Wounded.",
    "No Aim, cover, items, Pushes or Intercepts, no Memory is burnt, and the pool is never rolled.",
)


def progress_card(matchup: Matchup, so_far: Rehearsal, stop: StopRehearsal) -> Card:
    """Show how far a rehearsal has come, and its estimate once a fight has ended."""
    played = len(so_far.endings)
    filled = min(BAR_LENGTH * played // FIGHTS, BAR_LENGTH - 1)
    return Card(
        [
            _heading(matchup, "Rehearsing"),
            f"{'▰' * filled}{'▱' * (BAR_LENGTH - filled)} {unbroken(f'{played:,} of {FIGHTS:,} fights')}",
            _estimate(so_far) if played else small("Starting. A server's rehearsals and imports run one at a time."),
            [Button("Stop", stop)],
        ]
    )


def _estimate(so_far: Rehearsal) -> str:
    margin = f"±{100 * so_far.margin:.0f}"
    return lines(
        f"**The party wins {percent(so_far.chance(lambda each: each.won))}** {margin}",
        f"Someone is Downed {percent(so_far.chance(lambda each: each.downed))} {margin}",
        f"Someone dies {percent(so_far.chance(lambda each: each.died))} {margin}",
        small("An estimate so far, with its margin in points, at 95%."),
    )


def no_estimate_card(matchup: Matchup, rehearsal: Rehearsal) -> Card:
    """Show a rehearsal that was cut short before its first fight had ended."""
    number = matchup.encounter.number
    return Card(
        [
            _heading(matchup, "Rehearsal"),
            f"{_CUT_SHORT[rehearsal.cut_short or 'stopped']} before any fight had ended, so there is no estimate.",
            [*start_buttons(number), Button("Rehearse", RehearseEncounter(number))],
        ]
    )


def failed_card(matchup: Matchup, reason: str) -> Card:
    """Say why a rehearsal could not go on. The fights before a refusal are no fair sample, so none is shown."""
    return Card([_heading(matchup, "Rehearsal"), WARNING + plain(reason)], Tone.BAD)


def _heading(matchup: Matchup, title: str) -> str:
    view = matchup.encounter
    return lines(
        f"### {title}: {plain(view.label)}",
        foes_line(view.foes, 500),
        small(dotted(budget_line(view.budget), f"party of {len(matchup.party)}")),
        small(distance_line(view) or "No distance: everyone is in reach"),
    )


def rehearsal_card(matchup: Matchup, rehearsal: Rehearsal, chart: bytes | None) -> Card:
    """Show what a rehearsal found, once it has ended."""
    view, stalemates = matchup.encounter, rehearsal.chance(lambda each: each.is_a_stalemate)
    return Card(
        [
            _heading(matchup, "Rehearsal"),
            lines(
                _how_far_it_got(rehearsal),
                f"**The party wins {percent(rehearsal.chance(lambda each: each.won))}**",
                f"Someone is Downed {percent(rehearsal.chance(lambda each: each.downed))}",
                f"Someone dies {percent(rehearsal.chance(lambda each: each.died))}",
                when(stalemates, f"No end by Tick {LAST_TICK}: {percent(stalemates)}"),
                f"Usual length {rehearsal.ticks.usual} Ticks{_range(rehearsal.ticks)}",
                f"Tension gained {rehearsal.tension.usual}{_range(rehearsal.tension)}",
                small(_small_print(rehearsal)),
            ),
            Upload("rehearsal.png", chart, "How the fights ended, and how many Ticks they took") if chart else None,
            lines("**Who falls**", fitted((_risk(each, rehearsal) for each in matchup.party), 900)),
            lines("**Tactics**", *map(small, _TACTICS)),
            _never_used(matchup),
            start_buttons(view.number),
        ]
    )


def _never_used(matchup: Matchup) -> str:
    """List the Talents and abilities that the rehearsal left out, since a real fight would have them."""
    rows = (small(f"{plain(name)}: {fitted(map(plain, left), 200, ', ')}") for name, left in matchup.unused.items())
    return when(matchup.unused, lines("**Never used**", fitted(rows, 1000)))


def _range(spread: Spread) -> str:
    return when(spread.low != spread.high, f" ({spread.low}–{spread.high})")


def _how_far_it_got(rehearsal: Rehearsal) -> str | None:
    why = rehearsal.cut_short
    return f"{_CUT_SHORT[why]} after {len(rehearsal.endings):,} of {FIGHTS:,} fights." if why else None


def _small_print(rehearsal: Rehearsal) -> str:
    played = len(rehearsal.endings)
    fights = f"{played:,} fight{when(played != 1, 's')}"
    return (
        f"{fights}, with the sheets as they stand. Margin of error ±{100 * rehearsal.margin:.1f} points, at 95%. "
        "A range holds 8 fights in 10. Bleeding out after the fight is not counted."
    )


def _risk(character: Character, rehearsal: Rehearsal) -> str:
    name = plain(character.name)
    if not is_standing(character):
        return f"{name} is Downed already"
    return f"{name} {percent(rehearsal.chance_of_falling(character.number))}"
