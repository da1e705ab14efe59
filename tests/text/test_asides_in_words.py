import re

import pytest

from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Rule
from engine.text.rule_words import effects


@pytest.mark.parametrize("special", Special)
def test_no_special_leaves_a_stray_comma(special):
    rule = Rule(on=Moment.ROLL).but(do=Does().but(special=(special,)))
    for words in (*effects.deeds_of(rule), *effects.of_rules([rule]), *effects.of_rules([rule, rule])):
        assert not re.search(r",($|[,)])", words)


def test_an_aside_is_closed_before_its_occasion():
    rule = Rule.model_validate({"on": "roll", "if": ["ranged"], "do": {"special": "second shot"}})
    assert effects.of_rules([rule])[0].endswith("Tempo + 1 more, on shots")


async def test_rapid_cycle_on_the_attack_panel(club):
    await club.ann.do("gear add", item="Volcanic")
    panel = await club.ann.pick(await club.ann.do("attack"), "Mara")
    panel.says("Tempo + 1 more)")
