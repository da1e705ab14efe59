"""An NPC's abilities and Talents, as its GM reads them."""

from collections.abc import Sequence

from bot.kit.text import dotted, fitted, lines, plain, when
from engine.rules.sheets.talents import Talent
from engine.text.foes import in_a_line
from engine.text.rule_words import effects

LEAST_ROOM = 150  # characters, for the names alone


def ability_lines(talents: Sequence[Talent], room: int) -> str:
    """List some abilities with what each does, in as much detail as `room` characters hold."""
    if not talents:
        return ""
    for write in (_in_full, _in_brief):
        listed = lines("**Abilities**", *(f"- {dotted(f'**{plain(each.name)}**', *write(each))}" for each in talents))
        if len(listed) <= room:
            return listed
    return f"**Abilities** · {fitted((plain(each.name) for each in talents), max(room - 40, LEAST_ROOM), ', ')}"


def _in_brief(talent: Talent) -> list[str | None]:
    does = talent.gist or "; ".join(effects.of_rules(talent.rules)) or talent.left
    return [when(talent.rank, f"Rank {talent.rank}"), plain(does or "Yours to play: no entry has this name.")]


def _in_full(talent: Talent) -> list[str | None]:
    """Give an ability's figures. A Talent that players can learn has only its gist, as on their own lists."""
    return _in_brief(talent) if talent.list or not (talent.rules or talent.left) else [plain(in_a_line(talent))]
