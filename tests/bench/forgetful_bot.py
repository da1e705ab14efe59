"""The real bot, which forgets what it has worked out before each `/odds` and `/stats`."""

import sys

from bot.cli import main as run_the_bot
from bot.kit import chart
from engine.actions.rolls import previews, stats
from engine.rules import dice_facts, odds


def forget_answers():
    for cached in (odds._odds, odds._headline, chart._drawn):
        cached.cache_clear()


def forget_everything():
    for module in (odds, dice_facts, chart):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def _run(forget):
    def forgetting(work):
        def afresh(*args):
            forget()
            return work(*args)

        return afresh

    previews.compare, stats.luck = forgetting(previews.compare), forgetting(stats.luck)
    sys.argv = ["veil-lead", "run"]
    return run_the_bot()


def cold():
    return _run(forget_everything)


def with_tables():
    """It keeps the tables that all rolls share, as a bot soon has them, and no answer."""
    return _run(forget_answers)
