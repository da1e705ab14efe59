"""The demo's guided tour of five taps. The first two do what commands would, and the rest are on the real cards.

Only the demo imports this, so no real server has its control.
"""

from dataclasses import replace
from typing import Literal

from bot.answering import Exchange, elsewhere
from bot.features.talents.cards.talents import talent_used
from bot.kit.control import Control
from bot.kit.parts import Button, Card, Reply, Tone
from bot.kit.reports import build_button
from bot.kit.text import lines, small
from bot.wiring.router import Press, handles
from engine.actions.effects import track_actions
from engine.actions.fights import count, placing
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.rolls import benefits
from engine.actions.tactics import foe_play
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.rules.editions import Benefit
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.table import Table

HERO, TALENT, FOE = "Caleb", "Gun Kata", "Consortium Rail-Guard"
SURE_INITIATIVE = "+10"  # Nobody is Surprised, whatever the dice.


class Tour(Control, verb="tour"):
    step: Literal["talent", "fight"]
    gm: int  # the user whom the GM's step acts as


def welcome(gm: int) -> Card:
    """The demo's first card."""
    text = lines(
        "### Welcome to the table",
        f"You are **{HERO}**, a Gunhand, and a Rail-Guard is coming for you. Five taps will show you the game.",
        f"**1.** Get ready with a Talent: tap **Use {TALENT}**.",
        small("For anything else, type `/` below and pick `/sheet` or `/help`. Nothing is kept when you stop."),
    )
    return Card(
        [text, [Button(f"Use {TALENT}", Tour("talent", gm), "primary"), replace(build_button(), style="secondary")]]
    )


@handles(Tour)
async def take_step(press: Press, control: Tour) -> None:
    await (_use_the_talent if control.step == "talent" else _face_the_foe)(press, control.gm)


async def _use_the_talent(press: Press, gm: int) -> None:
    async with Exchange(press.interaction) as exchange:
        used = talent_used(await exchange.act(lambda table: talent_actions.use(table, TALENT, None, HERO)))
        await exchange.send(replace(used, notices=[*used.notices, _before_the_fight(gm)]))


async def _face_the_foe(press: Press, gm: int) -> None:
    has_begun = False
    async with Exchange(press.interaction) as exchange:
        exchange.actor = replace(exchange.actor, user_id=gm, manages_server=True)
        has_begun = (await exchange.act(_fight)).by_actor
        await exchange.send(Reply())
    if has_begun:  # By now the foe has had its turn. With Mettle to spend, a Reaction to that would be a sixth tap.
        as_gm = replace(exchange.actor, interaction_id=None)
        await elsewhere.publish(exchange.host, as_gm, await exchange.host.game.act(as_gm, _refill_mettle))
        await exchange.delivery.announce(_in_the_fight())


def _before_the_fight(gm: int) -> Card:
    text = lines(
        "The bot took the Talent's cost, and will apply it to every attack on you.",
        "**2.** Tap **Face the Rail-Guard**. No GM is needed: the foe plays itself.",
    )
    return Card([text, [Button("Face the Rail-Guard", Tour("fight", gm), "primary")]], Tone.VEIL)


def _in_the_fight() -> Card:
    text = lines(
        "Scroll up: the foe took its own shot, against your new Defense.",
        "**3.** Tap **Attack**, just above.",
        "**4.** Tap **Roll**.",
        "**5.** Tap **Why?** on your roll.",
        small("Your Mettle is refilled. Play on, or set *Viewing as* to GM and type `/help`."),
    )
    return Card([text], Tone.VEIL)


def _fight(table: Table) -> bool:
    """Begin a fight in which the foe plays one turn, and then the hero is up. If one is running, only show that."""
    if fights.fight_here(table):
        table.news.append(TurnCalled(count.show(table), []))
        return False
    count.start(table)
    for tick, name in enumerate((FOE, HERO)):
        (joined,) = count.add(table, name, mods=SURE_INITIATIVE)
        if joined.benefits:  # A Critical's choice would be a sixth tap too.
            benefits.take_benefit(table, joined.entry.number, Benefit.NARRATIVE)
        placing.move(table, joined.entry.character, tick)
    foe_play.leave_on(table, None, on=True)
    count.begin(table)
    return True


def _refill_mettle(table: Table) -> None:
    hero = access.find(table, HERO)
    if hero.mettle < hero.sheet.mettle:
        track_actions.adjust(table, Track.METTLE, f"={hero.sheet.mettle}", HERO)
