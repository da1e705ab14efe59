"""Pick, start and delete a saved encounter."""

from bot.answering import act, look
from bot.features.foes.cards import encounters as cards
from bot.features.foes.ids import DeleteEncounter, PickEncounter, StartEncounter, TurnEncounters
from bot.kit.replies import in_place
from bot.wiring.router import Press, handles
from engine.actions.foes import encounter_actions, encounter_lists


@handles(TurnEncounters)
async def turn(press: Press, control: TurnEncounters) -> None:
    await look(press.interaction, encounter_lists.every, in_place(lambda shelf: cards.list_card(shelf, control.page)))


@handles(PickEncounter)
async def pick(press: Press, control: PickEncounter) -> None:
    await look(
        press.interaction, lambda table: encounter_lists.one(table, int(press.choice)), in_place(cards.encounter_card)
    )


@handles(StartEncounter)
async def start(press: Press, control: StartEncounter) -> None:
    await act(
        press.interaction,
        lambda table: encounter_actions.start(table, control.board, hidden=control.hidden),
        cards.started,
        once=True,
    )


@handles(DeleteEncounter)
async def delete(press: Press, control: DeleteEncounter) -> None:
    await act(
        press.interaction, lambda table: encounter_actions.delete(table, control.board), in_place(cards.deleted_card)
    )
