"""Seeded play through the real bot, with undo of any entry and players leaving. Nothing may be left stranded."""

import random
from unittest.mock import patch

import pytest
import simcord

from engine.content.talents import TALENTS
from engine.errors import Refusal
from tests.support.club import Seen
from tests.support.fresh_cards import out_of_date
from tests.support.script import CALEB

WOULD_WORK = "That would have worked."
# These wait on something that the person pressing can still put right, and their refusals say how.
ALWAYS_OFFERED = ("Join", "Intercept", "Redo")  # A Redo works again once what is in its way has been undone.
STILL_GATHERING = "Nobody else is in the fight yet"


def public_cards(club):
    stored = [each for each in club.messages(club.channel).values() if not each.flags & 64]
    return [Seen(club, None, [simcord.ResponseMessage(club.env, each)]) for each in stored if each.components]


async def use(person, card, part, chance):
    if "options" in part:
        return await person.pick(card, chance.choice(part["options"])["label"])
    return await person.press(card, part["label"])


def commands(club, chance, step):
    pick, gm, player = chance.choice, club.gm, chance.choice([club.ann, club.bob])
    name = pick(["Caleb", "Mara", "Thug"])
    return [
        *[(player, "roll", {"check": pick(["2", "focus"]), "bleed": pick([0, 0, 1, 3]), "secret": step % 7 == 0})] * 3,
        *[(gm, "gm undo", pick([{}, {"entry": chance.randint(1, step + 3)}]))] * 4,
        *[(gm, "attack", {"target": pick(["Caleb", "Mara", "Thug"]), "character": name})] * 2,
        (gm, "gm fix", {"entry": chance.randint(1, step + 3), "tn": pick(["7", "15"])}),
        (gm, "gm ask", {"check": "2"}),
        (gm, "gm extended", {"name": "Dig", "threshold": 3, "limit": 2, "check": "2"}),
        (player, "contest", {"opponent": pick(["3", name]), "check": "2"} | pick([{}, {"against": "2"}])),
        (gm, pick(["count start", "count start", "count end"]), {}),
        (gm, "count add", {"npc": name}),
        (gm, "tension add", {"dice": 3}),
        (gm, "gm rest", {"kind": pick(["short", "camp"])}),
        (
            gm,
            "track",
            {"what": pick(["mettle", "erosion", "vitality"]), "change": pick(["-3", "+7"]), "character": name},
        ),
        (player, "mettle", {"action": "dodge"}),
        (player, "condition add", {"name": pick(["Large", "Small", "Shiver"])}),
        (player, "condition remove", {"name": pick(["Large", "Small"])}),
        (gm, "character give", {"character": name, "player": player.member}),
        *[(player, "character create", {"name": pick(["Caleb", "Mara"]), "sheet": f"{CALEB}, Weapon: Saber"})] * 2,
        (player, pick(["character delete", "character delete", "forget-me"]), {}),
        (player, "show", {"entry": chance.randint(1, step + 3)}),
    ]


async def take_a_step(club, chance, step):
    club.clock.now += 60
    live = [(card, part) for card in public_cards(club)[-6:] for _, part in card.controls]
    if live and chance.random() < 0.45:
        person = chance.choice([club.gm, club.gm, club.ann, club.bob])
        seen = await use(person, *chance.choice(live), chance)
    else:
        person, command, options = chance.choice(commands(club, chance, step))
        seen = await person.do(command, **options)
    menus = [part for message, part in seen.controls if message.ephemeral and part.get("label", "Confirm") == "Confirm"]
    if menus:
        await use(person, seen, menus[0], chance)


async def dead_controls(club, chance):
    """Presses every public control as a GM, in actions that are rolled back at their end."""
    act = club.game.act

    def rolled_back(action):
        def attempt(table):
            action(table)
            raise Refusal(WOULD_WORK)

        return attempt

    dead = []
    with patch.object(club.game, "act", lambda actor, action, *rest: act(actor, rolled_back(action), *rest)):
        for card in public_cards(club):
            for _, part in card.controls:
                if not part.get("label", "").startswith(ALWAYS_OFFERED):
                    answer = (await use(club.gm, card, part, chance)).text
                    if "⚠️" in answer and WOULD_WORK not in answer and STILL_GATHERING not in answer:
                        dead.append((part["custom_id"], answer))
    return dead


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
async def test_nothing_is_stranded(club, seed):
    chance, gm = random.Random(seed), club.gm
    club.game.roller = lambda dice, sides: chance.choices(range(1, sides + 1), (3, 1, 1, 1, 1, 3, 1, 3)[:sides], k=dice)
    await gm.do("character create", name="Thug", sheet="Pool 3, Vitality 9, Weapon: Saber", npc=True)
    for player in (club.ann, club.bob):
        answers = chance.sample([name for name, each in TALENTS.items() if each.is_an_answer], 4)
        await player.do("character edit", sheet=f"Weapon: Peacemaker\nTalents: {', '.join(answers)}")
    for step in range(80):
        await take_a_step(club, chance, step)
        stale = await out_of_date(club)
        assert not stale, "\n\n".join([f"After step {step}:", *stale])
    club.clock.now += 60
    assert await dead_controls(club, chance) == []

    (far_gm,) = club.elsewhere(gm)
    (await far_gm.upload("gm import", *await (await gm.do("gm export")).download())).says("Restored")
    for _ in range(50):
        listed = await far_gm.do("show")
        if not listed.controls:
            return
        card = await far_gm.pick(listed, "#")
        way_out = [
            each
            for each in card.buttons
            if each in ("Close", "Call it off", "Keep the failure", "Narrative advantage: ask the GM")
        ]
        done = await (far_gm.press(card, way_out[0]) if way_out else far_gm.do("count end"))
        done.lacks("⚠️")
    pytest.fail("some card could not be finished or closed")
