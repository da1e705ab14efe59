"""One attack on two, met by a reduction and an Intercept, and then revised. The figures are the book's."""

from tests.support import fighting
from tests.support.casting import WITCH
from tests.support.talents import give


async def test_each_target_ends_as_the_final_dice_say_and_an_undo_takes_it_all_back(club):
    gm, cy = club.gm, club.join("cy")
    await cy.do("character create", name="Dov", sheet="IRON 3, GRIT 3, QUICK 2, SAVVY 2, SWAY 1, ECHO 3")
    await gm.do("character create", name="Witch", sheet=WITCH, npc=True)
    for name, talent in (("Dov", "Shield Brother"), ("Mara", "Precognitive Dodge"), ("Witch", "Fan the Spirit")):
        await give(club, name, talent)
    await fighting.line_up(club, ("Witch", 0), ("Caleb", 1), ("Mara", 2), ("Dov", 3))

    async def vitality(caleb, mara, dov):
        for name, left in (("Caleb", f"{caleb}/10"), ("Mara", f"{mara}/9"), ("Dov", f"{dov}/11")):
            (await gm.sheet(name)).says(f"Vitality {left}")

    # 15 meets Rank 4's TN, for the Peacemaker's WR 3. A Dive would not raise that TN, so nobody is asked.
    card = fighting.first_card(await gm.do("talent", "875555", name="Fan the Spirit", target="Caleb, Mara"))
    await vitality(7, 6, 11)
    await club.bob.press(card, "Mara: Precognitive Dodge", "775555")  # Her ECHO is 3.
    await vitality(7, 9, 11)
    fixed = await gm.do("gm fix", "5", entry=card.number, mods="+3")  # A Step adds 1, and the Talent 1 more.
    await vitality(5, 7, 11)
    undone = await gm.do("gm undo", entry=fixed.number)
    await vitality(7, 9, 11)
    await gm.press(undone, "Redo")
    await vitality(5, 7, 11)
    await cy.press((await cy.press(card, "Intercept")).asks(), "Caleb")  # He takes Caleb's 5, less his IRON of 3.
    await vitality(10, 7, 9)
    await gm.do("gm undo", entry=card.number)
    await vitality(10, 9, 11)
