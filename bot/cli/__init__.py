"""The `veil-lead` command."""

import sys

import click

from bot.cli.dice import roll, show_odds
from bot.cli.output import spell_out_what_cannot_be_printed
from bot.cli.serving import demo, run
from bot.cli.storage import backup, copy_database
from engine.errors import Refusal, Unavailable

BAD_INPUT = 2


@click.group(
    commands=[run, demo, roll, show_odds, backup, copy_database],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="veil-lead")
def cli() -> None:
    """An unofficial Discord bot for The Veil & Lead."""


def main(arguments: list[str] | None = None) -> int:
    """Run the command, and return its exit code.

    Every failure that a person can mend ends in one line, not a traceback.
    """
    spell_out_what_cannot_be_printed()
    try:
        cli.main(arguments, prog_name="veil-lead", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(error.format_message())
    except Refusal as refusal:
        return _fail(str(refusal))
    except Unavailable as fault:
        return _fail(f"The database can't be used: {fault}")
    except click.Abort:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"veil-lead: {' '.join(message.split())}", file=sys.stderr)
    return BAD_INPUT
