"""Tell whoever the game has begun to wait on, once.

A board keeps the waits that it has told of. After an action, any other that it has is new, however it came about. A
person is called at most once in a channel by one action, on a message that is posted anyway if there is one.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.actions.by_post import waits
from engine.actions.by_post.waits import Need, Wait
from engine.actions.fights import count_view
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.group_rolls import digests, tallies
from engine.actions.group_rolls.tallies import Turned
from engine.actions.turns import fights, pending_attacks
from engine.actions.turns.fights import ActiveFight
from engine.records.board import Board, Contest, Extended, Fight, PendingAttack, Request, hide_of
from engine.records.campaign import THE_GM, GmCall
from engine.records.changes import BoardChange, FieldChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.revisions import Revision
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import boards, game_masters
from engine.table.table import PoolFull, Table

_FOR_THE_GM = "gm "  # begins the key of each wait that is the GM's
_FINISHED = _FOR_THE_GM + "finished"


class SummonsLine(NamedTuple):
    """One thing to tell of a public card."""

    card: Entry
    need: Need | None  # None: it is finished, and what comes of it is the GM's to say
    character: Character | None = None
    player: int | None = None  # None: the GM
    is_stuck: bool = False  # The bot tried to answer it for its player, and could not.


@dataclass(frozen=True)
class Summons:
    """News: cards in one channel have begun to wait on people whom no other message calls."""

    channel_id: int | None
    lines: Sequence[SummonsLine]
    gm: GmCall | None  # given if a line is the GM's


def announce(table: Table) -> None:
    """At the end of an action, call whoever it has left the game waiting on.

    It goes by `table.redraw`, and must run before boards' digests are stored. A plain roll can change only
    what its roller's own fight waits for.
    """
    calling = _Calling(table)
    changed = [board for number in list(table.redraw) if (board := _board(table, number))]
    is_a_plain_roll = not changed and {each.kind for each in table.entries} == {"roll"}
    running = fights.running(table)
    if is_a_plain_roll:
        running = [fight for fight in running if any(each.character in fight.state.fighters for each in table.entries)]
    for board in changed:
        if not board.open:
            _keep(board, ())
        elif isinstance(board.state, Contest | Extended | Request | PendingAttack):
            calling.for_a_card(board, running)
    calling.for_the_rolls()
    for fight in running:
        calling.for_a_fight(fight)
    calling.post_the_rest()


def leave_to_the_gm(table: Table, stuck: Sequence[Wait]) -> None:
    """Tell the GM of waits in the actor's channel that the bot could not answer for their players."""
    if lines := [SummonsLine(each.card, each.need, table.person(each.character), is_stuck=True) for each in stuck]:
        gm = None if game_masters.is_at_the_table(table) else table.campaign.gm_call
        table.news.append(Summons(table.actor.channel_id, lines, gm))


def misses_the_gm(table: Table, number: int) -> bool:
    """Whether the board with this number waits on the GM, who is not at the table."""
    told = boards.stored_board(table, number)[0].told or ()
    return any(each.startswith(_FOR_THE_GM) for each in told) and not game_masters.is_at_the_table(table)


def _board(table: Table, number: int) -> Board | None:
    """Return the board that an entry opened, without looking for one if it is a roll or a revision."""
    entry = table.rows.get(ENTRIES, number) if table.rows.has(ENTRIES, number) else None
    return None if entry and entry.kind in ("roll", "revision") else table.rows.get(BOARDS, number)


def _keep(board: Board, told: Iterable[str]) -> None:
    if (kept := tuple(sorted(told))) != board.told:
        board.told = kept


class _Calling:
    """The calls of one action."""

    def __init__(self, table: Table) -> None:
        self._table, self._lines = table, list[SummonsLine]()
        self._called: set[tuple[int | None, int]] = set()  # each a channel, and a player or `THE_GM`
        self._is_gm_here = game_masters.is_at_the_table(table)
        # Where nobody runs a game, the server's owner is spared whatever holds nothing up.
        self._has_a_gm = any(table.campaign.gm_call)
        if any(isinstance(each, PoolFull | Summons) for each in table.news):
            self._called.add((table.actor.channel_id, THE_GM))

    def for_a_card(self, board: Board, running: Sequence[ActiveFight]) -> None:
        """Call for a request, a contest, an extended check, or an attack that no fight's card tells of."""
        table, state = self._table, board.state
        _, card = boards.stored_board(table, board.number)
        is_on_a_count = isinstance(state, PendingAttack) and any(
            state.attacker in each.state.fighters for each in running
        )
        if card.audience != "all" or is_on_a_count:
            return
        found = waits.of_a_board(table, board)
        if self._is_gm_here and any(each.player for each in found):
            found = [each for each in found if each.player]  # A GM who leaves an NPC's roll for later is still told.
        now = self._by_key(found)
        lines = [self._line(now[key]) for key in self._untold(board, now)]
        is_finished = not found and _ends_with_the_gm(table, board)
        if is_finished and self._has_a_gm and _FINISHED not in (board.told or ()):
            lines.append(SummonsLine(card, None))
        _keep(board, [*now, *([_FINISHED] if is_finished else ())])
        turned = next((each for each in table.news if isinstance(each, Turned) and each.tally.entry is card), None)
        if turned or self._is_new(card):  # Its own message pings all the players whom it waits on.
            self._called |= {(card.channel_id, each.player) for each in now.values() if each.player}
        for line in lines:
            if turned and line.player is None and self._take(line):
                with_the_gm = replace(turned, gm=table.campaign.gm_call)
                table.news = [with_the_gm if each is turned else each for each in table.news]
            else:
                self._tell(line)

    def for_the_rolls(self) -> None:
        """Call for a near miss, and for a cost or a benefit that someone else's action has put before a player."""
        table = self._table
        revealed = list(_rolls_revealed(table))
        for entry in (*digests.touched_rolls(table), *revealed):
            who = table.person(entry.character) if entry.audience == "all" else None
            if who is None or who.npc:
                continue
            is_news = self._is_new(entry) or (
                any(each is entry for each in revealed) and any(waits.of_a_roll(table, who, entry))
            )
            if is_news and waits.is_a_near_miss(entry.roll) and self._has_a_gm:
                self._tell(SummonsLine(entry, Need.OFFER, who))
            if who.to_ping in (None, table.actor.user_id) or entry.unpressed:
                continue
            before = _as_first_revised(table, entry)
            for wait in waits.of_a_roll(table, who, entry):
                if wait.need is Need.COST and before and wait.player:  # The offer's own card pings them.
                    self._called.add((entry.channel_id, wait.player))
                elif wait.player and not (before and before.before.outcome.critical):
                    self._tell(self._line(wait))

    def for_a_fight(self, fight: ActiveFight) -> None:
        """Have the fight's card ping those whom it newly waits on, and call for a fresh card if need be."""
        table, number = self._table, fight.board.number
        news = (each for each in table.news if isinstance(each, TurnCalled) and each.fight.entry.number == number)
        turn = next(news, None)
        now = self._by_key(list(_on_its_card(fight)), fight.state)
        new = [now[key] for key in self._untold(fight.board, now, presumed=turn is None)]
        if set(now) != set(fight.board.told or ()) and not fight.state.begun and not self._is_new(fight.entry):
            table.redraw[number] = None
        # A turn that is about to play itself may yet stop where it is, and then whoever was told has been.
        _keep(fight.board, {*now, *(fight.board.told or ())} if fight.board.goes_on else now)
        pings = [each.player or THE_GM for each in new if self._rings(fight, each, has_a_card=turn is not None)]
        if pings and turn:
            table.news = [replace(turn, pings=pings) if each is turn else each for each in table.news]
        elif pings:
            table.news.append(TurnCalled(count_view.view(fight), [], pings))

    def post_the_rest(self) -> None:
        """Add a message for each channel that has anything left to tell."""
        for channel_id in dict.fromkeys(each.card.channel_id for each in self._lines):
            lines = [each for each in self._lines if each.card.channel_id == channel_id]
            gm = None if all(each.player for each in lines) else self._table.campaign.gm_call
            self._table.news.append(Summons(channel_id, lines, gm))

    def _rings(self, fight: ActiveFight, wait: Wait, *, has_a_card: bool) -> bool:
        """Whether a fight's card must ping for a new wait. A turn or an attack pings even the player who caused it."""
        channel_id = fight.entry.channel_id
        if wait.need is Need.REACTION and wait.player:  # In another channel, a new attack's own card pings.
            return wait.card.channel_id == channel_id or not self._is_new(wait.card)
        if wait.need is Need.TURN and wait.player and has_a_card:
            return True
        return self._take(SummonsLine(fight.entry, wait.need, player=wait.player))

    def _by_key(self, found: Sequence[Wait], fight: Fight | None = None) -> dict[str, Wait]:
        """Give each wait a key that lasts as long as it does, and leave out those of the Away."""
        keyed = {}
        for wait in found:
            who = self._table.person(wait.character)
            if wait.player and who and who.to_ping:
                keyed[f"{who.number} {wait.need} {wait.stage}"] = wait
            elif not wait.player:
                # A hidden fighter's turn lasts as an NPC's does, whatever is done meanwhile.
                stage = fight.called if fight and wait.need is Need.TURN else 0 if wait.need is Need.END else wait.stage
                keyed[f"{_FOR_THE_GM}{wait.need} {stage}"] = wait
        return keyed

    def _untold(self, board: Board, now: dict[str, Wait], *, presumed: bool = True) -> list[str]:
        """List the keys of the waits that are new. A character's new player has heard of none of its waits.

        A board that was imported or upgraded has no record. Its players are then `presumed` to have been told.
        """
        table, told = self._table, board.told
        changes = [change for entry in table.entries for change in entry.changes]
        if told is None:
            opened = any(
                isinstance(each, BoardChange) and each.board == board.number and each.after is True for each in changes
            )
            told = tuple(key for key, each in now.items() if each.player and presumed and not (opened or table.undone))
        handed_over = {each.character for each in changes if isinstance(each, FieldChange) and each.field == "owner_id"}
        return [key for key, each in now.items() if key not in told or (each.player and each.character in handed_over)]

    def _is_new(self, entry: Entry) -> bool:
        return any(each is entry for each in self._table.entries)

    def _line(self, wait: Wait) -> SummonsLine:
        return SummonsLine(wait.card, wait.need, self._table.person(wait.character), wait.player)

    def _tell(self, line: SummonsLine) -> None:
        if self._take(line):
            self._lines.append(line)

    def _take(self, line: SummonsLine) -> bool:
        """Count a person as called in a card's channel. Returns False if they have been, or are here anyway."""
        place = line.card.channel_id, line.player or THE_GM
        if place in self._called or (line.player == self._table.actor.user_id if line.player else self._is_gm_here):
            return False
        self._called.add(place)
        return True


def _on_its_card(fight: ActiveFight) -> Iterator[Wait]:
    """Yield the waits that a fight's card tells of. With a side down, the turns go on until the GM ends it."""
    table = fight.table
    for wait in waits.of_a_fight(fight):
        yield wait
        if wait.need is Need.END:
            yield waits.turn_of(fight, fight.order[0])
    for attack in pending_attacks.waiting(table):
        if attack.state.attacker in fight.state.fighters and (board := table.rows.get(BOARDS, attack.number)):
            yield from (each._replace(stage=attack.number) for each in waits.of_a_board(table, board))


def _ends_with_the_gm(table: Table, board: Board) -> bool:
    """Whether a board is finished, for the GM to go on from. After a roll to resist in a fight, the Count goes on."""
    state = board.state
    if isinstance(state, PendingAttack) or hide_of(state) or tallies.waiting_on(table, board) is not None:
        return False
    if not (isinstance(state, Request) and state.demand):
        return True
    people = table.people(state.who).values()
    return any(not each.npc for each in people) and not any(fights.fight_of(table, each) for each in people)


def _rolls_revealed(table: Table) -> Iterator[Entry]:
    """Yield the rolls that this action revealed, singly or with their board."""
    for entry in table.entries:
        shown = table.rows.get(ENTRIES, entry.parent) if entry.kind == "notice" else None
        if shown and shown.kind == "roll":
            yield shown
        elif shown and tallies.revealed_in(table, shown.number) == entry.number:
            yield from history.rolls_on(table.rows, shown.number)


def _as_first_revised(table: Table, roll: Entry) -> Revision | None:
    """Return this action's first revision of a roll, if it made any."""
    details = (each.detail for each in table.entries if each.parent == roll.number)
    return next((each for each in details if isinstance(each, Revision)), None)
