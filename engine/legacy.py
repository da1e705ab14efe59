"""Keeps the module paths and names of 0.1.0 that have moved working, each with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

# Old and new, under `engine`. A module's row serves every name in it that has no `module:name` row of its own.
MOVED = {
    "actions.attacks": "actions.combat.attacks",
    "actions.attacks:StandoffView": "mechanics.combat.standoffs:StandoffView",
    "actions.attacks:standoff_view": "mechanics.combat.standoffs:standoff_view",
    "actions.boards": "actions.group_rolls.answering",
    "actions.boards:open_board": "mechanics.boards:open_board",
    "actions.boards:close_board": "mechanics.boards:close_board",
    "actions.campaign_data": "actions.campaign.campaign_data",
    "actions.campaign_data:snapshot": "queries.exports:snapshot",
    "actions.campaign_data:export": "queries.exports:export",
    "actions.cast": "table.access",
    "actions.cast:owned": "table.access:require_editable",
    "actions.cast:played": "table.access:require_playable",
    "actions.cast:played_if_any": "table.access:playable_if_any",
    "actions.cast:active_party": "mechanics.sheets.whole_party:active_party",
    "actions.cast:party": "mechanics.sheets.whole_party:living",
    "actions.channeling": "actions.rolls.channeling",
    "actions.character_files": "actions.sheets.character_files",
    "actions.character_files:give": "actions.sheets.characters:give",
    "actions.characters": "actions.sheets.characters",
    "actions.characters:PARTY_WORDS": "mechanics.sheets.whole_party:PARTY_WORDS",
    "actions.characters:clashing": "mechanics.sheets.admission:clashing",
    "actions.characters:checked_name": "mechanics.sheets.admission:checked_name",
    "actions.characters:require_room": "mechanics.sheets.admission:require_room",
    "actions.characters:check_new": "mechanics.sheets.admission:check_new",
    "actions.characters:admit": "mechanics.sheets.admission:admit",
    "actions.characters:refit": "mechanics.sheets.refitting:refit",
    "actions.choices": "actions.rolls.offers",
    "actions.choices:take_benefit": "actions.rolls.benefits:take_benefit",
    "actions.conditions": "actions.sheets.conditions",
    "actions.conditions:WHOLE_PARTY": "mechanics.sheets.whole_party:WHOLE_PARTY",
    "actions.conditions:targets": "mechanics.sheets.whole_party:targets",
    "actions.contests": "actions.group_rolls.contests",
    "actions.costs": "mechanics.rolls.costs",
    "actions.count": "actions.combat.count",
    "actions.count:acting": "mechanics.combat.turns:acting",
    "actions.count:bleeding": "mechanics.combat.count_view:bleeding",
    "actions.declaring": "mechanics.rolls.declaring",
    "actions.declaring:Intent": "mechanics.rolls.declaring:ParsedRoll",
    "actions.declaring:Declared": "mechanics.rolls.declaring:PreparedRoll",
    "actions.effects": "mechanics.sheets.track_effects",
    "actions.extended": "actions.group_rolls.extended",
    "actions.fights": "mechanics.combat.fights",
    "actions.fights:Running": "mechanics.combat.fights:ActiveFight",
    "actions.fights:jolt": "mechanics.combat.fights:on_damage",
    "actions.fixing": "actions.rolls.fixing",
    "actions.intercepts": "actions.combat.intercepts",
    "actions.ledger": "table.ledger",
    "actions.memories": "actions.sheets.memories",
    "actions.mettle": "actions.sheets.mettle",
    "actions.mettle:why_no_reaction": "mechanics.combat.reactions:why_no_reaction",
    "actions.mettle:can_react": "mechanics.combat.reactions:can_react",
    "actions.mettle:pay_for_reaction": "mechanics.combat.reactions:pay_for_reaction",
    "actions.mettle:take_turn_by_rolling": "mechanics.combat.reactions:take_turn_by_rolling",
    "actions.mettle:renew_reaction": "mechanics.combat.reactions:renew_reaction",
    "actions.posted": "queries.live_cards",
    "actions.reading": "queries.log",
    "actions.reading:BOARDS_SEARCHED": "queries.party:BOARDS_SEARCHED",
    "actions.reading:Wait": "queries.party:Wait",
    "actions.reading:Party": "queries.party:Party",
    "actions.reading:party": "queries.party:party",
    "actions.reading:STATS_ROLLS": "queries.stats:STATS_ROLLS",
    "actions.reading:recent_rolls": "queries.stats:recent_rolls",
    "actions.reading:Luck": "queries.stats:Luck",
    "actions.reading:luck": "queries.stats:luck",
    "actions.requests": "actions.group_rolls.requests",
    "actions.rerolls": "actions.rolls.rerolls",
    "actions.rerolls:PushChoice": "queries.pushes:PushChoice",
    "actions.rerolls:PushMenu": "queries.pushes:PushMenu",
    "actions.rerolls:push_menu": "queries.pushes:push_menu",
    "actions.resting": "actions.campaign.resting",
    "actions.reversal": "table.take_back",
    "actions.revising": "mechanics.rolls.revising",
    "actions.roll_state": "mechanics.rolls.roll_state",
    "actions.rollers": "mechanics.group_rolls.rollers",
    "actions.rolling": "actions.rolls.rolling",
    "actions.rolling:Typed": "mechanics.rolls.declaring:RollInput",
    "actions.rolling:read": "mechanics.rolls.declaring:read",
    "actions.rolling:make": "mechanics.rolls.throwing:make",
    "actions.rolling:cast_dice": "mechanics.rolls.throwing:pay_and_throw",
    "actions.rolling:record": "mechanics.rolls.throwing:record",
    "actions.secrets": "actions.rolls.secrets",
    "actions.settling": "mechanics.rolls.consequences",
    "actions.setup": "actions.campaign.setup",
    "actions.suggest": "queries.suggest",
    "actions.table": "table.table",
    "actions.tallies": "mechanics.group_rolls.tallies",
    "actions.tallies:stored_board": "mechanics.boards:stored_board",
    "actions.tension": "actions.campaign.tension",
    "actions.tracks": "actions.sheets.tracks",
    "actions.turns": "mechanics.combat.turns",
    "actions.turns:FightView": "mechanics.combat.count_view:FightView",
    "actions.turns:TurnCalled": "mechanics.combat.count_view:TurnCalled",
    "actions.turns:keep_up": "mechanics.combat.turn_starts:advance_fights",
    "actions.turns:view": "mechanics.combat.count_view:view",
    "actions.undoing": "actions.campaign.undoing",
    "actions.viewing": "queries.sheets",
    "actions.weighing": "queries.previews",
    "actions.weighing:Prospect": "queries.previews:RollPreview",
    "actions.weighing:prospect": "queries.previews:preview",
    "rules.sheet": "rules.sheets.sheet",
    "rules.tracks": "rules.sheets.tracks",
    "rules.memories": "rules.sheets.memories",
    "rules.mettle": "rules.sheets.mettle",
    "rules.penalties": "rules.sheets.penalties",
    "rules.penalties:Condition": "rules.sheets.effects:Condition",
    "rules.penalties:SUPPRESSED": "content.conditions:SUPPRESSED",
    "rules.penalties:BLINDED": "content.conditions:BLINDED",
    "rules.penalties:SHIVER": "content.conditions:SHIVER",
    "rules.penalties:BOOK_CONDITIONS": "content.conditions:BOOK_CONDITIONS",
    "rules.penalties:CHILLED": "content.conditions:CHILLED",
    "rules.count": "rules.combat.count",
    "rules.weapons": "rules.combat.weapons",
    "rules.weapons:WEAPONS": "content.weapons:WEAPONS",
    "rules.channeling": "rules.combat.channeling",
    "rules.contests": "rules.group_rolls.contests",
    "rules.extended": "rules.group_rolls.extended",
    "files.characters:Portable.dress": "files.characters:Portable.apply_to",
    "files.soundness:NUMBERS": "records.bounds:NUMBERS",
    "files.soundness:IDS": "records.bounds:IDS",
    "files.soundness:LATEST_SECOND": "records.bounds:LATEST_SECOND",
    "text.modifier_names": "text.modifier_syntax.names",
    "store.hot": "store.precompiled",
    "store.hot:Hot": "store.precompiled:Precompiled",
}


_OLD_MODULES = {f"engine.{old.partition(':')[0]}" for old in MOVED}


def _new_place(module: str, name: str) -> tuple[str, str] | None:
    old = module.removeprefix("engine.")
    if f"{old}:{name}" in MOVED:
        new_module, _, new_name = MOVED[f"{old}:{name}"].partition(":")
        return f"engine.{new_module}", new_name
    if old in MOVED and not name.startswith("__"):
        return f"engine.{MOVED[old]}", name
    return None


def _forward(module: str, name: str) -> Any:
    place = _new_place(module, name)
    if place is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    found = attrgetter(place[1])(import_module(place[0]))
    warnings.warn(f"{module}.{name} is now {'.'.join(place)}", DeprecationWarning, stacklevel=2)
    return found


def _forwarded_method(module: str, name: str) -> Callable[..., Any]:
    return lambda *args, **options: _forward(module, name)(*args, **options)


def _names_with_rows(module: str) -> list[str]:
    return [row.partition(":")[2] for row in MOVED if f"engine.{row}".startswith(f"{module}:")]


def _public_names(module: str) -> list[str]:
    successor = import_module(f"engine.{MOVED[module.removeprefix('engine.')]}")
    return _names_with_rows(module) + [name for name in vars(successor) if not name.startswith("_")]


class _Forwarder(Loader):
    """Loads what is left of an old module, if anything, and forwards the names that it no longer has."""

    def __init__(self, remains: Loader | None) -> None:
        self._remains = remains

    def exec_module(self, module: ModuleType) -> None:
        if self._remains:
            self._remains.exec_module(module)
        else:
            vars(module)["__all__"] = _public_names(module.__name__)
        vars(module)["__getattr__"] = partial(_forward, module.__name__)
        for name in _names_with_rows(module.__name__):
            owner, _, method = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), method, _forwarded_method(module.__name__, name))


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Forwarder(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
