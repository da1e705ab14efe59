import json
from pathlib import Path

import pytest

from bot.cli import main

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/rolls.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_every_recorded_roll(case, capsys):
    assert main(["roll", *case["args"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {name: printed[name] for name in case["expect"]} == case["expect"]


def test_it_reads_as_plain_text(capsys):
    assert main(["roll", "2", "--tn", "hard", "--bleed", "1", "--desperation", "--faces", "8+5, 7, 1"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Success · solid, +1 Step",
        "[8+5💥]  [7]  🩸1",
        "20 vs TN 15 · Margin +5",
        "The Flicker · +1 Tension · +1 Strain",
    ]


def test_it_rolls_by_itself(capsys):
    assert main(["roll", "40d8", "--mods", "-1,aim", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["faces"]) == 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("6d6", "d8s"),
        ("41", "40"),
        ("40 --bleed 1", "40"),
        ("ballistics", "not a number of dice"),
        ("6 --tn 100", "99"),
        ("6 --bleed 4", "0 to 3"),
        ("6 --bleed x", "--bleed"),
        ("6 --mods sope", "Scope"),
        ("6 --edition long", "--edition"),
        ("2 --faces 1,2,3", "2 dice"),
        ("2 --faces 9,1", "not a d8"),
        ("2 --faces 8+5,1", "only with Desperation"),
        ("2 --desperation --faces 8,1", "rolled again"),
        ("", "DICE"),
    ],
)
def test_bad_input_is_one_line(arguments, cause, capsys):
    assert main(["roll", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out
