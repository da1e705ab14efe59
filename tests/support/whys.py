"""Read Why? as its reader would, and check its arithmetic with no help from the rules."""

import re

from bot.features.why.cards.why import why_card
from bot.kit.faces import as_text
from engine.actions.why import explaining
from engine.table.secrecy import redacted

_FIGURE = re.compile(r"`([+−×]?)([\d.]+)` \S")
_TOTAL = re.compile(r"(?P<working>.*?)= (?P<before>[A-Za-z ]*?) ?(?P<figure>[+−]?\d+) ?(?P<after>[A-Za-z]*)")


def words(card):
    """A card's text, without bold marks or escapes."""
    text = as_text("\n".join(each for each in card.blocks if each and isinstance(each, str)))
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text.replace("\N{NO-BREAK SPACE}", " "))


def as_read(table, *which):
    return redacted(table, table.viewer, explaining.explain(table, *which))


async def why(world, user, *which):
    return words(why_card(await world.look(user, as_read, *which)))


def whole(text):
    return int(text.replace("−", "-"))


def sums_in(text):
    """Work each sum down the card, and assert that it comes to its total. Returns the first total of each name."""
    totals, so_far = {}, None
    for line in text.splitlines():
        if figure := _FIGURE.match(line):
            sign, amount = figure.groups()
            if not sign:
                so_far = int(amount)
            elif so_far is not None:
                so_far = int(so_far * float(amount)) if sign == "×" else so_far + whole(sign + amount)
        elif total := _TOTAL.match(line):
            if total["working"]:
                so_far = sum(map(whole, re.findall(r"−?\d+", total["working"].replace("− TN ", "−"))))
            assert so_far in (None, whole(total["figure"])), f"{line} follows {so_far} in\n{text}"
            name = total["before"] or {"die": "dice", "kill": "kills"}.get(total["after"], total["after"])
            totals.setdefault(name, whole(total["figure"]))
            so_far = None
    return totals
