"""Two tables play alike but for what is hidden. Until Reveal, no player can tell them apart."""

import json
import re

import pytest

from bot.features.group_rolls.ids import OpenTally
from bot.features.rolls import ids
from engine.rules.editions import Benefit
from tests.support.club import Seen, open_club
from tests.support.effort import EVERYTHING
from tests.support.presses import press_control
from tests.whole_bot.test_secrets import everything_shown_to

REQUEST, CALEBS, MARAS = 4, 5, 6


def on_screen(club):
    """Every message but the GM's private ones, whole: its controls' ids, colours, pings, and whether it was edited."""
    readable = {each.id for person in (club.ann, club.bob) for each in club.channel.history(viewer=person.member)}
    return [
        json.dumps([each.content, each.components, bool(each.edited_timestamp), each.mention_user_ids])
        for each in club.messages(club.channel).values()
        if each.id in readable
    ]


async def probe(club):
    """Every look-up, and every control that the rolls could have had, whether or not a card offers it."""
    for person in (club.ann, club.bob):
        for command in ("log", "stats", "party", "sheet", "show", "roll", "tension show"):
            await person.do(command)
        await person.do("log", tension=True)
        for entry in (REQUEST, CALEBS, MARAS):
            await person.do("show", entry=entry)
    for person, entry in ((club.ann, CALEBS), (club.bob, MARAS)):
        for control in (
            *(each(entry) for each in (ids.OpenPushMenu, ids.Steel, ids.OpenOfferMenu, ids.Again)),
            *(each(entry) for each in (ids.ViewSecret, ids.Reveal)),
            ids.TakeBenefit(entry, Benefit.NARRATIVE),
            ids.AnswerOffer(entry, 0, accept=True),
            OpenTally(REQUEST),
        ):
            await press_control(person, control)


async def played(path, hide, tn, calebs, maras, *, walk):
    """What the players could reach before the Reveal, and what the Reveal said."""
    async with open_club(path) as club:
        gm, ann, bob = (await club.seated()).gm, club.ann, club.bob
        await gm.do("tension set", dice=5)  # so that one Fumble would call for the pool
        asked = await gm.do("gm ask", calebs + maras if hide == "all" else "", check="focus", tn=tn, hide=hide)
        if hide != "all":
            request = Seen(club, None, asked.public[:1])
            rolled = await ann.press(request, "Roll", calebs)
            await bob.fill(await bob.press(request, "Options"), maras, mods="light cover")
        await probe(club)
        if hide == "tn":
            await ann.pick(await ann.press(rolled, "Push"), calebs[-1], calebs[-1])
        await gm.do("gm fix", entry=REQUEST, mods="+1")
        await probe(club)
        recap = await gm.do("gm recap")
        charts = [repr(await each.read()) for message in recap.public for each in message.attachments]
        reached = [*charts, (await (await ann.do("character export")).download())[1].decode(), *on_screen(club)]
        club.game.roller = lambda count, sides: [5] * count
        if walk:
            reached += (await everything_shown_to(ann, club)).splitlines()
        revealed = await gm.press(await gm.press(asked, "Refresh"), "Reveal")
        return [re.sub(r"\d{17,}", "an id", each) for each in reached], revealed.public_text


@pytest.mark.parametrize(
    ("hide", "first", "second", "walk"),
    [
        ("tn", ("9", "866", "7654", "2 of 2"), ("14", "866", "7654", "0 of 2"), True),
        ("tn", ("5", "322", "8821", "Critical success"), ("30", "322", "8821", "Fumble"), False),
        ("result", ("13", "888", "8865", "Critical success"), ("13", "111", "2111", "Fumble"), True),
        ("result", ("9", "866", "7654", "2 of 2"), ("14", "866", "7654", "0 of 2"), False),
        ("all", ("11", "888", "8865", "Critical success"), ("15", "111", "7654", "Fumble"), False),
    ],
    ids=["passed and failed", "a Critical and a Fumble", "blind dice", "a blind TN", "unknown rolls"],
)
async def test_players_reach_the_same_until_reveal(tmp_path, monkeypatch, hide, first, second, walk):
    # A form's serial comes from its interaction's id, which holds the time.
    for module in ("bot.kit.control", "bot.features.characters.cards.sheet_forms"):
        monkeypatch.setattr(f"{module}.form_serial", lambda interaction_id: 1)
    reached, other = [], [second[-1], first[-1]]
    for number, (*game, verdict) in enumerate((first, second)):
        before, revealed = await played(tmp_path / f"{number}.db", hide, *game, walk=walk and EVERYTHING)
        assert verdict in revealed and other[number] not in revealed
        reached.append(before)
    assert len(reached[0]) > 100
    assert reached[0] == reached[1]
