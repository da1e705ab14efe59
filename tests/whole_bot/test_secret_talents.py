"""An NPC's Talents and abilities are secret until they act. A new entry in the book is covered by itself."""

import pytest

from engine import limits
from engine.content.abilities import ABILITIES
from engine.content.book import BOOK
from tests.support.effort import sample
from tests.support.script import CALEB, always
from tests.whole_bot.test_twin_tables import Twin

TALENTS = BOOK.talents
ACT_UNASKED = [name for name, each in TALENTS.items() if each.applies_by_itself or each.waits_for_an_event]
WAIT_TO_BE_USED = sorted(TALENTS.keys() - set(ACT_UNASKED), key=lambda name: not TALENTS[name].is_an_answer)
# An aura that meets whoever comes near acts at once, and so is rightly seen.
NOT_YET_IN_PLAY = [name for name, each in ABILITIES.items() if all(rule.on != "enter" for rule in each.rules)]


def handfuls(names):
    return [names[start : start + limits.TALENTS] for start in range(0, len(names), limits.TALENTS)]


async def against_a_foe_with(club, talents, *, to_blows):
    """All that a player reads as they size a foe up, and with `to_blows` as each hits the other."""
    twin = Twin(club)
    gm, ann = twin.gm, twin.ann
    club.game.roller = always(6)
    await ann.do("character create", name="Caleb", sheet=f"{CALEB}, Weapon: Peacemaker")
    await gm.do(
        "character create", name="Crowe", npc=True, sheet=f"{CALEB}, ECHO 5, Weapon: Saber".replace("ECHO 2, ", "")
    )
    await gm.do("count start")
    await ann.do("count join", mods="+9")
    await gm.do("count add", npc="Crowe")
    (await gm.do("character edit", character="Crowe", sheet="Talents: " + ", ".join(talents))).lacks("⚠️", "❓")
    twin.seen.append((await ann.do("attack")).says("Crowe").text)
    await twin.look()
    blows = [
        lambda: ann.do("attack", target="Crowe"),
        lambda: gm.roll("focus", character="Crowe"),
        lambda: ann.do("mettle", action="dodge"),
        lambda: gm.do("attack", target="Caleb", character="Crowe", mods="+4"),
    ]
    for step in blows if to_blows else ():
        (await step()).lacks("⚠️", "❓")
        await twin.look()
    return twin.seen


@pytest.mark.parametrize("talents", sample(handfuls(WAIT_TO_BE_USED), every=9))
async def test_a_talent_that_has_not_been_used_shows_nowhere(club, talents):
    plain = await against_a_foe_with(club, ['"Whittler"'], to_blows=True)
    assert await against_a_foe_with(club, talents, to_blows=True) == plain
    assert any("damage to Crowe" in each for each in plain) and any("damage to Caleb" in each for each in plain)


@pytest.mark.parametrize("talents", sample(handfuls(ACT_UNASKED), every=9))
async def test_nor_does_a_passive_before_any_dice_fall(club, talents):
    plain = await against_a_foe_with(club, ['"Whittler"'], to_blows=False)
    assert await against_a_foe_with(club, talents, to_blows=False) == plain


async def test_one_that_is_used_is_named_on_the_card(club):
    club.game.roller = always(6)
    await club.gm.do("character create", name="Crowe", npc=True, sheet=f"{CALEB}\nTalents: The Flinch")
    await club.gm.roll("2", character="Crowe")
    card = (await club.ann.do("attack", target="Crowe", weapon="saber")).lacks("Flinch")
    await club.gm.do("talent", name="The Flinch", character="Crowe")
    card.says("The Flinch")


async def on_its_turn(club, talents):
    """All that a player reads while an NPC is up, and as they press its turn card's buttons."""
    twin = Twin(club)
    gm, ann = twin.gm, twin.ann
    club.game.roller = always(6)
    await ann.do("character create", name="Caleb", sheet=f"{CALEB}, Weapon: Peacemaker")
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 5, Mettle 3, Weapon: Saber")
    await gm.do("count start")
    await ann.do("count join")
    await gm.do("count add", npc="Crowe", mods="+9")
    await gm.press(twin.count, "Begin")
    if talents:
        (await gm.do("character edit", character="Crowe", sheet="Talents: " + ", ".join(talents))).lacks("⚠️", "❓")
    await ann.do("count show")
    assert twin.count.acting[0] == "Crowe"
    twin.seen.append((await ann.press(twin.count, "Abilities")).refuses().text)
    await twin.look()
    return twin.seen


@pytest.mark.parametrize("talents", sample(handfuls(NOT_YET_IN_PLAY), every=2))
async def test_a_turn_card_is_the_same_whether_or_not_the_npc_has_abilities(club, talents):
    assert await on_its_turn(club, talents) == await on_its_turn(club, [])
