"""A start that has nothing to migrate goes by a list of the revisions, and not by Alembic."""

import subprocess
import sys

from alembic.script import ScriptDirectory

from engine.store import migrate


def test_the_list_is_that_of_the_scripts():
    scripts = ScriptDirectory.from_config(migrate.alembic_config())
    assert tuple(reversed([each.revision for each in scripts.walk_revisions()])) == migrate.REVISIONS


def test_importing_the_bot_does_not_load_alembic():
    code = "import sys, bot.cli.process; print('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"
