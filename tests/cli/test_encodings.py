"""Output that is not UTF-8, as in a pipe or a file on Windows."""

import io
import logging
import sys

import pytest

from bot.cli import cli, main
from bot.cli.logs import Discreet


@pytest.fixture(params=["cp1252", "cp437", "cp1251"])
def printed(request, monkeypatch):
    def run(*arguments, then=lambda: None):
        stream = io.TextIOWrapper(io.BytesIO(), encoding=request.param, write_through=True)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            patch.setattr(sys, "stderr", stream)
            status = main(list(arguments))
            then()
        return status, stream.buffer.getvalue().decode(request.param)

    return run


def test_a_roll_reads_in_plain_signs(printed):
    status, text = printed("roll", "2", "--tn", "30", "--bleed", "1", "--desperation", "--faces", "8+5,7,1")
    assert status == 0 and "[8+5!]  [7]  b1" in text and "Margin -10" in text


@pytest.mark.parametrize(
    "arguments",
    [
        "roll 4 --bleed 2",
        "roll 3 --bleed 3 --faces 1,1,1,1,1,1",
        "roll 4 --blaze --mods -1,aim",
        "roll 4 --faces 8,8,8,8",
        "roll 4 --faces 1,1,1,1",
        "odds 6 --bleed 3 --desperation --mods -1",
        "odds 1 --tn 99",
        "odds 40 --tn 2",
        *(f"{name} --help" for name in cli.commands),
    ],
)
def test_no_sign_of_the_bots_own_is_left_as_an_escape(printed, arguments):
    status, text = printed(*arguments.split())
    assert status == 0 and text and "\\" not in text


def test_other_characters_are_escaped_in_errors_and_the_log(printed):
    def log_a_line():
        handler = logging.StreamHandler()
        handler.setFormatter(Discreet([]))
        handler.handle(logging.makeLogRecord({"msg": "🐎 −1"}))

    status, text = printed("roll", "🐎", then=log_a_line)
    error, logged = text.splitlines()
    assert status == 2 and "\\U0001f40e" in error and "\\U0001f40e " in logged
