"""The Brood Mother, a Fen-Wraith and a Horde against four characters, on a line and by buttons alone."""

import random
import re

import pytest
import simcord

from tests.support.club import Seen

HARDY = "IRON 4, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 2, Awareness 2, Athletics 1, Resilience 1, Brawl 2"
PARTY = {
    "Abe": f"{HARDY}, Ballistics 3; Weapon: Repeater",
    "Bess": f"{HARDY}, Ballistics 3; Weapon: Peacemaker",
    "Cole": f"{HARDY}, Melee 3; Weapon: Sledgehammer",
    "Dell": f"{HARDY}, Ballistics 2; Weapon: Dragoon",
}
QUARRY = {"Abe": "Walking Dead Horde", "Bess": "Fen-Wraith", "Dell": "The Brood Mother"}
TURNS = 14  # of the players'
MOST_TAPS = 200


class Seeded:
    """Fair dice that repeat, in place of a script."""

    faces = ()

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def __call__(self, count, sides):
        return [self.chance.randint(1, sides) for _ in range(count)]


def channel(club):
    return [
        Seen(club, None, [simcord.ResponseMessage(club.env, each)]) for each in club.messages(club.channel).values()
    ]


def card_of(club, number):
    return next(each for each in channel(club) if not each.private and re.search(rf"-# #{number}\b", each.text))


async def take_turn(player, name, card):
    """Attack one's quarry, or else whoever the panel offers. Whoever cannot, closes in."""
    for label in ("Hold on", "Break free", "Reload", "Clear the jam"):
        if any(each.startswith(label) for each in card.buttons):
            return await player.press(card, label)
    panel = await player.press(card, "Attack")
    if name in QUARRY and QUARRY[name] in panel.text:
        await player.pick(panel, QUARRY[name])
    if "Roll" in panel.buttons:
        return await player.press(panel, "Roll")
    moves = await player.press(card, "Move")
    return await player.press(moves, "Charge" if any(each.startswith("Charge") for each in moves.buttons) else "Rush")


async def answer_what_waits(club, players):
    """Take a hit or roll to resist, if the turn card waits for one. Returns whether it did."""
    text = club.count.text
    if attack := re.search(r"attacks (\w+).* answer on #(\d+)", text):
        await players[attack[1]].press(card_of(club, attack[2]), "Take it")
    elif owed := re.search(r"First, (\w+).* on #(\d+)", text):
        await players.get(owed[1], club.gm).press(card_of(club, owed[2]), "Roll")
    return bool(attack or owed)


@pytest.mark.slow
async def test_a_boss_fight_is_played_by_buttons_across_a_restart(empty_club):
    club, gm = empty_club, empty_club.gm
    club.dice = club.game.roller = Seeded(1)
    players = {name: club.join(name.lower()) for name in PARTY}
    for name, player in players.items():
        await player.do("character create", name=name, sheet=PARTY[name])
    await gm.do("encounter save", name="Nest", foes="Brood Mother, Fen-Wraith, Horde of 6 Walking Dead", distance=24)
    await gm.do("encounter start", name="Nest")
    for player in players.values():
        await player.press(club.count, "Join")
    await gm.press(club.count, "Begin")

    turns = 0
    for _ in range(MOST_TAPS):
        if await answer_what_waits(club, players):
            continue
        name, tick = club.count.acting
        if name not in players:
            (await gm.press(club.count, "Play foes")).lacks("⚠️")
            continue
        (await take_turn(players[name], name, club.count)).lacks("⚠️")
        turns += (name, tick) != club.count.acting
        if turns == TURNS // 2:
            before = club.count.text
            await club.restart()
            assert club.count.text == before
        if turns == TURNS:
            break
    assert turns == TURNS

    told = "\n".join(each.text for each in channel(club) if not each.private)
    assert len(re.findall(r"\n(?:Abe|Bess|Cole|Dell) (?:✅|❌)", told)) == 4, "each faces the Fen-Wraith's fear once"
    assert set(re.findall(r"(\d+) damage to Fen-Wraith", told)) == {"0"}, "lead and steel pass through it"
    assert "Broodling 1" in told and "Brood Sac 4" in told and re.search(r"Size \d \(was 6\)", told)
    for name, player in players.items():
        taken = sum(map(int, re.findall(rf"(\d+) damage to {name}", told)))
        left = int(re.search(r"Vitality (−?\d+)/12", (await player.sheet()).text)[1].replace("−", "-"))
        assert left <= 12 - taken  # Holds and bleeding take more.
    assert "damage to Cole" in told
