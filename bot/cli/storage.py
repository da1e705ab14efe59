"""Commands that look after the database."""

import sys
from pathlib import Path

import click

from bot.cli.event_loop import run_until_done
from engine.errors import Refusal


def _own_database() -> Path:
    """The path of the SQLite database that the settings name."""
    from bot.cli.settings import load_settings
    from engine.store.connect import is_postgres, parse_url, sqlite_path

    url = parse_url(load_settings().database_url.get_secret_value())
    if is_postgres(url):
        raise Refusal("DATABASE_URL names PostgreSQL, and this command reads SQLite. For PostgreSQL, use pg_dump.")
    if not (path := sqlite_path(url)).is_file():
        raise Refusal(f"There is no database at {path}. Run this where the bot runs, or set DATABASE_URL.")
    return path


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to FILE. The bot can keep running."""
    from engine.store.sqlite.backup import back_up

    if file.exists():
        raise Refusal(f"{file} already exists, and a backup never overwrites. Give a new name.")
    back_up(_own_database(), file)
    click.echo(f"Backed up to {file}")


@click.command(name="copy-database")
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy the SQLite database into the empty PostgreSQL at URL. Stop the bot first."""
    counts = run_until_done(_copy(_own_database(), url))
    click.echo(f"Copied and counted: {', '.join(f'{count} {table}' for table, count in counts.items())}.")
    click.echo("Point DATABASE_URL at it, and start the bot.")


async def _copy(path: Path, url: str) -> dict[str, int]:
    from engine.store.connect import connect, is_postgres, parse_url
    from engine.store.postgres import transfer

    if not is_postgres(parse_url(url)):
        raise Refusal("Give a PostgreSQL URL, such as postgres://user:password@host/veil_lead.")
    await (await connect(f"sqlite:///{path}")).close()  # Opening it brings it to this release's schema.
    target = await connect(url)
    try:
        with transfer.snapshot_of(path) as source:
            total = sum(transfer.row_counts(source).values())
            with click.progressbar(length=total, label="Copying", show_pos=True, file=sys.stderr) as bar:
                return await target.write(lambda connection: transfer.copy_all(source, connection, bar.update))
    finally:
        await target.close()
