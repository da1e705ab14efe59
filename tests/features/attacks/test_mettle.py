async def test_one_reaction_between_turns(club):
    ann = club.ann
    (await ann.do("mettle", action="dodge")).says("Defense 14", "Mettle 2/3")
    (await ann.do("mettle", action="dive")).refuses("already used a Reaction")
    await ann.roll("1", "8", tn="5")
    (await ann.do("mettle", action="parry")).says("Defense 13")
    await ann.do("mettle", action="my-turn")
    (await ann.do("mettle", action="intercept")).says("Mettle 0/3")
    await ann.do("mettle", action="my-turn")
    (await ann.do("mettle", action="dive")).refuses("Mettle 0/3")


async def test_shaking_off(club):
    (await club.ann.do("mettle", action="shake-off")).refuses("not Suppressed")
    await club.ann.do("condition add", name="suppressed")
    (await club.ann.do("mettle", action="shake-off")).says("no longer Suppressed", "Mettle 2/3")


async def test_embers_sessions_and_rests(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    (await ann.do("memory ember", pillar="scar")).refuses("already full")
    for player in (ann, bob):
        await player.do("track", what="mettle", change="=0")
    (await ann.do("memory ember", pillar="scar")).says("Mettle 1/3")
    (await ann.do("memory ember", pillar="scar")).refuses("already been Sparked")
    await bob.do("track", what="strain", change="+4")
    await bob.do("track", what="vitality", change="-3")
    (await bob.do("memory ember", pillar="scar")).refuses("Fatigued", "not used up")
    (await ann.do("gm session")).refuses("Only a GM")
    (await gm.do("gm session")).says("Caleb · Mettle 3/3", "Too Fatigued to regain Mettle: Mara").lacks("Mara · Mettle")
    (await gm.do("gm rest", kind="short")).says("Strain 3/5", "Tension 1/6")
    await ann.do("track", what="mettle", change="=0")
    (await gm.do("gm rest", kind="camp")).says("Caleb · Mettle 1/3", "Strain 0/5", "Vitality 7/9", "Too Fatigued")
    (await bob.sheet()).says("Mettle 0/3")
    await gm.do("gm setup", edition="short")
    (await ann.do("memory ember", pillar="scar")).says("Mettle 3/3")
    await gm.do("tension set", dice=4)
    (await gm.do("gm rest", kind="short")).refuses("Tension 4")


async def test_a_hollow_character_passes_to_the_gm(club):
    for pillar in ("scar", "root", "drive", "anchor", "secret"):
        burnt = await club.ann.confirm("memory burn", pillar=pillar)
    burnt.says("Hollow")
    (await club.ann.roll("stealth")).refuses("Hollow")
    (await club.gm.roll("stealth", "5555", character="Caleb")).says("by the GM")
