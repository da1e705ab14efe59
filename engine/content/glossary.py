"""The game's terms, skills, Callings, actions and named modifiers, in our own words."""

from typing import Annotated

from annotated_types import Interval

from engine.content.tables import Row, read_table

CHAPTERS = {
    1: "The Long Road",
    2: "The Soul",
    3: "The Armory & Economy",
    4: "The Duelist's Sum",
    5: "The Count",
    6: "Tearing the Veil",
    7: "The Disciplines",
    8: "Managing the Nightmare",
    9: "The Atlas",
    10: "The Bestiary",
}
SITE = "https://veil-and-lead.pages.dev"


class Gloss(Row):
    """What the glossary says of one name. `glossary/terms.toml` explains the keys."""

    gist: str
    brief: str = ""
    chapter: Annotated[int, Interval(ge=1, le=len(CHAPTERS))] | None = None
    facts: tuple[str, ...] = ()
    left: str = ""
    ruling: str = ""
    other_names: tuple[str, ...] = ()


TERMS = read_table("glossary/terms", Gloss)
RANKED = read_table("glossary/ranks", Gloss)
CALLING_GLOSSES = read_table("glossary/callings", Gloss)
ACTIONS = read_table("glossary/actions", Gloss)
MODIFIERS = read_table("glossary/modifiers", Gloss)
