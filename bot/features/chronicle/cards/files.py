"""The private cards that carry a chronicle or a sheet."""

from bot.features.chronicle.ids import OpenFullChronicle
from bot.kit.parts import Button, Card, Tone, Upload
from bot.kit.text import WARNING, dotted, lines, plain, small, when
from engine.actions.chronicle.chronicles import Scope
from engine.printing.volumes import Volume


def writing_card() -> Card:
    return Card([lines("Writing the chronicle…", small("A long campaign takes a minute or two."))])


def failed_card(reason: str) -> Card:
    return Card([WARNING + plain(reason)])


def volume_card(volume: Volume, scope: Scope) -> Card:
    """Hand over one file of a chronicle. A GM is offered the full one with the last."""
    part = when(volume.part, f"part {volume.part}{when(volume.is_last, ', the last')}")
    holds = (
        "🔒 **For GMs only.** It has secret rolls, NPCs' sheets, private notes, and everyone's Memories and Notes."
        if scope.is_full
        else "It holds only what the whole table may know, and no channel more private than this one."
    )
    opening = "Each part opens alone, in any browser." if volume.part else "Download it, and open it in any browser."
    offers_more = scope.is_for_a_gm and volume.is_last and not scope.is_full
    return Card(
        [
            lines(f"### {dotted('Full chronicle' if scope.is_full else 'Chronicle', part)}", holds, small(opening)),
            Upload(volume.name, volume.data),
            [Button("Full chronicle (GM only)", OpenFullChronicle())] if offers_more else None,
        ],
        Tone.VEIL if scope.is_full else Tone.PLAIN,
    )


def printed_card(file: tuple[str, bytes]) -> Card:
    how = "Download it, open it in any browser, and print it. It fits one page."
    return Card([lines(how, small("It has the character's Memories and Notes.")), Upload(*file)])
