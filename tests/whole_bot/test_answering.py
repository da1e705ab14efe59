import pytest

from bot.features.overview.cards.help import TOPICS
from bot.features.rolls.cards import roll as roll_cards
from bot.kit.control import CONTROLS
from bot.wiring.router import HANDLERS
from engine.store.sqlite.pipeline import Pipeline


def test_every_verb_has_a_handler():
    assert set(HANDLERS) == set(CONTROLS.values())


@pytest.mark.logs_an_error
async def test_a_bug_is_logged_and_the_user_is_still_answered(club, caplog):
    club.game.roller = lambda count, sides: 1 / 0
    (await club.ann.roll("6", desperation=True)).refuses("nothing changed")
    assert "ZeroDivisionError" in caplog.text and "Traceback" in caplog.text
    (await club.ann.sheet()).says("Mettle 3/3")


async def test_a_card_that_was_drawn_during_a_failed_commit_is_never_sent(club, monkeypatch):
    drawn, commit = [], Pipeline.commit

    async def failing_at_the_disk(pipeline):
        pipeline.hold("PRAGMA defer_foreign_keys=ON")
        pipeline.hold("INSERT INTO stashes VALUES (-1, '{}')")  # No campaign has that id, which only COMMIT notices.
        await commit(pipeline)

    with monkeypatch.context() as patched:
        patched.setattr(Pipeline, "commit", failing_at_the_disk)
        patched.setattr(roll_cards, "working", lambda roll: drawn.append(roll) or "the dice")
        (await club.ann.roll("2", "551", bleed=1)).refuses("nothing changed").lacks("the dice")
    assert len(drawn) == 1
    await club.tension("0/6")


@pytest.mark.logs_an_error
async def test_a_card_that_cannot_be_drawn_is_said_to_have_been_saved(club, monkeypatch, caplog):
    monkeypatch.setattr(roll_cards, "working", lambda roll: 1 / 0)
    (await club.ann.roll("2", "551", bleed=1)).refuses("done and saved")
    assert caplog.text.count("ZeroDivisionError") == 1
    await club.tension("1/6")


async def test_a_result_that_cannot_be_posted_is_shown_privately(club):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    club.env.inject_error("POST", "/interactions/*/*/callback", status=403, code=50013)
    assert (await club.ann.roll("2", "551", bleed=1)).says("The Flicker").private
    await club.tension("1/6")


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_page_of_the_manual(empty_club, topic):
    page, seen = await empty_club.ann.do("help", topic=topic), []
    while "Next" in page.buttons:
        seen.append(page.text)
        page = await empty_club.ann.press(page, "Next")
    assert page.private and page.text not in seen and "…" not in "".join([*seen, page.text])
    (await empty_club.ann.pick(page, "Commands")).says("/roll")
