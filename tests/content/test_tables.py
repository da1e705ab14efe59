from collections import Counter

from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.talents import TALENTS
from engine.rules.combat.channeling import RANKS
from engine.rules.sheets.talents import Timing


def test_the_books_counts():
    lists = Counter(each.list for each in TALENTS.values())
    mundane = [name for name, calling in CALLINGS.items() if not calling.first_talent]
    psionic = [each for each in TALENTS.values() if each.rank]
    assert (len(ORIGINS), len(TRAGEDIES), len(CALLINGS), len(TALENTS), len(psionic)) == (4, 6, 10, 171, 61)
    assert ([lists[name] for name in mundane], lists["combat"], lists["non-combat"]) == ([12] * 5, 30, 20)
    assert set(lists) == {*CALLINGS, "combat", "non-combat"}
    timed = [each for each in psionic if each.timing is Timing.ACTION and not each.weapon_tempo]
    assert sum(each.tempo == RANKS[each.rank].tempo for each in timed) == 9
