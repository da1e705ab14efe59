"""The cards and buttons of foes that hold, heal, bring others and answer rolls."""

from tests.support.homebrew import brew

MOTHER, CRAINE = "The Brood Mother", "Rail Baron Thaddeus Craine"


async def against(club, foe, **start):
    """Caleb is up on Tick 0, the foe acts on Tick 1, and Mara is far behind."""
    roller, club.game.roller = club.game.roller, lambda dice, sides: [min(6, sides)] * dice
    await club.ann.do("character edit", sheet="Weapon: Peacemaker")
    await club.gm.do("count start", **start)
    for name, tick in (("Caleb", 0), (foe, 1), ("Mara", 19)):
        await club.gm.do("count add", npc=name, mods="+5")
        await club.gm.do("count move", character=name, tick=tick)
    await club.gm.press(club.count, "Begin")
    club.game.roller = roller


async def test_the_turn_card_tells_of_a_hold_and_of_young_and_offers_the_way_out(club):
    await against(club, MOTHER, distance=6)
    club.count.says("No turns: ", "Brood Sac 4").lacks(
        "Engulf", "Regeneration", "Sac-Organs", "Broodling", "Break free"
    )
    await club.ann.do("count act", "2", action="aim")
    club.count.says("Sac-Organs", "brings in 2 × Broodling", "Broodling 2").lacks("Engulf", "Regeneration")
    prompt = await club.gm.do("attack", target="Caleb")
    await club.gm.press(prompt, "Take it", "6555555")
    for name in ("Broodling 1", "Broodling 2"):
        await club.gm.do("count leave", character=name)
    assert "Break free · Tempo 5" in club.count.buttons
    (await club.bob.press(club.count, "Break free")).refuses("Caleb")
    (await club.ann.press(club.count, "Break free", "876" + "1")).says("Break Free", "TN 15")
    club.count.says("Engulf", "takes 4 damage", "is pulled up to 8 m nearer").lacks("Bleeding ·")


async def test_young_and_parts_outlast_an_export_and_a_restart_and_an_undo_takes_them_back(club):
    await against(club, MOTHER)
    shot = await club.ann.do("attack", "652222" + "3", target="Brood Sac 1")
    file = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", *file), "Confirm")
    await club.restart()
    (await club.gm.do("count show")).says("Broodling 3", "Brood Sac 4")
    await club.gm.do("gm undo", entry=shot.number)
    (await club.gm.do("count show")).says("Brood Sac 4").lacks("Broodling")


async def test_only_the_gm_is_offered_a_foes_answer(club):
    await against(club, CRAINE)
    (await club.ann.do("attack", "742222", target=CRAINE)).says("1 damage").lacks("Slippery")
    club.count.lacks("Slippery")
    (await club.ann.pick(club.count, "GM: answer for a foe…")).refuses("Only a GM")
    offer = await club.gm.pick(club.count, "GM: answer for a foe…")
    assert not offer.public
    answered = await club.gm.press(offer, "Rail Baron", "3")
    assert "Slippery" in answered.public_text
    (await club.gm.sheet(CRAINE)).says("Vitality 18/18", "Mettle 2/3")
    (await club.gm.pick(club.count, "GM: answer for a foe…")).refuses("No foe has an answer")


async def test_the_warp_is_named_with_its_die(club):
    await against(club, "The Red Mother's Maw")
    await club.ann.do("count act", "4", action="aim")
    club.count.says("Reality Warp [4] · Hunger Pulse", "takes 1 Strain").lacks("Gravity", "Silence", "Bleeding ·")


async def test_homebrew_brings_a_foe_and_a_slip_in_its_name_is_caught(club):
    rule = '[Howl]\ntempo = 3\nrules = [{{ on = "use", to = "self", do = {{ brings = "{}", count = 2 }} }}]'
    (await club.gm.upload("homebrew", "pack.toml", rule.format("Brodling").encode())).refuses("Did you mean Broodling")
    await brew(club.gm, rule.format("Broodling"))
    await club.gm.do("character create", name="Wolf", sheet="Pool 4, Talents: Howl", npc=True)
    (await club.gm.do("talent", name="Howl", character="Wolf")).refuses("is not in one")
    await against(club, "Wolf")
    (await club.gm.do("talent", name="Howl", character="Wolf")).says("brings in 2 × Broodling")
    club.count.says("Broodling 1", "Broodling 2")
