"""Stabilize, first aid and the cure of a wound, in or out of a fight."""

from collections.abc import Iterable

from engine.actions.effects import rule_sources
from engine.actions.effects.ground import reaching
from engine.actions.effects.situations import Situation, tags_of
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights, turns
from engine.actions.turns.fights import ActiveFight
from engine.content.book import Book, once_for_each_book
from engine.errors import Refusal, listed
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.purposes import FIRST_AID, Stabilizing, Treating
from engine.rules.checks import skill_check
from engine.rules.combat.count import STABILIZE, STABILIZE_TN, TEMPOS
from engine.rules.combat.distances import ARMS_LENGTH
from engine.rules.effects.durations import Until, Uses
from engine.rules.effects.firing import on_the_roll, total
from engine.rules.effects.moments import Special
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import FALLEN, Health
from engine.table.table import Table
from engine.text.modifiers import parse_mods

FIRST_AID_TN = 11
MOST_OFFERED = 15


def needs(table: Table, patient: Character, medic: Character) -> list[str]:
    """List the care of this medic's that would help a patient, most urgent first. None helps a Horde."""
    if patient.health is Health.DEAD or patient.sheet.horde:
        return []
    bleeds = any(FIRST_AID in each.cured_by for each in patient.conditions)
    # Whether an NPC has a scratch is not the table's to learn.
    is_hurt = patient.npc or patient.vitality < patient.sheet.vitality
    first_aid = [FIRST_AID] if (bleeds or is_hurt) and not _has_had_first_aid(table, patient, medic) else []
    cures = cure_tns(table.book)
    wounds = sorted((each.name for each in patient.conditions if each.name in cures), key=cures.__getitem__)[::-1]
    stabilize = [STABILIZE] if fights.is_dying(patient, fights.fighter_of(table, patient)) else []
    is_pressing = bleeds or patient.health is Health.DOWNED
    care = [*stabilize, *first_aid, *wounds] if is_pressing else [*stabilize, *wounds, *first_aid]
    # Stabilizing a captive matters only to the story.
    is_a_captive = patient.npc and patient.health is Health.DOWNED and not patient.stable
    return [*care, STABILIZE] if is_a_captive else care


def outside_a_fight(table: Table, characters: Iterable[Character]) -> list[Character]:
    """Keep those whom a medic who is in no fight knows and can reach. An NPC must be seen to be hurt."""
    met = (each for each in characters if table.viewer.has_met(each))
    ailing = (each for each in met if not each.npc or each.health or each.conditions)
    return [each for each in ailing if not fights.is_out_of_an_outsiders_reach(table, each)]


def has_a_patient(table: Table, medic: Character, characters: list[Character]) -> bool:
    """Whether a medic is on their feet and clear of any fight, and one of these characters needs their care."""
    if medic.hollow or medic.health in FALLEN:
        return False
    if fights.fight_of(table, medic) or fights.fight_here(table):
        return False
    return any(needs(table, each, medic) for each in outside_a_fight(table, characters))


def _has_had_first_aid(table: Table, patient: Character, medic: Character) -> bool:
    return FIRST_AID in patient.uses and not rule_sources.has(table, medic, Special.TREATS_AGAIN)


@once_for_each_book
def cure_tns(book: Book) -> dict[str, int]:
    """The TN at which Medicine removes each condition that it can, by name."""
    return {name: row.cure for name, row in book.condition_rows.items() if row.cure}


def tn_of(book: Book, patient: Character, care: str) -> int:
    """Return the TN of giving this care to the patient."""
    if care == STABILIZE:
        return STABILIZE_TN - (0 if patient.npc else min(patient.vitality, 0))  # An NPC's Vitality is secret.
    return FIRST_AID_TN if care == FIRST_AID else cure_tns(book)[care]


def tn_shown(table: Table, medic: Character, patient: Character, care: str) -> int:
    """Return the TN of this care as a menu shows it, with what the table knows of both characters' rules."""
    purpose = Stabilizing(patient.number) if care == STABILIZE else Treating(patient.number, care)
    situation = Situation(table, medic, skill_check(Skill.MEDICINE), other=patient, given=tags_of(purpose), blind=True)
    return tn_of(table.book, patient, care) + total(on_the_roll(rule_sources.on_a_roll(situation)), "tn")


def treat(table: Table, medic: Character, patient: Character, care: str | None, mods: str | None) -> RollView:
    """Roll Medicine to give a patient this care, or with None the most urgent."""
    fight = turns.check_turn(table, medic)
    reaching.require_in_reach(table, medic, "treatment", ARMS_LENGTH, [patient])
    if medic.health is Health.DOWNED and not table.is_gm:
        raise Refusal(f"{medic.name} is Downed, and can't treat anyone. A GM can act for them.")
    turns.begin_action(fight, medic)
    care = _needed(table, patient, medic, care)
    second = _second_patient(fight, medic, patient) if fight and care == FIRST_AID else None
    purpose: Stabilizing | Treating = Stabilizing(patient.number)
    if care != STABILIZE:
        purpose = Treating(patient.number, care, second=second.number if second else None)
    check, typed = skill_check(Skill.MEDICINE), parse_mods(mods, table.edition, table.book)
    intent = ParsedRoll(check, tn_of(table.book, patient, care), typed, target=patient, tags=tags_of(purpose))
    made = making.pay_and_throw(table, medic, intent, purpose)
    for each in filter(None, (patient, second)):
        if care == FIRST_AID and FIRST_AID not in each.uses:
            with table.ledger.because(COST):
                table.ledger.set_uses(each, FIRST_AID, Uses(1, Until.SCENE, table.ledger.entry_number))
    turns.spend(fight, medic, care, TEMPOS[STABILIZE])
    return roll_state.view(table, making.record(table, medic, made, board=fight.board.number if fight else None))


def _second_patient(fight: ActiveFight, medic: Character, first: Character) -> Character | None:
    """Ask a medic who can give first aid to two at once who else gets it, if anyone on that side needs it."""
    table = fight.table
    if not rule_sources.has(table, medic, Special.TREATS_TWO):
        return None
    beside = (each for each in fight.in_sight.values() if each is not first and each.is_a_foe == first.is_a_foe)
    near = (each for each in beside if reaching.is_in_reach(table, medic, each, ARMS_LENGTH))
    others = {each.name: each for each in near if FIRST_AID in needs(table, each, medic)}
    offered: dict[str, Character | None] = {**dict(list(others.items())[:MOST_OFFERED]), "Nobody else": None}
    return table.choose(f"Who else gets first aid with {first.name}?", offered) if others else None


def _needed(table: Table, patient: Character, medic: Character, care: str | None) -> str:
    """Return the care to give, or refuse if the patient does not need it."""
    wanted = needs(table, patient, medic)
    if wanted and care in (None, *wanted):
        return care or wanted[0]
    way_out = f" What would help: {listed(wanted, 'and')}." if wanted else ""
    if patient.health is Health.DEAD:
        raise Refusal(f"{patient.name} is dead.")
    if care in (None, FIRST_AID) and _has_had_first_aid(table, patient, medic):
        raise Refusal(f"{patient.name} has had first aid in this scene, and can have it again in the next.{way_out}")
    reasons = {None: "needs no treatment", STABILIZE: "is not bleeding out", FIRST_AID: "is not hurt"}
    raise Refusal(f"{patient.name} {reasons.get(care, f'has no {care}')}.{way_out}")
