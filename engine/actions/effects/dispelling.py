"""End psionic effects, and keep them off those who are warded."""

from engine.actions.effects.ground import auras
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.happenings import Happening
from engine.rules.effects.moments import Special
from engine.rules.sheets.talents import Talent
from engine.store.log import history
from engine.table.table import Table
from engine.text.tidy import key

ROLLS_SEARCHED = 100  # of a caster's, for the one that made an effect


def rank_of(table: Table, condition: Condition) -> int:
    """Return the Rank of the Talent that keeps a condition up, or 0 if none does.

    What a Talent only left behind, such as Prone or Exhausted, is not kept up by it.
    """
    is_left_behind = condition.ended_by or condition.ends in (Until.CAMP, Until.REMOVED)
    return 0 if is_left_behind or not condition.source else table.book.talent(condition.source).rank


def is_held_down(table: Table, character: Character, condition: Condition) -> bool:
    """Whether one of a character's conditions is a psionic one that a ward keeps from acting."""
    if not (rank := rank_of(table, condition)) or condition.standing("ward"):
        return False
    return any(rank <= each.standing("ward") for each in auras.with_those_lent(table, character))


def why_silenced(table: Table, caster: Character, talent: Talent) -> str | None:
    """Return why a character's conditions stop them from channeling a Talent, or None if they do not."""
    barring = next(
        (each for each in auras.with_those_lent(table, caster) if 0 < talent.rank <= each.standing("silence")), None
    )
    return f"{caster.name} cannot channel {talent.name or 'that'} under {barring.name}." if barring else None


def require_unhindered(table: Table, caster: Character, talent: Talent, target: Character | None) -> None:
    """Refuse a psionic Talent that a condition of its caster's, or of this target's, rules out."""
    if reason := why_silenced(table, caster, talent):
        raise Refusal(reason)
    if target and (ward := ward_against(table, talent, target)):
        raise Refusal(f"{talent.name or 'That'} cannot touch {target.name}, who is under {ward.name}.")


def ward_against(table: Table, talent: Talent, target: Character) -> Condition | None:
    """Return the ward that keeps a psionic Talent off its target, if there is one."""
    held = auras.with_those_lent(table, target) if talent.rank else ()
    return next((each for each in held if talent.rank <= each.standing("ward")), None)


def end_one(table: Table, user: Character | None, who: Character, happening: Happening) -> None:
    """End the next of a character's conditions that a rule dispels: one that it names, or else the highest in Rank."""
    does, named = happening.does, set(map(key, happening.does.remove))

    def is_dispelled(condition: Condition) -> bool:
        if not 0 < rank_of(table, condition) <= does.up_to_rank:
            return False
        caster = table.person(condition.by)
        if caster is None or caster.deleted or caster.vitality <= caster.sheet.dead_at:
            return True
        if Special.SPARES_FRIENDS in does.special and user and caster.is_a_foe == user.is_a_foe:
            return False
        return Special.OPPOSED not in does.special or happening.result > _result(table, caster, who, condition)

    fitting = (each for each in who.conditions if key(each.name) in named or is_dispelled(each))
    if first := min(fitting, key=lambda each: (key(each.name) not in named, -rank_of(table, each)), default=None):
        table.ledger.set_condition(who, first.name, None)


def _result(table: Table, caster: Character, bearer: Character, condition: Condition) -> int:
    """Find the Final Sum of the roll that made an effect. It is 0 if the log no longer tells."""
    for roll in history.recent_rolls(table.rows, None, caster.number, ROLLS_SEARCHED):
        is_its_talent = roll.channeling is not None and roll.channeling.talent == condition.source
        if is_its_talent and roll.success and (bearer is caster or bearer.number in roll.others):
            return roll.outcome.final_sum
    return 0
