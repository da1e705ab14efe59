"""What the book calls a weapon, an item or a foe in its heading finds it."""

import pytest

WEAPONS = {
    "Peacemaker Revolver": "Peacemaker",
    "Volcanic Pistol": "Volcanic",
    "LeMat Revolver": "LeMat",
    "Dragoon Revolver": "Dragoon",
    "Repeating Rifle": "Repeater",
    "Sawed-Off Shotgun": "Sawed-Off",
    "Pump-Action Shotgun": "Pump-Action",
    "Gatling Gun": "Gatling",
}
FOES = {
    "Captain Beulah “Ironjaw” Stetzell": ("Captain Beulah Stetzell", 20),
    "Circle Archivist (Seer)": ("Circle Archivist", 8),
    "Elder Rhun, Voice of the Veil": ("Elder Rhun", 10),
    "The Walking Dead (The Drowned)": ("Walking Dead", 7),
}


@pytest.mark.parametrize(("heading", "name"), WEAPONS.items())
async def test_a_weapon(club, heading, name):
    (await club.ann.do("gear add", item=heading)).says(name).lacks(heading)
    (await club.ann.do("attack", target="Mara", weapon=heading)).says(name).lacks("Unarmed", heading)
    (await club.ann.do("character create", name="Jo", sheet=f"Weapons: {heading}")).says(name).lacks(heading)


@pytest.mark.parametrize(("heading", "left"), [("Sawed-Off Shotgun", 20), ("Rope (50 ft)", 110)])
async def test_buying(club, heading, left):
    await club.ann.do("track", what="scrip", change="=120")
    (await club.ann.do("gear buy", item=heading)).lacks(heading)
    (await club.ann.sheet()).says(f"Scrip {left}")


@pytest.mark.parametrize("heading", FOES)
async def test_a_foe(club, heading):
    name, vitality = FOES[heading]
    (await club.gm.do("encounter save", name="Ambush", foes=f"2 {heading}, Ashborn")).says(name, "Ashborn")
    (await club.gm.do("npc add", name=heading)).says(f"From the bestiary: {name}", f"Vitality {vitality}/{vitality}")
