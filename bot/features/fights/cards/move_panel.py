"""The private panel of a fighter's moves."""

from dataclasses import replace

from bot.features.fights.cards.street import offset_text
from bot.features.fights.cards.turn_controls import main_buttons
from bot.features.fights.ids import AskMetres, ChangeMove, MakeMove, PickMark, SetMetres
from bot.kit.parts import MENU_SIZE, Button, Card, Field, Form, Menu, Option, Reply, in_rows
from bot.kit.replies import replacing
from bot.kit.text import dotted, footer, lines, name_of, paged, plain, small, unbroken, when
from engine.actions.fights.move_panel import Heading, Moved, MovePanelView, Offer
from engine.actions.fights.moving import FREE_MOVE
from engine.errors import listed
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import CHARGE, DISENGAGE, DRAW, SCRAMBLE, SHIFT, TEMPOS
from engine.rules.combat.moves import LEAVES, Way
from engine.table.secrecy import Seen

ROW = 2  # of the moves' buttons, which then fit a phone
WAYS = {Way.TOWARD: "Toward", Way.AWAY: "Away from", Way.PAST: "Past"}


def move_panel_card(view: MovePanelView, page: int | None = None) -> Card:
    """Draw the panel: what each move would come to, a button for each, and then the choice of whom and which way."""
    heading = view.heading
    assert heading.way
    position, mark = next(each for each in enumerate(view.marks) if each[1].character.number == heading.mark)
    head = lines(
        dotted(name_of(view.mover), f"Speed {view.speed}"),
        dotted(f"{WAYS[heading.way]} {name_of(mark.character)}", offset_text(mark.offset)),
    )
    moves = [
        Button(f"{_name(each)} {each.stride.metres} m", MakeMove(each.stride.action, heading), "primary")
        for each in view.offers
    ]
    page = position // MENU_SIZE if page is None else page
    shown, turners = paged(view.marks, page, MENU_SIZE, lambda to: ChangeMove(to, heading))
    options = [
        Option(each.character.name, str(each.character.number), offset_text(each.offset), each is mark)
        for each in shown
    ]
    ways = [Button(way.capitalize(), ChangeMove(None, replace(heading, way=way))) for way in Way if way != heading.way]
    return Card(
        [
            head,
            lines(*(_offer_lines(view, each) for each in view.offers), plain(view.why_not), small(_losses(view))),
            *in_rows(moves, ROW),
            [*ways, Button("Metres…" if heading.metres is None else f"{heading.metres} m…", AskMetres(heading))],
            Menu("Toward or away from whom", PickMark(heading), options) if len(view.marks) > 1 else None,
            turners,
        ]
    )


def _name(offer: Offer) -> str:
    return FREE_MOVE if offer.stride.free_by else offer.stride.action


def _offer_lines(view: MovePanelView, offer: Offer) -> str:
    action, openings = offer.stride.action, listed((plain(each.name) for each in offer.breaks_from), "and", most=2)
    costs = (
        when(action == SHIFT and not offer.stride.free_by, "then take your action"),
        when(action == CHARGE, f"with an attack: {plain(view.weapon)}"),
        when(action == CHARGE and view.must_draw, f"{TEMPOS[DRAW]} more Ticks to {DRAW} it"),
        when(offer.exposes, "Exposed"),
        when(action == SCRAMBLE, unbroken(f"TN +{CATALOG[LEAVES[SCRAMBLE]].value} to hit you")),
        when(action == DISENGAGE, "no free attack"),
        when(offer.breaks_from, f"a free attack for {openings}"),
    )
    time = unbroken(f"Tempo {offer.tempo}") if offer.tempo else "no time"
    return lines(
        dotted(f"**{_name(offer)}** {offer.stride.metres} m", time),
        small(dotted(unbroken(f"ends {offer.gap} m off"), *costs)),
    )


def _losses(view: MovePanelView) -> str:
    """Say what moving at all would cost this fighter."""
    losses = (
        when(view.is_hidden, "Any move reveals them."),
        when(view.has_cover, "Any move leaves your cover."),
        when(view.has_aim, f"Only a {SHIFT} keeps your Aim."),
    )
    return " ".join(filter(None, losses))


def metres_form(heading: Heading) -> Form:
    hint = "Leave it empty to go as far as each move can."
    metres = Field(
        "metres", "How many metres?", hint, "" if heading.metres is None else str(heading.metres), max_length=12
    )
    return Form("Move", SetMetres(0, heading), [metres])


def moved(seen: Seen[Moved]) -> Reply:
    """Turn the panel into a receipt. After a Shift it has the turn's buttons, so that the attack is one tap away."""
    entry, fight = seen.by_actor.entry, seen.by_actor.fight
    mover = fight.people.get(entry.character or 0)
    told = lines(dotted(name_of(mover), entry.title, entry.note), footer(entry))
    goes_on = entry.title in (SHIFT, FREE_MOVE) and fight.order[:1] == [mover] and not fight.gm_is_up
    notices = [Card([told], shows=entry.number)] if entry.title == FREE_MOVE else []  # No turn card follows one.
    return replacing(Card([told, list(main_buttons(fight)) if goes_on else None]), *notices)
