"""Read the log from end to end, into sessions and scenes."""

from collections.abc import Iterable
from dataclasses import replace

from engine.actions.chronicle import tellings
from engine.actions.chronicle.fight_accounts import Account
from engine.actions.chronicle.passages import Blow, Episode, FightOpens, Passage, Session
from engine.actions.chronicle.witness import Witness
from engine.actions.journal import notes
from engine.records.board import Fight, Scene
from engine.records.changes import BoardChange
from engine.records.entry import NEW_SESSION, Entry


def sessions_of(witness: Witness, entries: Iterable[Entry]) -> list[Session]:
    """Tell these entries, which stand and are the witness's to see. A session with nothing to tell is left out."""
    annals = _Annals(witness)
    for entry in entries:
        # A roll holds what stands of its revisions and its Reveal.
        if entry.kind not in ("revision", "notice") or notes.is_of_a_note(entry):
            annals.read(witness.known(entry))
    return annals.finished()


class _Annals:
    """Files each passage under its channel's scene, so that scenes which were played side by side are told apart."""

    def __init__(self, witness: Witness) -> None:
        self._witness = witness
        self._sessions = [Session(0)]
        self._scenes: dict[int | None, tuple[int, Episode]] = {}  # by channel, each with the board that it lasts for
        self._channels: dict[int, int | None] = {}  # by that board
        self._begun: set[int] = set()  # those boards whose episodes are in this session
        self._loose: Episode | None = None  # for channels with no scene
        self._fights: dict[int, Account] = {}
        self._now = 0.0

    def read(self, entry: Entry) -> None:
        self._now = entry.created_at
        if entry.title == NEW_SESSION:
            self._sessions.append(Session(self._sessions[-1].number + 1))
            self._begun, self._loose = set(), None
        if entry.board == entry.number:
            self._open(entry)
        fights = self._fights_of(entry)
        for fight in fights:
            fight.follow(entry)
        if passage := tellings.passage_of(self._witness, entry, in_a_fight=bool(fights)):
            self._add(entry.place, passage)
        elif fights and (blow := fights[0].blow_in(entry)):
            self._add(fights[0].channel_id, blow)
        for change in entry.changes:
            if isinstance(change, BoardChange) and change.after is False:
                self._close(change.board)

    def _open(self, entry: Entry) -> None:
        """Begin the scene or the fight that an entry opens."""
        scene, channel = self._witness.board(entry.number, Scene), entry.place
        is_a_fight = self._witness.board(entry.number, Fight) is not None
        if scene or (is_a_fight and channel not in self._scenes):
            episode = Episode(entry.note, self._witness.names(scene.who)) if scene else Episode()
            self._scenes[channel], self._channels[entry.number] = (entry.number, episode), channel
            self._begin(entry.number, episode)
        if is_a_fight:
            fight = self._fights[entry.number] = Account(self._witness, entry.number, channel)
            self._add(channel, fight.opening)

    def _close(self, board: int, *, is_over: bool = True) -> None:
        if (fight := self._fights.pop(board, None)) and (ending := fight.close(is_over=is_over)):
            self._episode_in(fight.channel_id).passages.append(ending)
        channel = self._channels.pop(board, None)
        if channel in self._scenes and self._scenes[channel][0] == board:
            del self._scenes[channel]

    def _fights_of(self, entry: Entry) -> list[Account]:
        """List the running fights that an entry changes, or whose fighters it involves."""
        if not self._fights:
            return []
        boards, involved = {each.board for each in entry.changes if isinstance(each, BoardChange)}, entry.involved
        return [each for each in self._fights.values() if each.number in boards or involved & each.present]

    def _add(self, channel: int | None, passage: Passage) -> None:
        self._episode_in(channel).passages.append(passage)
        session = self._sessions[-1]
        session.began_at, session.ended_at = session.began_at or self._now, self._now

    def _episode_in(self, channel: int | None) -> Episode:
        if channel not in self._scenes:
            if self._loose is None:
                self._sessions[-1].episodes.append(loose := Episode())
                self._loose = loose
            return self._loose
        board, episode = self._scenes[channel]
        if board not in self._begun:
            episode = replace(episode, is_continued=True, passages=[])
            self._scenes[channel] = board, episode
            self._begin(board, episode)
        return episode

    def _begin(self, board: int, episode: Episode) -> None:
        self._sessions[-1].episodes.append(episode)
        self._begun.add(board)
        self._loose = None

    def finished(self) -> list[Session]:
        for number in list(self._fights):
            self._close(number, is_over=False)
        for session in self._sessions:
            for episode in session.episodes:
                episode.passages = [each for each in episode.passages if not _is_blank(each)]
            session.episodes = [each for each in session.episodes if each.passages or each.title]
        return [each for each in self._sessions if each.episodes]


def _is_blank(passage: Passage) -> bool:
    """Whether its fight's account has dropped it."""
    if isinstance(passage, FightOpens):
        return not (passage.party or passage.foes)
    return isinstance(passage, Blow) and not passage.text
