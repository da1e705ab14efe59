"""The cards for spending XP, and the GM's checklist of awards."""

from functools import partial

from bot.features.advancement.ids import (
    BuyAdvance,
    GiveAward,
    OpenAdvanceForm,
    OpenAwardForm,
    PickAwarded,
    SubmitAdvance,
    SubmitAwardedScrip,
    TickAward,
    TurnAdvance,
)
from bot.features.scenes.ids import OpenDowntime
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Field, Form, Menu, Option, StoredText
from bot.kit.text import dotted, fitted, lines, name_of, paged, plain, small, track_gauge, when
from engine import limits
from engine.actions.advancement.awards import Checklist
from engine.actions.advancement.prospects import Offer, Prospects
from engine.errors import listed
from engine.rules.sheets.advancement import (
    AWARDS,
    SPECIALIZATION_PRICE,
    TALENT_PRICES,
    shares,
)
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent
from engine.rules.sheets.tracks import Track
from engine.text.groups import WHOLE_PARTY

WHO_SLOT, REASON_SLOT = 121, 122


def advance_card(prospects: Prospects, page: int = 0, done: str = "") -> Card:
    """List what a character can buy with their XP. `done` tells of the purchase that was just made."""
    who, offers = prospects.character, prospects.affordable
    xp = who.value(Track.XP)
    skills = [each for each in offers if isinstance(each.purchase, Skill)]
    talents = [each for each in offers if isinstance(each.purchase, Talent)]
    others = [each for each in offers if not isinstance(each.purchase, Skill | Talent)]
    shown, turners = paged(talents, page, MENU_SIZE, partial(TurnAdvance, who.number))
    shelves = {"Attributes and more": others, "Skills": skills, "Talents": shown}
    menus: list[Block] = [
        Menu(title, BuyAdvance(who.number, xp, position), [_option(each) for each in shelf])
        for position, (title, shelf) in enumerate(shelves.items())
        if shelf
    ]
    buttons = [Button("Downtime", OpenDowntime(who.number))]
    can_type = xp >= min(TALENT_PRICES.values())
    if can_type:
        buttons.insert(0, Button("Type one", OpenAdvanceForm(who.number)))
    hint = "A pick buys it. Only what you can afford and qualify for is listed."
    if not menus:
        hint = "Nothing listed can be afforded yet." + when(
            prospects.cheapest, f" Prices start at {prospects.cheapest} XP."
        )
    text = lines(
        f"### Advance · {plain(who.name)}",
        track_gauge(who, Track.XP),
        small(hint),
        when(
            prospects.could_specialize,
            small(
                f"To specialize in {listed(prospects.could_specialize)} ({SPECIALIZATION_PRICE} XP), press Type one."
            ),
        ),
    )
    return Card([text, done, *menus, turners, buttons])


def _option(offer: Offer) -> Option:
    purchase = offer.purchase
    about = dotted(purchase.list, purchase.gist) if isinstance(purchase, Talent) else ""
    return Option(dotted(offer.label, f"{offer.price} XP"), offer.label, about)


def advance_form(character: int) -> Form:
    """The form for typing a purchase that no menu lists."""
    hint = "A specialization, or a Talent of your own: Name (Talent), or Name (Rank 2) if psionic"
    field = Field("buy", "Buy", hint, placeholder="Ballistics (Revolvers)", max_length=2 * limits.NAME, required=True)
    return Form("Advance", SubmitAdvance(0, character), [field])


def ticked_awards(ticked: int) -> list[str]:
    """The names of the awards whose bits are set in `ticked`."""
    return [name for position, name in enumerate(AWARDS) if ticked >> position & 1]


def checklist_card(checklist: Checklist, ticked: int = 0, scrip: int = 0, *, split: bool = True) -> Card:
    """The book's awards as buttons to tick, with any Scrip, who gets them and the total."""
    earned = ticked_awards(ticked)
    total = sum(AWARDS[name] for name in earned)
    boxes = [
        Button(
            f"{when(name in earned, '✓ ')}{name} +{xp}",
            TickAward(ticked ^ (1 << position), scrip, split),
            "primary" if name in earned else "secondary",
        )
        for position, (name, xp) in enumerate(AWARDS.items())
    ]
    names = [WHOLE_PARTY, *(each.name for each in checklist.party)][:MENU_SIZE]
    money, people = (
        [Button("Change Scrip" if scrip else "Add Scrip", OpenAwardForm(ticked, scrip, split))],
        len(checklist.awarded),
    )
    if scrip and people > 1:
        money.append(Button("Give it to each" if split else "Split it", TickAward(ticked, scrip, not split)))
    whole = " and ".join(filter(None, [when(total, f"{total} XP"), when(scrip, f"{scrip} Scrip")]))
    return Card(
        [
            lines("### Awards", f"For {fitted(map(name_of, checklist.awarded), 1500, ', ')}"),
            StoredText(WHO_SLOT, "Who", checklist.who) if checklist.who else None,
            StoredText(REASON_SLOT, "Reason", checklist.reason) if checklist.reason else None,
            *(boxes[start : start + 2] for start in range(0, len(boxes), 2)),
            _shares(scrip, people, split=split),
            money,
            Menu(
                "For someone else…",
                PickAwarded(ticked, scrip, split),
                [Option(name, name) for name in dict.fromkeys(names)],
            ),
            [Button(f"Award {whole}", GiveAward(ticked, scrip, split), "success")]
            if whole
            else small("Tick what was earned."),
        ]
    )


def _shares(scrip: int, people: int, *, split: bool) -> str:
    """Say what each would get of an award of Scrip."""
    if not scrip or people < 2:
        return when(scrip, f"**{scrip} Scrip**")
    if not split:
        return f"**{scrip} Scrip** for each"
    share, left_over = shares(scrip, people)
    return f"**{scrip} Scrip**, split: {share} each" + when(left_over, f", and {left_over} to the stash")


def scrip_form(control: OpenAwardForm) -> Form:
    """The form for an award's Scrip."""
    hint = "You can then split it, or give it to each. Leave it empty for none."
    field = Field("scrip", "Scrip", hint, when(control.scrip, str(control.scrip)), "100", max_length=30)
    return Form("Award Scrip", SubmitAwardedScrip(0, control.ticked, control.split), [field])
