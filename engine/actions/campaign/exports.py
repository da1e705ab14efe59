"""A campaign, as a file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.actions.characters import conditions
from engine.actions.foes import saved_encounters
from engine.actions.journal import notes
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.files.campaign import CampaignFile, write_lines
from engine.files.envelope import adapter
from engine.records.board import Board
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.effects.durations import Until
from engine.store import bulk, roster
from engine.store.log import history
from engine.store.mapping import BOARDS, CHARACTERS, ENTRIES
from engine.table.permissions import GM, query
from engine.table.table import Table


def _without_the_log(table: Table) -> Iterator[Character]:
    """Yield the characters as if their open rolls and fights had ended, since neither is exported."""
    fighting = {number for fight in fights.running(table) for number in fight.state.fighters}
    for character in bulk.every(table.rows, CHARACTERS):
        if character.number in fighting:
            kept = tuple(each for each in character.conditions if not conditions.ends_at(each.ends, Until.FIGHT))
            character.conditions, character.reacted, character.reaction = kept, False, None
        yield replace(character, open_roll=None)


def _kept_boards(table: Table) -> tuple[list[Board], list[Entry]]:
    """Return the saved encounters and the journal for an export with no log, with the entries that they need.

    A board must have its own, and a handout the one that showed it.
    """
    noted = dict(notes.readable(table, table.viewer))
    numbers = [each.number for each in saved_encounters.boards_of(table)]
    numbers += [*noted, *filter(None, (each.picture for each in noted.values()))]
    history.load(table.rows, BOARDS, numbers)
    boards = list(filter(None, (table.rows.get(BOARDS, number) for number in sorted(numbers))))
    needed = {*(each.number for each in boards), *(each.shown_in for each in noted.values() if each.shown_in)}
    history.load(table.rows, ENTRIES, needed)
    entries = filter(None, (table.rows.get(ENTRIES, number) for number in sorted(needed)))
    return boards, [
        replace(
            each,
            changes=each.changes if each.board == each.number else (),  # The others hold a note's older text.
            interaction_id=None,
            message_id=None,
            undone_by=None,
        )
        for each in entries
    ]


def head(table: Table) -> CampaignFile:
    """Return an export's settings, counters, seats and homebrew, with its lists left empty."""
    campaign = table.campaign
    return CampaignFile(
        guild_id=campaign.guild_id,
        name=campaign.name,
        edition=campaign.edition,
        gritty=campaign.gritty,
        deadline=campaign.deadline,
        gm_role_id=campaign.gm_role_id,
        tension=campaign.tension,
        tension_generation=campaign.tension_generation,
        last_entry=campaign.last_entry,
        last_character=campaign.last_character,
        characters=[],
        seats=dict(sorted(roster.seating(table.rows).items())),
        boards=[],
        homebrew=table.ledger.homebrew,
        private_places=table.sight.private_places(),
        stash=table.ledger.stash,
    )


@query(GM, "export the campaign")
def export(table: Table, *, log: bool = True, size_limit: int | None = None) -> tuple[str, bytes]:
    """Write the campaign as a file, with its log if that is wanted. Returns the file's name and bytes."""
    rows = table.rows
    lists: dict[str, Iterable[bytes]] = {}
    if log:
        lists["characters"] = bulk.every_as_json(rows, CHARACTERS)
        lists["boards"] = bulk.every_as_json(rows, BOARDS, without=("digest", "goes_on", "told", "title", "private"))
        lists["log"] = bulk.every_as_json(rows, ENTRIES, blank=("interaction_id", "message_id"))
    else:
        lists["characters"] = map(adapter(Character).dump_json, _without_the_log(table))
        boards, entries = _kept_boards(table)
        lists |= {"boards": map(adapter(Board).dump_json, boards), "log": map(adapter(Entry).dump_json, entries)}
    name, data = write_lines(head(table), lists)
    if size_limit and len(data) > size_limit:
        raise Refusal(
            f"The export is over the {size_limit // 2**20} MiB that Discord allows here. Try it with log set to False."
        )
    return name, data
