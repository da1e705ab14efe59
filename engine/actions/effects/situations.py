"""What the bot knows of a moment, which is what the tags of a rule are judged by."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.actions.turns import fights, parts
from engine.content.book import Book, foes_by_any_name, tags_of_foes
from engine.errors import Refusal
from engine.records.character import Character, pattern_name
from engine.records.morale import Intimidation, MoraleCheck
from engine.records.purposes import Effort, Purpose, Side, Stabilizing, Treating
from engine.rules.catalog import CATALOG, bulwark
from engine.rules.checks import FEAR, INITIATIVE, Check
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.amounts import OwnFigure
from engine.rules.effects.tags import FACTS, IMPROVISED, INTIMIDATION, MORALE, STATES, is_such_a_weapon
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.penalties import TRACK_SOURCES
from engine.rules.sheets.sheet import Figure
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import SKILL_GROUPS
from engine.rules.sheets.tracks import Health
from engine.store.log import history
from engine.table.table import Table
from engine.text import figures
from engine.text.gear import equipment
from engine.values import quickly_made, replace

_ATTRIBUTES = {each.lower(): each for each in Attribute}
_SKILLS = {each.lower(): each for each in Skill}
_ATTACKS = {
    "attack": SKILL_GROUPS["Combat"],
    "ranged": (Skill.BALLISTICS,),
    "melee attack": (Skill.MELEE, Skill.BRAWL),
}
_LEAST_ARMOR = {"armoured": 1, "well armoured": 2}
_RECENT = 50  # entries, searched for the last hit
_KINDS_OF_GUN = ("pistol", "revolver", "shotgun", "double-barreled", "rifle", "scoped", "heavy")
_RESISTING = (Skill.FOCUS, Skill.RESILIENCE)


@quickly_made
@dataclass(frozen=True)
class Situation:
    """A moment as one character meets it. The check and weapon are those of the roll in question, whoever makes it."""

    table: Table
    bearer: Character
    check: Check | None = None
    weapon: Weapon | None = None  # given for an attack
    band: Band | None = None
    other: Character | None = None  # whoever the bearer is dealing with
    given: frozenset[str] = frozenset()  # tags that are known to hold, in lower case
    past: bool = False  # how people stood then is no longer known
    blind: bool = False  # it is shown to a player before it happens, so what an NPC keeps secret is unknown
    streak: int = 0  # the roller's successes in a row, on an extended check
    modifiers: tuple[Modifier, ...] | None = None  # the roll's, once they are known

    def of_the_other(self) -> "Situation":
        """The same moment, as the other character meets it."""
        assert self.other
        given = frozenset(map(_from_the_other_side, self.given))
        return replace(self, bearer=self.other, other=self.bearer, given=given)

    def figure(self, name: OwnFigure) -> int:
        """Read one of the bearer's figures."""
        if name == "streak":
            return self.streak
        if name == "last hit":
            return _last_hit(self.table)
        if isinstance(name, Attribute):
            return figures.sheet_in_play(self.bearer).attribute(name)
        return self.bearer.sheet.skill(name) if isinstance(name, Skill) else bulwark(len(self.bearer.intact))

    def judge(self, tag: str) -> bool | None:
        """Whether a tag holds, or None if the bot cannot know."""
        if tag in self.given:
            return True
        if tag in FACTS:
            return tag == "distant" and self.band not in (None, Band.POINT_BLANK, Band.CLOSE)
        kind, colon, name = tag.partition(":")
        if not colon:
            return self._is_such_a_roll(tag)
        match kind:
            case "self":
                return self._is_in_state(self.bearer, name)
            case "other":
                return self._is_in_state(self.other, name)
            case "ally":
                return self._is_in_state(self.other or self.bearer, name)
            case "weapon" if self.weapon and name in _KINDS_OF_GUN and is_a_gun(self.weapon) and not self.weapon.kind:
                return None  # Its figures do not say what kind of gun it is.
            case "weapon" if self.weapon and tag == IMPROVISED:
                return self.weapon.skill is Skill.MELEE and self.weapon.name not in self.table.book.weapons
            case "weapon":
                return is_such_a_weapon(self.weapon, name) if self.weapon else self._is_such_a_roll("attack")
            case "has" | "holding":
                return figures.judge_by_the_sheet(self.bearer.sheet, tag)
            case "action" | "against" | "resisting":
                return False
            case "with":
                return self.weapon is not None and self.weapon.name.lower() == name
            case "range":
                return self.band.lower() == name if self.band else None
        return self._is_such_a_roll(tag)

    def _is_such_a_roll(self, tag: str) -> bool | None:
        if tag == "fewer dice":
            return None if self.modifiers is None else any(map(_is_a_hardship, self.modifiers))
        check, weapon = self.check, self.weapon
        if check is None or (check.dice and not weapon):
            return None
        if tag in _ATTACKS:
            # A plain roll of a fighting skill may be an attack that the table settles by hand.
            return weapon.skill in _ATTACKS[tag] if weapon else (None if check.skill in _ATTACKS[tag] else False)
        if tag in _ATTRIBUTES:
            return check.attribute is _ATTRIBUTES[tag]
        if tag in _SKILLS:
            return _SKILLS[tag] in (check.skill, weapon.skill if weapon else None)
        if tag in ("treatment", "stabilizing", "extended"):  # These need the bot's own patient, or its own tally.
            return False
        if tag in (MORALE, INTIMIDATION) or (MORALE in self.given and tag in ("fear", "psionic", "intrusion")):
            return False  # A morale check has the dice of a fear check, and is none.
        if tag == "contest":
            return False if weapon else None
        if tag == "greater talent":
            return False
        if tag == "initiative":
            return check == INITIATIVE
        if tag == "intrusion":
            return None if check.skill in _RESISTING else False
        is_surely = check == FEAR if tag == "fear" else check.skill is Skill.CHANNEL
        return is_surely or (None if check.skill in _RESISTING else False)

    def _is_in_state(self, who: Character | None, state: str) -> bool | None:
        if who is None:
            return None
        if state in _LEAST_ARMOR:  # A forecast leaves an NPC's armour out.
            return not (self.blind and who.npc) and equipment.armor_of(who.sheet) >= _LEAST_ARMOR[state]
        if state == "holding a gun":
            return figures.judge_by_the_sheet(who.sheet, "holding:gun")
        if state == "horde":
            return bool(who.sheet.horde)
        if state == "oneself":
            return who is self.bearer
        if state == "puny":
            return Figure.POOL not in who.sheet.overrides and figures.sheet_in_play(who).attribute(Attribute.IRON) == 1
        if state not in STATES and state in tags_of_foes(self.table.book):
            is_marked = any(each.name.lower() == state for each in who.conditions)
            return is_marked or state in _tags_of(self.table.book, who, by_name=self.blind and who.npc)
        if self.past:
            return None
        match state:
            case "wounded":
                return who.health is not None
            case "hurt":
                return None if self.blind and who.npc else who.vitality < who.sheet.vitality
            case "with a part":
                return bool(parts.standing(self.table, who))
            case "fighting":
                return fights.fight_of(self.table, who) is not None
            case "on a line":
                return (fight := fights.fight_of(self.table, who)) is not None and fight.state.distance is not None
            case "downed":
                return who.health is Health.DOWNED
            case "npc":
                return who.npc
            case "foe":
                return who.is_a_foe
            case "dead":
                return who.health is Health.DEAD
            case "fatigued":
                return None if self.blind and who.npc else who.weariness is not None
            case "exposed" | "surprised" | "fresh":
                fighter = fights.fighter_of(self.table, who)
                if fighter is None:
                    return None
                return (
                    not (fighter.last_action or fighter.has_acted)
                    if state == "fresh"
                    else bool(getattr(fighter, state))
                )
        return any(each.name.lower() == state for each in who.conditions)


def against(checks: Iterable[Check]) -> frozenset[str]:
    """Return the tags of a roll in a contest whose other side rolls one of these checks."""
    return frozenset(f"against:{each.skill.lower()}" for each in checks if each.skill)


def _is_a_hardship(modifier: Modifier) -> bool:
    """Whether a modifier takes dice away for some other reason than the roller's own tracks."""
    is_of_a_track = modifier.source in (*TRACK_SOURCES, CATALOG["Wounded"].source)
    return modifier.track is ModifierTrack.POOL and modifier.value < 0 and not is_of_a_track


def _last_hit(table: Table) -> int:
    """Return the damage of the latest hit that this channel saw, or refuse if there has been none lately."""
    for each in history.page(table.rows, None, None, table.ledger.entry_number, _RECENT, older=True):
        is_seen = each.audience == "all" and each.made_in == table.actor.channel_id and not each.undone_by
        if is_seen and each.kind == "roll" and each.roll.damage:
            return each.roll.damage
    raise Refusal("That draws on a hit, and nobody has been hit here lately.")


def tags_of(purpose: Purpose | None) -> frozenset[str]:
    """Return the tags that hold for a roll because of what it is for."""
    if isinstance(purpose, Side | Effort):
        return frozenset(("contest" if isinstance(purpose, Side) else "extended",))
    if isinstance(purpose, MoraleCheck | Intimidation):
        return frozenset((MORALE if isinstance(purpose, MoraleCheck) else INTIMIDATION,))
    if isinstance(purpose, Stabilizing):
        return frozenset(("treatment", "stabilizing"))
    return frozenset(("treatment",) if isinstance(purpose, Treating) else ())


def _tags_of(book: Book, who: Character, *, by_name: bool) -> list[str]:
    """List, in lower case, what the bestiary says an NPC is, and that anyone with a psionic Talent is psionic.

    One that was not made from the bestiary goes by its name. So does any in a forecast, which must not unmask it.
    """
    name = pattern_name(who.name) if by_name or not who.sheet.foe else who.sheet.foe
    foe = (book.foes.get(name) or foes_by_any_name(book).get(name)) if who.npc else None
    is_psionic = not by_name and any(who.sheet.talents.values())
    return [*(each.lower() for each in (foe.tags if foe else ())), *["psionic"] * is_psionic]


def _from_the_other_side(tag: str) -> str:
    side, colon, state = tag.partition(":")
    return {"self": "other", "other": "self"}.get(side, side) + colon + state
