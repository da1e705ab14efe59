"""Channel a Talent."""

from engine import limits
from engine.actions.attacks import attacking, psionic_shots
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.effects import choosing, dispelling, talent_costs, targeting
from engine.actions.effects.situations import Situation
from engine.actions.effects.targeting import Several
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll, RollInput
from engine.actions.rolls.roll_state import RollView
from engine.actions.talents import answer_actions, timing, using
from engine.actions.talents.answer_actions import Answered
from engine.actions.talents.using import TalentView
from engine.actions.turns import fights, turns
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.checks import skill_check
from engine.rules.combat.channeling import RANKS
from engine.rules.combat.ranges import Band
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent, Timing, own_talent
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text, key


@action(OWNER)
def channel(
    table: Table,
    rank: int | None,
    typed: RollInput,
    *,
    resonant: bool | None = None,
    target: Several = None,
    weapon: str | None = None,
    band: Band | None = None,
) -> RollView | ReactionPrompt | TalentView | Answered:
    """Channel a psionic Talent: pay for it and roll, or attack if it is a shot at a target.

    The Talent's name is in `typed.note`. The pool is built from the sheet as it stood before the Rank's cost.
    """
    if rank is not None and rank not in RANKS:
        raise Refusal(f"A Talent's Rank runs from 1 to {len(RANKS)}.")
    character = turns.acting(table, typed.character)
    name = free_text(typed.note, "A Talent's name", limits.NAME)
    is_fired = fights.fight_of(table, character) is not None or bool(
        not targeting.means_a_side(target) and targeting.named(table, target)
    )
    talent = _talent(table, character, name, rank, is_fired=is_fired)
    chosen = targeting.whom(table, character, talent, target)
    aimed_at = chosen[0] if chosen else None
    targets = targeting.aim(table, character, talent.name, talent.targets, chosen)
    if talent.is_an_answer:
        return answer_actions.answer_the_latest(table, character, talent, aimed_at, typed, resonant)
    if not talent.is_channeled:
        return using.use(table, character, talent, chosen)
    for each in chosen[1:]:
        dispelling.require_unhindered(table, character, talent, each)
    channeling = psionic_shots.channeling_of(table, character, talent, aimed_at, resonant)
    if channeling.spared:
        talent = talent_costs.without_its_toll(talent)
    if weapon and not talent.is_a_shot:
        raise Refusal("Only a Talent that is a shot takes a weapon. Leave that option out.")
    if band and not (talent.is_a_shot and aimed_at):
        raise Refusal("Only a shot at a target takes a range. Leave that option out.")
    tn = parse_tn(typed.tn, RANKS[talent.rank].tn)
    if talent.is_a_shot and aimed_at:
        gun = attacking.weapon_for(character, weapon) if weapon else attacking.weapon_to_use(table, character, talent)
        shot = psionic_shots.shot_of(talent, channeling, gun, tn)
        return attacking.attack(table, character, aimed_at, gun, typed.mods, typed.stakes, shot, band, also=chosen[1:])
    using.require_a_target(talent, aimed_at)
    mods = parse_mods(typed.mods, table.edition, table.book)
    fight = timing.begin(table, character, talent)
    talent = choosing.readied(Situation(table, character, other=aimed_at), talent)
    is_greater = talent.rank > 1 and not any(each.source == talent.name for each in character.conditions)
    tags = frozenset(["greater talent"] if is_greater else [])
    intent = ParsedRoll(
        skill_check(Skill.CHANNEL),
        tn,
        mods,
        typed.stakes,
        target=aimed_at,
        targets=targets,
        using=talent,
        tags=tags,
        picks=choosing.for_each(table, talent, chosen),
    )
    if talent.is_a_shot and is_fired:
        psionic_shots.fire_untargeted(table, character, talent, attacking.weapon_for(character, weapon))
    talent_costs.pay(table, character, talent)
    made = making.pay_and_throw(table, character, intent, channeling, reacting=talent.timing is Timing.REACTION)
    talent_costs.pay_rank(table, character, channeling)
    turns.spend(fight, character, "Channel", timing.tempo(table, character, talent, weapon))
    return roll_state.view(table, making.record(table, character, made, note=talent.name))


def _talent(table: Table, character: Character, name: str, rank: int | None, *, is_fired: bool) -> Talent:
    """Find the Talent to channel on the sheet. If a rank is given, a name that is not on the sheet will do too."""
    if rank is None:
        if not name:
            raise Refusal("Name a Talent from the sheet in talent, or give a rank.")
        talent = using.find(table, character, name)
        if not talent.rank:
            raise Refusal(f"{talent.name} has no Rank, so it is not channeled. Use /talent.")
        return talent
    if (owned := using.by_name(table, character).exact(name)) and owned.rank:
        if owned.rank != rank:
            raise Refusal(f"{owned.name} is Rank {owned.rank} on the sheet, not {rank}. Leave rank out.")
        return owned
    shots = (each for each in table.open_book.talents.values() if each.is_a_shot)
    shot = next((each for each in shots if key(each.name) == key(name)), None)
    return shot if is_fired and shot and shot.rank == rank else own_talent(name, rank)
