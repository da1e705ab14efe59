"""Read a file or rehearse in a process of its own, which holds no lock of the bot's and gives all its memory back."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from engine.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")
MOST_SECONDS = 300
NICENESS = 5  # play comes first on a host with one core


def apart(work: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
    """Blocks until `work` has returned or refused. It is a module's function, and its values can be pickled."""
    places = filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")))
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps(partial(work, *args, **options)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(places)},
            capture_output=True,
            timeout=MOST_SECONDS,
            start_new_session=True,  # Ctrl-C lets the bot finish what it has begun
        )
    except subprocess.TimeoutExpired:
        raise Refusal(f"That took over {MOST_SECONDS // 60} minutes, so nothing changed.") from None
    if child.returncode:
        raise RuntimeError(f"a child process ended with {child.returncode}: {child.stderr.decode(errors='replace')}")
    result: T | Refusal = pickle.loads(child.stdout)
    if isinstance(result, Refusal):
        raise result
    return result


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    work = pickle.load(sys.stdin.buffer)
    try:
        result = work()
    except Refusal as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
