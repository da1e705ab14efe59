"""Draw every posted card afresh from the database, and compare it with what the channel shows."""

import difflib
import re
from types import SimpleNamespace

from bot.answering import render
from bot.kit.parts import notice
from engine.actions.overview import live_cards
from engine.records.campaign import Actor
from engine.table.secrecy import where_it_belongs
from tests.support.club import raw_text
from tests.support.standin import walk


def _looks(club, message):
    """Its words and controls. A new card pings people whom a redrawn one only names, and may call the GM too."""
    (text,) = club.env.bot.wording.finished(notice(raw_text(message)), club.guild.id, editing=True).blocks
    parts = [part for part in walk(message.components) if "custom_id" in part]
    text = re.sub(r"( ·)? \\@gm$", "", text, flags=re.MULTILINE)
    return [*text.splitlines(), *(f"{part['custom_id']} {part.get('disabled', False)}" for part in parts)]


def _drawn(club, view, campaign):
    bot = club.env.bot
    card = bot.wording.finished(bot.cards.live(view), club.guild.id, editing=True)
    parts = render.message(card, campaign, editing=True)
    components = parts["view"].to_components() if parts["view"] else []
    return SimpleNamespace(content=parts.get("content"), components=components)


async def out_of_date(club):
    """For each card that differs: its entry's number, and how it should change."""

    def every_card(table):
        numbers = range(1, table.campaign.last_entry + 1)
        return [(number, where_it_belongs(table, live_cards.every_copy(table, number))) for number in numbers]

    await club.game.cards.save()
    done = await club.game.look(
        Actor(guild_id=club.guild.id, user_id=club.gm.id, channel_id=club.channel.id), every_card
    )
    stale = []
    for number, copies in done.result:
        for copy in copies:
            if posted := club.env.backend.messages[copy.channel_id].get(copy.message_id):
                shown, fresh = _looks(club, posted), _looks(club, _drawn(club, copy.view, done.campaign))
                if shown != fresh:
                    stale.append("\n".join([f"#{number}", *difflib.ndiff(shown, fresh)]))
    return stale
