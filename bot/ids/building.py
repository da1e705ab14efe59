"""The builder's controls. Each holds every pick so far, so a second tap on one changes nothing more."""

import base64
import hashlib
from collections.abc import Iterable
from typing import Literal

from bot.ids.control import Control
from engine.actions.characters import builder_rules
from engine.actions.characters.builder_rules import Draft

CODE_LENGTH = 3


def codes_of(names: Iterable[str]) -> str:
    """A pick's code comes from its name, not its place in a table, so new rows leave it alone."""
    digests = (hashlib.sha256(name.encode()).digest() for name in names)
    return "".join(base64.b64encode(digest).decode()[:CODE_LENGTH] for digest in digests)


def draft_from(codes: str) -> Draft:
    """It stops short at a pick that this release does not offer."""
    draft = Draft()
    for start in range(0, len(codes), CODE_LENGTH):
        offered = {codes_of([name]): name for name in builder_rules.options(draft)}
        name = offered.get(codes[start : start + CODE_LENGTH])
        if name is None:
            break
        draft = builder_rules.pick(draft, name)
    return draft


class ShowDraft(Control, verb="draft"):
    codes: str = ""


class PickForDraft(Control, verb="drafts"):
    """A menu, each of whose values is the codes of the draft that it leads to."""

    menu: int  # a card's ids must differ


class SurpriseMe(Control, verb="surprise"):
    codes: str = ""


class OpenDraftForm(Control, verb="write"):
    form: Literal["name", "texts"]
    codes: str
    by_hand: int  # how many of the picks came before Surprise me


class SubmitDraftName(Control, verb="named"):
    serial: int
    codes: str
    by_hand: int


class SubmitDraftMemories(Control, verb="recall"):
    serial: int
    codes: str
    by_hand: int


class ConfirmDraft(Control, verb="build"):
    codes: str
