"""`/count`."""

from discord import app_commands

from bot.answering import Interaction, act, look
from bot.features.fights.cards import fights as cards
from bot.features.fights.cards import turn_replies
from bot.features.fights.cards.morale import offer_card
from bot.features.rolls.cards.roll import rolled
from bot.kit.replies import privately, silently
from bot.kit.reports import reported
from bot.wiring.options import Bleed, OneOf, options
from engine.actions.fights import count, holding, joining, morale_actions, named_actions, placing
from engine.actions.turns import name_suggestions
from engine.rules.combat.count import TEMPOS, Cover
from engine.rules.combat.moves import Way
from engine.rules.stakes import Stakes

CoverChoice = app_commands.Transform[Cover, OneOf(Cover)]
WayChoice = app_commands.Transform[Way, OneOf(Way)]

group = app_commands.Group(name="count", description="The Count: who acts when in a fight")
ACTIONS = {name.lower().replace(" ", "-"): name for name in TEMPOS}


@group.command(description="GM: start a fight in this channel, adding 1 Tension")
@options(distance="Metres between the party and the foes, to play it on a line. A running fight can be given one.")
async def start(interaction: Interaction, distance: int | None = None) -> None:
    await act(interaction, lambda table: count.start(table, distance), silently)


@group.command(description="Roll initiative and take your place")
@options()
async def join(
    interaction: Interaction,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    character: str | None = None,
) -> None:
    stakes = Stakes(bleed, desperation)
    await act(
        interaction,
        lambda table: joining.joined(table, [count.join(table, character, mods, stakes)]),
        turn_replies.joined,
    )


@group.command(description="GM: put an NPC in the fight, or several copies of one")
@options(
    npc=(
        "One of your NPCs, or a foe from the bestiary",
        lambda table, typed, _: name_suggestions.fighters(table, typed),
    ),
    copies="How many numbered copies to make",
    hidden="Keep them from the players until they act or are revealed",
    horde="A Size of 3 to 10, to add them as one Horde",
    at="On a line: where they start, in metres from where the party did",
    ally="They fight on the party's side",
)
async def add(
    interaction: Interaction,
    npc: str,
    copies: int = 1,
    mods: str | None = None,
    hidden: bool = False,
    horde: int | None = None,
    at: int | None = None,
    ally: bool = False,
) -> None:
    await act(
        interaction,
        lambda table: joining.joined(
            table, count.add(table, npc, copies, mods, hidden=hidden, horde=horde, place=at, ally=ally)
        ),
        turn_replies.joined,
    )


@group.command(name="act", description="Take an action other than attacking or channeling")
@app_commands.choices(
    action=[app_commands.Choice(name=f"{name} (Tempo {TEMPOS[name]})", value=value) for value, name in ACTIONS.items()]
)
@options(
    action="What you do",
    target=(
        "Whom to Stabilize or Grapple, or to move by (default: the nearest enemy)",
        lambda table, typed, _: name_suggestions.targets(table, typed),
    ),
    mods="For Stabilize, Grapple or Charge: modifiers",
    cover="For Take Cover: how good (default: light)",
    way="For a move: toward the target, past them or away (default: toward; away for Disengage and Crawl)",
    metres="For a move: how far (default: as far as it goes, stopping at arm's length)",
)
async def take_action(
    interaction: Interaction,
    action: str,
    target: str | None = None,
    mods: str | None = None,
    character: str | None = None,
    cover: CoverChoice | None = None,
    way: WayChoice | None = None,
    metres: int | None = None,
) -> None:
    await act(
        interaction,
        lambda table: named_actions.act(
            table, ACTIONS[action], character, target=target, mods=mods, cover=cover, way=way, metres=metres
        ),
        turn_replies.acted,
    )


@group.command(description="Keep your turn, and take it when you choose")
@options(trigger="What you are waiting for. Everyone sees it.")
async def hold(interaction: Interaction, trigger: str = "", character: str | None = None) -> None:
    await act(interaction, lambda table: holding.hold(table, trigger, character), turn_replies.acted)


@group.command(name="act-now", description="Take the turn that you are holding")
@options()
async def act_now(interaction: Interaction, character: str | None = None) -> None:
    await act(interaction, lambda table: holding.act_now(table, character), turn_replies.acted)


@group.command(description="GM: roll the foes' morale; bare, it shows whether a check is due")
@options(
    tn="9 if they are losing, 11 outmatched, 13 hopeless, 15 facing certain death",
    who=(
        "Just these NPCs, with commas between",
        lambda table, typed, _: name_suggestions.several_targets(table, typed),
    ),
)
async def morale(
    interaction: Interaction, tn: str | None = None, mods: str | None = None, who: str | None = None
) -> None:
    if tn or mods or who:
        await act(interaction, lambda table: morale_actions.check(table, tn, mods, who), rolled)
    else:
        await look(interaction, morale_actions.offer, privately(offer_card))


@group.command(description="Post the Count's card again, here at the bottom")
async def show(interaction: Interaction) -> None:
    await look(interaction, count.show, cards.shown)


@group.command(description="GM: put someone on another Tick, or anywhere on the line")
@options(
    character="Who", tick="Where on the loop, 0 to 19", at="Where on the line, in metres from where the party started"
)
async def move(interaction: Interaction, character: str, tick: int | None = None, at: int | None = None) -> None:
    await act(interaction, lambda table: placing.put(table, character, tick, at), reported)


@group.command(description="Leave the fight")
@options()
async def leave(interaction: Interaction, character: str | None = None) -> None:
    await act(interaction, lambda table: count.leave(table, character), reported)


@group.command(description="GM: end this channel's fight")
@options(entry="The # of a fight in another channel, such as one that was deleted. /show lists them")
async def end(interaction: Interaction, entry: int | None = None) -> None:
    await act(interaction, lambda table: count.end(table, entry), silently if entry is None else reported)
