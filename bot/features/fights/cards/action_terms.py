"""Say what one of the Count's actions costs and does, in the few words that a button or a menu has room for."""

from bot.kit.text import dotted, when
from engine.actions.fights.count_view import FightView
from engine.content.glossary import ACTIONS
from engine.errors import listed
from engine.rules.catalog import counted
from engine.rules.combat.count import AIM
from engine.rules.combat.moves import ALONG_THE_LINE


def priced(label: str, tempo: int | None) -> str:
    """Put a Tempo after a button's label, if it is known."""
    return dotted(label, when(tempo is not None, f"Tempo {tempo}"))


def terms(fight: FightView, action: str, tempo: int | None = None, *, gun: str = "") -> str:
    """Write what an action would cost whoever is up, and do for them: `Tempo 2 · +2 to next attack · Exposed`."""
    up = fight.order[0]
    fighter, tempo = fight.state.fighters[up.number], fight.tempos[action] if tempo is None else tempo
    after, does = fighter.after(action, tempo), ACTIONS[action].brief
    ended = [each.name for each in up.conditions if action in each.ended_by]
    if action == AIM:
        does = f"+{counted(AIM, after.aim).value} to your next attack"
    elif ended:
        does = when(action in ALONG_THE_LINE, "a move that ") + f"ends {listed(ended, 'and', most=2)}"
    return dotted(f"Tempo {tempo}", ", ".join(filter(None, (gun, does))), when(after.exposed, "Exposed"))
