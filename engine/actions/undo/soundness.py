"""What an undo brings back must fit what has happened since. If it cannot, the undo is refused, with the way out."""

from engine import limits
from engine.actions.characters import admission
from engine.actions.journal import notes
from engine.actions.scenes import scenes
from engine.actions.turns import channel_guard, fights
from engine.actions.turns.fights import ActiveFight
from engine.actions.undo import fight_order
from engine.errors import Refusal
from engine.records.board import Fight, Scene
from engine.records.campaign import Place
from engine.records.changes import BoardChange, ConditionChange, FieldChange
from engine.records.character import Character
from engine.records.journal import Note
from engine.rules.effects.conditions import require_consistent
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table
from engine.text.tidy import key


def keep_sound(table: Table) -> None:
    """Check the state that an undo or a Redo has left: bring tracks within bounds, and refuse what cannot stand."""
    changes = list(table.ledger.changes)
    for character in table.people(change.character for change in changes).values():
        table.rows.pace()
        for track in (*SHEET_TRACKS, Track.OWED):
            table.ledger.shift(character, track, 0)  # This brings it back within a sheet that may have shrunk.
    for change in changes:
        who = table.person(change.character)
        match change:
            case FieldChange(field="deleted" | "name" | "npc" | "owner_id") if who:
                _require_a_place(table, who)
            case ConditionChange() if who and change.after:
                _require_condition_fits(who, change.name)
            case BoardChange(after=True):
                _check_reopened(table, change.board)
    if any(isinstance(change, BoardChange) for change in changes):
        _require_one_fight_each(table)


def _require_a_place(table: Table, character: Character) -> None:
    """Refuse to bring a character back if its name is taken, there is no room, or it has been handed on."""
    if character.npc and character.owner_id:
        raise Refusal(f"{character.name} has been handed on since. Undo that first.")
    if character.deleted:
        return
    admission.require_room(table, character.owner_id, apart_from=character)
    namesakes = table.people(table.ledger.census.named(character.name)).values()
    if any(each is not character and each.npc == character.npc for each in namesakes):
        raise Refusal(f"Another character is now called {character.name}. Rename that one first.")


def _require_condition_fits(character: Character, name: str) -> None:
    """Refuse to bring a condition back if it is one too many, a duplicate, or contradicts another."""
    cannot = f"{name} can't come back to {character.name}"
    if (
        sum(each.counts_toward_the_limit for each in character.conditions) > limits.CONDITIONS
        or len(character.conditions) > limits.ALL_CONDITIONS
    ):
        raise Refusal(f"{cannot}, who has {limits.CONDITIONS} conditions already. Remove one, then undo.")
    if sum(key(each.name) == key(name) for each in character.conditions) > 1:
        raise Refusal(f"{cannot}, who has it again under another spelling. Remove that, then undo.")
    try:
        require_consistent(character.conditions)
    except Refusal as contradiction:
        raise Refusal(f"{cannot}: {contradiction}") from None


def _check_reopened(table: Table, number: int) -> None:
    """Refuse a reopened fight or scene that can no longer run, and close again a board that was undone."""
    board, entry = table.rows.get(BOARDS, number), table.rows.get(ENTRIES, number)
    if board is None or entry is None:
        return
    state = board.state
    if isinstance(state, Fight):
        channel_guard.require_still_served(table, Place(entry.channel_id, state.within))
        for part in table.people(number for number, each in state.fighters.items() if each.part_of).values():
            if not part.npc:
                raise Refusal(
                    f"{part.name} was part of another fighter, and has been handed on since. Undo that first."
                )
        if table.undone:
            fight_order.require_as_it_ended(ActiveFight(table, board), ended_in=max(table.undone))
    elif entry.undone_by:  # It was undone while it was closed.
        table.ledger.set_board(board, open=False)
    elif isinstance(state, Note):
        notes.require_room((each for each in notes.titles(table) if state.is_private or not each.is_private), coming=0)
    elif isinstance(state, Scene):
        _require_one_scene_each(table)
        if state.who:
            channel_guard.require_still_served(table, Place(entry.channel_id, state.within))


def _require_one_scene_each(table: Table) -> None:
    """Refuse two scenes in one channel, or too many scenes."""
    places = [each.entry.channel_id for each in scenes.running(table) if each.entry.channel_id]
    if len(set(places)) < len(places):
        raise Refusal("That would put two scenes in one channel. Undo the newer one, or end it with /scene end, first.")
    if len(places) > scenes.MOST_SCENES:
        raise Refusal(f"That would leave over {scenes.MOST_SCENES} scenes running. End one with /scene end first.")


def _require_one_fight_each(table: Table) -> None:
    """Refuse a channel or a character in two fights, or too many fights."""
    running = fights.running(table)
    if len(running) > fights.MOST_FIGHTS:
        raise Refusal(f"That would leave over {fights.MOST_FIGHTS} fights running. End one with /count end first.")
    places = [("channel", each.entry.channel_id) for each in running if each.entry.channel_id]
    places += [("fighter", number) for each in running for number in each.state.fighters]
    if len(set(places)) < len(places):
        raise Refusal(
            "That would put a channel or a character in two fights at once. End or leave the newer one first."
        )
