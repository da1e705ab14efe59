"""Naming and removing saved rolls."""

from bot.answering import act, look, open_form
from bot.features.rolls.cards.saved_rolls import SAVED, name_form, saved_rolls_card
from bot.features.rolls.ids import NameRoll, OpenSavedRolls, RemoveSavedRoll, SaveRoll
from bot.kit.replies import in_place, privately
from bot.wiring.router import Press, handles
from engine.actions.rolls import saved_rolls


@handles(OpenSavedRolls)
async def open_list(press: Press, control: OpenSavedRolls) -> None:
    await look(
        press.interaction, lambda table: saved_rolls.listed(table, control.character), privately(saved_rolls_card)
    )


@handles(NameRoll)
async def ask_for_a_name(press: Press, control: NameRoll) -> None:
    form = name_form(control.character, int(press.choice))
    await open_form(press.interaction, lambda table: saved_rolls.listed(table, control.character), lambda _: form)


@handles(SaveRoll)
async def save(press: Press, control: SaveRoll) -> None:
    name = press.filled["name"]
    await act(
        press.interaction,
        lambda table: saved_rolls.save(table, control.character, control.roll, name),
        in_place(saved_rolls_card),
    )


@handles(RemoveSavedRoll)
async def remove(press: Press, control: RemoveSavedRoll) -> None:
    name = press.choice.removeprefix(SAVED)
    await act(
        press.interaction, lambda table: saved_rolls.remove(table, control.character, name), in_place(saved_rolls_card)
    )
