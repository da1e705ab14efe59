"""What a rehearsal's card says when its fights do not simply run to their end."""

import pytest

from bot.features.foes.controls import rehearsal as controls
from engine.rehearsal import running
from engine.rehearsal.results import Ending

pytestmark = pytest.mark.quick


async def rehearsed(club, foes="Ashborn", **options):
    await club.gm.do("encounter save", name="Ambush", foes=foes, **options)
    return await club.gm.do("encounter rehearse", name="Ambush")


async def test_the_children_share_the_fights_and_play_every_one(club, monkeypatch):
    monkeypatch.setattr(running, "FIGHTS", 7)
    card = (await rehearsed(club)).says("7 fights, with the sheets", "±37.0 points").lacks("after 7", "▱")
    assert card.private and len(card.messages) == 1 and card.buttons == ["Start", "Start hidden"]


@pytest.mark.parametrize(("options", "words"), [({"distance": 35}, "On a line, 35 m away"), ({}, "No distance")])
async def test_the_card_gives_the_distance_and_what_was_left_out(club, monkeypatch, options, words):
    monkeypatch.setattr(running, "FIGHTS", 1)
    card = await rehearsed(club, "Clockwork Hound", **options)
    card.says(words, "1 fight, with", "Never used", "Clockwork Hound: Alarm Whistle").lacks("Iron Jaws")


async def test_time_that_runs_out_before_any_fight_leaves_no_estimate(club, monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS", 0)
    card = (await rehearsed(club)).says("Time ran out before any fight had ended").lacks("wins")
    assert card.buttons == ["Start", "Start hidden", "Rehearse"]


@pytest.mark.logs_an_error
async def test_a_fault_takes_the_place_of_the_estimate_and_of_stop(club, monkeypatch, caplog):
    async def failing(matchup, found):
        found.append(Ending(won=True, lost=False, downed=(), died=False, ticks=9, tension=1))
        raise RuntimeError("a child process ended with -9")

    monkeypatch.setattr(controls, "rehearse", failing)
    card = (await rehearsed(club)).refuses("Something went wrong on my side").lacks("wins")
    assert len(card.messages) == 1 and not card.buttons and "ended with -9" in caplog.text
