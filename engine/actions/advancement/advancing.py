"""Earn XP and Scrip, and spend XP."""

from collections.abc import Collection

from engine import limits
from engine.actions.advancement import awards, buying
from engine.actions.characters import secret_entries, sheet_changes
from engine.actions.turns import track_effects
from engine.errors import Refusal
from engine.records.entry import ADVANCE
from engine.rules.sheets import advancement
from engine.rules.sheets.advancement import AWARDS, shares
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import Talent
from engine.rules.sheets.tracks import Track
from engine.table import access, stash
from engine.table.access import Named
from engine.table.bargains import BARGAIN
from engine.table.permissions import GM, OWNER, action
from engine.table.table import Report, Table, sheet_audience
from engine.text.purchases import parse_purchase
from engine.text.tidy import free_text


@action(OWNER)
def advance(table: Table, buy: str, named: Named = None, *, xp: int | None = None) -> Report:
    """Spend a character's XP on one advance. `xp` is the amount that a menu showed, if one was used."""
    character = access.require_playable(table, named)
    buying.require_as_shown(character, Track.XP, xp)
    purchase, rank = parse_purchase(buy, table.open_book, table.actor.answers)
    if isinstance(purchase, Talent):
        secret_entries.require_open_talents(table, [purchase.name])
        purchase = table.book.talents.get(purchase.name) or purchase
    sheet = character.sheet
    if obstacle := buying.obstacle(table.book, character, purchase):
        raise Refusal(obstacle)
    label = advancement.label(purchase, sheet)
    if rank is not None and isinstance(purchase, Attribute | Skill) and label != f"{purchase} {rank}":
        raise Refusal(f"Ranks are bought one at a time, and {character.name}'s next is {label}.")
    remarks = []
    with table.ledger.because(BARGAIN):
        buying.pay(table, character, Track.XP, advancement.price(purchase, sheet), label)
        if isinstance(purchase, Pillar):
            table.ledger.set_memory(character, purchase, burnt=False)
            remarks.append("It is Hardened. Write its new Memory with /memory set.")
        elif purchase is Track.EROSION:
            table.ledger.shift(character, Track.EROSION, -1)
        else:
            sheet_changes.refit(table, character, advancement.improved(sheet, purchase))
    buying.confirm_despite_fixed_figures(table, sheet, character.sheet, label)
    return table.report(table.log(ADVANCE, character, audience=sheet_audience(character)), remarks)


@action(GM, "give an award")
def award(
    table: Table,
    xp: int = 0,
    scrip: int = 0,
    who: str | None = None,
    reason: str | None = None,
    *,
    earned: Collection[str] = (),
    split: bool = False,
) -> Report:
    """Give XP and Scrip to characters, each of whom gets the whole amount.

    `earned` names awards from the book, which add to `xp`. With `split` they share the Scrip evenly, and what is
    left over goes to the stash. So does all of it, if `who` names the stash.
    """
    amounts = {Track.XP: xp + sum(AWARDS[name] for name in earned), Track.SCRIP: scrip}
    if min(amounts.values()) < 0 or not any(amounts.values()):
        raise Refusal("An award is at least 1 XP or 1 Scrip. To take some away, use /track.")
    if split and not scrip:
        raise Refusal("Only Scrip is split, and XP is for each. Give an amount in scrip, or leave split out.")
    is_for_the_stash = not amounts[Track.XP] and stash.is_meant(table, who, "Who gets it?")
    awarded = [] if is_for_the_stash else awards.awarded(table, who)
    reason, left_over = free_text(reason, "A reason", limits.NOTE), scrip if is_for_the_stash else 0
    if split and awarded:
        amounts[Track.SCRIP], left_over = shares(scrip, len(awarded))
    if amounts[Track.XP]:
        awards.confirm_if_given_already(table, awarded, earned)
    for character in awarded:
        for track, amount in amounts.items():
            with table.ledger.because(BARGAIN):
                track_effects.add_in_full(table, character, track, amount)
    if left_over:
        with table.ledger.because(BARGAIN):
            stash.TheStash(table.ledger).add_scrip(left_over)
    shared = f"{scrip} Scrip, split {len(awarded)} ways" if split and len(awarded) > 1 else ""
    note = " · ".join(filter(None, [", ".join(earned), shared, reason]))[: limits.NOTE]
    return table.report(table.log(awards.AWARD, awarded[0] if len(awarded) == 1 else None, note=note))
