"""Once the GM has named the foes, a whole fight needs only taps."""

import re

import pytest

from tests.support.fighting import first_card

GUNHAND = "IRON 5, Vitality 30, GRIT 3, QUICK 3, SAVVY 3, Ballistics 2, Awareness 2, Medicine 2"


def sevens(dice, sides):
    """But a Grievous Wound is always a Flesh Wound."""
    return [1] if dice == 1 else [7] * dice


@pytest.mark.slow
async def test_four_against_four_by_buttons_alone(empty_club):
    club, gm, card = empty_club, empty_club.gm, empty_club.count
    players = {"Caleb": club.ann, "Mara": club.bob, "Doc": club.join("cat"), "Wren": club.join("dan")}
    for name, player in players.items():
        kit = "Weapon: Derringer" if name == "Caleb" else "Weapon: Peacemaker\nTalents: Second Wind"
        await player.do("character create", name=name, sheet=f"{GUNHAND}\n{kit}")
    await gm.do("character create", name="Bandit", sheet="Pool 3, Defense 9, Vitality 14, Weapon: Dragoon", npc=True)
    await gm.do("track", what="vitality", change="-1", character="Wren")
    before = set(club.messages(club.channel))
    club.game.roller = sevens

    await gm.do("count start")
    for player in players.values():
        assert (await player.press(card, "Join")).private
    await gm.do("count add", npc="Bandit", copies=3)
    await gm.do("count add", npc="Ashborn", hidden=True)
    await gm.press(card.lacks("Ashborn"), "Begin")

    done, turns = set(), 0

    def first_time(what):
        is_new = what not in done
        done.add(what)
        return is_new

    async def attack(person, controls):
        again = [each for each in controls.buttons if each.startswith("Again")]
        if again:
            done.add("again")
        made = await (
            person.press(controls, "Again") if again else person.press(await person.press(controls, "Attack"), "Roll")
        )
        if "Take it" in made.buttons:
            prompt = first_card(made)
            target = next(name for name in players if f"attacks {name}" in prompt.text)
            await players[target].press(prompt, "Dive" if first_time("dive") else "Take it")

    while "End" not in card.buttons:
        turns += 1
        assert turns < 60 and card.messages[0].id == max(public_messages(club))
        if turns == 6:
            await club.restart()
            club.game.roller = sevens
        if "The GM's turn" in card.text:
            done.add("hidden")
            await attack(gm, await gm.press(card, "GM: take the turn"))
            continue
        name, _ = card.acting
        person = players.get(name, gm)
        if any(each.startswith("Reload") for each in card.buttons):
            done.add("reload")
            await person.press(card, "Reload")
        elif "Crawl · 6 Ticks" in card.buttons:
            await person.press(card, "Hold on")
        elif name == "Mara" and first_time("cover"):
            (await person.pick(card, "Take Cover: hard")).says("Mara · Hard Cover")
        elif name == "Wren" and first_time("talent"):
            picked = await person.pick(await person.press(card, "Talents"), "Second Wind")
            assert "uses Second Wind" in (await person.press(picked, "Use")).public_text
        elif name == "Doc" and (wounded := _wounded(card, players)) and first_time("treat"):
            menu = await person.pick(card, "Treat")
            (await person.pick(menu, f"{wounded}: Flesh Wound")).says("no longer Flesh Wound")
        else:
            await attack(person, card)

    (await gm.press(card.says("Every foe is down"), "End")).says("The Count is over", "Ashborn", "damage")
    assert done == {"again", "dive", "hidden", "reload", "cover", "talent", "treat"}
    left = public_messages(club) - before
    assert turns > 15 and len(left) <= turns + 4


def _wounded(card, names):
    return next((name for name in names if re.search(f"· {name} ·.*Flesh Wound", card.text)), None)


def public_messages(club):
    return {key for key, each in club.messages(club.channel).items() if not each.flags & 64}
