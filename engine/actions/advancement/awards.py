"""Who gets an award, and whether they have had it already."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import limits
from engine.actions.scenes import presence
from engine.actions.scenes.name_lists import named_in
from engine.errors import Refusal, listed
from engine.records.changes import TrackChange
from engine.records.character import Character
from engine.records.entry import NEW_SESSION
from engine.rules.sheets.tracks import Track
from engine.store.log import history, recent
from engine.table.permissions import GM, query
from engine.table.table import Table
from engine.text import groups
from engine.text.tidy import free_text, one_line

AWARD = "Award"  # its entry's title


def awarded(table: Table, who: str | None) -> list[Character]:
    """List the players' characters that `who` means. By default they are those who are here."""
    group = presence.group_named(table, who) if who and who.strip() else groups.Group.HERE
    if group:
        if players := [each for each in presence.members(table, group) if not each.npc]:
            return players
        raise Refusal("Only NPCs are in this scene. Name those to award in who.")
    named = named_in(table, who or "", npcs_of_groups=False)
    if not named:
        raise Refusal("That names nobody. Give names in who, with commas between, or leave it out.")
    if npc := next((each for each in named if each.npc), None):
        raise Refusal(f"{npc.name} is an NPC, and awards are posted in the open. Use /track.")
    return named


def confirm_if_given_already(table: Table, awarded: Collection[Character], earned: Collection[str]) -> None:
    """Ask first if any of them has had XP this session from another GM, or for one of the same awards."""
    session = history.latest_titled(table.rows, NEW_SESSION, after=0)
    names = {each.number: each.name for each in awarded}
    for entry in recent.titled(table.rows, AWARD, after=session.number if session else 0):
        xp = [each for each in entry.changes if isinstance(each, TrackChange) and each.track is Track.XP]
        paid = [names[each.character] for each in xp if each.character in names]
        by_another = entry.actor_id != table.actor.user_id
        if paid and (by_another or any(name in entry.note for name in earned)):
            table.confirm(
                f"{'Another GM' if by_another else 'You'} gave {listed(paid, 'and')} {xp[0].after - xp[0].before} XP "
                f"this session, in #{entry.number}{f' ({entry.note})' if entry.note else ''}. Award this as well?"
            )
            return


@dataclass(frozen=True)
class Checklist:
    """What the award checklist shows: who gets the award, and the whole party to pick from."""

    who: str
    reason: str
    awarded: list[Character]
    party: list[Character]


@query(GM, "give an award")
def checklist(table: Table, who: str | None = None, reason: str | None = None) -> Checklist:
    """Work out the award checklist: who is to get the award, and who else could."""
    reason = free_text(reason, "A reason", limits.NOTE)
    return Checklist(one_line(who or ""), reason, awarded(table, who), presence.everyone(table))
