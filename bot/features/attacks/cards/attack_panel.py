"""The private panel that builds an attack by tapping. Its whole state is in its controls' ids and its own text."""

from collections.abc import Iterator
from dataclasses import replace

from bot.features.attacks.ids import Aim, ChangeAim, RollAim, TurnAim
from bot.features.rolls.cards.odds import other_obstacles, preview_lines, unavailable_line
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, StoredText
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
KINDS, BACK = "kinds", "back"  # turn the menu of modifiers to the kinds of damage, and back
SHOT = "shot:"  # begins a psionic shot's value, in the menu of Talents
STYLE_CONTROLS = {QUICK_SHOT: "quick", CALLED_SHOT: "called"}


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
    view: AttackPanelView, forecast: Forecast | None, page: int | None = None, *, kinds: bool = False
) -> Card:
    """Draw the attack panel.

    With no `page`, the targets open at the one that is picked. The odds sit by Roll, where a phone shows both.
    With `kinds`, the kinds of damage take the place of the other modifiers, since one menu cannot hold them all.
    """
    draft, aim = view.draft, _aim(view.draft)
    in_the_way = [view.why_not] if view.why_not else []
    return Card(
        [
            "### Attack",
            *_targets(view, aim, page),
            *_weapons(view, aim),
            _ranges(view, aim),
            _talents(view, aim),
            _kinds(view, aim) if kinds else _modifiers(view, aim),
            _blazes(view, aim),
            [_toggle(each.name, ChangeAim(STYLE_CONTROLS[each.name], aim), each.taken) for each in view.styles],
            _bleeds(view, aim),
            StoredText(WEAPON_SLOT, "Not carried", draft.other_weapon) if draft.other_weapon else None,
            StoredText(MODS_SLOT, "Modifiers", draft.mods) if draft.mods else None,
            lines(
                _headline(view),
                when(
                    view.most_targets > 1 and not view.catches,
                    small(f"It takes up to {view.most_targets} targets: pick them at the top."),
                ),
                catch_lines("It also catches", view.caught, view.friends),
                _odds(view, forecast) if forecast else when(not view.target, "Pick a target."),
                unavailable_line(in_the_way),
                other_obstacles(Obstacles(view.why_no_bleed, view.why_no_desperation), in_the_way),
            ),
            _last_row(view, aim),
        ]
    )


def _headline(view: AttackPanelView) -> str:
    draft = view.draft
    band = draft.band or (view.planned.attack.band if view.planned else None)
    at = (
        when(view.target, f" at {name_of(view.target)}")
        + when(draft.also, f" and {len(draft.also)} more")
        + when(band, f", {str(band).lower()} range")
    )
    return dotted(name_of(view.attacker), plain(_arm_name(view.arms[draft.weapon])) + at, plain(draft.shot))


def _odds(view: AttackPanelView, forecast: Forecast) -> str:
    roll, odds = view.planned, forecast.odds
    assert roll
    is_drawn = isinstance(roll.purpose, Attack) and roll.purpose.drawn
    attacked = [each for each in (*view.targets, view.attacker) if each.number in forecast.hits]
    each_target = (f"{plain(each.name)}\N{NO-BREAK SPACE}{percent(forecast.hits[each.number])}" for each in attacked)
    others = [each for each in attacked if each.size is None]  # than Hordes
    risks = {"Critical": odds.critical, "Fumble": odds.fumble, "Backlash": odds.backlash}
    rules = roll.strikes[0].less_idle_defences
    return lines(
        preview_lines(PreparedRoll(roll.check, roll.ranks, roll.declaration, roll.left_out, roll.ignored, rules), None),
        dotted(
            f"**Hit {when(roll.further, 'anyone ')}{percent(odds.success)}**"
            + when(view.may_yet_react, " before a Reaction"),
            f"Tempo {tempo_of(roll)}" + when(is_drawn, unbroken(f" + {TEMPOS[DRAW]} to {DRAW}")),
        ),
        when(roll.further, small(fitted(each_target, 800, " · "))),
        when(others, f"**Expected damage {forecast.damage:.1f}**")
        + when(len(others) > 1, " in all")
        + when(any(each.npc for each in others), " before\N{NO-BREAK SPACE}armor"),
        when(len(others) < len(attacked), f"**Expected kills {forecast.kills:.1f}**"),
        small(dotted(*(f"{name}\N{NO-BREAK SPACE}{percent(chance)}" for name, chance in risks.items() if chance))),
    )


def _targets(view: AttackPanelView, aim: Aim, page: int | None) -> list[Block]:
    def option(each: Character) -> Option:
        side = "NPC" if each.npc else None
        far = f"{view.metres[each.number]} m" if view.metres else None
        state = dotted(
            far,
            side,
            when(each.number in view.hidden, "hidden"),
            state_text(each),
            *(it.name for it in each.conditions),
        )
        return Option(each.name, str(each.number), state, chosen=each.number in picked)

    picked = (aim.target, *view.draft.also)
    if view.most_targets > 1:
        # Those picked are on every page, since the menu is where they are kept.
        first = [each for each in view.targets if each.number in picked]
        rest = [each for each in view.targets if each.number not in picked]
        more, turners = paged(rest, page or 0, max(MENU_SIZE - len(first), 1), lambda page: TurnAim(page, aim))
        options = [option(each) for each in (*first, *more)]
        return [Menu("Pick the targets", ChangeAim("target", aim), options, view.most_targets, TARGETS_SLOT), turners]
    if page is None:
        page = view.targets.index(view.target) // MENU_SIZE if view.target else 0
    shown, turners = paged(view.targets, page, MENU_SIZE, lambda page: TurnAim(page, aim))
    return [Menu("Pick a target", ChangeAim("target", aim), [option(each) for each in shown]), turners]


def _arm_name(arm: Arm) -> str:
    """Name a weapon with its rounds: `Superior Peacemaker 4/6`, or `Derringer 0/2 (empty)`."""
    name, gun = f"{arm.weapon.grade or ''} {arm.weapon.name}".strip(), arm.gun
    if gun is None:
        return name
    trouble = " (jammed)" if gun.jammed else when(gun.is_empty, " (empty)")
    return name + when(gun.capacity, f" {gun.left}/{gun.capacity}") + trouble


def _weapons(view: AttackPanelView, aim: Aim) -> Iterator[Menu]:
    options = [
        Option(
            _arm_name(arm),
            code,
            dotted(f"WR {arm.weapon.rating}", f"Tempo {arm.weapon.tempo}", *arm.weapon.qualities),
            chosen=code == aim.weapon,
        )
        for code, arm in view.arms.items()
    ]
    for count, start in enumerate(range(0, len(options), MENU_SIZE)):
        shown = options[start : start + MENU_SIZE]
        yield Menu("More weapons" if count else "Weapon", ChangeAim(f"arm{count}", aim), shown)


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


def _talents(view: AttackPanelView, aim: Aim) -> Menu | None:
    options = [_offer(each) for each in view.talents]
    kinds = ("Rounds and gear" if each.is_gear else "Talents" for each in view.talents)
    title = "Talents, gear" if len(titles := set(kinds)) > 1 else "".join(titles)
    return Menu(_with_the_taken(title, view.talents), ChangeAim("talent", aim), options) if options else None


def _modifiers(view: AttackPanelView, aim: Aim) -> Menu:
    kinds = Option("Kind of damage…", KINDS, "Fire, salt, iron and the like")
    options = [*([Option("No modifiers", NONE)] if view.draft.mods else []), *map(_offer, view.modifiers), kinds]
    return Menu(_with_the_taken("Modifiers", [*view.modifiers, *view.kinds]), ChangeAim("mods", aim), options)


def _kinds(view: AttackPanelView, aim: Aim) -> Menu:
    options = [*map(_offer, view.kinds), Option("Other modifiers…", BACK)]
    return Menu("Pick a kind of damage", ChangeAim("mods", aim), options)


def _blazes(view: AttackPanelView, aim: Aim) -> Menu | None:
    who = view.attacker
    sparks = [] if who.owed or (who.npc and not aim.blaze) else who.sparks
    options = [Option(f"Blaze: {each}", each, chosen=each == aim.blaze) for each in sparks]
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


def _last_row(view: AttackPanelView, aim: Aim) -> list[Button]:
    desperation = Button(
        f"Desperation: {'on' if aim.desperation else 'off'}",
        ChangeAim("stake", replace(aim, desperation=not aim.desperation)),
        "danger" if aim.desperation else "secondary",
        disabled=bool(view.why_no_desperation) and not aim.desperation,  # It can always be turned off.
    )
    roll = Button("Roll", RollAim(aim), "success", disabled=view.planned is None or bool(view.why_not))
    return [desperation, roll, *([burn_button(aim.character)] if view.attacker.owed else [])]
