"""A card that tells of a great many characters is drawn off the event loop, which every server shares."""

import threading

from bot.kit import changes


async def test_a_bulky_card_is_drawn_off_the_loop_when_posted_looked_up_and_redrawn(club, monkeypatch):
    threads, describe = [], changes.condition_text
    monkeypatch.setattr("engine.game.BULKY_RECORDS", 1)
    monkeypatch.setattr(
        changes, "condition_text", lambda each: threads.append(threading.current_thread()) or describe(each)
    )
    added = await club.gm.do("condition add", name="Prone", character="everyone")
    (await club.gm.do("log")).says("now Prone")
    undone = await club.gm.do("gm undo")
    added.says("Undone")
    await club.gm.press(undone, "Redo")
    added.says("now Prone")
    assert threads and threading.main_thread() not in threads
