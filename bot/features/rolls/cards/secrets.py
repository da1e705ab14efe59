"""Secret rolls: what the table sees of one, and its revealing."""

from bot.features.rolls.cards.plain_dice import plain_dice_card
from bot.features.rolls.cards.roll import BACKLASH_WORDS, headline, roll_card, roller_of
from bot.features.rolls.ids import Reveal, ViewRevised, ViewSecret
from bot.kit.changes import change_lines
from bot.kit.parts import Button, Card, Tone, notice
from bot.kit.reports import burn_button
from bot.kit.text import footer, lines, mention, number
from engine.actions.rolls.revising import Applied, SecretRevised
from engine.actions.rolls.roll_state import RollView
from engine.rules.plain_dice import PlainRoll
from engine.table.secrecy import Stub
from engine.table.table import Report


def stub_card(view: Report) -> Card:
    """All that the table sees of a player's secret roll."""
    entry = view.entry
    buttons = [Button("View", ViewSecret(entry.number)), Button("Reveal", Reveal(entry.number))]
    text = lines(
        f"🔒 {roller_of(entry, view.people)} rolls in secret",
        *_backlash_lines(view),
        footer(entry, "undone" if entry.undone_by else None),
    )
    return Card([text, buttons], Tone.BAD, shows=entry.number)


def _backlash_lines(view: Report) -> list[str]:
    if not isinstance(view, Stub) or view.backlash is None:
        return []
    return [BACKLASH_WORDS[view.backlash], *change_lines(view.backlash_changes, view.people, view.entry.character)]


def applied_card(applied: Applied) -> Card:
    """Tell the table what a secret roll changed, without showing the roll."""
    told = change_lines(applied.changes, applied.people)
    if applied.is_undone:
        return Card(
            [lines("↩️ **Undone** · ~~A secret roll takes effect~~", *(f"~~{each}~~" for each in told))], Tone.BAD
        )
    burn = [burn_button(applied.owes.number)] if applied.owes and not applied.owes.npc else None
    return Card([lines("🔒 **A secret roll takes effect**", *told), burn], Tone.VEIL, shows=applied.number)


def applied_notice(applied: Applied) -> Card | None:
    """The card for an applied secret roll, or None if the table would see no change, as for an NPC's Strain."""
    return applied_card(applied) if change_lines(applied.changes, applied.people) else None


def any_roll_card(view: Report) -> Card:
    """Draw a check or plain dice, or only the stub if the reader may not see the roll."""
    if view.entry.detail is None:
        return stub_card(view)
    return roll_card(view) if isinstance(view, RollView) else plain_dice_card(view)


def revealed_card(view: Report) -> Card:
    """Announce a revealed roll.

    One with a stub gets a line, as the stub becomes its card; one with none gets its card now.
    """
    entry = view.entry
    if entry.message_id is None:
        return any_roll_card(view)
    result = f"🎲 {number(entry.detail.total)}" if isinstance(entry.detail, PlainRoll) else headline(entry.roll)
    return notice(f"🔓 #{entry.number} is revealed: {roller_of(entry, view.people)} {result}")


def look_again_card(news: SecretRevised) -> Card:
    """Ping a player to view their secret roll again.

    It does not say whether a GM made an offer or a fix, since an offer tells of a near miss.
    """
    text = f"🔒 {mention(news.player_id)}, a GM has something for you on secret roll #{news.entry}."
    return Card([text, [Button("View", ViewRevised(news.entry), "primary")]], tone=None, ping_users=[news.player_id])
