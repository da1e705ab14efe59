"""Where later features plug into earlier ones. This is the only way that an earlier feature reaches a later."""

from engine.actions.attacks import attacking, grappling, harm
from engine.actions.by_post import deadlines, inboxes
from engine.actions.effects import events, outcomes
from engine.actions.effects.ground import entering
from engine.actions.fights import healing, joining, morale, morale_actions, rousing, treating
from engine.actions.group_rolls import departures, tallies
from engine.actions.turns import hiding, hordes, parts, pending_attacks, sustaining, turn_starts
from engine.records.morale import Intimidation, MoraleCheck, Rallying
from engine.records.purposes import Attack, Initiative, Stabilizing, Treating
from engine.table.table import Hooks, Table


def _after_harm(table: Table) -> None:
    events.follow_other_harm(table)
    hordes.break_up(table)


HOOKS = Hooks(
    upkeep=(
        hiding.reveal_the_named,
        parts.go_with_the_deleted,
        parts.follow_their_owners_side,
        entering.follow_moves,
        events.follow_other_harm,
        hordes.break_up,
        sustaining.end_with_their_source,
        grappling.let_go,  # It also comes before the next turn starts, so that a hold that has ended does no harm.
        turn_starts.advance_fights,
        grappling.let_go,
        pending_attacks.call_off_the_stranded,
        attacking.call_off_the_outrun,
        departures.stop_waiting,
        morale_actions.note_what_to_offer,
        hiding.keep_the_hidden_secret,
    ),
    consequences={
        Attack: harm.of_an_attack,
        Initiative: joining.of_an_initiative,
        MoraleCheck: morale.of_a_check,
        Intimidation: rousing.of_an_intimidation,
        Rallying: rousing.of_a_rally,
        Stabilizing: healing.of_a_treatment,
        Treating: healing.of_a_treatment,
    },
    why_its_board_closed=tallies.why_closed,
    watching_its_board=tallies.watching,
    yet_to_roll=tallies.waiting_on,
    time_is_up=deadlines.soonest_on,
    as_a_turn_starts=outcomes.as_a_turn_starts,
    as_a_turn_ends=outcomes.as_a_turn_ends,
    after_harm=_after_harm,
    as_a_condition_runs_out=outcomes.as_a_condition_runs_out,
    waiting_on_the_actor=inboxes.of_a_player,
    has_a_patient=treating.has_a_patient,
)
