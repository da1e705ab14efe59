"""Who a card asks to roll."""

import re

from engine import limits
from engine.errors import Refusal
from engine.mechanics import scenes
from engine.mechanics.sheets import whole_party
from engine.records.character import Character
from engine.table import access
from engine.table.table import Table
from engine.text.tidy import free_text, key, plain_signs

MOST_ROLLERS = 25


def rollers(table: Table, who: str | None) -> tuple[int, ...]:
    """Names or mentions, separated by commas. By default the cast, or else each player's active character."""
    if not who or not key(who).strip():
        found = whole_party.cast_here(table) or whole_party.active_party(table)
    elif whole_party.means_the_party(table, who):
        found = whole_party.active_party(table)
    else:
        found = named_in(table, who)
    numbers = tuple(each.number for each in found)
    if not 0 < len(numbers) <= MOST_ROLLERS:
        raise Refusal(f"A card takes 1 to {MOST_ROLLERS} rollers. Name them in who, with commas between.")
    return numbers


def named_in(table: Table, who: str) -> list[Character]:
    """Each once, in the order given."""
    names = _names(table, free_text(who, "A list of names", limits.TYPED_LIST))
    return list({each.number: each for name in names for each in _named(table, name)}.values())


def _names(table: Table, who: str) -> list[str]:
    """A name may itself hold a comma or an `and`, so the longest run of pieces that is a name wins."""
    lookup = access.by_name(access.known(table))
    pieces, names = re.split(r"([,;&]| and )", re.sub(r"(<@!?\d+>)", r",\1,", plain_signs(who))), []
    while pieces:
        size = next((n for n in range(min(len(pieces), 7), 1, -2) if lookup.exact("".join(pieces[:n]))), 1)
        names.append("".join(pieces[:size]).strip())
        pieces = pieces[size + 1 :]
    return list(dict.fromkeys(filter(None, names)))


def _named(table: Table, name: str) -> list[Character]:
    if mention := re.fullmatch(r"<@!?(\d+)>", name):
        for group in (scenes.cast_in(table, table.actor.channel_id) or [], whole_party.active_party(table)):
            if found := [each for each in group if each.owner_id == int(mention[1])]:
                return found
        raise Refusal("One of the people you mentioned has no character here.")
    if whole_party.means_the_party(table, name) and not access.by_name(access.known(table)).exact(name):
        return whole_party.active_party(table)
    return [access.find(table, name)]
