BANDIT = "Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker"
WHOLE = (
    "Calling: Gunhand\nOrigin: Rail-Rider\nTalents: Dead Eye, Card Sharp\nWeapon: Peacemaker\n"
    "Gear: Rope, 3 Dynamite\nXP 12\nNotes: owes the Pinkertons"
)


async def test_the_sheet_shows_a_whole_character_and_keeps_notes_private(club):
    await club.ann.do("character edit", sheet=WHOLE)
    own = (await club.ann.sheet()).says("Gunhand · Rail-Rider", "Dead Eye", "Dynamite ×3", "XP 12", "Pinkertons")
    assert own.buttons == ["Roll", "Attack", "Talents", "Gear", "Advance", "Catch up", "Orders", "Journal"]
    others = (await club.bob.sheet("Caleb")).says("Dead Eye").lacks("Pinkertons")
    assert others.buttons == ["Gear"]
    assert not (await club.ann.do("sheet", public=True)).says("Dead Eye").lacks("Pinkertons").controls


async def test_a_stat_block_is_a_few_lines(club):
    await club.gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    sheet = (await club.gm.sheet("Bandit")).says("Pool 4", "Vitality 7/7")
    sheet.lacks("IRON", "Strain 0", "XP 0", "Scar", "Advance")


async def test_every_button_works_after_a_restart_and_leaves_the_sheet_in_place(club):
    ann = club.ann
    await ann.do("character edit", sheet=WHOLE)
    sheet = await ann.sheet()
    await club.restart(days=1)
    await ann.do("character create", name="Spare", sheet="IRON 2")
    panel = await ann.pick(await ann.press(sheet, "Roll"), "Ballistics")
    assert "Caleb" in (await ann.press(panel, "Roll", "765432")).public_text
    for label, words in [("Talents", "Dead Eye"), ("Gear", "Rope"), ("Advance", "12")]:
        assert (await ann.press(sheet, label)).says(words).private
    sheet.says("QUICK 3")


async def test_attack_lists_those_that_the_player_knows(club):
    await club.gm.do("character create", name="Lurker", sheet=BANDIT, npc=True)
    await club.gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    await club.gm.roll("2", "65", character="Bandit")
    await club.ann.do("character edit", sheet="Weapon: Peacemaker")
    menu = (await club.ann.press(await club.ann.sheet(), "Attack")).says("Bandit", "Mara").lacks("Lurker")
    assert "Bandit" in (await club.ann.press(menu, "Roll", "654322")).public_text


async def test_many_targets_are_paged(club):
    for number in range(26):
        await club.gm.do("character create", name=f"Hand {number}", sheet=BANDIT, npc=True)
    menu = (await club.gm.press(await club.gm.sheet("Caleb"), "Attack")).says("Hand 25").lacks("Mara")
    (await club.gm.press(menu, "Next")).says("Hand 0", "Mara")


async def test_a_standing_answer_to_attacks(club):
    ann, gm = club.ann, club.gm
    await gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    (await gm.sheet("Bandit")).lacks("When attacked")
    sheet = (await ann.sheet()).says("When attacked: ask me ✓")
    (await club.bob.sheet("Caleb")).lacks("When attacked")
    (await ann.pick(sheet, "When attacked: ask me")).refuses("already")
    assert "always react (was ask me)" in (await ann.pick(sheet, "When attacked: always react")).public_text
    sheet.says("When attacked: always react ✓", "QUICK 3")
    (await club.bob.sheet("Caleb")).says("When attacked: always react")
    (await gm.do("attack", "6533", target="Caleb", weapon="saber", character="Bandit")).says("Dodge +3")
    await ann.pick(sheet, "When attacked: ask me")
    (await club.bob.sheet("Caleb")).lacks("When attacked")


async def test_tracks_by_taps(club):
    ann = club.ann
    tracks = await ann.pick(await ann.sheet(), "Tracks")
    assert "Mettle +1" not in tracks.buttons
    spent = await ann.press(tracks, "Mettle −1")
    assert "Mettle 2/3" in spent.public_text and "Mettle +1" in tracks.buttons
    paid = await ann.fill(await ann.pick(tracks, "Scrip"), change="+40", reason="bounty")
    assert "bounty" in paid.public_text
    (await ann.fill(await ann.pick(tracks, "XP"), change="lots")).refuses()
    await club.gm.do("gm undo")
    (await ann.press(tracks, "Back")).says("Mettle 2/3", "Scrip 0")


async def test_an_npcs_tracks_stay_private(club):
    await club.gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    tracks = await club.gm.pick(await club.gm.sheet("Bandit"), "Tracks")
    assert (await club.gm.press(tracks, "Vitality −1")).says("Vitality 6/7").private


async def test_memories_by_taps(club):
    ann = club.ann
    page = await ann.pick(await ann.sheet(), "Memories")
    written = await ann.fill(await ann.pick(page, "Scar"), text="The fire at Dry Fork")
    assert written.public and "Dry Fork" not in written.public_text
    page.says("Dry Fork")
    await ann.do("track", what="mettle", change="=0")
    message, ember = next(each for each in page.controls if each[1].get("placeholder", "").startswith("Spark"))
    await ann.member.select(message, ["Scar"], custom_id=ember["custom_id"])
    page.says("Scar (Sparked)")


async def test_editing_from_the_sheet_reaches_that_character(club):
    sheet = await club.ann.sheet()
    await club.ann.do("character create", name="Spare", sheet="IRON 2")
    await club.ann.fill(await club.ann.pick(sheet, "Edit"), sheet="QUICK 4")
    (await club.ann.sheet("Caleb")).says("QUICK 4")


async def test_the_sheet_of_a_person(club):
    await club.ann.do("memory set", pillar="secret", text="Buried gold")
    assert (await club.bob.apps("Sheet", club.ann)).says("Caleb").lacks("Buried gold").private
    await club.ann.do("character create", name="Spare", sheet="IRON 2")
    await club.ann.do("character use", character="Caleb")
    (await club.ann.apps("Sheet", club.ann)).says("Caleb", "Buried gold")
    await club.gm.do("character create", name="Lurker", sheet=BANDIT, npc=True)
    await club.gm.do("character use", character="Lurker")
    (await club.bob.apps("Sheet", club.gm)).refuses("no character")


async def test_undo_and_fix_on_a_card(club):
    roll = (await club.ann.roll("ballistics", "654322")).says("Failure")
    for name in ("Undo", "Fix"):
        (await club.ann.apps(name, roll)).refuses("Only a GM")
    await club.gm.fill(await club.gm.apps("Fix", roll), tn="9")
    roll.says("Success", "TN 9")
    spent = await club.ann.do("track", what="mettle", change="-1")
    await club.bob.roll("3", "654")
    await club.gm.apps("Undo", spent)
    (await club.ann.sheet()).says("Mettle 3/3")
    (await club.gm.apps("Undo", spent)).refuses("undone")
    (await club.gm.apps("Undo", await club.gm.do("party", public=True))).refuses("no card from the log")


async def test_undo_on_a_card_from_an_erased_campaign_touches_nothing(club):
    old = await club.gm.do("tension add")
    await club.gm.press(await club.gm.do("gm erase"), "Confirm")
    for _ in range(old.number):
        await club.gm.do("tension add")
    (await club.gm.apps("Undo", old)).refuses("no card from the log")


async def test_a_condition_cannot_hold_a_boost(club):
    (await club.ann.do("condition add", name="Steady", mods="bulwark")).refuses("Give a number")


async def test_a_number_in_an_items_name_is_no_count(club):
    for item in (
        "50 ft rope",
        "12 gauge shells",
        "1873 Almanac",
        "3 Dynamite",
        "Old Betsy (WR 4, Tempo 5)",
        "old betsy",
    ):
        await club.ann.do("gear add", item=item)
    sheet = (await club.ann.sheet()).says("50 ft rope", "12 gauge shells", "1873 Almanac", "Dynamite ×3")
    assert sheet.lacks("old betsy").text.count("Old Betsy (") == 2


async def test_the_log_shows_the_start_of_a_long_change(club):
    await club.ann.do(
        "character edit", sheet="Gear: " + ", ".join(f"Trinket {a}{a}" for a in "abcdefghijklmnopqrstuvw")
    )
    (await club.ann.do("log")).says("Trinket aa")
