"""A small fight, for tests of one rule."""

from tests.support.club import Seen

BANDIT = "Pool 4, Defense 8, Vitality 7, Weapon: Peacemaker"
HIT, MISS = "7622", "3222"  # by a bandit: 13, and 5


async def line_up(club, *places, begin=True):
    """Start a fight with each named character on its Tick. A name that nobody has is a new bandit."""
    gm, roller = club.gm, club.game.roller
    await gm.do("count start")
    club.game.roller = lambda dice, sides: [6] * dice
    for name, tick in places:
        if name not in ("Caleb", "Mara"):
            await gm.do("character create", name=name, sheet=BANDIT, npc=True)
        (await gm.do("count add", npc=name, mods="+5")).lacks("⚠️")
        await gm.do("count move", character=name, tick=tick)
    club.game.roller = roller
    if begin:
        await gm.press(club.count, "Begin")
    return club.count


def first_card(seen):
    """Without the turn card that followed, which the next turn deletes."""
    return Seen(seen.club, None, seen.public[:1])


async def struck(club, victim, faces, **options):
    """Whoever is up attacks a player's character, who takes it."""
    card = first_card(await club.gm.do("attack", target=victim, **options))
    await club.gm.press(card, "Take it", faces)
    return first_card(card)


async def set_vitality(club, name, value):
    await club.gm.do("track", what="vitality", change=f"={value}", character=name)
