"""What follows from a secret roll waits until it is revealed or applied."""

import pytest

from tests.support.club import Seen


@pytest.fixture
async def tense(club):
    await club.gm.do("tension set", dice=5)
    return club


def stub_of(rolled):
    return Seen(rolled.club, None, rolled.public)


async def test_a_players_fumble_waits_for_reveal(tense):
    rolled = await tense.ann.roll("2", "11", secret=True)
    assert rolled.says("Fumble", "waits for Reveal").public_text.count("\n") == 3, "the stub and its two buttons alone"
    await tense.tension("5/6")
    stub = stub_of(rolled)
    (await tense.ann.press(stub, "Reveal")).says("The pool is full")
    stub.says("Tension 6/6").lacks("waits")
    await tense.gm.do("gm undo", entry=stub.number)
    await tense.tension("5/6")


async def test_a_players_backlash_is_told_openly_and_follows_a_push(club):
    rolled = await club.ann.roll("2", "761", secret=True, bleed=1)
    stub = stub_of(rolled).says("The Flicker", "Strain 1/", "Tension 1/6").lacks("Success", "13")
    card = Seen(club, None, [each for each in rolled.messages if each.ephemeral])
    await club.ann.pick(await club.ann.press(card, "Push"), "🩸", "5")
    stub.lacks("Flicker", "Strain")
    card.says("Success").lacks("Flicker")
    await club.tension("0/6")


async def test_the_push_menu_gives_a_private_card_back(club):
    card = await club.gm.roll("2", "76", secret=True, character="Caleb")
    await club.gm.press(await club.gm.press(card, "Push"), "Back")
    card.says("Success")


async def test_all_of_a_gms_secret_roll_waits_for_apply_on_the_screen(tense):
    rolled = await tense.gm.roll("2", "761", secret=True, bleed=1, character="Caleb")
    assert not rolled.public
    (await tense.ann.sheet()).says("Strain 0/")
    screen = (await tense.gm.do("gm screen")).says("Not yet applied", f"#{rolled.number} · Caleb", "The Flicker")
    applied = await tense.gm.press(screen, f"Apply #{rolled.number}")
    assert all(each in applied.public_text for each in ("Strain 1/", "Tension 6/6", "The pool is full"))
    assert "Success" not in applied.public_text
    (await tense.gm.press_late(screen.lacks("Not yet applied"), "Apply")).refuses("nothing waiting")
    (await tense.gm.do("gm recap")).says("peaked at 6")

    await tense.gm.press(rolled, "Reveal")
    await tense.tension("6/6")


async def test_an_undone_apply_waits_again_and_an_undone_roll_does_not(tense):
    rolled = await tense.gm.roll("2", "11", secret=True)
    told = Seen(tense, None, (await tense.gm.press(await tense.gm.do("gm screen"), "Apply")).public[:1])
    await tense.gm.do("gm undo")
    told.says("Undone", "~~Tension 6/6")
    await tense.tension("5/6")
    (await tense.gm.do("gm screen")).says("Not yet applied")
    await tense.gm.do("gm undo", entry=rolled.number)
    (await tense.gm.do("gm screen")).lacks("Not yet applied")


async def test_a_revealed_roll_keeps_nothing_back_when_it_is_pushed(club):
    stub = stub_of(await club.ann.roll("2", "12", secret=True))
    await club.ann.press(stub, "Reveal")
    await club.ann.pick(await club.ann.press(stub, "Push"), "2", "1")
    await club.tension("1/6")
