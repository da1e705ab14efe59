"""Give safe answers as a deadline does, without waiting for one."""

from bot.answering import elsewhere
from engine import game
from engine.actions.by_post import safe_answers, waits
from tests.support.club import Seen
from tests.support.homebrew import brew

GLARE = """
[Glare]
targets = 1
rules = [{ on = "use", resist = { check = "GRIT", tn = 13 }, do = { strain = 1 } }]
"""


def nobody_in(guild_id, channel_id, campaign=None):
    return game.nobody(guild_id, campaign, channel_id)


def answer_everyone(table, names=()):
    """Answer all that waits on players, or on these characters. Returns the waits that were left."""
    due = [each for each in waits.everything(table) if each.player and each.need in safe_answers.ANSWERABLE]
    due = [each for each in due if not names or table.person(each.character).name in names]
    return safe_answers.give(table, due, safe_answers.TIME_IS_UP)


async def time_is_up(club, *names, faces=""):
    """Returns all that was posted."""
    actor, before = nobody_in(club.guild.id, club.channel.id), set(club.messages(club.channel))
    club.dice.load(faces)
    done = await club.game.act(actor, lambda table: answer_everyone(table, names))
    await elsewhere.publish(club.env.bot, nobody_in(club.guild.id, club.channel.id, done.campaign), done)
    await club.env.settle()
    assert not club.dice.faces, f"scripted dice were left: {club.posted_since(before).text}"
    return club.posted_since(before)


async def demand_a_roll_of_caleb(club):
    """The Bandit uses a Talent that Caleb must resist, with dice that will fail. Returns all that was posted."""
    (await brew(club.gm, GLARE)).says("Saved")
    await club.gm.do("character edit", character="Bandit", sheet="Talents: Glare")
    club.game.roller = lambda dice, sides: [2] * dice
    return await club.gm.do("talent", name="Glare", character="Bandit", target="Caleb")


def only(seen, phrase="### ⏰"):
    """The one message that has this phrase."""
    (message,) = [each for each in seen.public if phrase in Seen(seen.club, None, [each]).text]
    return Seen(seen.club, None, [message])


def pinged(seen):
    return sorted(
        user for each in seen.public for user in seen.club.messages(seen.club.channel)[each.id].mention_user_ids
    )
