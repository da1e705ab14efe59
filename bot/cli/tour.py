"""The demo's guided tour. Each step is a button that does what a command would, and then offers the next step.

Only the demo imports this, so no real server has these controls.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeVar

from bot.answering import Exchange, look, open_form
from bot.features.characters.cards.builder import first_card
from bot.features.group_rolls.cards.boards import opened
from bot.features.rolls.cards.roll import rolled
from bot.kit.control import Control
from bot.kit.parts import Button, Card, Field, Form, Tone
from bot.kit.replies import Presenter, privately, silently
from bot.kit.text import lines, small
from bot.wiring.router import Press, handles
from engine import limits
from engine.actions.characters import characters
from engine.actions.fights import count, placing
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.group_rolls import requests
from engine.actions.group_rolls.tallies import Tally
from engine.actions.rolls import roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights
from engine.table import access
from engine.table.table import Table

T = TypeVar("T")
Step = Literal["roll", "ask", "fight", "begin"]
LABELS: dict[Step, str] = {"roll": "Take a shot", "ask": "Get asked to roll", "fight": "Start a fight"}
LAST_TO_ACT = 7  # a Tick after any initiative, so that the newcomer attacks first


class Tour(Control, verb="tour"):
    step: Step
    gm: int


class AskForAName(Control, verb="tourname"):
    pass


class StartBuilding(Control, verb="tourbuild"):
    serial: int


def welcome(gm: int) -> Card:
    """The demo's first card, with a button for each step. `gm` is the user whom the GM's steps act as."""
    text = lines(
        "### Welcome to the table",
        "You are **Caleb**. Tap a button to try the game.",
        small("For anything else, type `/` below and pick a command from the list. Nothing is kept when you stop."),
    )
    return Card(
        [
            text,
            [
                Button(label, Tour(step, gm), "primary" if step == "roll" else "secondary")
                for step, label in LABELS.items()
            ],
            [Button("Build a character", AskForAName())],
        ]
    )


@handles(AskForAName)
async def ask_for_a_name(press: Press, control: AskForAName) -> None:
    name = Field("name", "Name", "The same as /character build", max_length=limits.NAME, required=True)
    await open_form(press.interaction, lambda _: None, lambda _: Form("Build a character", StartBuilding(0), [name]))


@handles(StartBuilding)
async def start_building(press: Press, control: StartBuilding) -> None:
    name = press.filled["name"]
    await look(press.interaction, lambda table: characters.free_name(table, name, npc=False), privately(first_card))


@handles(Tour)
async def take_step(press: Press, control: Tour) -> None:
    if control.step == "roll":
        advice = "The two highest dice count. **Push** rerolls one, and `/roll` picks any check."
        await _run(
            press,
            _shoot,
            rolled,
            Card([advice, [Button(LABELS["ask"], Tour("ask", control.gm), "primary")]], Tone.VEIL),
        )
    elif control.step == "ask":
        advice = "That was `/gm ask`. Tap **Roll** on its card."
        await _run(
            press,
            _ask,
            opened,
            Card([advice, [Button(LABELS["fight"], Tour("fight", control.gm), "primary")]], Tone.VEIL),
            as_gm=control.gm,
        )
    elif control.step == "fight":
        begin = Button("Have the GM begin", Tour("begin", control.gm), "primary")
        advice = "Tap **Join** to roll initiative, and then this button."
        await _run(press, _fight, silently, Card([advice, [begin]], Tone.VEIL), as_gm=control.gm)
    else:
        advice = "Tap **Attack** on the card below, then **Roll**. To play the Bandit's turn, set *Viewing as* to GM."
        await _run(press, count.begin, silently, Card([advice], Tone.VEIL), as_gm=control.gm)


async def _run(
    press: Press, action: Callable[[Table], T], present: Presenter[T], advice: Card, as_gm: int | None = None
) -> None:
    """Run a step's action, as the GM if one is given, and post the advice after its card."""
    async with Exchange(press.interaction) as exchange:
        if as_gm:
            exchange.actor = replace(exchange.actor, user_id=as_gm, manages_server=True)
        reply = present(await exchange.act(action))
        await exchange.send(replace(reply, notices=[*reply.notices, advice]))


def _shoot(table: Table) -> RollView:
    check = "ballistics" if access.active(table) else "6"
    return roll_actions.roll(table, RollInput(check=check, note="A bottle on a fence post"))


def _ask(table: Table) -> Tally:
    return requests.ask(table, "awareness", tn="11", note="Something moves behind the water tower")


def _fight(table: Table) -> None:
    if fights.fight_here(table):
        table.news.append(TurnCalled(count.show(table), []))
    else:
        count.start(table)
        count.add(table, "Bandit")
        placing.move(table, "Bandit", LAST_TO_ACT)
