"""Rules that hold other rules are set out point by point, in /lookup and in the menu of Talents."""

import re

from engine.actions.lookup import effects
from engine.content.book import BOOK
from tests.support.talents import give


async def test_a_condition_and_a_roll_to_resist_are_set_out_in_parts(club):
    (await club.ann.do("lookup", name="Adrenal Spike")).says(
        "- Steps to IRON, for the user or an ally: gives Adrenal Spike.\n  - +2 IRON (+1 a Step).\n",
        "  - When it ends: +1d3 Strain, Exhausted.\n",
    )
    (await club.ann.do("lookup", name="Phantom Pain")).says(
        "- Strain equal to the Margin (+1 a Step) for the target.\n",
        "against the user's Final Sum.\n  - On a failure: Stunned.\n- It counts as intrusion.\n",
    )
    (await club.ann.do("lookup", name="Thunder-Clap")).says("Deafened for 5 Ticks a Step")


def test_no_talent_of_the_book_says_a_thing_twice_or_garbles_an_amount():
    for name, talent in BOOK.talents.items():
        facts = [each for each in effects._talent(BOOK, talent).facts if each]
        assert len(facts) == len(set(facts)), name
        assert not re.search(r",,|[+−]\([^)]*Step|a Step (Ticks|damage|Strain)|\) \(at most", "\n".join(facts)), name


async def test_the_menu_lists_gists_and_a_picked_talent_has_its_rules_and_only_buttons_that_work(club):
    await give(club, "Mara", "Boil Blood", "Iron Skin", "Dead Eye")
    listing = await club.bob.press(await club.bob.sheet(), "Talents")
    listing.says("Scald a foe from within").lacks("Final Sum", "Tempo 0")
    picked = await club.bob.pick(listing, "Boil Blood")
    assert picked.says("  - On a failure: 4 damage (+1 a Step), Blinded").buttons == ["All Talents"]
    picked = await club.bob.pick(await club.bob.press(picked, "All Talents"), "Iron Skin")
    assert picked.buttons == ["Use with no target · 2 Strain · Tempo 4", "All Talents"]
