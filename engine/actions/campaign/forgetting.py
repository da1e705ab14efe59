"""Take one person out of a campaign, and leave it whole for everyone else."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.actions.group_rolls import departures
from engine.actions.journal import erasing
from engine.actions.turns import fights, pending_attacks
from engine.content.weapons import WEAPONS
from engine.records import striking
from engine.records.changes import Change, FieldChange
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.records.revisions import Revision
from engine.records.roll import Roll
from engine.records.talents import Channeling
from engine.rules.catalog import CATALOG
from engine.rules.modifiers import Modifier
from engine.store import board_lists, campaigns, erasure
from engine.store.cards import withdrawals
from engine.store.erasure import Erased, Portion
from engine.store.mapping import ENTRIES
from engine.store.rows import MOST_CARDS
from engine.table import game_masters
from engine.table.table import Table


@dataclass(frozen=True)
class Left:
    """News: these characters are gone, with their player."""

    names: list[str]
    channel_id: int | None = None  # where the campaign is played, for a player who left from elsewhere


def thin_out(table: Table, user_id: int, portion: Portion) -> None:
    """Erase a person from one portion of old entries, which nothing in play rests on."""
    if portion.campaign_id == table.campaign.id:  # Otherwise the campaign has been replaced since.
        numbers = erasure.characters_of(table.rows, user_id)
        erasure.note_unfinished(table.rows, user_id)
        erasing.from_the_notes(table, user_id, portion.entries)
        _scrub_kept_entries(
            table, erasure.erase_entries(table.rows, user_id, numbers, portion.entries), user_id, numbers
        )


def take_out(table: Table, user_id: int, last: Portion | None = None) -> None:
    """Finish erasing a person: their characters, their remaining entries, and their place among the GMs."""
    numbers = erasure.characters_of(table.rows, user_id)
    if names := [each.name for each in table.people(numbers).values() if not each.deleted]:
        table.news.append(Left(names, campaigns.home_channel(table.rows)))
    _let_play_move_on(table, numbers)
    boards = board_lists.open_naming(table.rows, numbers)
    table.tidy |= dict.fromkeys(board_lists.closed_naming(table.rows, numbers))
    erasing.from_the_notes(table, user_id)
    erased = erasure.erase_person(table.rows, user_id, last)
    _scrub_kept_entries(table, erased, user_id, numbers)
    departures.announce_new_intervals(table, boards, numbers)
    table.redraw |= dict.fromkeys(boards)
    table.erased = True
    if table.campaign.gm_id == user_id:
        game_masters.forget(table.campaign)
    access = table.campaign.access
    if user_id in access.gms:
        gms = tuple(each for each in access.gms if each != user_id)
        campaigns.save_access(table.rows, table.campaign, replace(access, gms=gms))


def _scrub_kept_entries(table: Table, erased: Erased, user_id: int, numbers: set[int]) -> None:
    """Strip a person's changes and words from the entries that stay, and mark their cards for redrawing."""
    for entry in (*erased.kept, *erased.mentions):
        _change_rolls(
            entry, lambda roll: replace(roll, standing=_without_their_changes(roll.standing, user_id, numbers))
        )
        entry.changes = _without_their_changes(entry.changes, user_id, numbers)
    erasing.from_the_log(table, erased.mentions, user_id)
    for entry in erased.kept:
        entry.note = ""
        revised = table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None
        if revised is None or revised.character == entry.character:  # An Intercept or an answer revises another's roll.
            _change_rolls(entry, _nameless)
    table.tidy |= dict.fromkeys([each.number for each in erased.kept if each.message_id][-MOST_CARDS:])
    table.tidy |= dict.fromkeys([each.number for each in erased.mentions if each.message_id][-MOST_CARDS:])
    table.tidy |= dict.fromkeys(erased.told_on)
    table.withdrawn += withdrawals.note(table.rows, erased.cards, table.now)


def _let_play_move_on(table: Table, numbers: set[int]) -> None:
    """Take these characters out of their fights, and call off the attacks that wait on them."""
    for character in table.people(numbers).values():
        if fight := fights.fight_of(table, character):
            fight.put(character, None)
    pending_attacks.call_off_attacks(table, leaving=numbers)
    if table.ledger.changes:
        table.log("Play moves on")


def _change_rolls(entry: Entry, change: Callable[[Roll], Roll]) -> None:
    """Apply a function to an entry's roll, or to both rolls of a revision."""
    if isinstance(entry.detail, Roll):
        entry.detail = change(entry.detail)
    elif isinstance(entry.detail, Revision):
        entry.detail = replace(entry.detail, before=change(entry.detail.before), after=change(entry.detail.after))


def _without_their_changes(changes: tuple[Change, ...], user_id: int, numbers: set[int]) -> tuple[Change, ...]:
    """Drop the changes to a person's characters, and to any character handed to or from them."""
    handovers = {
        each.character
        for each in changes
        if isinstance(each, FieldChange) and each.field == "owner_id" and user_id in (each.before, each.after)
    }
    return tuple(each for each in changes if each.character not in numbers and each.character not in handovers)


def _nameless(roll: Roll) -> Roll:
    """Return a roll with the same result, but without the sheet's ranks or any word that its player typed."""
    if roll.further:
        return striking.join([_nameless(each) for each in roll.strikes])
    declaration = replace(roll.declaration, modifiers=tuple(map(_unlabelled, roll.declaration.terms.modifiers)))
    roll = replace(roll, ranks="", declaration=declaration, left_out=())
    if isinstance(roll.purpose, Channeling):
        return replace(roll, purpose=replace(roll.purpose, talent=""))
    if isinstance(roll.purpose, Attack) and roll.purpose.weapon not in WEAPONS:
        return replace(roll, purpose=replace(roll.purpose, weapon=replace(roll.purpose.weapon, name="Weapon")))
    return roll


def _unlabelled(modifier: Modifier) -> Modifier:
    """Return a modifier without any label that a player typed."""
    return replace(modifier, via="") if modifier.name in CATALOG else replace(modifier, name="", source=None, via="")
