"""Turn a typed list of names, mentions and groups into characters."""

import re

from engine import limits
from engine.actions.scenes import presence
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.table import Table
from engine.text.groups import Group
from engine.text.name_lists import split_names
from engine.text.tidy import free_text, key, plain_signs

MOST_ROLLERS = 25


def rollers(table: Table, who: str | None) -> tuple[int, ...]:
    """Return the numbers of the characters that a card asks to roll: those named, or else those who are here."""
    found = named_in(table, who) if who and key(who).strip() else presence.members(table, Group.HERE)
    if not 0 < len(found) <= MOST_ROLLERS:
        raise Refusal(f"A card takes 1 to {MOST_ROLLERS} rollers. Name them in who, with commas between.")
    require_alive(found)
    return tuple(each.number for each in found)


def require_alive(characters: list[Character]) -> None:
    """Refuse if any of these characters is dead."""
    if dead := next((each for each in characters if each.health is Health.DEAD), None):
        raise Refusal(f"{dead.name} is dead. Leave them out, or change their Vitality with /track.")


def named_in(table: Table, who: str, *, npcs_of_groups: bool = True) -> list[Character]:
    """Return the characters that a list of names, mentions and groups means: each once, in the order given.

    Without `npcs_of_groups`, an NPC counts only if it is named itself.
    """
    text = re.sub(r"(<@!?\d+>)", r",\1,", plain_signs(free_text(who, "A list of names", limits.TYPED_LIST)))
    names = access.Names(table)
    typed = dict.fromkeys(split_names(text, names.everyone.exact))
    found: dict[int, Character] = {}
    for name in typed:
        meant = _named(table, names, name)
        if not npcs_of_groups and presence.group_named(table, name):
            meant = [each for each in meant if not each.npc]
        found |= {each.number: each for each in meant}
    return list(found.values())


def _named(table: Table, names: access.Names, name: str) -> list[Character]:
    """Return the characters that one name, mention or group means."""
    if mention := re.fullmatch(r"<@!?(\d+)>", name):
        for group in (presence.here(table, table.actor.channel_id), presence.active_party(table)):
            if found := [each for each in group if each.owner_id == int(mention[1])]:
                return found
        raise Refusal("One of the people you mentioned has no character here.")
    group_named = presence.group_named(table, name)
    return presence.members(table, group_named) if group_named else [names.find(name)]
