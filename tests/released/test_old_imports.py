import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

NAMES = json.loads((Path(__file__).parent / "0.1.0-python.json").read_text())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_public_name_of_0_1_0_still_imports():
    old = [(module, name) for module, names in NAMES.items() for name in names.split()]
    assert len(old) > 500
    assert [(module, name) for module, name in old if not hasattr(import_module(module), name)] == []


def test_an_old_name_is_the_new_thing_and_warns_with_its_new_place():
    from engine.table.access import require_editable

    with pytest.warns(DeprecationWarning, match="is now engine.table.access.require_editable") as caught:
        from engine.actions.cast import owned
    assert owned is require_editable and caught[0].filename == __file__


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from engine.actions.cast import nonsense  # noqa: F401


def test_the_bot_itself_uses_no_old_name():
    subprocess.run([sys.executable, "-W", "error:engine.:DeprecationWarning", "-c", "import bot.client"], check=True)
