"""Two tables that differ only in a secret look the same to a player."""

import re

import pytest

from tests.support.club import Count, Person, shown_text
from tests.support.effort import sample
from tests.support.script import CALEB, always

LOOKS = ("party", "log", "show", "character list", "tension show", "sheet", "scene show")


class Twin:
    """One server, and all that its player could read in it, step by step."""

    def __init__(self, club):
        self.club, self.seen = club, []
        self.gm, self.ann = club.elsewhere(club.gm, club.ann)
        self.count = Count(club, self.gm.channel)

    async def look(self):
        public = [each for each in self.club.messages(self.gm.channel).values() if not each.flags & 64]
        texts = [*map(shown_text, public), *[(await self.ann.do(command)).text for command in LOOKS]]
        texts += await self.ann.suggestions("attack", "target")
        self.seen += [re.sub(r"channels/[\d/]+|<#\d+>", "", each) for each in texts]


async def an_ambush(club, hidden):
    twin = Twin(club)
    gm, ann = twin.gm, twin.ann
    club.game.roller = always(6)
    await ann.do("character create", name="Caleb", sheet=f"{CALEB}, Weapon: Carbine")
    await gm.do("count start")
    club.game.roller = always(1)  # They are all Surprised, and so none is due to act before Tick 6.
    for name, copies in hidden.items():
        await gm.do("count add", npc=name, copies=copies, hidden=True)
    club.game.roller = always(6)
    steps = [
        lambda: ann.do("count join", mods="+9"),
        lambda: gm.do("count add", npc="Ashborn", mods="+9"),
        lambda: gm.press(twin.count, "Begin"),
        lambda: ann.do("count act", action="aim"),
        lambda: gm.do("track", what="vitality", change="=0", character="Ashborn"),
        lambda: gm.do("scene start", name="The gulch"),
        lambda: gm.do("gm session"),
        lambda: gm.do("gm undo"),
        lambda: gm.do("gm recap"),
    ]
    for step in steps:
        (await step()).lacks("⚠️", "❓")
        await twin.look()
    ending = await gm.do("count end")
    if hidden:
        await gm.press(ending.asks("still hidden"), "End the fight")
    await twin.look()
    await gm.do("count start")
    await twin.look()
    return twin.seen


@pytest.mark.parametrize("hidden", sample([{"Ashborn": 5, "Hollow Man": 2}, {"Ashborn": 1}], every=2))
async def test_however_many_foes_are_hidden(club, hidden):
    without = await an_ambush(club, {})
    assert await an_ambush(club, hidden) == without
    assert any("Every foe is down" in each for each in without)


async def a_secret_roll(club, by_gm, faces, **options):
    twin = Twin(club)
    await twin.ann.do("character create", name="Caleb", sheet=CALEB)
    await twin.gm.do("tension set", dice=5)
    if by_gm:
        await twin.gm.roll("2", faces, secret=True, character="Caleb", **options)
    else:
        other = Person(club, twin.gm.member.guild.add_member(club.bob.member.user), twin.gm.channel)
        await other.do("character create", name="Mara", sheet=CALEB)
        await other.roll("2", faces, secret=True, **options)
    await twin.look()
    await twin.gm.do("gm recap")
    await twin.look()
    return twin.seen


@pytest.mark.parametrize("by_gm", [False, True])
async def test_however_a_secret_roll_fell(club, by_gm):
    success = await a_secret_roll(club, by_gm, "76")
    for faces in ("11", "54", "88"):
        assert await a_secret_roll(club, by_gm, faces) == success


async def test_even_the_backlash_of_a_gms_secret_roll(club):
    clean = await a_secret_roll(club, True, "7666", bleed=2)
    for faces in ("7616", "7611"):
        assert await a_secret_roll(club, True, faces, bleed=2) == clean


async def a_street(club, lurkers):
    twin = Twin(club)
    gm, ann = twin.gm, twin.ann
    club.game.roller = always(6)
    await ann.do("character create", name="Caleb", sheet=f"{CALEB}, Weapon: Saber")
    await gm.do("count start", distance=max(lurkers, default=10))
    club.game.roller = always(1)  # They are all Surprised, and so none is due to act before Tick 6.
    for place in lurkers:
        await gm.do("count add", npc="Hollow Man", hidden=True, at=place)
    club.game.roller = always(6)
    await ann.do("count join", mods="+9")
    await gm.do("count add", npc="Ashborn", at=10, mods="+1")
    await twin.look()
    await gm.press(twin.count, "Begin")
    for move in ("Shift", "Scramble"):
        panel = await ann.press(twin.count, "Move")
        twin.seen += [panel.text, (await ann.do("count act", action="rush", target="Hollow Man")).refuses().text]
        twin.seen.append((await ann.press(panel, move)).lacks("⚠️").text)
        await twin.look()
    return twin.seen


async def test_wherever_on_the_line_foes_are_hidden(club):
    without = await a_street(club, [])
    assert await a_street(club, [1, -400, 8, 700]) == without
    assert any("Ashborn · → 2 m" in each for each in without)


async def a_blast(club, lurkers):
    twin = Twin(club)
    gm, ann = twin.gm, twin.ann
    club.game.roller = always(6)
    await ann.do("character create", name="Caleb", sheet=f"{CALEB}\nGear: Dynamite, Nail Bomb\nTalents: Fearmonger")
    await gm.do("count start", distance=10)
    club.game.roller = always(1)
    for name, place in lurkers.items():
        await gm.do("count add", npc=name, hidden=True, at=place)
    club.game.roller = always(6)
    await ann.do("count join", mods="+9")
    await gm.do("count add", npc="Bone Sentinel", mods="+1")
    await gm.press(twin.count, "Begin")
    await twin.look()
    twin.seen += [(await ann.do("odds", check="channel")).text, (await ann.do("attack", weapon="Dynamite")).text]
    twin.seen.append((await ann.pick(await ann.press(await ann.sheet(), "Gear"), "Nail Bomb")).text)
    (await ann.roll("channel")).lacks("⚠️")
    (await ann.do("attack", weapon="Dynamite", target="Bone Sentinel")).says("damage").lacks("⚠️", "❓")
    await twin.look()
    return twin.seen, (await gm.do("gm screen")).text


async def test_whatever_auras_are_hidden_and_whoever_hides_in_a_blast(club):
    without, _ = await a_blast(club, {})
    seen, screen = await a_blast(club, {"Fen-Wraith": 11, "Consortium Psi-Hunter": 1, "Captain Beulah Stetzell": 30})
    assert seen == without
    assert re.search(r"Fen-Wraith.*\n.*Under #\d+ Dynamite", screen)
