"""The private panel that builds an attack by tapping. Its whole state is in its controls' ids and its own text.

It opens with the target, the weapon and Talents. Its other side, under More, has the rest.
"""

from dataclasses import replace

from bot.features.attacks.ids import Aim, ChangeAim, RollAim, TurnAim
from bot.features.rolls.cards.odds import (
    STAKES_EXPLAINED,
    UNDER_MORE,
    WHAT_A_BLAZE_IS,
    other_obstacles,
    preview_lines,
    stakes_line,
    unavailable_line,
)
from bot.kit.panels import BACK, MORE, NO_TAP, Tap
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, StoredLine
from bot.kit.phone_screen import on_one_screen
from bot.kit.reports import burn_button
from bot.kit.sightings import catch_lines
from bot.kit.text import dotted, fitted, lines, name_of, paged, percent, plain, small, state_text, unbroken, when
from engine.actions.attacks.panel.attack_panel import Arm, AttackPanelView
from engine.actions.attacks.panel.drafts import Draft
from engine.actions.attacks.panel.forecasts import Forecast
from engine.actions.attacks.panel.offers import CALLED_SHOT, QUICK_SHOT, Offer
from engine.actions.rolls.declaring import PreparedRoll
from engine.actions.rolls.previews import Obstacles
from engine.actions.turns.turns import tempo_of
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.rules.combat.count import DRAW, TEMPOS
from engine.rules.combat.ranges import band_modifiers, bands_of
from engine.rules.declaration import MAX_BLEED
from engine.rules.stakes import Stakes
from engine.text.modifier_syntax.names import effect

MODS_SLOT, WEAPON_SLOT, TARGETS_SLOT = 101, 102, 103
PLACEHOLDER_LENGTH = 100
NONE = "none"
KINDS, NOT_KINDS = "kinds", "back"  # turn the menu of modifiers to the kinds of damage, and back
SHOT = "shot:"  # begins a psionic shot's value, in the menu of Talents
STYLE_CONTROLS = {QUICK_SHOT: "quick", CALLED_SHOT: "called"}
_UNDER_MORE = (MORE, "picked", "range", "mods", "blaze", "bleed", "stake", *STYLE_CONTROLS.values())


def _aim(draft: Draft) -> Aim:
    """The part of a draft that goes in the controls' ids."""
    return Aim(draft.character, draft.tick, draft.target, draft.weapon, draft.band, draft.shot, **vars(draft.stakes))


def draft_of(aim: Aim, mods: str, other_weapon: str, targets: str) -> Draft:
    """Rebuild the panel's draft from a control's id and the text that its card holds."""
    return Draft(
        character=aim.character,
        tick=aim.tick,
        target=aim.target,
        also=tuple(each for each in map(int, targets.split()) if each != aim.target),
        weapon=aim.weapon,
        other_weapon=other_weapon,
        band=aim.band,
        shot=aim.shot,
        mods=mods,
        stakes=Stakes(aim.bleed, aim.desperation, aim.blaze),
    )


def attack_panel_card(
    view: AttackPanelView, forecast: Forecast | None, tap: Tap = NO_TAP, page: int | None = None
) -> Card:
    """Draw the side of the attack panel that was tapped. With no `page`, the targets open at the one that is picked.

    The odds sit by Roll, where a phone shows both.
    """
    draft, aim = view.draft, _aim(view.draft)
    in_the_way = [view.why_not] if view.why_not else []
    odds, spare = _odds(view, forecast) if forecast else (when(not view.target, "Pick a target."), {})
    room = when(
        view.most_targets > 1 and not (view.catches or draft.also or tap.control in _UNDER_MORE),
        small(f"It takes up to {view.most_targets} targets: pick them at the top."),
    )
    caught = catch_lines("It also catches", view.caught, view.friends)
    headline, short_headline = _headlines(view)
    text = lines(room, caught, odds, unavailable_line(in_the_way))
    stored = [
        StoredLine(WEAPON_SLOT, "Not carried", draft.other_weapon) if draft.other_weapon else None,
        StoredLine(MODS_SLOT, "Modifiers", draft.mods) if draft.mods else None,
    ]
    if tap.control in _UNDER_MORE:
        return Card(
            [
                "### Attack",
                _several_targets(view, ChangeAim("picked", aim), 0)[0] if draft.also else None,
                _ranges(view, aim),
                _kinds(view, aim) if tap == Tap("mods", KINDS) else _modifiers(view, aim, tap),
                _blazes(view, aim),
                [_toggle(each.name, ChangeAim(STYLE_CONTROLS[each.name], aim), each.taken) for each in view.styles],
                [*_bleeds(view, aim), _desperation(view, aim)],
                STAKES_EXPLAINED,
                *stored,
                lines(
                    headline, text, other_obstacles(Obstacles(view.why_no_bleed, view.why_no_desperation), in_the_way)
                ),
                _last_row(view, aim, Button("Back", ChangeAim(BACK, aim))),
            ]
        )
    short = [
        "### Attack",
        *_targets(view, aim, page),
        _weapons(view, aim, tap),
        _talents(view, aim, tap),
        *stored,
        lines(headline, stakes_line(draft.stakes), text, UNDER_MORE),
        _last_row(view, aim, Button("More", ChangeAim(MORE, aim))),
    ]
    return on_one_screen(Card(short), {headline: short_headline, **spare, UNDER_MORE: "", room: ""})


def _headlines(view: AttackPanelView) -> tuple[str, str]:
    """Say who attacks whom and with what: in full, and without what the menus show."""
    draft = view.draft
    band = draft.band or (view.planned.attack.band if view.planned else None)
    who, far, shot = name_of(view.attacker), when(band, unbroken(f"{str(band).lower()} range")), plain(draft.shot)
    at = when(view.target, f" at {name_of(view.target)}") + when(draft.also, f" and {len(draft.also)} more")
    arm = plain(_arm_name(view.arms[draft.weapon]))
    several = when(draft.also, f"at {len(draft.also) + 1} targets")
    return dotted(who, arm + at + when(far, f", {far}"), shot), dotted(who, several, far, shot)


def _odds(view: AttackPanelView, forecast: Forecast) -> tuple[str, dict[str, str]]:
    """Write the roll and its odds. With that come those of its lines that a phone can do without, the least first."""
    roll, odds = view.planned, forecast.odds
    assert roll
    is_drawn = isinstance(roll.purpose, Attack) and roll.purpose.drawn
    attacked = [each for each in (*view.targets, view.attacker) if each.number in forecast.hits]
    chances = (f"{plain(each.name)}\N{NO-BREAK SPACE}{percent(forecast.hits[each.number])}" for each in attacked)
    others = [each for each in attacked if each.size is None]  # than Hordes
    risks = {"Critical": odds.critical, "Fumble": odds.fumble, "Backlash": odds.backlash}
    rules = roll.strikes[0].less_idle_defences
    prepared = PreparedRoll(roll.check, roll.ranks, roll.declaration, roll.left_out, roll.ignored, rules)
    pool, terms, by_itself, fine_print = preview_lines(prepared, None)
    hit = dotted(
        f"**Hit {when(roll.further, 'anyone ')}{percent(odds.success)}**"
        + when(view.may_yet_react, " before a Reaction"),
        f"Tempo {tempo_of(roll)}" + when(is_drawn, unbroken(f" + {TEMPOS[DRAW]} to {DRAW}")),
    )
    each_target = when(roll.further, small(fitted(chances, 800, " · ")))
    damage = (
        when(others, f"**Expected damage {forecast.damage:.1f}**")
        + when(len(others) > 1, " in all")
        + when(any(each.npc for each in others), " before\N{NO-BREAK SPACE}armor")
    )
    kills = when(len(others) < len(attacked), f"**Expected kills {forecast.kills:.1f}**")
    risk = small(dotted(*(f"{name}\N{NO-BREAK SPACE}{percent(chance)}" for name, chance in risks.items() if chance)))
    return (
        lines(pool, terms, by_itself, fine_print, hit, each_target, damage, kills, risk),
        dict.fromkeys((when(not odds.backlash, risk), by_itself, each_target, pool, fine_print, damage, kills), ""),
    )


def _target(view: AttackPanelView, each: Character) -> Option:
    state = dotted(
        f"{view.metres[each.number]} m" if view.metres else None,
        when(each.npc, "NPC"),
        when(each.number in view.hidden, "hidden"),
        state_text(each),
        *(it.name for it in each.conditions),
    )
    return Option(each.name, str(each.number), state, chosen=each.number in (view.draft.target, *view.draft.also))


def _targets(view: AttackPanelView, aim: Aim, page: int | None) -> list[Block]:
    if view.most_targets > 1:
        return _several_targets(view, ChangeAim("target", aim), page or 0)
    if page is None:
        page = view.targets.index(view.target) // MENU_SIZE if view.target else 0
    shown, turners = paged(view.targets, page, MENU_SIZE, lambda page: TurnAim(page, aim))
    return [Menu("Pick a target", ChangeAim("target", aim), [_target(view, each) for each in shown]), turners]


def _several_targets(view: AttackPanelView, control: ChangeAim, page: int) -> list[Block]:
    """The menu of targets, and its page's buttons. Those picked are on every page, since it is where they are kept."""
    options = [_target(view, each) for each in view.targets]
    first, rest = [each for each in options if each.chosen], [each for each in options if not each.chosen]
    more, turners = paged(rest, page, max(MENU_SIZE - len(first), 1), lambda page: TurnAim(page, control.aim))
    return [Menu("Pick the targets", control, [*first, *more], view.most_targets, TARGETS_SLOT), turners]


def _arm_name(arm: Arm) -> str:
    """Name a weapon with its rounds: `Superior Peacemaker 4/6`, or `Derringer 0/2 (empty)`."""
    name, gun = f"{arm.weapon.grade or ''} {arm.weapon.name}".strip(), arm.gun
    if gun is None:
        return name
    trouble = " (jammed)" if gun.jammed else when(gun.is_empty, " (empty)")
    return name + when(gun.capacity, f" {gun.left}/{gun.capacity}") + trouble


def _weapons(view: AttackPanelView, aim: Aim, tap: Tap) -> Menu:
    options = [
        Option(
            _arm_name(arm),
            code,
            dotted(f"WR {arm.weapon.rating}", f"Tempo {arm.weapon.tempo}", *arm.weapon.qualities),
            chosen=code == aim.weapon,
        )
        for code, arm in view.arms.items()
    ]
    return Menu("Weapon", ChangeAim("arm", aim), tap.page_of("arm", options))


def _ranges(view: AttackPanelView, aim: Aim) -> Menu | None:
    weapon = view.arms[aim.weapon].weapon
    bands = bands_of(weapon)
    if not view.picks_its_range or (len(bands) == 1 and aim.band is None and not view.metres):
        return None
    options = [
        Option(f"{each} range", each, dotted(*map(effect, band_modifiers(weapon, each))), chosen=each == aim.band)
        for each in bands
    ]
    unpicked = "Range: as on the line" if view.metres else "No range"
    return Menu("Range", ChangeAim("range", aim), [Option(unpicked, NONE, chosen=aim.band is None), *options])


def _offer(offer: Offer) -> Option:
    value = when(offer.is_a_shot, SHOT) + offer.name
    if offer.taken:
        return Option(f"{offer.name} ✓", value, "Pick again to take it off")
    return Option(offer.name + when(offer.why_not, " (unavailable)"), value, offer.why_not or offer.figures)


def _with_the_taken(title: str, offers: list[Offer]) -> str:
    """A menu's placeholder, which lists what has been picked from it."""
    taken = ", ".join(each.name for each in offers if each.taken)
    return f"{title}: {taken}"[:PLACEHOLDER_LENGTH] if taken else title


def _talents(view: AttackPanelView, aim: Aim, tap: Tap) -> Menu | None:
    options = tap.page_of("talent", [_offer(each) for each in view.talents])
    kinds = ("Rounds and gear" if each.is_gear else "Talents" for each in view.talents)
    title = "Talents, gear" if len(titles := set(kinds)) > 1 else "".join(titles)
    return Menu(_with_the_taken(title, view.talents), ChangeAim("talent", aim), options) if options else None


def _modifiers(view: AttackPanelView, aim: Aim, tap: Tap) -> Menu:
    kinds = Option("Kind of damage…", KINDS, "Fire, salt, iron and the like")
    offered = [*([Option("No modifiers", NONE)] if view.draft.mods else []), *map(_offer, view.modifiers)]
    options = tap.page_of("mods", offered, pinned=[kinds])
    return Menu(_with_the_taken("Modifiers", [*view.modifiers, *view.kinds]), ChangeAim("mods", aim), options)


def _kinds(view: AttackPanelView, aim: Aim) -> Menu:
    options = [*map(_offer, view.kinds), Option("Other modifiers…", NOT_KINDS)]
    return Menu("Pick a kind of damage", ChangeAim("mods", aim), options)


def _blazes(view: AttackPanelView, aim: Aim) -> Menu | None:
    who = view.attacker
    sparks = [] if who.owed or (who.npc and not aim.blaze) else who.sparks
    options = [Option(f"Blaze: {each}", each, WHAT_A_BLAZE_IS, chosen=each == aim.blaze) for each in sparks]
    if aim.blaze and aim.blaze not in sparks:  # It is listed so that there is a choice to change.
        options.append(Option(f"Blaze: {aim.blaze} (unavailable)", aim.blaze, chosen=True))
    no_blaze = Option("No Blaze", NONE, chosen=aim.blaze is None)
    return Menu("Blaze", ChangeAim("blaze", aim), [no_blaze, *options]) if options else None


def _toggle(label: str, control: ChangeAim, is_on: bool, *, disabled: bool = False) -> Button:
    return Button(label + when(is_on, " ✓"), control, "primary" if is_on else "secondary", disabled)


def _bleeds(view: AttackPanelView, aim: Aim) -> list[Button]:
    return [
        _toggle(
            f"{count} Bleed",
            ChangeAim("bleed", replace(aim, bleed=count)),
            count == aim.bleed,
            disabled=bool(count and view.why_no_bleed),
        )
        for count in range(MAX_BLEED + 1)
    ]


def _desperation(view: AttackPanelView, aim: Aim) -> Button:
    return Button(
        f"Desperation: {'on' if aim.desperation else 'off'}",
        ChangeAim("stake", replace(aim, desperation=not aim.desperation)),
        "danger" if aim.desperation else "secondary",
        disabled=bool(view.why_no_desperation) and not aim.desperation,  # It can always be turned off.
    )


def _last_row(view: AttackPanelView, aim: Aim, other_side: Button) -> list[Button]:
    roll = Button("Roll", RollAim(aim), "success", disabled=view.planned is None or bool(view.why_not))
    return [roll, other_side, *([burn_button(aim.character)] if view.attacker.owed else [])]
