"""The bestiary's auras, with the book's figures. Ada and Ben have 3 dice of ECHO, and 4 to channel."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.effects import condition_actions, rule_sources
from engine.actions.fights import count, placing
from engine.actions.group_rolls import answering
from engine.actions.group_rolls.answering import Attempt
from engine.actions.rolls import previews
from engine.actions.rolls.declaring import RollInput
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.store.mapping import ENTRIES
from engine.table import access
from tests.support.field import Field, modifiers
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

HUNTER, KHAN, RAIDER = "Consortium Psi-Hunter", "Khan Draven Ash-Blood", "Dust Vulture Raider"
CAPTAIN, VANE, WRAITH = "Captain Beulah Stetzell", "Grand Inquisitor Silas Vane", "Fen-Wraith"


@pytest.fixture
async def field(database):
    field = await Field(database).between(ada=["Fearmonger"])
    field.game.roller = lambda dice, sides: [4] * dice
    return field


async def rolled(field, name, check, **typed):
    return await field.roll(GM, check, character=field.names[name], **typed)


async def dice(field, name, check, **typed):
    return len((await rolled(field, name, check, **typed)).entry.roll.dice)


async def shot(field, name, target="Ada"):
    return await field.act(GM, attack_actions.attack, target, named=field.names[name])


async def forecast(field, user, check="Channel"):
    preview = await field.look(user, previews.preview, RollInput(check=check, character="Ada"))
    return preview.declared.declaration.terms.dice


async def test_null_iron_aura_takes_a_die_from_channeling_within_close(field):
    await field.meet({"Ada": 5, "Ben": 4, HUNTER: 10, HUNTER + "'": 10})
    assert await dice(field, "Ada", "Channel") == 3  # Two of one name do not stack.
    assert await dice(field, "Ben", "Channel") == 4
    assert await dice(field, "Ada", "Stealth") == 3


async def test_with_no_line_an_aura_holds_for_the_whole_fight_until_it_is_left_out(field):
    await field.meet({"Ada": 0, HUNTER: 90}, line=False)
    assert await dice(field, "Ada", "Channel") == 3
    assert len((await field.roll(ANN, "Channel", mods="without Null-Iron Aura")).entry.roll.dice) == 4
    assert len((await field.roll(BOB, "Channel")).entry.roll.dice) == 4  # Ben is not in it.


async def test_a_player_is_told_of_an_aura_only_once_it_has_acted(field):
    await field.meet({"Ada": 0, HUNTER: 3})
    assert (await forecast(field, ANN), await forecast(field, GM)) == (4, 3)
    with pytest.raises(Refusal, match="It adds nothing"):
        await field.roll(ANN, "Channel", mods="without Luck")
    assert modifiers(await field.roll(ANN, "Channel")) == {"Null-Iron Aura": -1}
    assert await forecast(field, ANN) == 3


async def test_the_aura_of_a_hidden_or_fallen_foe_is_off(field):
    await field.meet({"Ada": 0, HUNTER: 3, HUNTER + "'": 3}, hidden=[HUNTER + "'"])
    await field.set(field.names[HUNTER], "vitality", 0)
    assert await dice(field, "Ada", "Channel") == 4
    await field.set(field.names[HUNTER], "vitality", 1)
    assert await dice(field, "Ada", "Channel") == 3


async def test_pack_tactics_gives_a_die_to_the_attacks_of_allies_within_near(field):
    await field.meet({"Ada": 0, KHAN: 10, RAIDER: 30, RAIDER + "'": 31})
    assert len((await shot(field, RAIDER)).entry.roll.dice) == 5
    assert len((await shot(field, RAIDER + "'")).entry.roll.dice) == 4
    assert await dice(field, RAIDER, "Stealth") == 4
    assert "Pack Tactics" not in modifiers(await shot(field, "Ada", field.names[RAIDER]))


async def test_blood_fury_comes_at_half_vitality(field):
    await field.meet({"Ada": 0, KHAN: 1})
    await field.set(field.names[KHAN], "vitality", 10)  # He heals 1 as his turn starts.
    assert modifiers(await shot(field, KHAN)).keys().isdisjoint({"Blood Fury", "Pack Tactics"})
    await field.set(field.names[KHAN], "vitality", 9)
    assert modifiers(await shot(field, KHAN))["Blood Fury"] == 2
    assert await field.look(GM, is_immune, field.names[KHAN], "Suppressed")


def is_immune(table, name, condition):
    return rule_sources.is_immune(table, access.find(table, name), condition)


async def test_lead_from_the_front_gives_a_die_to_every_roll_of_her_allies(field):
    await field.meet({"Ada": 0, CAPTAIN: 10, "Ironbrand Contractor": 30})
    led = await rolled(field, "Ironbrand Contractor", "Lore")
    assert (len(led.entry.roll.dice), modifiers(led)) == (6, {"Lead from the Front": 1})
    assert await dice(field, CAPTAIN, "Lore") == 8
    await field.put(CAPTAIN, 9)
    assert await dice(field, "Ironbrand Contractor", "Lore") == 5


async def test_aura_of_purity_spares_his_allies_from_fear(field):
    await field.meet({"Ada": 0, VANE: 25, "Thug": 5})
    await field.act(GM, placing.move, "Thug", 9)
    field.game.roller = lambda dice, sides: [8, 7, *[6] * dice][:dice] if dice == 4 else [3] * dice
    await field.use(GM, "Fearmonger", "Thug", "Ada")
    assert await field.conditions("Thug") == []
    resisted = await rolled(field, "Thug", "ECHO + Focus")
    assert "Aura of Purity" not in modifiers(resisted)  # The bot cannot tell what a plain roll is against.
    await field.put(VANE, 26)
    await field.use(GM, "Fearmonger", "Thug", "Ada")
    assert await field.conditions("Thug") == ["Frightened"]


async def test_seers_foresight_and_fragile_frame(field):
    await field.act(GM, count.start)
    await field.act(GM, count.add, "Circle Archivist")
    initiative = await field.look(GM, lambda table: table.rows.get(ENTRIES, table.campaign.last_entry))
    assert len(initiative.roll.dice) == 7 + 2
    assert [each.name for each in initiative.roll.declaration.modifiers] == ["Seer's Foresight"]
    assert not initiative.roll.success and not initiative.roll.leaves_surprised
    field.names = {"it": (await field.look(GM, lambda table: table.person(initiative.character))).name}
    assert (await dice(field, "it", "Athletics"), await dice(field, "it", "Lore")) == (6, 7)
    assert modifiers(await rolled(field, "it", "Stealth")) == {"Fragile Frame": -1}


async def test_transparent_is_two_or_four_to_stealth(field):
    await field.meet({"Ada": 0, "Glass-Walker": 10})
    sums = [
        (await rolled(field, "Glass-Walker", "Stealth", mods=mods)).entry.roll.outcome.final_sum
        for mods in (None, "Transparent")
    ]
    assert sums == [8 + 2, 8 + 4]


@pytest.fixture
async def asking(field):
    for owner in (ANN, BOB):
        await field.act(owner, attack_actions.set_stance, "ask me")


async def test_fear_aura_asks_each_character_once_as_they_come_within_near(field, asking):
    await field.meet({"Ada": 0, "Ben": 0, WRAITH: 21, WRAITH + "'": 21, "Thug": 21})
    assert await field.asked() == []
    await field.put("Ada", 1)
    ((request, *asked),) = await field.asked()
    assert asked == ["Fear Aura", 11, ["Ada"]]
    failed = await field.act(ANN, answering.roll_on, Attempt(request))
    assert failed.entry.roll.check.attribute == "ECHO" and await field.conditions("Ada") == ["Suppressed"]
    for place in (0, 5):
        await field.put("Ada", place)
    assert await field.asked() == []
    await field.put(WRAITH, 20)
    assert [each[3] for each in await field.asked()] == [["Ben"]]


async def test_resisting_a_fear_aura_costs_a_strain(field, asking):
    await field.meet({"Ada": 0, WRAITH: 21})
    await field.put("Ada", 1)
    attempt = Attempt((await field.asked())[0][0], mods="+20")
    resisted = await field.act(ANN, answering.roll_on, attempt)
    assert (resisted.character.strain, await field.conditions("Ada")) == (1, [])


async def test_undoing_a_move_takes_back_the_fear_that_it_met(field, asking):
    await field.meet({"Ada": 0, WRAITH: 21})
    moved = await field.put("Ada", 1)
    await field.act(ANN, answering.roll_on, Attempt((await field.asked())[0][0]))
    await field.act(GM, undoing.undo, moved.entry.number)
    assert (await field.conditions("Ada"), await field.asked()) == ([], [])
    await field.put("Ada", 2)
    assert [each[3] for each in await field.asked()] == [["Ada"]]


async def test_with_no_line_fear_waits_for_the_count_to_begin(field, asking):
    await field.meet({"Ada": 0, "Ben": 0, WRAITH: 0}, line=False, begin=False)
    assert await field.asked() == []
    await field.act(GM, count.begin)
    assert [each[3] for each in await field.asked()] == [["Ada", "Ben"]]


async def test_a_hidden_wraith_scares_nobody_until_it_acts(field, asking):
    await field.meet({"Ada": 0, WRAITH: 1}, hidden=[WRAITH])
    assert await field.asked() == []
    await field.act(GM, attack_actions.attack, "Ada", named=field.names[WRAITH])
    assert [each[3] for each in await field.asked()] == [["Ada"]]


async def test_lure_asks_at_each_turn_unless_the_gaze_is_averted(field, asking):
    await field.meet({"Ada": 0, "Ben": 0, "Corpse-Candle": 20})
    ((request, *asked),) = await field.asked()
    assert asked == ["Lure", 13, ["Ada"]]
    await field.act(ANN, answering.roll_on, Attempt(request))
    assert await field.conditions("Ada") == ["Lured"]
    await field.act(GM, condition_actions.add, "Averted Gaze", named="Ben")
    await shot(field, "Ada", field.names["Corpse-Candle"])
    assert (await field.conditions("Ada"), await field.asked()) == ([], [])
