"""Slow, and needs the package index: `.ci/run` asks for it with TEST_EVERYTHING=1."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.bench import chronicle
from tests.support.effort import EVERYTHING

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(not EVERYTHING, reason="set TEST_EVERYTHING=1 to build and install")


def install(source, folder):
    python = folder / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    target = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "--no-compile", "-c", ROOT / "constraints.txt", target], check=True
    )
    return python


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_installed_copy_starts_and_rolls(wire, source):
    async with wire.bot(install(source, wire.folder)):
        assert "TN 13" in await wire.ask(wire.ann, "roll", check="6")
        assert "Getting started" in await wire.ask(wire.ann, "help")
        await chronicle.chronicle(wire, await chronicle.with_its_button(wire))  # It needs the templates.
