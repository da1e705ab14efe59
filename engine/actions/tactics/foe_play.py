"""Play foes: the tactics take NPCs' turns until a player is needed."""

from frozendict import frozendict

from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights import open_choices
from engine.actions.group_rolls import resistance
from engine.actions.group_rolls.resistance import Demanded, RolledForThem
from engine.actions.tactics import choosing, doing, played_turns
from engine.actions.turns import fights, owed_rolls, pending_attacks, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.board import Fight, Request
from engine.records.changes import BoardChange, FieldChange
from engine.records.character import Character
from engine.records.entry import FOES_PLAY
from engine.records.revisions import RevisionKind
from engine.store.mapping import BOARDS
from engine.table import access
from engine.table.permissions import GM, OWNER, action
from engine.table.table import Table
from engine.table.take_back import reverse_exactly

MOST_TURNS = 40  # in one message, which is more than a full fight's foes take between two turns of a player's


@action(GM, "play the foes")
def play(table: Table, number: int | None = None, tick: int | None = None, *, left_on: int | None = None) -> None:
    """Play NPCs' turns until a player is needed. A GM's button names the NPC who is up, and their Tick.

    `left_on` is a fight whose foes go on by themselves, which is refused while it would cost a player a choice.
    """
    character = None if left_on else turns.acting(table, number, tick)
    fight = fights.require_fight_of(table, character) if character else fights.require_fight(table, left_on)
    if character and fight.order[:1] != [character]:
        raise Refusal(f"It is no longer {character.name}'s turn. /count show has the current one.")
    if not character and (not fight.state.foes_play or open_choices.waited_for(fight)):
        raise Refusal("The foes are waiting.")
    _play(fight)


@action(GM, "say who plays the foes")
def leave_on(table: Table, number: int | None, *, on: bool) -> None:
    """Have a fight's foes play themselves from now on, or take them over again."""
    fight = fights.require_fight(table, number)
    if fight.state.foes_play == on:
        raise Refusal("The foes play themselves already." if on else "The foes are the GM's to play already.")
    fight.set(foes_play=on)
    table.log("Foes play themselves" if on else "The GM takes the foes over")


@action(OWNER)
def pass_up(table: Table, number: int, tick: int) -> None:
    """Give up what the foes are waiting for, before this NPC's turn. A GM answers for everyone.

    An Intercept is passed up for all who could make it, so that a hit never needs a tap from each.
    """
    npc = access.numbered(table, number)
    fight = fights.fight_of(table, npc)
    if not (fight and fight.state.foes_play and _is_up_in_sight(fight, npc, tick)):
        raise Refusal("The foes are no longer waiting for that. /count show has the current turn.")
    awaited = open_choices.waited_for(fight)
    asked = table.people(each.character for each in awaited) or fight.in_sight
    own = access.require_any_playable(table, asked.values(), "The foes are waiting for someone else, or for the GM.")
    deciding = {each.character for each in awaited if each.what != open_choices.INTERCEPT}
    passing = {each.number for each in own} | {each.character for each in awaited} - deciding
    fight.set(passed=fight.state.passed | frozendict.fromkeys(passing, table.ledger.entry_number))
    table.log("Lets the foes go on", None if table.is_gm else own[0])


def _is_up_in_sight(fight: ActiveFight, npc: Character, tick: int) -> bool:
    fighter = fight.fighter(npc)
    return npc.npc and fight.order[:1] == [npc] and fighter.tick == tick and not fighter.hidden


def due_to_go_on(table: Table) -> list[ActiveFight]:
    """At the end of an action, list the fights whose foes it may have freed to go on by themselves.

    An undo, a fix and a called-off attack free none, or the GM could never mend a turn.
    """
    entries = table.entries
    changes = [change for each in entries for change in each.changes if isinstance(change, BoardChange)]
    fields = (change for each in entries for change in each.changes if isinstance(change, FieldChange))
    deleted = {each.character for each in fields if each.field == "deleted" and each.after}
    if not (changes or deleted or any(each.board or each.kind == "revision" for each in entries)):
        return []
    if entries[0].kind == "undo" or entries[0].title in (FOES_PLAY, RevisionKind.FIX):
        return []
    left_on = (each for each in fights.running(table) if each.state.foes_play)
    freed = (each for each in left_on if _has_moved_on(each, changes) or _has_lost_a_player(each, changes, deleted))
    return [each for each in freed if _why_not(each) is None]


def _has_moved_on(fight: ActiveFight, changes: list[BoardChange]) -> bool:
    """Whether an action took or called a turn, passed something up, rolled for a fighter or closed a request."""
    table, now = fight.table, fight.state
    own = (each.before for each in changes if each.board == fight.board.number and isinstance(each.before, Fight))
    before = next(own, now)
    closed = (table.rows.get(BOARDS, each.board) for each in changes if each.after is False)
    return (
        any(getattr(before, each) != getattr(now, each) for each in ("called", "last_action", "passed", "foes_play"))
        or any(each.kind in ("roll", "revision") and each.character in now.fighters for each in table.entries)
        or any(each and isinstance(each.state, Request) for each in closed)
    )


def _has_lost_a_player(fight: ActiveFight, changes: list[BoardChange], deleted: set[int | None]) -> bool:
    """Whether an action deleted a player's character in this fight, or took one out of it."""
    fighters = fight.state.fighters
    earlier = (each.before for each in changes if each.board == fight.board.number and isinstance(each.before, Fight))
    gone = [fighter for state in earlier for number, fighter in state.fighters.items() if number not in fighters]
    return any(not each.npc for each in (*gone, *(fighters[number] for number in fighters if number in deleted)))


def _why_not(fight: ActiveFight) -> str | None:
    """Say why no foe can be played now, or return None if one can."""
    table, order = fight.table, fight.order
    if not (fight.state.begun and order and order[0].npc):
        return "It is not a foe's turn. /count show has the current one."
    if fight.fighter(order[0]).hidden:
        return f"{order[0].name} is hidden, and any action would reveal them. Take that turn by hand."
    if waiting := [each for each in pending_attacks.waiting(table) if each.state.attacker in fight.state.fighters]:
        return f"The attack #{waiting[0].number} is waiting for a Reaction. Have it answered, or press Call it off."
    if owed := owed_rolls.owed_by(table, fight.in_sight):
        return (
            f"Someone must first resist {owed[0].source}, on #{owed[0].request}. A GM can roll for them, or Close it."
        )
    if not any(fights.is_standing(each) for each in order if not each.npc):
        return "No player's character is left standing. Press End, or take the turn by hand."
    return None


def _play(fight: ActiveFight) -> None:
    """Take turns for as long as there is a foe to play and no player's choice to wait for.

    If not even the first can be taken, the refusal is the GM's to read. A later one only stops the play, and is not
    told, since it may name a secret.
    """
    table = fight.table
    if reason := _why_not(fight):
        raise Refusal(reason)
    fight.set(played_in=table.ledger.entry_number)
    first = table.log(FOES_PLAY)
    prompt = _take_a_turn(fight)
    for taken in range(1, MOST_TURNS + 1):
        if _why_not(fight):
            break
        if open_choices.waited_for(fight):
            first.note = "They stop here, since a player could answer that."
            break
        if taken == MOST_TURNS:
            first.note = f"That is {MOST_TURNS} turns, the most for one tap."
            break
        try:
            prompt = _take_a_turn(fight)
        except Refusal:
            _drop_the_unlogged(table)
            first.note = "The next turn is for the GM to take."
            break
    awaited = {each.character for each in open_choices.waited_for(fight)}
    rest = [each for each in table.news if _needs_its_own_card(each, awaited)]
    played = played_turns.view(table, first)
    table.news = [*([] if prompt and played.is_empty else [played]), *rest, *([prompt] if prompt else [])]


def _take_a_turn(fight: ActiveFight) -> ReactionPrompt | None:
    """Make a foe's free attack if one has an opening, or else take the next turn. Returns any prompt that it opened."""
    up: Character = fight.order[0]
    who, choice = choosing.free_attack(fight, npc=True) or (up, choosing.choose(fight, up))
    if choice.stuck:
        raise Refusal(f"{who.name} {choice.stuck}. Take that turn by hand.")
    made = doing.carry_out(fight, who, choice)
    resistance.follow_demands(fight.table)
    return made if isinstance(made, ReactionPrompt) else None


def _drop_the_unlogged(table: Table) -> None:
    """Take back what a refused turn had changed. If it had opened a card, only the whole action can be given up."""
    if table.rows.get(BOARDS, table.ledger.entry_number):
        raise Refusal("One of those turns can't be played by itself, so nothing changed. Take them by hand.")
    reverse_exactly(table.ledger, list(table.ledger.changes))
    for kept in (table.ledger.changes, table.hurt, table.demanded):
        kept.clear()


def _needs_its_own_card(news: object, awaited: set[int]) -> bool:
    """Whether a piece of news has buttons that someone needs. The one message tells every other roll to resist."""
    if isinstance(news, Demanded):
        return bool(news.tally.waiting)
    return news.view.entry.character in awaited if isinstance(news, RolledForThem) else True
