"""The menu of Talents, and the GM's Apply."""

from functools import partial

from bot.answering import act, look, open_form
from bot.features.characters.ids import OpenTalents
from bot.features.rolls.ids import AnswerWith, OpenApply
from bot.features.talents.cards.answers import answered_from_card
from bot.features.talents.cards.talent_menus import TALENT_SLOT, apply_form, picked_card, talents_card
from bot.features.talents.cards.talents import talent_used_from_menu
from bot.features.talents.ids import (
    ApplyTalent,
    PickAbility,
    PickTalent,
    TurnTalents,
    TurnTalentTargets,
    UseTalent,
    UseTalentOn,
    UseTalentOnAll,
)
from bot.kit.replies import in_place, privately
from bot.kit.reports import reported
from bot.wiring.router import Press, handles
from engine.actions.effects import targeting
from engine.actions.talents import answer_actions, applying, talent_actions
from engine.actions.talents.talent_lists import pick, talent_list


@handles(OpenTalents)
async def open_talents(press: Press, control: OpenTalents) -> None:
    await look(press.interaction, lambda table: talent_list(table, control.character), privately(talents_card))


@handles(TurnTalents)
async def turn(press: Press, control: TurnTalents) -> None:
    card = partial(talents_card, page=control.page)
    await look(press.interaction, lambda table: talent_list(table, control.character), in_place(card))


@handles(PickTalent)
async def pick_one(press: Press, control: PickTalent) -> None:
    await look(press.interaction, lambda table: pick(table, control.character, press.choice), in_place(picked_card))


@handles(PickAbility)
async def pick_an_ability(press: Press, control: PickAbility) -> None:
    await look(press.interaction, lambda table: pick(table, control.character, control.code), in_place(picked_card))


@handles(TurnTalentTargets)
async def turn_targets(press: Press, control: TurnTalentTargets) -> None:
    name, card = press.kept(TALENT_SLOT), partial(picked_card, page=control.page)
    await look(press.interaction, lambda table: pick(table, control.character, name), in_place(card))


@handles(UseTalent)
async def use(press: Press, control: UseTalent) -> None:
    await _use(press, control.character, [])


@handles(UseTalentOnAll)
async def use_on_all(press: Press, control: UseTalentOnAll) -> None:
    await _use(press, control.character, targeting.ALL_CAUGHT)


@handles(UseTalentOn)
async def use_on(press: Press, control: UseTalentOn) -> None:
    await _use(press, control.character, [int(each) for each in press.choices])


async def _use(press: Press, character: int, targets: targeting.Several) -> None:
    name = press.kept(TALENT_SLOT)
    await act(
        press.interaction,
        lambda table: talent_actions.use(table, name, targets, character),
        talent_used_from_menu,
        once=True,
    )


@handles(AnswerWith)
async def answer(press: Press, control: AnswerWith) -> None:
    await act(
        press.interaction,
        lambda table: answer_actions.answer(table, control.entry, control.character, control.talent, control.victim),
        answered_from_card,
    )


@handles(OpenApply)
async def open_apply(press: Press, control: OpenApply) -> None:
    await open_form(
        press.interaction,
        lambda table: applying.applicable(table, control.entry),
        partial(apply_form, control.entry),
    )


@handles(ApplyTalent)
async def apply(press: Press, control: ApplyTalent) -> None:
    filled = press.filled
    targets = [int(each) for each in filled["target"].split(",")] if filled.get("target") else filled.get("name")
    # A form that 0.2.0 opened has a box for each track.
    by_track = (f"{filled[name]} {name}" for name in ("damage", "healing", "strain") if filled.get(name))
    amounts = filled.get("amounts", ", ".join(by_track))
    condition = {name: filled.get(name, "") for name in ("condition", "against", "ends")}
    await act(
        press.interaction, lambda table: applying.apply(table, control.entry, targets, amounts, **condition), reported
    )
