"""Starting and killing a page process. It needs no library, so a command can do it first of all."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from liasse.scratch import scratch_directory, watched_directory

NO_PLUGINS = {"PYDANTIC_DISABLE_PLUGINS": "1"}
"""Looking for them opens every installed package, and one could send our values elsewhere."""
# The pool fills the cores; threads inside a process would only fight over them.
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
# Left to itself, glibc comes to take whole images from its heap, which it then never gives back.
_MEMORY = {
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "0",  # OpenVINO has a cache of its own.
}
# These processes open strangers' files, so they get only what it takes to start, and no secret.
_INHERITED = re.compile(
    r"PATH|HOME|LANG|LANGUAGE|LC_\w+|TZ|PYTHON\w+|VIRTUAL_ENV|(DY)?LD_\w*LIBRARY_PATH|LD_PRELOAD"
    r"|TESSDATA_PREFIX|FONTCONFIG_(FILE|PATH)|XDG_(DATA|CACHE|CONFIG)_\w+|MALLOC_\w+"
)
# The collector rests until `serve` has loaded what it needs.
_ENTRY = "import gc; gc.disable(); from liasse.jobs.pool.page_process import serve; serve()"


class Child:
    def __init__(self, *, ahead: bool = False) -> None:
        """One that is started `ahead`, by a command, loads the readers and the rules unasked."""
        with ExitStack() as held:
            scratch = held.enter_context(watched_directory() if ahead else scratch_directory())
            self.channel, theirs = socket.socketpair()
            held.enter_context(self.channel)
            with theirs:
                self._process = subprocess.Popen(
                    # -P: a module in the current directory, often the data directory, is not ours.
                    [sys.executable, "-P", "-c", _ENTRY, str(theirs.fileno()), *["ahead"] * ahead],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    env=_environment() | {"TMPDIR": str(scratch)},
                    process_group=0,
                )
            held.enter_context(self._process)
            self._held = held.pop_all()
        threading.Thread(target=self._process.wait, daemon=True).start()  # It leaves no zombie.

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    def kill(self) -> None:
        """With the programs that it started."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        """Wait for its end, and remove its files."""
        self._held.close()


def _environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
    return _MEMORY | inherited | _ONE_THREAD | NO_PLUGINS


_spare: list[Child] = []


@contextmanager
def started_ahead() -> Iterator[None]:
    """Start the process that `next_child` will give first."""
    with suppress(OSError):  # The pool will try again, and say what is wrong.
        _spare.append(Child(ahead=True))
    try:
        yield
    finally:
        while _spare:
            (unused := _spare.pop()).kill()
            unused.close()


def next_child() -> Child:
    return _spare.pop() if _spare else Child()
