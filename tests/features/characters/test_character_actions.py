import pytest

from engine.actions.characters import characters
from engine.actions.turns import name_suggestions
from engine.errors import Refusal
from engine.table import access
from tests.support.world import ANN, BOB, GM


@pytest.mark.parametrize(
    ("name", "typed"), [("O’Malley", "o'malley"), ("José", "jose"), ("*Doc*", "doc"), ("🐎", "🐎"), ("Пётр", "пётр")]
)
async def test_names_are_found_as_people_type_them(world, name, typed):
    await world.act(ANN, characters.create, name, "IRON 2")
    assert (await world.sheet(typed)).name == name


async def test_an_exact_name_wins(world):
    for name in ("Daniel", "Dan"):
        await world.act(ANN, characters.create, name, "IRON 2")
    assert (await world.sheet("dan")).name == "Dan"
    with pytest.raises(Refusal, match="could be Daniel or Dan"):
        await world.sheet("da")


@pytest.mark.parametrize(
    ("name", "cause"), [("caleb", "already"), (" ", "needs a name"), ("x" * 61, "60"), ("Party", "means")]
)
async def test_bad_names(world, name, cause):
    with pytest.raises(Refusal, match=cause):
        await world.act(BOB, characters.create, name, "IRON 2")


async def test_a_player_has_25_characters(world):
    for number in range(24):
        await world.act(ANN, characters.create, f"Extra {number}", "IRON 2")
    with pytest.raises(Refusal, match="25"):
        await world.act(ANN, characters.create, "One more", "IRON 2")


async def test_an_unrevealed_npc_is_not_even_a_taken_name(world):
    await world.act(GM, characters.create, "Sheriff", "Pool 4", npc=True)
    with pytest.raises(Refusal, match="no character called"):
        await world.look(ANN, access.find, "Sheriff")
    await world.act(ANN, characters.create, "Sheriff", "IRON 2")
    assert [(await world.sheet(name)).npc for name in await world.look(GM, name_suggestions.playable, "sher")] == [
        True,
        False,
    ]


async def test_deleting_the_active_character_falls_back_on_another(world):
    spare = (await world.act(ANN, characters.create, "Spare", "IRON 2")).character
    assert (await world.look(ANN, access.active)).name == "Spare"
    await world.act(ANN, characters.delete, spare.number)
    assert (await world.look(ANN, access.active)).name == "Caleb"
