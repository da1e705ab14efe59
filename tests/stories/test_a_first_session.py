"""Follows `docs/first-session.md`: each command is typed as the page prints it."""

import re
from pathlib import Path

from tests.support.club import Seen
from tests.support.fighting import first_card
from tests.support.script import always

PAGE = (Path(__file__).parents[2] / "docs/first-session.md").read_text("utf-8")
NUMBER_OPTIONS = {"dice"}


async def follow(person, start):
    line = re.search(f"`/({start}[^`]*)`", PAGE)[1]
    command, *parts = re.split(r" (\w+): ", line)
    typed = dict(zip(parts[::2], parts[1::2], strict=True))
    options = {name: int(value) if name in NUMBER_OPTIONS else value for name, value in typed.items()}
    return (await person.do(command, **options)).lacks("⚠️")


async def tap(person, card, label):
    assert f"**{label}**" in PAGE
    return (await person.press(card, label)).lacks("⚠️")


async def test_from_an_empty_server_to_the_recap(empty_club):
    club, gm, ann, bob = empty_club, empty_club.gm, empty_club.ann, empty_club.bob
    players = {"Caleb": ann, "Mara": bob}

    club.game.roller = always(2)
    await follow(gm, "gm setup")
    drafts = {ann: await follow(ann, "character build"), bob: await bob.do("character build", name="Mara")}
    for player, draft in drafts.items():
        (await tap(player, await tap(player, draft, "Surprise me"), "Confirm")).says("New character")
    assert "mill fire" not in (await follow(ann, "memory set")).public_text
    assert (await follow(gm, "encounter save")).private
    assert (await follow(gm, "encounter rehearse")).says("The party wins").private
    assert (await follow(gm, "journal title: The letter text")).private
    await follow(gm, "gm session")

    club.game.roller = always(5)
    request = await follow(gm, "gm ask check: stealth")
    missed = await tap(ann, request, "Roll")
    await tap(bob, request, "Roll")
    club.game.roller = always(8)
    (await ann.pick(await tap(ann, missed.says("Failure"), "Push"), "5")).says("Success")
    club.game.roller = lambda dice, sides: [7] * (dice - 1) + [1]
    rolled = (await follow(bob, "roll check")).says("Flicker", "Strain", "Tension 1/6")
    assert (await tap(bob, rolled, "Why?")).says("Flicker").private
    (await follow(gm, "tension add")).says("Tension 2/6")

    club.game.roller = always(7)
    asked = await follow(gm, "gm ask check: awareness")
    tally = Seen(club, None, asked.messages[:1])
    (await tap(ann, first_card(asked), "Roll")).lacks("Success")
    assert "Success" in (await tap(gm, tally, "Reveal")).public_text

    await follow(gm, "encounter start")
    count = club.count
    for player in players.values():
        await tap(player, count, "Join")
    await tap(gm, count, "Begin")
    (await follow(gm, "gm screen")).says("Consortium Enforcer 2")
    answers = []
    for _ in range(40):
        if "End" in count.buttons:
            break
        person = players.get(count.acting[0], gm)
        # The players miss until one of them has been attacked, so that the foes live to take a turn.
        club.game.roller = always(7 if answers and person is not gm else 3)
        if person is gm:
            played = await tap(gm, count, "Play foes")
            if "Take it" in played.buttons:
                prompt = first_card(played)
                attacked = next(name for name in players if f"attacks {name}" in prompt.text)
                answers.append(await tap(players[attacked], prompt, "Take it"))
        elif any(each.startswith("Reload") for each in count.buttons):
            await person.press(count, "Reload")
        else:
            await tap(person, await tap(person, count, "Attack"), "Roll")
    assert answers
    (await tap(gm, count.says("Every foe is down"), "End")).says("The Count is over")
    await gm.do("track", what="vitality", change="-2", character="Caleb")
    (await follow(bob, "treat")).says("Vitality")

    (await ann.do("journal")).lacks("The letter")
    assert "at dusk" in (await tap(gm, await follow(gm, "journal title: The letter(?=`)"), "Show")).public_text

    await follow(bob, "roll check")
    await tap(gm, await follow(gm, "gm undo"), "Redo")
    await follow(ann, "lookup")
    recap = (await follow(gm, "gm recap")).says("1 Flicker")
    _, chronicle = await (await tap(ann, recap, "Chronicle")).download()
    assert b"the carvings" in chronicle and b"at dusk" in chronicle and b"mill fire" not in chronicle
    checklist = await tap(gm, recap, "Award XP")
    await gm.press(checklist, checklist.buttons[0])
    (await gm.press(checklist, "Award ")).says("Caleb · XP")
    await tap(ann, await follow(ann, "sheet"), "Advance")
    name, _ = await (await follow(gm, "gm export")).download()
    assert name.endswith(".json")
