"""Four against four Minions, by people who look in only when their phones ring. Dan never does.

A hand-off is each time that play must wait for a different person, or for a deadline. Three players who are called at
once count as three, and the GM counts for Begin and for End. Run with `-s` to see them.
"""

import random

import pytest

from engine.actions.by_post import waits
from engine.actions.by_post.waits import Need
from engine.game import nobody
from tests.support.phones import Phones

STARTER = (
    "IRON 2, GRIT 3, QUICK 4, SAVVY 3, SWAY 2, ECHO 2, Ballistics 2, Awareness 2, Athletics 2, Stealth 2, Medicine 2, "
    "Brawl 1, Weapon: Peacemaker"
)
HOLDING_NOBODY_UP = (Need.BENEFIT, Need.OFFER)
DEADLINE = "deadline"


class FightByPost:
    """Ann and Bob give orders whenever they look in. Cat does so once, and goes Away."""

    def __init__(self, club, seed):
        chance = random.Random(seed)
        club.game.roller = lambda dice, sides: [chance.randint(1, sides) for _ in range(dice)]
        self.club, self.card, self.phones = club, club.count, Phones(club)
        self.cat, self.dan = club.join("cat"), club.join("dan")
        self.players = {"Ann": club.ann, "Bob": club.bob, "Cat": self.cat, "Dan": self.dan}
        self.names = {each.id: name for name, each in {**self.players, "GM": club.gm}.items()}
        self.hand_offs, self.rung = [], set()

    async def start(self):
        gm = self.club.gm
        await gm.do("gm setup", deadline=24)
        for name, player in self.players.items():
            await player.do("character create", name=name, sheet=STARTER)
            await player.pick(await player.sheet(), "When attacked: take it")
        await gm.do("count start")
        await gm.do("count add", npc="Dust Vulture Raider", copies=4)
        await gm.press(self.card, "Leave it on")

    async def play(self, *, gm_marks_dan_away):
        await self.start()
        while "is over" not in self.card.text:
            assert len(self.hand_offs) < 40, self.hand_offs
            self.rung |= self.phones.heard()
            awaited = await self.awaited()
            who, need = next((each for each in awaited if each[0] != "Dan"), awaited[0])
            assert who in {self.names[each] for each in self.rung}, f"{who} is awaited, and was not told"
            if who == "Dan":
                self.hand_offs.append(DEADLINE)
                (await self.club.wait(24)).says("Time is up for Dan")
                continue
            self.hand_offs.append(who)
            await self.club.wait(1)
            await self.visit(who, need, gm_marks_dan_away=gm_marks_dan_away)
        return self.hand_offs

    async def visit(self, who, need, *, gm_marks_dan_away):
        """Do all that waits on one person, who then puts their phone away."""
        person = self.players.get(who, self.club.gm)
        while need:
            if who != "GM":
                await self.as_a_player(person, need)
            elif need is Need.BEGIN:
                await self.begin(gm_marks_dan_away)
            else:
                await person.press(self.card, "End" if need is Need.END else self.go_on_label())
            need = next((need for name, need in await self.awaited() if name == who), None)
        self.rung = (self.rung | self.phones.heard()) - {person.id}

    def go_on_label(self):
        return next(each for each in self.card.buttons if each in ("GM: go on", "Play foes"))

    async def begin(self, marks_dan_away):
        gm = self.club.gm
        if marks_dan_away:  # The deadline's card has just suggested it.
            panel = await gm.press(await gm.sheet("Dan"), "Orders")
            await gm.press(panel, "Attack the weakest")
            await gm.press(panel, "Away")
        await gm.press(self.card, "Begin")

    async def as_a_player(self, player, need):
        if need is not Need.TURN:
            await player.press(self.card, {Need.JOIN: "Join", Need.CHOICE: "Go on"}[need])
        elif not await self.order(player):  # Jammed, Downed or Suppressed, they take the card's first offer.
            offer = self.card.buttons[0]
            seen = await player.press(self.card, offer)
            if offer == "Attack":
                await player.press(seen, "Roll")
        if all(self.names[player.id] != name for name, _ in await self.awaited()):
            await self.order(player)
            if player is self.cat:
                await player.press(await player.press(self.card, "Orders"), "Away")

    async def order(self, player):
        """Order an attack, or for an empty gun a reload. Returns whether there was an order to give."""
        panel = (await player.press(self.card, "Orders")).says("· Orders")
        label = "Reload" if "is empty" in panel.text else "Attack the weakest"
        can_give = label in panel.buttons and "Next:" not in panel.text
        if can_give:
            await player.press(panel, label)
        return can_give

    async def awaited(self):
        actor = nobody(self.club.guild.id, None, self.club.channel.id)
        found = (await self.club.game.look(actor, waits.everything)).result
        return [(self.names.get(each.player, "GM"), each.need) for each in found if each.need not in HOLDING_NOBODY_UP]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
async def test_four_against_four_takes_at_most_ten_hand_offs(empty_club, seed):
    hand_offs = await FightByPost(empty_club, seed).play(gm_marks_dan_away=True)
    print(len(hand_offs), *hand_offs)
    assert DEADLINE in hand_offs and len(hand_offs) <= 10, hand_offs


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
async def test_deadlines_alone_carry_a_silent_player_to_the_end(empty_club, seed):
    hand_offs = await FightByPost(empty_club, seed).play(gm_marks_dan_away=False)
    print(len(hand_offs), *hand_offs)
    assert hand_offs.count(DEADLINE) > 1 and len(hand_offs) < 26, hand_offs
