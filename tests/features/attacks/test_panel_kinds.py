"""Kinds of damage on the attack panel."""

from tests.support.talents import give

KINDS = [f"{each} Damage" for each in ("Salt", "Iron", "Ghost-Rock", "Fire", "Water", "Electric", "Blunt")]


def menu_with(panel, label):
    menus = ([each["label"] for each in part.get("options", ())] for _, part in panel.controls)
    return next(each for each in menus if label in each)


async def test_a_kind_is_picked_by_taps_and_gives_no_weakness_away(club):
    ann = club.ann
    await ann.do("character edit", sheet="Weapon: Peacemaker")
    await club.gm.do("npc add", name="Tar Widow")
    await club.gm.do("npc introduce", npc="Tar Widow")
    panel = await ann.press(await ann.sheet(), "Attack")
    expected = next(line for line in panel.text.splitlines() if "Expected damage" in line)

    await ann.press(panel, "More")
    await ann.pick(panel, "Kind of damage")
    assert menu_with(panel, "Fire Damage") == [*KINDS, "Other modifiers…"]
    await ann.pick(panel, "Other modifiers")
    await ann.pick(panel, "Kind of damage")
    await ann.pick(panel, "Fire Damage")
    panel.says("Fire Damage", expected).lacks("Flammable", "×2")
    assert "Braced" in menu_with(panel, "Kind of damage…")
    (await ann.press(panel, "Roll", "552222")).says("×2 Flammable")


async def test_the_fullest_menu_of_modifiers_still_fits(club):
    ann = club.ann
    await ann.do("character edit", sheet="ECHO 3, Channel 3 (Shots), Weapon: Peacemaker")
    await give(club, "Caleb", "Ghost Bullet")
    panel = await ann.press(await ann.sheet(), "Attack")
    for label in ("Mara", "Ghost Bullet"):
        await ann.pick(panel, label)
    await ann.pick(await ann.press(panel, "More"), "Braced")
    assert {"No modifiers", "Specialization", "Aim", "Thin Place", "-1 die"} < set(menu_with(panel, "Kind of damage…"))


async def test_a_gms_panel_names_only_the_defences_that_the_hit_would_meet(club):
    gm = club.gm
    await gm.do("character create", name="Deputy", sheet="QUICK 3, Ballistics 2, Weapon: Peacemaker")
    await gm.do("npc add", name="Tar Widow")
    panel = await gm.press(await gm.sheet(), "Attack")
    await gm.pick(panel, "Tar Widow")
    (await gm.press(panel, "More")).lacks("Flammable")
    await gm.pick(panel, "Kind of damage")
    await gm.pick(panel, "Fire Damage")
    panel.says("Flammable (takes ×2 damage)")
