"""A fight as a short account: who met whom, its turning points, and how it ended."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from engine.actions.chronicle import marks
from engine.actions.chronicle.marks import Mark, Weight
from engine.actions.chronicle.passages import Blow, FightEnds, FightOpens
from engine.actions.chronicle.witness import Witness
from engine.errors import listed
from engine.records.board import Fight
from engine.records.changes import BoardChange, ConditionChange, TrackChange
from engine.records.character import pattern_name
from engine.records.entry import Entry
from engine.records.purposes import Attack, Initiative
from engine.records.roll import Roll
from engine.records.talents import TalentUse
from engine.rules.combat.fighters import ALLY
from engine.rules.sheets.tracks import FALLEN, Health, Track, health
from engine.table.secrecy import HealthChange

MOST_BLOWS = 12
_OUTCOMES = {  # by whether any of the party is standing, and whether any foe is
    (True, False): "The party won",
    (False, True): "The party was beaten",
    (False, False): "Nobody was left standing",
    (True, True): "The fight broke off",
}
_DEAD, _DOWN, _FLED, _GONE = _FATES = "Dead", "Down", "Fled or yielded", "Left the fight"


@dataclass
class _Deeds:
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    kills: int = 0  # in Hordes

    def __str__(self) -> str:
        dealt = [f"{self.damage} damage"] * bool(self.damage) + [f"{self.kills} of a Horde"] * bool(self.kills)
        return ", ".join([f"hit {self.hits} of {self.attacks}", *dealt])


class Account:
    """Follows one fight through its entries. Its opening and its blows are only final once it is closed."""

    def __init__(self, witness: Witness, number: int, channel_id: int | None) -> None:
        self._witness, self.number, self.channel_id = witness, number, channel_id
        self.opening = FightOpens()
        self.present: set[int] = set()
        self._fighters: dict[int, None] = {}  # an ordered set of all who were seen in it, less others' parts
        self._allies: set[int] = set()
        self._health: dict[int, Health | None] = {}
        self._fled: set[tuple[int, str]] = set()  # each with the condition
        self._broken_up: set[int] = set()  # Hordes, whose last members are fighters of their own
        self._deeds: dict[int, _Deeds] = defaultdict(_Deeds)
        self._talents: set[tuple[int | None, str]] = set()
        self._blows: list[tuple[Weight, Blow]] = []
        self._has_bled = False

    def follow(self, entry: Entry) -> None:
        """Note who an entry brought into the fight or put out of it, and who attacked."""
        for moved in entry.changes:
            match moved:
                case BoardChange(board=self.number, after=False):
                    return  # The end lifts conditions and raises some of the fallen, which changes no outcome.
                case BoardChange(board=self.number, before=Fight() as before, after=Fight() as after):
                    self.present = self.present - before.fighters.keys() | after.fighters.keys()
                    self._fighters |= {who: None for who, each in after.fighters.items() if not each.part_of}
        for change in entry.standing:
            self._note(change)
        if entry.character and isinstance(entry.detail, Roll) and isinstance(entry.detail.purpose, Attack):
            deeds, roll = self._deeds[entry.character], entry.detail
            deeds.attacks += 1
            deeds.hits += any(each.success for each in roll.strikes)
            deeds.damage += 0 if roll.subdues else roll.damage
            deeds.kills += roll.kills

    def _note(self, change: object) -> None:
        match change:
            case HealthChange():
                self._health[change.character] = change.after
            case TrackChange(character=int(who), track=Track.VITALITY) if person := self._witness.people([who]).get(
                who
            ):
                self._health[who] = health(
                    change.after, change.maximum, 0 if person.size is not None else person.sheet.dead_at
                )
                if change.broke:
                    self._broken_up.add(who)
            case ConditionChange(character=int(who)) if change.name == ALLY:
                self._allies.add(who)
            case ConditionChange(character=int(who)) if change.name in marks.LOST_NERVE:
                (self._fled.add if change.after else self._fled.discard)((who, change.name))

    def blow_in(self, entry: Entry) -> Blow | None:
        """Tell an entry as a turning point, if it is one."""
        found = [*self._first_use(entry), *marks.of_what_followed(self._witness, entry)]
        if isinstance(entry.detail, Roll) and not isinstance(entry.detail.purpose, Initiative):
            found = [*marks.of_the_dice(self._witness.name(entry.character), entry.detail), *found]
        if not self._has_bled and any(each.damage or each.kills for each in marks.hits_of(entry)):
            self._has_bled = True
            found.insert(0, Mark(Weight.FALL, "First blood:"))
        weight = max((each.weight for each in found), default=Weight.NOTHING)
        if not weight:
            return None
        told = " ".join(each.text for each in found)
        self._blows.append((weight, blow := Blow(told if entry.audience == "all" else f"(Secret: {told})")))
        return blow

    def _first_use(self, entry: Entry) -> list[Mark]:
        """Tell of a Talent, the first time that a fighter uses it with success."""
        detail = entry.detail
        cast = detail.channeling if isinstance(detail, Roll) and detail.success else None
        name = entry.note if isinstance(detail, TalentUse) else cast.talent if cast else ""
        if not name or (entry.character, name) in self._talents:
            return []
        assert isinstance(detail, Roll | TalentUse)
        self._talents.add((entry.character, name))
        targets = self._witness.names(each for each in detail.others if each != entry.character)
        user = self._witness.name(entry.character)
        return [Mark(Weight.COLOUR, f"{user} {'channeled' if cast else 'used'} {name}{targets and f' on {targets}'}.")]

    def close(self, *, is_over: bool) -> FightEnds | None:
        """Name the sides, empty the lesser blows of a long fight, and give its outcome. None: nobody came to it."""
        people = self._witness.people(self._fighters)
        if not people:
            return None
        foes = [who for who, each in people.items() if each.is_a_foe and who not in self._allies]
        party = [who for who in people if who not in foes]
        self.opening.party, self.opening.foes = self._counted(party), self._counted(foes)
        for _, blow in sorted(self._blows, key=lambda each: -each[0])[MOST_BLOWS:]:
            blow.text = ""
        fates = {who: self._fate(who) for who in people if who not in self._broken_up}
        party_stands, foes_stand = (any(fates.get(who) == "" for who in side) for side in (party, foes))
        outcome = _OUTCOMES[party_stands, foes_stand] if party and foes else "The fight ended"
        return FightEnds(
            outcome if is_over else "The fight is still on",
            [(fate, names) for fate in _FATES if (names := self._counted(who for who in fates if fates[who] == fate))],
            [(people[who].name, str(self._deeds[who])) for who in party if who in self._deeds],
        )

    def _fate(self, who: int) -> str:
        """Say what put someone out of the fight. It is empty for one who is standing."""
        person, state = self._witness.people([who])[who], self._health.get(who)
        # A GM's own change to an NPC is in no public entry. But one who was made for this fight is as it left them.
        if person.health in FALLEN and (made := self._witness.table.person(who)) and made.copied_for == self.number:
            state = person.health
        if state in FALLEN:
            return _DEAD if state is Health.DEAD else _DOWN
        if person.npc and any((who, each) in self._fled for each in marks.LOST_NERVE):
            return _FLED
        return "" if who in self.present else _GONE

    def _counted(self, numbers: Iterable[int]) -> str:
        """Name some fighters, with the copies of one foe together: `Bandit ×3 and Crowe`."""
        people = self._witness.people(numbers).values()
        kinds = Counter(pattern_name(each.name) for each in people if each.npc)
        names = (
            f"{kind} ×{kinds[kind]}" if each.npc and kinds[kind := pattern_name(each.name)] > 1 else each.name
            for each in people
        )
        return listed(dict.fromkeys(names), "and")
