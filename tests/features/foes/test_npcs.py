import pytest

from engine.content.foes import FOES
from tests.support.standin import walk

CRAINE, CANE = "Rail Baron Thaddeus Craine", "Cane-Sword (WR 3, Tempo 4, Pool 7, melee)"


async def test_a_foe_is_added_behind_the_screen(club):
    added = await club.gm.do("npc add", name=CRAINE.lower())
    assert added.private
    added.says(f"## {CRAINE}", "(Boss)", "Pool 8 · Defense 10 · Armor 2 · Speed 6 · Masterwork Dragoon", CANE)
    added.says("Vitality 18/18", "Mettle 3/3")
    for command in ("character list", "log"):
        (await club.ann.do(command)).lacks("Craine")


async def test_a_foe_takes_a_name_of_the_gms_own(club):
    (await club.gm.do("npc add", name="Big *Jim*", foe="enforcer")).says("Big *Jim*", "Consortium Enforcer (Minion)")
    (await club.gm.roll("stealth", "1234", character="Big *Jim*")).says("Big *Jim*")


@pytest.mark.slow
async def test_every_foe_is_added_and_makes_each_attack(club):
    await club.gm.do("character create", name="Post", sheet="Defense 40, Mettle 0", npc=True)
    club.game.roller = lambda count, sides: [4] * count
    for foe in FOES.values():
        (await club.gm.do("npc add", name=foe.name)).says(f"Pool {foe.pool}", f"Vitality {foe.vitality or 9}/")
        for weapon in foe.attacks:
            made = await club.gm.do("attack", target="Post", weapon=weapon.name, character=foe.name)
            assert not made.says(foe.name, weapon.name, "vs TN 38" if "Shock" in weapon.name else "vs TN 40").private


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"name": "Holow Man"}, ["no foe called", "Did you mean Hollow Man", "fill in foe"]),
        ({"name": "Jim", "foe": "Ashbron"}, ["Did you mean Ashborn"]),
        ({"name": "Jim", "foe": "Xyzzy"}, ["/character create"]),
        ({"name": "Circle"}, ["Circle Initiate", "Circle Guardian"]),
        ({"name": "Caleb", "foe": "Ashborn"}, ["already a character called Caleb"]),
        ({"name": "J" * 61, "foe": "Ashborn"}, ["60"]),
    ],
)
@pytest.mark.slow
async def test_a_refused_foe_changes_nothing(club, options, words):
    (await club.gm.do("npc add", **options)).refuses(*words)
    (await club.gm.do("character list")).lacks("NPC")


async def test_only_a_gm_has_the_bestiary(club):
    for option in ("name", "foe"):
        assert await club.gm.suggestions("npc add", option, "wraith") == ["Fen-Wraith"]
        assert len(await club.gm.suggestions("npc add", option)) == 25
        assert await club.ann.suggestions("npc add", option, "wraith") == []
    (await club.ann.do("npc add", name="Holow Man")).refuses("Only a GM").lacks("Hollow")


async def test_undo_takes_a_foe_away(club):
    await club.gm.do("npc add", name="Ashborn")
    assert (await club.gm.do("gm undo")).private
    (await club.gm.sheet("Ashborn")).refuses("no character called")
    (await club.gm.do("npc add", name="Ashborn")).says("Vitality 4/4")


async def test_an_attacks_pool_survives_the_edit_form_and_a_file(club):
    await club.gm.do("npc add", name="Khan", foe="Khan Draven")
    await club.gm.do("gear add", item=CANE, character="Khan")
    form = await club.gm.do("character edit", character="Khan")
    (text,) = (part["value"] for part in walk(form.result.modal["components"]) if part.get("custom_id") == "sheet")
    kept = "Pool 9 · Defense 12", "Throwing Knives (WR 2, Tempo 3, Pool 8)", CANE
    (await club.gm.fill(form, sheet=text.replace("Defense 11", "Defense 12"))).says(*kept)
    for there, out, back, options in (
        (*club.elsewhere(club.gm), "character export", "character import", {"character": "Khan"}),
        (*club.elsewhere(club.gm), "gm export", "gm import", {}),
    ):
        read = await there.upload(back, *await (await club.gm.do(out, **options)).download())
        if "Confirm" in read.buttons:
            await there.press(read, "Confirm")
        (await there.sheet("Khan")).says(*kept)


async def test_players_can_name_an_npc_once_it_is_introduced(club):
    gm, ann = club.gm, club.ann
    await gm.do("npc add", name="Ashborn")
    assert await gm.suggestions("npc introduce", "npc") == ["Ashborn (NPC)"]
    assert await ann.suggestions("npc introduce", "npc") == []
    (await ann.do("attack", target="Ashborn")).refuses("no character called")
    (await ann.do("npc introduce", npc="Ashborn")).refuses("Only a GM")

    told = await gm.do("npc introduce", npc="Ashborn (NPC)")
    assert "Ashborn · Introduced" in told.lacks("Pool", "Vitality").public_text
    (await ann.do("log")).says("Ashborn · Introduced")
    assert "Ashborn (NPC)" in await ann.suggestions("attack", "target")
    assert await gm.suggestions("npc introduce", "npc") == []
    (await gm.do("npc introduce", npc="Ashborn")).refuses("already know Ashborn")


async def test_undo_takes_back_the_introduction_alone_and_the_name_stays_known(club):
    await club.gm.do("npc add", name="Ashborn")
    told = await club.gm.do("npc introduce", npc="ash")
    await club.gm.do("gm undo")
    told.says("Undone")
    assert "Ashborn (NPC)" in await club.ann.suggestions("attack", "target")


async def test_only_an_npc_is_introduced(club):
    (await club.gm.do("npc introduce", npc="Caleb")).refuses("player's character")
    (await club.gm.do("npc introduce", npc="Nobody")).refuses("no character called")


async def test_an_npc_is_introduced_though_a_player_took_its_name(club):
    await club.gm.do("npc add", name="Jim", foe="Ashborn")
    await club.ann.do("character create", name="Jim", sheet="IRON 2")
    await club.gm.do("npc introduce", npc="Jim")
    assert "Jim (NPC)" in await club.bob.suggestions("attack", "target")
