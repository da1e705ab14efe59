"""The list of a campaign's own entries, the form for one, and how it was understood."""

from collections.abc import Sequence

from bot.features.homebrew import ids
from bot.features.lookup.cards.articles import article_texts
from bot.kit.parts import Block, Button, Card, Field, Form, Menu, Option, Rule, StoredText, Tone, Upload
from bot.kit.questions import confirmation
from bot.kit.text import WARNING, dotted, footer, lines, paged, plain, plural, small, when
from engine import limits
from engine.actions.homebrew.editing import Outcome
from engine.actions.homebrew.explaining import Listed, Understood
from engine.content.kinds import KINDS
from engine.errors import Refusal, listed
from engine.records.entry import Entry

DRAFT_SLOT = 101
FORM_LENGTH = 3000  # leaves room on the card that holds the text, for how it was understood
PAGE = 20
_TO_UNDO = "/gm undo takes it back"


def _about(entry: Listed) -> str:
    return dotted(entry.kind, when(entry.is_a_house_rule, "house rule"), when(not entry.is_public, "GMs only"))


def list_card(entries: Sequence[Listed], page: int = 0) -> Card:
    shown, turners = paged(entries, page, PAGE, ids.TurnHomebrew)
    text = lines(
        "### Homebrew",
        *(f"**{plain(each.name)}** · {_about(each)}" for each in shown),
        when(not entries, "This campaign has no entries of its own yet."),
        small(
            dotted(
                when(entries, f"{len(entries)} of {limits.HOMEBREW_ENTRIES}"),
                "To change one of the book's, give /homebrew its name. To add many, give it a TOML file.",
            )
        ),
    )
    menu = Menu("Open an entry", ids.PickEntry(), [Option(each.name, each.code, _about(each)) for each in shown])
    buttons = [Button(f"New {kind.label}", ids.NewEntry(kind.name)) for kind in KINDS.values()]
    export = [Button("Export", ids.ExportHomebrew())] if entries else []
    return Card([text, menu if entries else None, turners, [*buttons, *export]])


def _explained(entry: Understood, room: int) -> list[str]:
    who = "Players can look it up." if entry.listed.is_public else "Hidden from players until it acts or is theirs."
    head = lines(f"**{plain(entry.listed.name)}**", *(WARNING + plain(each) for each in entry.doubts))
    body, foot = article_texts(entry.article, room - len(head + who))
    return [lines(head, body), lines(foot, small(who))]


def entry_card(entry: Understood) -> Card:
    code = entry.listed.code
    buttons = [Button("Edit", ids.EditEntry(code), "primary"), Button("Delete", ids.DeleteEntry(code), "danger")]
    return Card([*_explained(entry, 3500), [*buttons, Button("All entries", ids.TurnHomebrew())]])


def form(text: str | None) -> Form:
    """The form for an entry's text. It opens blank if the database was too slow to give any."""
    if text and len(text) > FORM_LENGTH:
        raise Refusal(
            "That entry is too long for a form. Press Export on /homebrew, edit the file, and give it to /homebrew."
        )
    hint = "Its name in brackets, then one field to a line. You see how it was read before it is saved."
    example = '["Thick Hide"]\nrules = [{ on = "always", do = { armor = 1 } }]'
    field = Field("entry", "Entry", hint, text or "", example, max_length=FORM_LENGTH, required=True)
    return Form("Homebrew", ids.SubmitEntry(), [field])


def _kept(text: str) -> StoredText:
    return StoredText(DRAFT_SLOT, "You typed:", text)


def refused_card(reason: str, text: str) -> Card:
    """Hand a refused text back, with the reason."""
    return Card([WARNING + plain(reason), _kept(text), [Button("Fix it", ids.RetryEntry(), "primary")]], Tone.BAD)


def _all_explained(outcome: Outcome, budget: int) -> list[Block]:
    more = len(outcome.new) + len(outcome.changed) + len(outcome.unchanged) - len(outcome.understood)
    told: list[Block] = []
    for each in outcome.understood:
        told += [Rule(), *_explained(each, budget // len(outcome.understood) - 100)]
    return [*told[1:], when(more, small(f"/homebrew lists the other {more}."))]


def _names(verb: str, names: Sequence[str]) -> str:
    return when(names, f"{verb} {listed(map(plain, names), 'and', most=3)}.")


def preview_card(outcome: Outcome, text: str) -> Card:
    """Show how a text was understood, with the buttons that save it or change it."""
    is_news = bool(outcome.new or outcome.changed)
    status = "Nothing is saved yet." if is_news else "That is what is saved already."
    note = small(f"{status} {_names('Saving replaces your', outcome.changed)}".strip())
    buttons = [*[Button("Save", ids.SaveEntry(), "success")] * is_news, Button("Edit", ids.RetryEntry())]
    if not outcome.new and len(outcome.understood) == 1:
        buttons.append(Button("Delete", ids.DeleteEntry(outcome.understood[0].listed.code), "danger"))
    return Card([*_all_explained(outcome, 3700 - len(text)), _kept(text), note, buttons])


def saved_card(outcome: Outcome) -> Card:
    assert outcome.entry
    saved = plural(len(outcome.new) + len(outcome.changed), "entry", "entries")
    foot = lines(small(_names("This replaced your", outcome.changed)), footer(outcome.entry, _TO_UNDO))
    buttons = [Button("All entries", ids.TurnHomebrew())]
    return Card([f"### Saved {saved}", *_all_explained(outcome, 3000), foot, buttons], Tone.GOOD)


def deletion_question(entry: Understood) -> Card:
    after = "The book's comes back." if entry.listed.is_a_house_rule else "Whoever has it keeps it on their sheet."
    return confirmation(f"Delete **{plain(entry.listed.name)}**? {after}", ids.DeleteEntry(entry.listed.code, True))


def deleted_card(entry: Entry) -> Card:
    text = lines(f"**{plain(entry.note)}** is deleted.", footer(entry, _TO_UNDO))
    return Card([text, [Button("All entries", ids.TurnHomebrew())]])


def export_card(pack: bytes) -> Card:
    return Card(
        ["This campaign's homebrew. Give the file to /homebrew, here or in another.", Upload("homebrew.toml", pack)]
    )
