"""A newcomer's whole evening. They type `/sheet` and nothing else; the rest is taps, and a form's boxes."""

from tests.support.club import Person
from tests.support.script import MARA, always
from tests.support.standin import walk

PICKS = (
    "Rail-Rider, QUICK, Ride, The Illness, Gunhand, QUICK, Ballistics, Ballistics, Awareness, Awareness, Force, Brawl, "
    "SAVVY, Stealth, Resilience, Athletics, Force, Gun Kata, Dead Eye, Badge"
)


class Newcomer(Person):
    async def do(self, command, /, faces=None, **options):
        assert (command, options) == ("sheet", {})
        return await super().do(command)

    async def tap(self, card, *labels):
        """Follow buttons and menus' choices from card to card. None may be refused."""
        for label in labels:
            self.club.clock.now += 1
            is_a_button = any(each.startswith(label) for each in card.buttons)
            assert is_a_button or label in card.text, f"no {label} in:\n{card.text}"
            card = (await (self.press if is_a_button else self.pick)(card, label)).lacks("⚠️")
        return card

    async def from_the_sheet(self, *labels):
        return await self.tap(await self.sheet(), *labels)


async def test_a_whole_evening_from_the_sheet(empty_club):
    club, gm, bob = empty_club, empty_club.gm, empty_club.bob
    wren = Newcomer(club, club.ann.member, club.channel)
    await bob.do("character create", name="Mara", sheet=MARA)

    # Build
    draft = await wren.fill(await wren.from_the_sheet("Build a character"), name="Wren")
    sheet = await wren.tap(draft, *PICKS.split(", "), "Confirm", "Open the sheet")
    sheet.says("Wren", "QUICK 3", "Ballistics 2", "Mettle 2/2", "Gun Kata")

    # Roll, and Push
    club.game.roller = always(5)
    missed = (await wren.tap(sheet, "Roll", "Awareness", "Roll")).says("10 vs TN 13")
    club.game.roller = always(8)
    (await wren.tap(missed, "Push: reroll a die", "5")).says("Success", "Mettle 1/2")

    # A request, which the sheet leads to
    club.game.roller = always(6)
    request = await gm.do("gm ask", check="stealth", tn="11")
    (await wren.sheet()).says("Waiting on you", "Stealth")
    (await wren.tap(request, "Roll")).says("12 vs TN 11")
    await gm.press(request, "Close")
    await gm.do("gm session")

    # A fight, with a Talent
    await gm.do("count start")
    await gm.do("count add", npc="Consortium Enforcer")
    count = club.count
    await wren.tap(count, "Join")
    await gm.press(count, "Leave it on")
    await gm.press(count, "Begin")
    (await wren.tap(count, "Talents", "Gun Kata", "Use it · 2 Mettle")).says("Mettle 0/2")
    exchange = await wren.tap(count.says("Defense 13"), "Attack", "Roll")
    exchange.says("12 vs TN 8", "3 damage", "misses Wren", "12 vs TN 13", "Suppressed: −2 dice")
    (await wren.press(exchange, "Why?")).says("QUICK, the attribute", "= 3 damage")
    club.game.roller = always(3)
    (await wren.tap(count, "Recover · Tempo 6")).says("Wren acts now")
    club.game.roller = always(6)
    (await wren.tap(count, "Again: Consortium Enforcer · Tempo 4")).says("Every foe is down or has fled")
    await gm.press(count, "End")

    # Buy, pay and advance
    await gm.do("gm award", xp=12, scrip=100, who="Wren")
    (await wren.from_the_sheet("Gear", "Buy", "Lantern · 15 Scrip")).says("Scrip 105 (was 120)")
    form = await wren.from_the_sheet("Gear", "Pay")
    mara = next(each for each in walk(form.result.modal["components"]) if "options" in each)["options"][1]
    assert "Mara · Scrip 25 (was 0)" in (await wren.fill(form, to=[mara["value"]], amount="25")).public_text
    (await wren.from_the_sheet("Advance", "Stealth")).says("Stealth 1 → 2")

    # Patch a friend up, look the party over, and take a day's work
    await gm.do("track", what="vitality", change="=4", character="Mara")
    club.game.roller = always(7)
    aid = await wren.from_the_sheet("Treat someone", "Mara: First aid")
    assert "Vitality 5/9" in aid.public_text
    (await wren.from_the_sheet("The party")).says("Wren", "Mara", "Vitality 5/9", "Tension")
    (await wren.from_the_sheet("Advance", "Downtime", "Work")).says("Scrip 87 (was 80)")

    # Catch up
    await bob.do("say", text="The stage leaves at dawn.")
    (await wren.from_the_sheet("Catch up")).says("Mara", "The stage leaves at dawn.")
    (await wren.sheet()).says("Stealth 2", "Lantern", "XP 6", "Scrip 87")
