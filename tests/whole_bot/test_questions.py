"""Any command or control can stop with a question, and an answer runs it again."""

import random
import string

import pytest

from engine.actions.gear import gear
from engine.actions.overview import live_cards
from engine.table import access
from tests.support.presses import tap_again


async def burn(person, **options):
    return (await person.do("memory burn", pillar="scar", **options)).asks("owes no Memory")


async def test_nothing_changes_until_the_answer_and_then_the_result_is_public(club):
    question = await burn(club.ann)
    assert question.buttons == ["Confirm", "Cancel"]
    (await club.ann.do("log")).lacks("A Memory burns")
    await club.restart(days=3)
    assert "A Memory burns" in (await club.ann.press(question, "Confirm")).public_text
    assert question.says("Answered").buttons == []


async def test_cancel_changes_nothing_and_closes_the_question(club):
    question = await burn(club.ann)
    (await club.ann.press(question, "Cancel")).says("Nothing changed")
    (await tap_again(club.ann, question, "Confirm")).refuses("cancelled already")
    (await club.ann.do("log")).lacks("A Memory burns")


async def test_a_question_is_good_for_one_action_even_if_its_card_stays(club):
    question = await burn(club.ann)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=403, code=50013)
    await club.ann.press(question, "Confirm")
    await club.gm.do("memory restore", pillar="scar", character="Caleb")
    (await club.ann.press(question, "Confirm")).refuses("done already")
    assert (await club.ann.do("log")).text.count("A Memory burns") == 1


async def test_permissions_are_checked_at_the_tap(club):
    question = await burn(club.ann, character="Caleb")
    await club.gm.do("character give", character="Caleb", player=club.bob.member)
    (await club.ann.press(question, "Confirm")).refuses("Caleb")
    (await club.gm.do("log")).lacks("A Memory burns")


async def test_an_answer_does_not_fit_a_question_that_has_changed(club):
    question = await burn(club.ann)
    await club.ann.do("character create", name="Jonah", sheet="IRON 2")
    again = (await club.ann.press(question, "Confirm")).asks("Jonah owes no Memory")
    assert "Jonah" in (await club.ann.press(again, "Confirm")).public_text


async def test_an_answer_goes_to_the_campaign_that_asked(club):
    question = await burn(club.ann)
    await club.gm.do("campaign create", name="Second")
    await club.gm.do("campaign bind", name="Second")
    assert "Caleb" in (await club.ann.press(question, "Confirm")).public_text


@pytest.fixture
def gear_add_asks_twice(monkeypatch):
    add = gear.add

    def asking(table, item, count, who, **options):
        table.confirm("*Really*?")
        return add(table, item, table.choose("How many?", {"Two": 2, "Five": 5}), who, **options)

    monkeypatch.setattr(gear, "add", asking)


async def test_several_questions_in_a_row_from_a_form(club, gear_add_asks_twice):
    card = await club.ann.press(await club.ann.sheet(), "Gear")
    first = (await club.ann.fill(await club.ann.press(card, "Add"), item="Tin `Cup`")).asks("*Really*?")
    second = (await club.ann.press(first, "Confirm")).asks("How many?")
    assert "Tin `Cup` 0 → 5" in (await club.ann.press(second, "Five")).public_text


async def test_a_request_too_long_to_hold_is_refused(club, gear_add_asks_twice):
    noise = "".join(random.Random(1).choices(string.ascii_letters, k=5000))
    (await club.ann.do("gear add", item=noise)).refuses("too long", "Really")


async def test_a_person_picked_in_an_option_is_kept(club, monkeypatch):
    find = access.find
    monkeypatch.setattr(access, "find", lambda table, *args: table.confirm("Sure?") or find(table, *args))
    question = (await club.gm.do("character give", character="Caleb", player=club.bob.member)).asks("Sure?")
    await club.gm.press(question, "Confirm")
    monkeypatch.undo()
    (await club.bob.do("track", what="scrip", change="+5", character="Caleb")).says("Scrip 5")


async def test_a_card_picked_under_apps_is_kept(club, monkeypatch):
    entry_on = live_cards.entry_on
    monkeypatch.setattr(live_cards, "entry_on", lambda table, card: table.confirm("Sure?") or entry_on(table, card))
    question = (await club.gm.apps("Undo", await club.ann.roll("2", "11"))).asks("Sure?")
    await club.gm.press(question, "Confirm")
    await club.tension("0/6")
