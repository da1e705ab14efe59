"""Orders and Away, on the engine: what is carried out, what is dropped, and who is awaited meanwhile."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.by_post import waits
from engine.actions.by_post.waits import Need
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count, holding, named_actions, placing
from engine.actions.tactics import foe_play, order_actions, playing
from engine.actions.tactics.played_turns import FoesPlayed
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.records.orders import Order, OrderKind
from engine.rules.sheets.tracks import Track
from engine.table import access
from tests.support.streets import PLAYERS, Street
from tests.support.world import ANN, BOB, GM

WEAKEST, RELOAD, COVER, HOLD_ON = (Order(each) for each in list(OrderKind)[1:])
SIX_GUN = "Weapon: Peacemaker"


class Post(Street):
    """A fight in which play goes on after each action, as it does under the bot. Every die shows `face`."""

    async def lay(self, *places, distance=None, more=SIX_GUN, face=4):
        await super().lay(*((*each, 0)[:3] for each in places), distance=distance, more=more)
        self.world.game.roller = lambda dice, sides: [face] * dice
        return self

    async def do(self, user, action, *args, **options):
        """Returns each deed that then played itself, as its fighter, title and note."""
        game = self.world.game
        done = await game.act(self.world.actor(user), lambda table: action(table, *args, **options))
        every = [done, *[each async for each in game.go_on(self.world.guild, done)]]
        self.told = [news for each in every for news in each.news if isinstance(news, FoesPlayed)]
        return [(view.people[each.character].name, _what(each, view)) for view in self.told for each in view.deeds]

    async def number(self, name):
        return (await self.world.sheet(name)).number

    async def order(self, order, name="Hero"):
        order = Order(OrderKind.ATTACK, await self.number(order)) if isinstance(order, str) else order
        return await self.do(PLAYERS[name], order_actions.give, await self.number(name), order)

    async def away(self, name="Hero", away=True):
        return await self.do(PLAYERS[name], order_actions.set_away, await self.number(name), away=away)

    async def passes(self, name):
        """The fighter spends 4 Ticks by hand."""
        return await self.do(PLAYERS.get(name, GM), named_actions.act, "Interact", name)

    async def orders(self):
        return list((await self.fight()).state.orders.values())

    async def awaited(self):
        return [(each.need, each.player) for each in await self.world.look(GM, waits.everything)]


def _what(entry, view):
    if entry.kind == "roll":
        return f"attacks {view.people[entry.roll.attack.victim].name}"
    return f"{entry.title} {entry.note}".strip()


@pytest.fixture
def post(world):
    return Post(world)


async def test_an_order_waits_for_its_turn_is_used_once_and_spends_no_mettle(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19))
    assert await post.order("Thug") == []
    assert await post.passes("Pal") == [("Hero", "attacks Thug")]
    assert await post.orders() == [] and (await post.world.sheet("Hero")).mettle == 3
    assert await post.passes("Pal") == []
    assert await post.awaited() == [(Need.TURN, ANN)]


@pytest.mark.parametrize(
    ("order", "deed", "tick"), [(COVER, "Take Cover", 3), (HOLD_ON, "Wait 6 Ticks", 6), (WEAKEST, "attacks Thug", 4)]
)
async def test_an_order_given_when_the_turn_has_come_is_carried_out_at_once(post, order, deed, tick):
    await post.lay(("Hero", 0), ("Thug", 19))
    assert await post.order(order) == [("Hero", deed)]
    assert (await post.fighter()).tick == tick


async def test_a_reload_fills_the_gun_and_is_refused_for_a_full_one(post):
    await post.lay(("Hero", 0), ("Thug", 19))
    with pytest.raises(Refusal, match="Hero's Peacemaker is full"):
        await post.order(RELOAD)
    await post.order(WEAKEST)
    assert await post.order(RELOAD) == [("Hero", "Manual Reload")]
    assert (await post.fight()).guns[await post.number("Hero")].left == 6


async def test_orders_and_foes_left_on_share_one_message_and_one_undo_which_pauses_play(post):
    await post.lay(("Pal", 0), ("Thug", 1), ("Hero", 2), ("Crook", 3), face=2)
    await post.do(GM, foe_play.leave_on, None, on=True)
    await post.order("Crook")
    before = await post.passes("Pal")
    assert [name for name, _ in before] == ["Thug", "Hero", "Crook"] and len(post.told) == 1
    assert await post.do(GM, undoing.undo) == []
    assert len(await post.orders()) == 1 and await post.awaited() == [(Need.TURN, None)]
    assert await post.do(GM, foe_play.play) == before


async def test_after_an_undo_the_player_whose_order_it_was_is_awaited_and_can_go_on(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19))
    await post.order(COVER)
    await post.passes("Pal")
    await post.do(GM, undoing.undo)
    assert await post.order(HOLD_ON, "Pal") == [], "another's order sets nothing off"
    assert await post.awaited() == [(Need.TURN, ANN)]
    with pytest.raises(Refusal, match="waiting for someone else"):
        await post.do(BOB, foe_play.pass_up, await post.number("Hero"), 1)
    assert (await post.do(ANN, foe_play.pass_up, await post.number("Hero"), 1))[0] == ("Hero", "Take Cover")


async def test_an_order_closes_no_roll_and_stands_in_the_way_of_no_undo_or_redo(post):
    await post.lay(("Pal", 0), ("Thug", 1), ("Hero", 2))
    attack = await post.act(BOB, attack_actions.attack, "Thug")
    await post.order(COVER)
    assert (await post.world.sheet("Pal")).open_roll == attack.entry.number
    undone = await post.act(GM, undoing.undo)  # It would raise if it had to ask.
    assert undone.target.number == attack.entry.number and not undone.missed and await post.orders() == [COVER]
    await post.order(HOLD_ON)
    await post.act(GM, undoing.redo, undone.report.entry.number)
    assert await post.orders() == [HOLD_ON] and (await post.fighter("Pal")).tick > 0


SPOILERS = {
    "Thug has fallen.": (track_actions.adjust, Track.VITALITY, "=0", "Thug"),
    "Thug has fled.": (condition_actions.add, "Broken", "Thug"),
    "That target is on the party's side now.": (condition_actions.add, "Ally", "Thug"),
    "That foe is not in sight.": (lambda table: characters.delete(table, access.find(table, "Thug").number),),
    "Hero is Suppressed, and attacks only by hand.": (condition_actions.add, "Suppressed", "Hero"),
    "Hero is Downed, and can only hold on.": (track_actions.adjust, Track.VITALITY, "=0", "Hero"),
}


@pytest.mark.parametrize("reason", SPOILERS)
async def test_an_order_that_makes_no_sense_is_dropped_or_refused_with_the_reason(post, reason):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 18), ("Crook", 19))
    order = Order(OrderKind.ATTACK, await post.number("Thug"))
    await post.order(order)
    await post.act(GM, *SPOILERS[reason])
    assert await post.passes("Pal") == [("Hero", f"Orders dropped {reason}")]
    assert await post.awaited() == [(Need.TURN, ANN)] and await post.orders() == []
    with pytest.raises(Refusal, match=reason):
        await post.order(order)


async def test_an_order_that_would_catch_a_friend_is_dropped_and_the_log_does_not_name_them(post):
    await post.lay(("Pal", 0, 4), ("Hero", 1, 0), ("Thug", 19, 5), distance=20, more="Weapon: Gatling")
    await post.order("Thug")
    assert await post.passes("Pal") == [("Hero", "Orders dropped That attack would also catch a friend.")]


async def test_a_hidden_fighter_is_no_target_and_reads_as_nobody(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19))
    await post.act(GM, characters.create, "Lurker", "Pool 4, Vitality 9", npc=True)
    await post.act(GM, track_actions.adjust, Track.VITALITY, "=1", "Lurker")
    await post.act(GM, count.add, "Lurker", hidden=True)
    await post.act(GM, placing.move, "Lurker", 18)
    for number in (await post.number("Lurker"), 999):
        with pytest.raises(Refusal, match=r"^That foe is not in sight\.$"):
            await post.order(Order(OrderKind.ATTACK, number))
    panel = await post.world.look(ANN, order_actions.panel, await post.number("Hero"))
    assert [each.name for each in panel.foes] == ["Thug"]
    await post.order(WEAKEST)
    assert await post.passes("Pal") == [("Hero", "attacks Thug")]


async def test_the_weakest_is_the_wounded_then_the_most_hit_and_never_the_secretly_hurt(post):
    await post.lay(("Hero", 0), ("Axe", 17), ("Brute", 18), ("Crook", 19))
    await post.order("Brute")
    await post.act(GM, track_actions.adjust, Track.VITALITY, "-10", "Axe")
    assert (await post.world.sheet("Brute")).vitality > (await post.world.sheet("Axe")).vitality
    assert await post.order(WEAKEST) == [("Hero", "attacks Brute")]
    await post.act(GM, track_actions.adjust, Track.VITALITY, "=14", "Crook")
    assert await post.order(WEAKEST) == [("Hero", "attacks Crook")]


async def test_a_criticals_benefit_is_picked_and_nothing_waits_for_the_roll_that_an_order_made(post):
    await post.lay(("Hero", 0), ("Thug", 1), ("Pal", 2), face=8)
    faces = iter([[8, 8, 2, 2, 2]])
    post.world.game.roller = lambda dice, sides: next(faces, [2] * dice)
    await post.do(GM, foe_play.leave_on, None, on=True)
    assert [name for name, _ in await post.order("Thug")] == ["Hero", "Thug"]
    assert post.told[0].deeds[0].roll.benefit


async def test_an_order_waits_for_anothers_push_but_one_given_on_the_turn_does_not(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19), face=2)
    await post.order(COVER)
    assert await post.do(BOB, attack_actions.attack, "Thug") == []
    assert await post.awaited() == [(Need.CHOICE, BOB)]
    assert await post.order(HOLD_ON) == [("Hero", "Wait 6 Ticks")]


async def test_a_turn_taken_by_hand_ends_the_order_that_was_for_it(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19), face=2)
    await post.order(COVER)
    await post.do(BOB, attack_actions.attack, "Thug")
    await post.passes("Hero")
    assert await post.orders() == []


async def test_an_order_takes_a_held_turn(post):
    await post.lay(("Hero", 0), ("Pal", 1), ("Thug", 19))
    await post.do(ANN, holding.hold, "Soon", "Hero")
    assert await post.order("Thug") == [("Hero", "attacks Thug")]


async def test_on_a_line_an_order_closes_the_distance_and_lasts_until_the_blow(post):
    await post.lay(("Hero", 0, 0), ("Thug", 19, 20), distance=20, more="Weapon: Saber")
    deeds = [what.split()[0] for _, what in await post.order("Thug")]
    assert deeds[0] == "Sprint" and deeds[-1] == "attacks" and deeds.count("attacks") == 1
    assert await post.orders() == [] and (await post.fighter()).place == 18


async def test_away_keeps_an_order_to_attack_until_the_gun_is_empty_and_then_holds_on(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19), more="Weapon: Derringer", face=2)
    await post.order("Thug")
    await post.away()
    await post.act(GM, condition_actions.add, "Suppressed", "Hero")
    await post.act(GM, placing.move, "Pal", 15)
    await post.do(ANN, attack_actions.set_stance, "always react", "Hero")  # Any action finds a turn that is due.
    assert [_what(each, post.told[0]) for each in post.told[0].deeds] == [
        "attacks Thug",
        "attacks Thug",
        "Orders dropped Hero's Derringer is empty.",
        "Wait 6 Ticks",
        "Wait 6 Ticks",
    ]
    assert await post.awaited() == [(Need.TURN, BOB)]


async def test_with_every_player_away_the_gm_is_awaited_and_a_tap_plays_one_round(post):
    await post.lay(("Hero", 0), ("Thug", 1), ("Pal", 2), face=2)
    await post.do(GM, foe_play.leave_on, None, on=True)
    await post.away("Pal")
    assert await post.away() == [] and await post.awaited() == [(Need.TURN, None)]
    assert [name for name, _ in await post.do(GM, foe_play.play, await post.number("Hero"))] == ["Hero", "Thug", "Pal"]
    assert post.told[0].entry.note == playing.UNATTENDED
    assert [name for name, _ in await post.away("Pal", away=False)] == ["Thug", "Hero"]


async def test_nobody_is_awaited_between_the_transactions_and_someone_is_at_the_limit(post, monkeypatch):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19))
    await post.away()
    await post.act(GM, placing.move, "Pal", 18)
    assert await post.awaited() == []
    monkeypatch.setattr(playing, "MOST_TURNS", 2)
    assert len(await post.do(BOB, attack_actions.set_stance, "always react", "Pal")) == 2
    assert await post.awaited() == [(Need.TURN, None)]


async def test_a_foe_that_cannot_play_itself_leaves_the_gm_awaited(post):
    await post.lay(("Hero", 0), ("Thug", 1), more="Armor 30")
    await post.do(GM, foe_play.leave_on, None, on=True)
    assert await post.passes("Hero") == []
    assert await post.awaited() == [(Need.TURN, None)]


async def test_nothing_plays_itself_once_the_foes_are_down_and_orders_end_with_the_fight(post):
    await post.lay(("Pal", 0), ("Hero", 1), ("Thug", 19))
    await post.order(COVER)
    await post.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Thug")
    assert await post.passes("Pal") == [] and await post.awaited() == [(Need.END, None)]
    await post.act(GM, count.end)
    await post.act(GM, count.start)
    await post.act(ANN, count.join, "Hero")
    assert await post.orders() == []


@pytest.mark.parametrize(("by_order", "foes_turns"), [(True, 2), (False, 1)])
async def test_nothing_waits_for_the_intercept_of_one_whose_turn_an_order_took(post, by_order, foes_turns):
    await post.lay(("Hero", 0), ("Thug", 1), ("Crook", 2), ("Pal", 3), more="Armor 30", face=7)
    await post.do(ANN, attack_actions.set_stance, "ask me", "Hero")
    await post.do(GM, foe_play.leave_on, None, on=True)
    deeds = await (post.order(HOLD_ON) if by_order else post.passes("Hero"))
    assert [what for name, what in deeds if name != "Hero"] == ["attacks Pal"] * foes_turns
