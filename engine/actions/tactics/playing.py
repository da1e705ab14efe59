"""The one loop in which fighters play themselves: foes, and characters who have orders or are Away."""

from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights import count_view, open_choices, self_play
from engine.actions.group_rolls import resistance
from engine.actions.group_rolls.resistance import Demanded, RolledForThem
from engine.actions.tactics import choosing, doing, orders, played_turns
from engine.actions.turns import fights, owed_rolls, pending_attacks
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.entry import FOES_PLAY, PLAY_GOES_ON
from engine.table.attempts import all_or_nothing

MOST_TURNS = 40  # in one message, which is more than a full fight's foes take between two turns of a player's
UNATTENDED = "Every player is Away, so the fight waits for the GM."


def can_go_on(fight: ActiveFight) -> bool:
    """Whether the next turn could play itself now, with no tap and at the cost of nobody's choice."""
    up = fight.up
    if up is None or not self_play.plays_itself(fight, up) or self_play.is_unattended(fight):
        return False
    return _why_not(fight, with_the_foes=True) is None and not _would_cost_a_choice(fight)


def play(fight: ActiveFight, *, by_a_tap: bool = False) -> None:
    """Take turns for as long as one plays itself and there is no player's choice to wait for.

    A GM's tap on a foe's turn plays the foes even if they are not left on, and plays one round of an unattended fight.
    If not even the first turn can be taken, the refusal is the GM's to read. A later one only stops the play, and is
    not told, since it may name a secret.
    """
    table, up = fight.table, fight.up
    with_the_foes = fight.state.foes_play or (by_a_tap and up is not None and up.npc)
    if reason := _why_not(fight, with_the_foes=with_the_foes):
        raise Refusal(reason)
    fight.board.goes_on = False
    fight.set(played_in=table.ledger.entry_number)
    first = table.log(FOES_PLAY)
    have_played: set[int] = set()
    prompt = None
    for taken in range(MOST_TURNS + 1):
        up = fight.order[0] if fight.order else None
        if up is None or _why_not(fight, with_the_foes=with_the_foes):
            break
        if taken and (stop := _why_it_stops(fight, taken, in_a_gms_round=by_a_tap and up.number not in have_played)):
            first.note = stop
            break
        last_action = fight.state.last_action
        try:
            with all_or_nothing(table):
                prompt = _take_a_turn(fight, with_the_foes=with_the_foes)
        except Refusal:
            if not taken:
                raise
            first.note = "The next turn is for the GM to take."
            break
        first.title = first.title if up.npc else PLAY_GOES_ON
        if fight.state.last_action != last_action:
            have_played.add(up.number)
    awaited = {each.character for each in open_choices.waited_for(fight)}
    rest = [each for each in table.news if _needs_its_own_card(each, awaited)]
    played = played_turns.view(table, first)
    table.news = [*([] if prompt and played.is_empty else [played]), *rest, *([prompt] if prompt else [])]


def _why_not(fight: ActiveFight, *, with_the_foes: bool) -> str | None:
    """Say why the next turn cannot be played for its fighter, or return None if it can."""
    table, order = fight.table, fight.order
    up = order[0] if fight.state.begun and order else None
    if up is None or not (with_the_foes if up.npc else self_play.plays_itself(fight, up)):
        return "It is not a foe's turn, nor one that plays itself. /count show has the current one."
    if fight.fighter(up).hidden:
        return f"{up.name} is hidden, and any action would reveal them. Take that turn by hand."
    if waiting := [each for each in pending_attacks.waiting(table) if each.state.attacker in fight.state.fighters]:
        return f"The attack #{waiting[0].number} is waiting for a Reaction. Have it answered, or press Call it off."
    if owed := owed_rolls.owed_by(table, fight.in_sight):
        return (
            f"Someone must first resist {owed[0].source}, on #{owed[0].request}. A GM can roll for them, or Close it."
        )
    if not any(fights.is_standing(each) for each in order if not each.npc):
        return "No player's character is left standing. Press End, or take the turn by hand."
    if not up.npc and count_view.side_down(fight):
        return "No foe is left standing in sight. Press End, or take the turn by hand."
    return None


def _why_it_stops(fight: ActiveFight, taken: int, *, in_a_gms_round: bool) -> str | None:
    """Say why play stops before a turn that it could take, or return None if it goes on."""
    if self_play.is_unattended(fight) and not in_a_gms_round:
        return UNATTENDED
    if _would_cost_a_choice(fight):
        return "They stop here, since a player could answer that."
    return f"That is {MOST_TURNS} turns, the most for one tap." if taken == MOST_TURNS else None


def _would_cost_a_choice(fight: ActiveFight) -> bool:
    """Whether the next step would close a player's open choice. Dropping an order closes none."""
    return bool(open_choices.waited_for(fight)) and not _has_a_spoilt_order(fight)


def _has_a_spoilt_order(fight: ActiveFight) -> bool:
    up = fight.order[0]
    order = None if up.npc else fight.state.orders.get(up.number)
    return order is not None and orders.why_not(fight, up, order) is not None


def _take_a_turn(fight: ActiveFight, *, with_the_foes: bool) -> ReactionPrompt | None:
    """Make a foe's free attack, take a turn or drop an order. Returns any prompt that it opened."""
    up = fight.order[0]
    free = choosing.free_attack(fight, npc=True) if with_the_foes and not _has_a_spoilt_order(fight) else None
    if free or up.npc:
        who, choice = free or (up, choosing.choose(fight, up))
        if choice.stuck:
            raise Refusal(f"{who.name} {choice.stuck}. Take that turn by hand.")
        made: object = doing.carry_out(fight, who, choice)
    else:
        made = orders.follow(fight, up) if up.number in fight.state.orders else orders.hold_on(fight, up)
    resistance.follow_demands(fight.table)
    return made if isinstance(made, ReactionPrompt) else None


def _needs_its_own_card(news: object, awaited: set[int]) -> bool:
    """Whether a piece of news has buttons that someone needs. The one message tells every other roll to resist."""
    if isinstance(news, Demanded):
        return bool(news.tally.waiting)
    return news.view.entry.character in awaited if isinstance(news, RolledForThem) else True
