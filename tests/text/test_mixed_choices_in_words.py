from engine.rules.effects.rule import Rule
from engine.text.rule_words import occasions


def test_a_kind_of_roll_among_other_choices_is_denied_only_if_it_says_not():
    def words(*tests):
        return occasions.circumstances([Rule.model_validate({"on": "roll", "if": tests, "do": {"dice": 1}})])

    assert words(["Stealth", "range:Close"]) == "on Stealth or at Close range"
    assert words("not Stealth") == "except on Stealth"
