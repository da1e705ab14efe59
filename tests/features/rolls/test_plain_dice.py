import pytest

from engine.rules.dice import fair_faces
from tests.support.club import Seen


@pytest.mark.parametrize(
    ("typed", "faces", "formula", "total"),
    [
        ("2d6", "35", "2d6", "8"),
        ("1d3+1", "3", "1d3 + 1", "4"),
        ("D100", "7", "1d100", "7"),
        ("d%", "7", "1d100", "7"),
        ("2 d 6 − 1d4 －9", "351", "2d6 − 1d4 − 9", "−2"),
    ],
)
async def test_dice_are_rolled_and_logged(empty_club, typed, faces, formula, total):
    (await empty_club.ann.do("dice", faces, roll=f"{typed} # *wages*")).says(f"🎲 {total}", formula, "*wages*")
    (await empty_club.bob.do("log")).says(f"{formula}: {total}")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101d6", "100 dice"),
        ("60d6+60d6", "100 dice"),
        ("0d6", "1 to 100"),
        ("d1001", "1000 sides"),
        ("d1", "2 to"),
        ("6", "can't read"),
        ("2d6kh1", "can't read"),
        ("2d6 3", "can't read"),
        ("ballistics", "/roll"),
        ("d6+99999", "at most"),
    ],
)
async def test_what_is_refused(empty_club, typed, cause):
    (await empty_club.ann.do("dice", roll=typed)).refuses(cause)


async def test_the_largest_roll_fits_its_card(empty_club):
    empty_club.game.roller = fair_faces
    (await empty_club.ann.do("dice", roll="+".join(["d1000"] * 100), note="*" * 300)).lacks("…")
    assert max(fair_faces(200, 1000)) > 256


async def test_secret_dice_are_revealed_undone_and_exported(club):
    rolled = await club.ann.do("dice", "35", roll="2d6", secret=True)
    stub = Seen(club, None, rolled.public).says("rolls in secret").lacks("2d6")
    (await club.bob.press(stub, "View")).refuses("secret")
    (await club.bob.do("log")).lacks("2d6")
    (await club.gm.press(stub, "View")).says("🎲 8")
    await club.ann.press(stub, "Reveal")
    stub.says("🎲 8")
    await club.gm.do("gm undo", entry=stub.number)
    stub.says("Undone")
    (far_gm,) = club.elsewhere(club.gm)
    await far_gm.upload("gm import", *await (await club.gm.do("gm export")).download())
    (await far_gm.do("log")).says("2d6: 8")
