"""Everyone at a glance, and one character's luck."""

from bot.features.gear.cards.stash import stash_line
from bot.features.overview.ids import ShowPicked, TurnOpenCards, TurnParty
from bot.features.rolls.cards.luck_chart import luck_chart
from bot.kit.inbox import link
from bot.kit.parts import Card, Menu, Option, Rule, Upload
from bot.kit.text import (
    dotted,
    fitted,
    lines,
    mention,
    name_of,
    paged,
    pips,
    plain,
    plural,
    small,
    tension_gauge,
    track_gauge,
    when,
)
from engine.actions.overview.party import OpenCard, Party
from engine.actions.rolls.stats import Luck
from engine.errors import listed
from engine.records.character import Character
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.rules.tension import POOL_SIZE

PARTY_PAGE = 8
OPEN_PAGE = 10
LUCK_NAMES = {"success": "Successes", "critical": "Criticals", "fumble": "Fumbles", "backlash": "Backlash"}


def party_card(party: Party, page: int = 0) -> Card:
    shown, turners = paged(party.characters, page, PARTY_PAGE, TurnParty)
    pool = lines(
        "### The party",
        f"{tension_gauge(party.tension)} {pips(party.tension, POOL_SIZE)}",
        when(party.tension >= POOL_SIZE, "The GM must roll the pool."),
    )
    waits = lines("**Waiting**", fitted((_wait(party, each) for each in party.waits), 1100)) if party.waits else None
    members = [_member(each) for each in shown] or ["Nobody yet. Players join with `/character build`."]
    return Card([pool, Rule(), *members, stash_line(party.stash), Rule() if waits else None, waits, turners])


def _member(character: Character) -> str:
    # Vitality comes first, and two to a line suits a phone.
    tracks = dict.fromkeys((Track.VITALITY, *SHEET_TRACKS))
    gauges = [track_gauge(character, each) for each in tracks if each.is_gauge or character.value(each)]
    owed = f"owes {plural(character.owed, 'Memory', 'Memories')}" if character.owed else None
    states = (
        character.health,
        character.weariness,
        when(character.hollow, "Hollow"),
        owed,
        *(plain(each.name) for each in character.conditions),
    )
    return lines(
        f"{name_of(character)} {mention(character.owner_id)}",
        *(dotted(*gauges[start : start + 2]) for start in range(0, len(gauges), 2)),
        small(fitted(filter(None, states), 130, ", ")),
    )


def _linked(guild_id: int, wait: OpenCard) -> str:
    """Name what is waiting, as a link to its card, or to its channel if the card moves."""
    card, label = wait.card, f"{plain(wait.what)} #{wait.card.number}"
    return link(label, guild_id, card, moves=wait.moves) if card.message_id else label


def _wait(party: Party, wait: OpenCard) -> str:
    return f"{_linked(party.guild_id, wait)}: {plain(_waiting_on(wait))}"


def _waiting_on(wait: OpenCard) -> str:
    return listed(wait.names, "and", most=4) or "nobody"


def open_cards(waits: list[OpenCard], page: int = 0) -> Card:
    """List the cards that are still waiting, with a menu to post one again."""
    if not waits:
        return Card(["No card is waiting on anyone. With an `entry`, `/show` brings back any roll or check."])
    shown, turners = paged(waits, page, OPEN_PAGE, TurnOpenCards)
    options = [Option(f"#{each.card.number} {each.what}", str(each.card.number), _waiting_on(each)) for each in shown]
    rows = (
        dotted(
            f"**#{each.card.number}** {plain(each.what)}",
            when(each.card.channel_id, f"<#{each.card.channel_id}>"),
            plain(_waiting_on(each)),
        )
        for each in shown
    )
    return Card([lines("### Still open", fitted(rows)), Menu("Post one here", ShowPicked(), options), turners])


def stats_card(character: Character, rolls: int, luck: dict[str, Luck]) -> Card:
    """Show a character's luck beside the exact odds. It draws a chart, so call it off the event loop."""
    if not rolls:
        return Card([f"{name_of(character)} has not rolled yet."])
    figures = (f"{LUCK_NAMES[name]}: **{each.happened}** · expected {each.expected:.1f}" for name, each in luck.items())
    method = "First dice only, before any Push or Steel, against the exact odds of each roll."
    chart = luck_chart({LUCK_NAMES[name]: each for name, each in luck.items()})
    return Card(
        [
            lines(f"### {plain(character.name)}'s last {plural(rolls, 'roll')}", *figures),
            Upload("stats.png", chart, "A bar chart of the figures above: each count beside its expectation."),
            small(method),
        ],
    )
