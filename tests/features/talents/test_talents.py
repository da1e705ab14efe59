import pytest
from simcord.backend.serializers import message_payload

from bot.features.characters.ids import OpenTalents
from bot.kit.control import campaign_of
from engine.content.talents import TALENTS
from tests.support.talents import give

HIT, MISS = "762222", "432222"  # 13 and 7, on Mara's Channel or Caleb's Ballistics


@pytest.fixture
async def armed(club):
    await club.gm.do("character create", name="Thug", npc=True, sheet="Pool 4, Defense 8, Vitality 30, Armor 1")
    await club.gm.roll("2", "43", character="Thug")
    for player in (club.ann, club.bob):
        await player.do("character edit", sheet="Weapon: Peacemaker")
    return club


async def test_a_cost_a_limit_and_undo(club):
    ann = club.ann
    (await ann.do("talent", name="second wind")).refuses("no Talents")
    await give(club, "Caleb", "Second Wind", "Card Sharp", "Gun Kata", own=[("*Yodel*", 0)])
    await club.gm.do("track", what="vitality", change="=1", character="Caleb")
    assert await ann.suggestions("talent", "name", "sec") == ["Second Wind"]
    used = (await ann.do("talent", name="second wind")).says(
        "Caleb uses Second Wind", "Mettle 1/3", "0 uses left this scene"
    )
    (await ann.do("talent", name="second wind")).refuses("used up", "next scene")
    (await ann.do("talent", name="gun kata")).refuses("costs 2 Mettle")
    (await ann.do("talent", name="dead eye")).refuses("no Talent of Caleb's")
    (await club.bob.do("talent", name="gun kata", character="Caleb")).refuses("another player's")
    (await club.gm.do("gm undo")).says("Mettle 3/3")
    assert used.says("Undone").buttons == []
    await ann.do("talent", name="second wind")
    await club.gm.do("scene end")
    (await ann.do("talent", name="second wind")).refuses("costs 2 Mettle")
    (await ann.do("talent", name="card sharp")).says("has Card Sharp", "Passive", "+3").lacks("Mettle")
    (await ann.do("talent", name="yodel", target="Mara")).says("uses *Yodel* on Mara")


async def test_resonance_follows_pushes_fixes_undo_and_camp(club):
    bob, gm = club.bob, club.gm
    await give(club, "Mara", "Whisper", "The Nudge")

    async def resonant():
        cast = await bob.do("talent", MISS, name="whisper")
        found = "resonant" in cast.text
        await gm.do("gm undo")
        return found

    first = (await bob.do("channel", MISS, talent="whisper")).says("TN 9", "Strain 2/5")
    assert not await resonant()
    await bob.pick(await bob.press(first, "Push"), "3", "8")
    assert await resonant()
    await gm.do("gm undo")
    assert not await resonant()
    await gm.do("gm fix", entry=first.number, tn="5")
    second = (await bob.do("talent", HIT, name="whisper")).says("resonant").lacks("Strain")
    other = await bob.do("talent", HIT, name="nudge", target="Caleb")
    assert not await resonant()
    await gm.do("gm undo", entry=first.number)
    await gm.do("gm undo", entry=other.number)
    assert await resonant()
    (await bob.do("channel", HIT, talent="whisper", resonant=False)).says("Strain 1/5").lacks("resonant")
    await gm.do("gm rest", kind="camp")
    await gm.do("gm undo", entry=second.number)
    assert not await resonant()


async def test_channel_with_and_without_a_rank(club):
    bob = club.bob
    await give(club, "Mara", "Whisper", "Dead Eye", own=[("Grave Whisper", 2)])
    assert await bob.suggestions("channel", "talent") == ["Whisper", "Grave Whisper"]
    (await bob.do("channel")).refuses("give a rank")
    (await bob.do("channel", talent="Dead Eye")).refuses("/talent")
    (await bob.do("channel", talent="Whisper", rank=2)).refuses("is Rank 1")
    (await bob.do("channel", talent="Hex")).refuses("with a rank")
    (await bob.do("channel", HIT, talent="Hex", rank=1)).says("Rank 1", "Hex")
    (await bob.do("channel", HIT, talent="hex", rank=1)).says("resonant")
    (await bob.do("channel", HIT, talent="grave whisper", target="Caleb")).says(
        "Rank 2, on Caleb", "TN 11", "Tension 1/6"
    )


async def test_a_shot_is_an_attack_against_the_higher_tn(armed):
    bob, gm = armed.bob, armed.gm
    await give(armed, "Mara", "Quick-Draw Hex", "Dead Eye")
    shot = await bob.do("channel", MISS, talent="quick-draw hex", target="Thug", mods="dead eye")
    shot.says("ECHO 3 + Channel 3", "TN 11", "Strain 3/5", "Mettle 2/3").lacks("damage to")
    await gm.do("gm fix", entry=shot.number, mods="dead eye, light cover")
    shot.says("TN 11", "Mettle 2/3")
    await gm.do("gm fix", entry=shot.number, mods="dead eye, hard cover")
    shot.says("TN 12")
    await bob.pick(await bob.press(shot, "Push"), "3", "8")
    shot.says("4 damage to Thug", "WR 3 + 2 Dead Eye − 1 armor", "Strain 2/5")
    (await gm.sheet("Thug")).says("26/30")
    (await bob.do("channel", talent="quick-draw hex", target="Thug", weapon="saber")).refuses("needs a gun")


async def test_a_shot_waits_for_a_reaction_and_pays_when_it_is_rolled(armed):
    await give(armed, "Mara", "Ghost Bullet")
    waiting = (await armed.bob.do("talent", name="ghost bullet", target="Caleb")).says("Ghost Bullet")
    (await armed.bob.sheet()).says("Strain 0/5")
    await armed.restart()
    hit = await armed.ann.press(waiting, "Dive", HIT)
    hit.says("TN 13", "3 damage to Caleb", "Strain 1/5", "Intercept")


async def test_timing_in_the_count(armed):
    ann, bob = armed.ann, armed.bob
    await give(armed, "Mara", "Glimpse", "Omen Reading", "Whisper", "Lucky Break")
    await armed.gm.do("count start")
    await ann.do("count join", "87222")
    await bob.do("count join", "865")
    (await bob.do("talent", name="whisper")).refuses("Caleb's turn")
    (await bob.do("talent", name="omen reading")).refuses("too long")
    (await bob.do("talent", name="glimpse", target="Caleb")).refuses("none is open for Caleb")
    (await bob.do("talent", "865", name="lucky break")).says("Mettle 2/3")
    await bob.roll("insight", "65432")
    await bob.press(await bob.do("talent", name="glimpse"), "2", HIT + "1")
    await bob.roll("insight", "65432")
    (await bob.do("talent", name="glimpse")).refuses("already used a Reaction")
    await ann.do("count act", action="recover")
    await bob.do("talent", HIT, name="whisper")
    armed.count.says("Tick 6 · Mara")


async def test_a_boost_is_its_owners_and_pays_with_the_roll(club):
    ann, bob = club.ann, club.bob
    await give(club, "Caleb", "Devil's Bargain", "The Getaway", "Wayfinder")
    (await bob.roll("deceit devil's bargain")).refuses("does not have")
    (await bob.roll("2 +3 card sharp", "43")).says("+ 3 Card Sharp")
    (await ann.roll("stealth", mods="wayfinder")).refuses("is for Frontier")
    (await ann.roll("deceit", mods="devil's bargain +5")).refuses("is +3")
    assert (await ann.suggestions("roll", "mods", check="stealth"))[:2] == ["The Getaway", "Aim (+2)"]
    assert "Devil's Bargain" in (await ann.suggestions("roll", "check", "deceit dev"))[0]
    first = (await ann.roll("deceit devil’s bargain", "43")).says("+ 3 Devil's Bargain", "Mettle 2/3")
    (await ann.press(first, "Again", "43")).lacks("Bargain", "Mettle 1/3")
    (await ann.roll("deceit", mods="+3 devil's bargain")).refuses("used up")
    lasting = (await ann.roll("stealth the getaway", "4322")).says("+ 3 The Getaway", "Mettle 1/3")
    (await ann.press(lasting, "Again", "4322")).says("+ 3 The Getaway").lacks("Mettle 0/3")


async def test_a_boost_used_ahead_is_paid_once(armed):
    ann = armed.ann
    await give(armed, "Caleb", "Dead Eye")
    (await ann.roll("ballistics dead eye")).refuses("/attack")
    (await ann.do("talent", name="dead eye")).says("Mettle 2/3")
    (await ann.do("talent", name="dead eye")).refuses("already paid")
    assert (await ann.suggestions("attack", "mods", target="Thug"))[0] == "Dead Eye"
    (await ann.do("attack", "532222", target="Thug", mods="dead eye")).says("4 damage").lacks("Mettle 1/3")
    (await ann.do("attack", target="Mara", mods="dead eye", desperation=True)).refuses("costs 3 Mettle")
    (await ann.do("talent", "532222", name="dead eye", target="Thug")).says("4 damage", "Mettle 1/3")


async def test_bulwark_on_a_request(club):
    await club.gm.confirm("memory burn", pillar="scar", character="Mara")
    asked = await club.gm.do("gm ask", check="focus")
    form = await club.bob.press(asked, "Options")
    (await club.bob.fill(form, "4322", boosts=["Bulwark"])).says("+ 1 Bulwark")
    asked = await club.gm.do("gm ask", check="fear", mods="bulwark")
    rolled = (await club.ann.press(asked, "Roll", "432")).says("+ 2 Bulwark")
    await club.gm.do("gm fix", entry=asked.number, mods="+1")
    assert rolled.says("+ 2 Bulwark + 1").text.count("Bulwark") == 1
    assert "Bulwark" not in str(
        (await club.ann.press(await club.gm.do("gm ask", check="lore"), "Options")).result.modal
    )


async def test_apply_is_the_gms_and_is_undone_with_the_talent(armed):
    gm, bob = armed.gm, armed.bob
    await give(armed, "Mara", "Surface Read")
    assert "Apply" not in (await bob.do("talent", MISS, name="surface read")).buttons
    cast = await bob.do("talent", HIT, name="surface read", target="Thug")
    (await bob.press(cast, "Apply")).refuses("Only a GM")
    (await gm.fill(await gm.press(cast, "Apply"), target=["3"], amounts="x")).refuses("as an amount")
    (await gm.fill(await gm.press(cast, "Apply"), target=["3"], amounts="heal 2")).refuses("changes nothing")
    applied = await gm.fill(
        await gm.press(cast, "Apply"), target=["3"], amounts="4 damage", condition="Frightened: -2 dice"
    )
    assert (
        not applied.says("Thug", f"Surface Read #{cast.number}: 4 damage", "now Frightened (−2 dice)")
        .lacks("/30")
        .private
    )
    (await gm.fill(await gm.press(cast, "Apply"), target=["1"], amounts="2 Strain")).says("Caleb", "Strain 2/6")
    (await gm.do("gm undo", entry=cast.number)).says("2 changes", "Strain 0/6", "no longer Frightened")
    applied.says("Undone")
    (await gm.sheet("Thug")).says("30/30")


async def test_an_npcs_passive_and_costs_stay_behind_the_screen(armed):
    await give(armed, "Thug", "Card Sharp", "Old Tongue")
    assert (await armed.gm.do("talent", name="card sharp", character="Thug")).private
    asked = await armed.gm.do("talent", name="old tongue", character="Thug")
    assert not (await armed.gm.press(asked, "Read in silence")).lacks("Strain").private
    (await armed.ann.do("log")).lacks("Card Sharp")
    assert await armed.ann.suggestions("talent", "name", character="Thug") == []


async def test_forgetting_takes_the_names_of_a_players_own_talents(club):
    await give(club, "Mara", own=[("Secret Hex", 2), ("Secret Yodel", 0)])
    await club.bob.do("talent", HIT, name="secret hex", target="Caleb")
    used = await club.bob.do("talent", name="secret yodel", target="Caleb")
    await club.gm.fill(await club.gm.press(used, "Apply"), target=["1"], amounts="damage 1")
    await club.bob.press(await club.bob.do("forget-me"), "Confirm")
    _, exported = await (await club.gm.do("gm export")).download()
    assert b"Caleb" in exported and b"Secret Hex" not in exported and b"Secret Yodel" not in exported


async def open_talents(person, character):
    """Presses the sheet's button, by its id."""
    card = await person.do("roll")
    message, part = card.controls[0]
    backend = person.club.env.backend
    pressing = person.member._dispatch_interaction(
        3,
        person.channel,
        {"custom_id": OpenTalents(character).custom_id(campaign_of(part["custom_id"])), "component_type": 2},
        extra={"message": message_payload(backend, backend.get_message(person.channel.id, message.id))},
        source_message_id=message.id,
    )
    return await person._watch(pressing, None)


async def test_the_menu_pages_and_uses_one_on_a_target(armed):
    bob = armed.bob
    await give(armed, "Mara", *list(TALENTS)[:50])
    (await open_talents(armed.ann, 2)).refuses("another player's")
    menu = (await open_talents(bob, 2)).says("1 of 5", "Rank 3 · 1 Erosion · Tempo 6")
    assert menu.private
    menu = await bob.press((await bob.press(menu, "Next")).says("2 of 5"), "Back")
    await armed.restart()
    picked = await bob.pick(menu, "Ghost Bullet")
    (await bob.pick(picked, "Thug", "542222")).says("2 damage to Thug", "Strain 1/5")
    (await bob.press_late(picked, "Use with no target")).refuses("done already")
    (await open_talents(bob, 2)).says("Rank 1 · Free, resonant · Tempo 4")


async def test_the_panels_modifiers(club):
    ann = club.ann
    await give(club, "Caleb", "Saboteur")
    panel = await ann.do("roll")

    async def modifiers_for(check):
        if "Back" in panel.buttons:
            await ann.press(panel, "Back")
        return await ann.press(await ann.pick(panel, check), "More")

    (await modifiers_for("Fear")).says("+2 on the sum").lacks("Saboteur", "Bulwark ✓")
    (await modifiers_for("Focus")).lacks("+2 on the sum")
    (await ann.pick(panel, "Bulwark")).says("+2 on the sum", "Bulwark ✓")
    (await ann.pick(panel, "Bulwark")).lacks("+2 on the sum")
    (await modifiers_for("Finesse")).lacks("Bulwark")
    (await ann.pick(panel, "Saboteur")).says("TN 11")
    (await modifiers_for("Stealth")).lacks("Saboteur")
    await modifiers_for("Finesse")
    for label in ("Saboteur", "+1", "-1"):
        await ann.pick(panel, label)
    (await ann.press(panel, "Roll", "4322")).says("Saboteur −2", "Mettle 2/3", "+ 1 − 1")
    await ann.do("track", what="mettle", change="=0")
    panel = await ann.pick(await ann.do("roll", mods="saboteur"), "Finesse")
    assert "Roll" not in panel.says("⛔", "Saboteur costs 1 Mettle").buttons


async def test_the_panels_last_five_different_rolls(club):
    ann, gm = club.ann, club.gm
    for tn in (5, 6, 7, 8, 8):
        await ann.roll(f"2 tn {tn}", "43")
    kept = await ann.roll("focus +2 lucky, dim light, bulwark tn 9 # the vault", "432")
    own = await ann.roll("2 tn 21", "43", secret=True)
    await gm.roll("2 tn 22", "43", secret=True, character="Caleb")
    panel = (await ann.do("roll")).says("TN 21", "2 dice, TN 6").lacks("TN 22", "2 dice, TN 5")
    assert panel.text.count("2 dice, TN 8") == 1
    (await gm.do("roll", character="Caleb")).says("TN 22").lacks("TN 21")
    await ann.pick(panel, f"#{kept.number} ")
    (await ann.press(panel, "Roll", "432")).says("+ 2 lucky", "Dim Light", "+ 2 Bulwark", "TN 9", "the vault")
    (await ann.pick(await ann.do("roll"), f"#{own.number} ")).says("A secret roll")


async def test_a_lasting_boost_is_paid_once_in_each_scene(armed):
    ann = armed.ann
    await give(armed, "Caleb", "Marked Man")
    await ann.do("track", what="mettle", change="=1")
    (await ann.do("talent", name="marked man")).says("Mettle 0/3")
    (await ann.do("attack", "532222", target="Thug", mods="marked man")).says("Marked Man")
    await armed.gm.do("scene end")
    (await ann.do("attack", target="Thug", mods="marked man")).refuses("Mettle")


async def test_undoing_a_use_leaves_a_later_scenes_alone(club):
    await give(club, "Caleb", "Executioner's Calm")
    first = await club.ann.do("talent", name="executioner's calm")
    await club.gm.do("scene end")
    for _ in range(2):
        await club.ann.do("talent", name="executioner's calm")
    await club.gm.do("gm undo", entry=first.number)
    (await club.ann.do("talent", name="executioner's calm")).refuses("used up")


async def test_a_refunded_boost_is_not_still_paid_ahead(armed):
    await give(armed, "Caleb", "Dead Eye")
    paid = await armed.ann.do("talent", name="dead eye")
    shot = await armed.ann.do("attack", "532222", target="Thug", mods="dead eye")
    for card in (paid, shot):
        await armed.gm.do("gm undo", entry=card.number)
    (await armed.ann.do("attack", "532222", target="Thug", mods="dead eye")).says("Mettle 2/3")


async def test_a_fix_keeps_a_talent_that_was_paid_for(armed):
    await give(armed, "Caleb", "Dead Eye")
    shot = (await armed.ann.do("talent", "532222", name="dead eye", target="Thug")).says("4 damage")
    await armed.gm.do("gm fix", entry=shot.number, mods="+1")
    shot.says("4 damage", "Dead Eye")
    await armed.gm.do("gm fix", entry=shot.number, mods="none")
    shot.says("2 damage").lacks("Dead Eye")


async def test_a_cast_fixed_into_a_failure_says_what_stands(armed):
    await give(armed, "Mara", "Whisper")
    cast = await armed.bob.do("talent", HIT, name="whisper")
    (await armed.gm.do("gm fix", entry=cast.number, tn="15")).says("Anything applied from it stands")
