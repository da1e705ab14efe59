"""Every command that takes a group gets the same answer to who is here."""

import pytest

GROUP_COMMANDS = [
    ("gm ask", "who", {"check": "stealth"}),
    ("gm extended", "who", {"name": "Dig", "threshold": 3, "limit": 3}),
    ("gm award", "who", {"xp": 1}),
    ("gm rest", "character", {"kind": "camp"}),
    ("condition add", "character", {"name": "Shiver"}),
]


@pytest.fixture(params=["a scene with no cast", "no scene", "a cast"])
async def split(club, request):
    """Caleb is here, and Mara is in another channel's scene. Both have Strain for a rest to clear."""
    for player in (club.ann, club.bob):
        await player.do("track", what="strain", change="+1")
    if request.param != "no scene":
        await club.gm.do("scene start", **({"who": "Caleb, Mara"} if request.param == "a cast" else {}))
    await club.gm.at(club.thread()).do("scene start", who="Mara")
    return club


async def test_the_party_is_those_who_are_here(split):
    for command, option, options in GROUP_COMMANDS:
        for who in ({option: "party"}, {})[: 1 if command == "condition add" else 2]:
            text = (await split.gm.do(command, **options, **who)).public_text
            assert "Caleb" in text and "Mara" not in text.partition("Left out")[0], command
            await split.gm.do("gm undo")


async def test_everyone_is_everyone(split):
    for command, option, options in GROUP_COMMANDS:
        (await split.gm.do(command, **options, **{option: "everyone"})).says("Caleb", "Mara").lacks("Left out")


async def test_a_shiver_spreads_to_those_who_are_here(split):
    await split.gm.do("tension set", dice=6)
    rupture = await split.gm.do("tension roll", "122222")
    (await split.gm.press(rupture, "Put the Shiver")).says("Caleb").lacks("Mara")
    assert not rupture.buttons


async def test_a_channel_where_nobody_is_says_so(club):
    await club.gm.at(club.thread()).do("scene start", who="Caleb, Mara")
    (await club.gm.do("gm award", xp=1)).refuses("Everyone is in another channel's scene")


async def test_a_gathering_count_waits_on_those_who_have_not_joined(club):
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("count start")
    await club.ann.do("count join")
    (await club.ann.do("show")).says(f"The Count · <#{club.channel.id}> · Mara").lacks("Caleb")
    await club.bob.do("count join")
    (await club.ann.do("show")).says("the GM")


async def test_a_player_who_fights_here_is_here(split):
    split.game.roller = lambda dice, sides: [6] * dice
    await split.gm.do("count start")
    await split.bob.do("count join")
    (await split.gm.do("gm award", xp=1)).says("Caleb · XP 1", "Mara · XP 1")


async def test_an_award_to_the_party_and_another_skips_the_casts_npcs(club):
    await club.gm.do("npc add", name="Deputy", foe="Ashborn")
    await club.gm.do("scene start", who="Caleb, Deputy")
    (await club.gm.do("gm award", xp=1, who="party, Mara")).says("Caleb", "Mara").lacks("Deputy")
