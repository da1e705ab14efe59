"""Speaking in character, from the command or from a form."""

from bot.answering import Exchange, Interaction, open_form
from bot.answering.faults import reason_for, with_its_way_out
from bot.features.by_post.cards import speech as cards
from bot.features.by_post.ids import SubmitSpeech
from bot.features.characters.ids import OpenSpeechForm
from bot.kit.replies import private
from bot.wiring.router import Press, handles
from engine.actions.by_post import speaking
from engine.actions.characters import sheets
from engine.errors import AlreadyHandled, Question, listed


async def speak(interaction: Interaction, text: str, named: str | int | None) -> None:
    """Say something. Whatever stops it, the words are given back."""
    async with Exchange(interaction) as exchange:
        try:
            result = await exchange.act(lambda table: speaking.say(table, text, named))
        except AlreadyHandled:
            raise
        except Question as question:
            if exchange.can_ask(question):
                raise
            reason = f"Name the speaker in full: {listed(question.labels, most=5)}."
            await exchange.send(private(cards.refusal_card(reason, text, named)))
        except Exception as error:
            await exchange.send(private(with_its_way_out(cards.refusal_card(reason_for(error), text, named), error)))
        else:
            await exchange.send(cards.said(result, named))


@handles(OpenSpeechForm)
async def open_speech_form(press: Press, control: OpenSpeechForm) -> None:
    text, number = press.kept(cards.WORDS_SLOT), control.character
    await open_form(
        press.interaction,
        lambda table: sheets.own(table, number).name if number else None,
        lambda name: cards.speech_form(control, name, text),
    )


@handles(SubmitSpeech)
async def submit_speech(press: Press, control: SubmitSpeech) -> None:
    await speak(press.interaction, press.filled["text"], control.character or press.filled.get("character"))
