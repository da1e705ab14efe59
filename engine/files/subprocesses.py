"""Read a file or rehearse in a process of its own, which holds no lock of the bot's and gives all its memory back."""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar

from engine.errors import Refusal, Restarting

P = ParamSpec("P")
T = TypeVar("T")
MOST_SECONDS = 300
NICENESS = 5  # Play comes first on a host with one core.
PULSE_SECONDS = 0.25
NEW_PROCESS_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Only Windows has it.

_children: set[subprocess.Popen[bytes]] = set()
_stopping = threading.Event()


def in_a_subprocess(work: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
    """Run `work` in a child process, and block until it returns or refuses.

    It must be a module's function, and its values must be picklable.
    """
    request = pickle.dumps(partial(work, *args, **options))
    with _start_child() as child:
        _children.add(child)
        try:
            if _stopping.is_set():
                raise Restarting
            output, errors = child.communicate(request, timeout=MOST_SECONDS)
        except subprocess.TimeoutExpired:
            raise Refusal(f"That took over {MOST_SECONDS // 60} minutes, so nothing changed.") from None
        finally:
            _children.discard(child)
            child.kill()
    _require_a_clean_end(child, errors)
    result: T | Refusal = pickle.loads(output)
    if isinstance(result, Refusal):
        raise result
    return result


class Feed(Generic[T]):
    """What a generator yields in a child process, value by value. Whoever pours it must see that it is stopped."""

    def __init__(self, work: Callable[P, Generator[T, None, None]], *args: P.args, **options: P.kwargs) -> None:
        self._work = partial(work, *args, **options)
        self._child: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    def pour(self, into: Callable[[T], object]) -> None:
        """Start the child, and block while handing on its values, until it ends, refuses or is stopped."""
        request = pickle.dumps(self._work)
        with _start_child() as child:
            assert child.stdin and child.stdout and child.stderr
            self._child = child
            _children.add(child)
            try:
                if self._is_stopped or _stopping.is_set():
                    child.kill()
                with suppress(OSError), child.stdin:  # If the child is gone, its end says why.
                    child.stdin.write(request)
                with suppress(EOFError, pickle.UnpicklingError):  # A child that is killed may leave half a value.
                    while not isinstance(value := pickle.load(child.stdout), Refusal):
                        into(value)
                    raise value
                errors = child.stderr.read()
                child.wait()
            finally:
                _children.discard(child)
                child.kill()
        if not self._is_stopped:
            _require_a_clean_end(child, errors)

    def stop(self) -> None:
        """End the child, from any thread, even if it has yet to start."""
        self._is_stopped = True
        if self._child:
            self._child.kill()


def _require_a_clean_end(child: subprocess.Popen[bytes], errors: bytes) -> None:
    if child.returncode and _stopping.is_set():
        raise Restarting
    if child.returncode:
        raise RuntimeError(f"a child process ended with {child.returncode}: {errors.decode(errors='replace').strip()}")


def stop_children() -> None:
    """End every child, and any that starts later. A child saves nothing, so its work can simply be asked for again."""
    _stopping.set()
    for child in list(_children):
        child.kill()


def _start_child() -> subprocess.Popen[bytes]:
    """Start a Python process that runs this module, on the same code as the bot."""
    places = filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(places)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # These two keep Ctrl-C from the child, whose death would otherwise look like a bug.
        start_new_session=True,
        creationflags=NEW_PROCESS_GROUP,
    )


def _exit_with_the_parent() -> None:
    """End this child once its parent is gone. It keeps writing to the parent, which then fails on every system."""
    with suppress(OSError):
        while True:
            os.write(sys.stderr.fileno(), b"\n")
            time.sleep(PULSE_SECONDS)
    os._exit(1)


def _serve() -> None:
    """In the child, run the pickled call from standard input, and write what it returns, yields or refuses."""
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    gc.disable()  # Loading imports the engine, and the collector need never search its modules and its book.
    work = pickle.load(sys.stdin.buffer)
    gc.freeze()
    gc.enable()
    try:
        result = work()
        for value in result if isinstance(result, Generator) else [result]:
            pickle.dump(value, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except Refusal as refusal:
        pickle.dump(refusal, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    os._exit(0)  # Nothing here needs closing, and freeing every module takes a tenth of a second.


if __name__ == "__main__":
    _serve()
