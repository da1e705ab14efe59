"""The line that calls someone to a card, when no other message does."""

from bot.kit.parts import Card
from bot.kit.text import dotted, fitted, mention, name_of, plain, when
from engine.actions.by_post.calls import Summons, SummonsLine
from engine.actions.by_post.waits import Need

ROOM = 1800
_WORDS = {
    Need.ROLL: "{card} waits on a roll for {name}",
    Need.REACTION: "{card} waits on a Reaction from {name}",
    Need.REVEAL: "{card} is ready to **Reveal**",
    Need.OFFER: "{card} is a near miss for {name}. The GM may offer a cost",
    Need.COST: "{card} offers {name} success at a cost",
    Need.BENEFIT: "{card} is a Critical for {name}. Pick a benefit",
    None: "{title} {card} is finished",
}


def awaited_card(news: Summons) -> Card:
    """Say what each card waits for, and ping for it. The GM's line is first, since that is where their mention goes."""
    lines = sorted(news.lines, key=lambda each: each.player is not None)
    players = [each.player for each in lines if each.player]
    return Card([fitted(map(_line, lines), ROOM)], tone=None, ping_users=players, ping_gm=news.gm)


def _line(line: SummonsLine) -> str:
    if line.is_stuck:
        way_out = "press **Call it off**" if line.need is Need.REACTION else "answer it"
        return f"⏳ I could not answer #{line.card.number} for {name_of(line.character)}. A GM can {way_out}"
    is_deserted = line.need is Need.ROLL and line.character is None
    words = "Those who had yet to roll on {card} have left" if is_deserted else _WORDS[line.need]
    told = words.format(card=f"#{line.card.number}", title=plain(line.card.title), name=name_of(line.character))
    return dotted(f"⏳ {told}", when(line.player, mention(line.player)))
