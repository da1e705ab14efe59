import re

import pytest

from tests.support.fighting import BANDIT, line_up, set_vitality


@pytest.fixture
async def split(club):
    """The GM in two threads: Caleb is in the mine, and Mara in the saloon."""
    mine, saloon = club.gm.at(club.thread()), club.gm.at(club.thread())
    (await mine.do("scene start", name="The mine", who="Caleb")).says("The mine", "Cast: Caleb")
    (await saloon.do("scene start", name="The saloon")).says("Cast: Mara").lacks("Caleb")
    return mine, saloon


async def prone(gm, *names):
    for name in names:
        (await gm.do("condition add", name="Prone", character=name)).says("now Prone")


async def test_a_cast_is_the_default_in_its_thread_only(club, split):
    mine, saloon = split
    (await mine.do("gm ask", check="stealth")).says("Caleb").lacks("Mara")
    (await saloon.do("gm extended", name="Dig", threshold=3, limit=3)).says("Mara").lacks("Caleb")
    (await mine.do("gm award", xp=2)).says("Caleb", "XP 2").lacks("Mara")
    (await saloon.do("gm award")).says("For Mara")
    (await mine.do("gm ask", check="stealth", who="everyone")).says("Caleb", "Mara")
    (await club.gm.do("gm ask", check="stealth")).refuses("Everyone is in another channel's scene")
    await club.restart()
    (await club.bob.at(mine.channel).do("scene show")).says("This scene · The mine", "Cast: Caleb", "The saloon: Mara")
    assert (await club.bob.do("scene show")).says("No scene here", f"<#{mine.channel.id}> · The mine: Caleb").private


async def test_party_conditions_and_the_shiver_reach_the_cast(club, split):
    mine, saloon = split
    cast, everyone, *_ = await mine.suggestions("condition add", "character")
    (await mine.do("condition add", name="Blinded", character=everyone)).says("Caleb", "Mara")
    (await mine.do("condition remove", name="Blinded", character=cast)).says("Caleb").lacks("Mara")
    (await mine.do("condition add", name="Prone", character="party")).says("Caleb").lacks("Mara")
    (await mine.do("condition add", name="Prone", character="party")).refuses("The party here already has")
    (await club.ann.at(mine.channel).do("condition add", name="Prone", character=cast)).refuses("Only a GM")
    await saloon.do("tension set", dice=2)
    (await saloon.press(await saloon.do("tension roll", "14"), "Put the Shiver")).says("Mara").lacks("Caleb")
    await saloon.do("tension set", dice=2)
    assert not (await saloon.do("tension roll", "14")).says("Shiver").buttons


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("scene end", {}),
        ("scene start", {}),
        ("gm rest", {"kind": "camp"}),
        ("gm rest", {"kind": "short", "character": "party"}),
    ],
)
async def test_one_thread_never_ends_or_heals_the_others_things(club, split, command, options):
    mine, saloon = split
    for gm, player, npc in ((mine, "Caleb", "Miner"), (saloon, "Mara", "Barman")):
        await club.gm.do("character create", name=npc, sheet=BANDIT, npc=True)
        await club.gm.do("npc introduce", npc=npc)
        await prone(gm, player, npc)
        await gm.do("track", what="strain", change="+1", character=player)
    ended = await mine.do(command, **options)
    ended.says("Caleb · no longer Prone").lacks("Mara", "Barman", "Miner")
    (await club.gm.sheet("Miner")).lacks("Prone")
    (await club.bob.sheet()).says("Prone", "Strain 1/5")
    (await club.gm.sheet("Barman")).says("Prone")
    (await mine.do("scene show")).says("No scene here" if command == "scene end" else "Cast: Caleb")


async def test_a_channel_with_no_cast_leaves_out_those_in_a_scene(club):
    thread = club.gm.at(club.thread())
    await club.gm.do("character create", name="Miner", sheet=BANDIT, npc=True)
    await thread.do("scene start", who="Caleb")
    await prone(thread, "Caleb", "Mara", "Miner")
    (await club.gm.do("scene end")).says("Mara · no longer Prone", "another channel's scene: Caleb")
    (await club.gm.do("gm rest", kind="camp")).says("another channel's scene: Caleb")
    (await club.gm.sheet("Miner")).says("Prone")
    (await club.gm.do("gm rest", kind="camp", character="everyone")).says("Caleb · no longer Prone")
    (await club.gm.sheet("Miner")).lacks("Prone")


async def test_a_session_ends_every_scene_and_keeps_the_casts(club, split):
    mine, _ = split
    await prone(mine, "Caleb", "Mara")
    (await mine.do("gm session")).says("Caleb · no longer Prone", "Mara · no longer Prone", "keeps its cast")
    (await mine.do("gm ask", check="stealth")).lacks("Mara")


async def test_the_party_comes_together(club, split):
    (await club.gm.do("gm rest", kind="camp")).refuses("another channel's scene", "give “everyone”")
    (await club.gm.do("scene start")).refuses("who: everyone")
    await prone(club.gm, "Caleb")
    (await club.gm.do("scene start", who="everyone")).says("the whole party", "Caleb · no longer Prone")
    await club.join("cy").do("character create", name="Wren", sheet="IRON 2")
    (await club.gm.do("gm ask", check="stealth")).says("Caleb", "Mara", "Wren")
    (await club.gm.do("scene show")).lacks("Elsewhere")
    await club.gm.do("gm undo", entry=(await club.gm.do("scene start", name="Dawn")).number)
    (await club.gm.do("scene show")).lacks("Dawn")


async def test_someone_who_steps_away_is_back_when_that_scene_ends(club):
    gm, thread = club.gm, club.gm.at(club.thread())
    await gm.do("scene start", who=f"Caleb, <@{club.bob.id}>")
    await prone(gm, "Caleb", "Mara")
    (await thread.do("scene start", who="Caleb")).says("Caleb · no longer Prone").lacks("Mara")
    (await gm.do("gm ask", check="stealth")).says("Mara").lacks("Caleb")
    await thread.do("scene end")
    (await gm.do("gm ask", check="stealth")).says("Mara", "Caleb")
    await thread.do("scene start", who="Caleb, Mara")
    (await gm.do("scene show")).says("No scene here")


async def test_starting_a_scene_spares_a_fight_in_another_channel(club):
    await line_up(club, ("Mara", 0), ("Bandit", 3))
    await prone(club.gm, "Mara", "Bandit")
    (await club.gm.at(club.thread()).do("scene start", who="Caleb")).lacks("Prone")
    (await club.gm.do("scene end")).says("Mara · no longer Prone")
    club.count.lacks("Prone")


async def test_a_scene_ending_here_spares_its_cast_in_a_fight_elsewhere(club):
    thread = club.gm.at(club.thread())
    await thread.do("scene start", who="party, Caleb")
    await line_up(club, ("Mara", 0), ("Bandit", 3))
    await prone(club.gm, "Mara", "Caleb")
    (await thread.do("scene end")).says("Caleb · no longer Prone", "fighting elsewhere: Mara")
    (await thread.do("scene start", who="everyone")).lacks("Prone")


async def test_a_scene_for_everyone_ends_everyones_last_and_says_where(club, split):
    mine, saloon = split
    await club.join("cy").do("character create", name="Wren", sheet="IRON 2")
    await prone(club.gm, "Wren")
    (await mine.do("scene start", who="everyone")).says(f"Now over: <#{saloon.channel.id}>", "Wren · no longer Prone")


async def test_a_scene_in_another_channel_can_be_ended_by_its_number(club, split):
    mine, _ = split
    await prone(mine, "Caleb", "Mara")
    (number,) = re.findall(r"#(\d+) <#\d+> · The mine", (await club.gm.do("scene show")).text)
    (await club.gm.do("scene end", entry=int(number))).says("The mine", "Caleb · no longer Prone").lacks("Mara")
    (await mine.do("scene show")).says("No scene here")


@pytest.mark.parametrize("fate", ["character delete", "forget-me", "death"])
async def test_a_cast_with_nobody_left_does_not_become_the_party(club, split, fate):
    mine, _ = split
    if fate == "death":
        await club.gm.do("track", what="vitality", change="-30", character="Caleb")
        (await mine.do("scene start", who="Caleb")).refuses("is dead")
    else:
        await club.ann.press(await club.ann.do(fate), "Confirm")
    (await mine.do("gm rest", kind="camp")).refuses("Nobody is left", "/scene end")
    (await mine.do("gm ask", check="stealth")).refuses("Nobody is left")
    (await mine.do("scene show")).says("nobody is left").lacks("Caleb")
    await mine.do("scene end")
    (await mine.do("gm ask", check="stealth", who="everyone")).says("Mara")


async def test_an_npc_in_the_cast_rests_in_secret_and_gets_no_award(club):
    gm = club.gm
    await gm.do("character create", name="Crowe", sheet="IRON 2, GRIT 2", npc=True)
    await gm.do("track", what="strain", change="+4", character="Crowe")
    await set_vitality(club, "Crowe", 8)
    (await gm.do("scene start", who="Caleb, Crowe")).says("Cast: Caleb, Crowe")
    (await gm.do("gm rest", kind="camp")).lacks("Crowe")
    (await gm.sheet("Crowe")).says("Vitality 10/10").lacks("Fatigued")
    (await gm.do("gm award", xp=1)).says("Caleb").lacks("Crowe")
    (await gm.do("gm ask", check="stealth")).says("Crowe")
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.do("count start")
    await gm.do("count add", npc="Crowe", hidden=True)
    (await gm.do("gm ask", check="stealth")).says("Caleb").lacks("Crowe")


async def test_undo_never_leaves_two_scenes_in_a_channel(club):
    gm = club.gm
    first = (await gm.do("scene start", name="First", who="Caleb")).number
    await prone(gm, "Caleb")
    ended = (await gm.do("scene end")).says("First", "no cast now").number
    second = await gm.do("scene start", name="Second", who="Mara")
    (await gm.do("gm undo", entry=ended)).refuses("two scenes")
    await gm.do("gm undo")
    second.says("Undone")
    (await gm.do("gm undo")).says("now Prone")
    (await gm.do("scene show")).says("First")
    await gm.do("scene start", name="Third")
    await gm.do("gm undo", entry=first)
    await gm.do("gm undo")
    (await gm.do("scene show")).says("No scene here")


async def test_casts_come_back_in_the_same_server_and_not_in_another(club, split):
    mine, _ = split
    backup = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", *backup), "Confirm")
    (await mine.do("scene show")).says("Cast: Caleb")
    (far_gm,) = club.elsewhere(club.gm)
    await far_gm.do("tension add", dice=1)
    await far_gm.press(await far_gm.upload("gm import", *backup), "Confirm")
    (await far_gm.do("scene show")).says("No scene here").lacks("Elsewhere")
    (await far_gm.do("gm rest", kind="camp")).lacks("⚠️", "Left out")
    (await far_gm.do("scene start")).says("the whole party")


async def test_a_character_called_everyone_keeps_the_name(club):
    await club.ann.do("character create", name="Everyone", sheet="IRON 2")
    (await club.ann.do("condition add", name="Prone", character="everyone")).says("Everyone").lacks("Mara", "⚠️")


async def test_bad_input_and_the_log(club, monkeypatch):
    gm = club.gm
    (await club.ann.do("scene start")).refuses("Only a GM")
    (await gm.do("scene start", who="Caleb, Nobody")).refuses("Nobody")
    (await gm.do("scene start", who=",")).refuses("names nobody")
    (await gm.do("scene start", name="x" * 61)).refuses("60")
    started = (await gm.do("scene start", name="**@everyone**", who="Caleb")).says("**@everyone**")
    (await gm.do("gm fix", entry=started.number, tn="9")).refuses("no roll")
    (await club.bob.do("log")).says("A scene starts · “**@everyone**”")
    (await club.bob.do("show")).says("No card is waiting")
    monkeypatch.setattr("engine.actions.scenes.scene_actions.MOST_SCENES", 1)
    (await gm.at(club.thread()).do("scene start", who="Mara")).refuses("the most", "/scene show")
    (await gm.do("scene start", who="Mara")).says("Cast: Mara")


@pytest.mark.parametrize("who", ["everyone", "Caleb"])
async def test_ending_a_scene_by_its_number_is_ending_it_in_its_own_channel(club, who):
    number = (await club.gm.do("scene start", who=who)).number
    await line_up(club, ("Caleb", 0), ("Bandit", 3))
    await prone(club.gm, "Caleb", "Bandit")
    ended = await club.gm.at(club.thread()).do("scene end", entry=number)
    ended.says("Caleb · no longer Prone").lacks("Left out")
    club.count.lacks("Prone")
