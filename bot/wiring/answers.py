"""A tap on one of a question's answers."""

from dataclasses import replace

from bot.answering import requests, say
from bot.kit.ids import Cancel, PickAnswer
from bot.kit.parts import Card
from bot.kit.questions import REQUEST_SLOT
from bot.kit.replies import replacing
from bot.wiring.router import Press, dispatch, handles
from engine.errors import Refusal


@handles(PickAnswer)
async def run_again(press: Press, control: PickAnswer) -> None:
    """Run the command or control that raised the question, with this answer known."""
    link, interaction = press.kept(REQUEST_SLOT), press.interaction
    if not link:
        raise Refusal("That question has been answered or cancelled already.")
    request = requests.from_link(link)
    requests.resume(
        interaction, replace(request, answers=request.answers.with_pick(control.question, control.position))
    )
    if request.custom_id:
        await dispatch(interaction, request.custom_id)
    else:
        await interaction.client.tree._call(interaction)  # discord.py has no public way to run a command.


@handles(Cancel)
async def cancel(press: Press, control: Cancel) -> None:
    await say(press.interaction, replacing(Card(["Cancelled. Nothing changed."])))
