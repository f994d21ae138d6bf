"""What a command asks of its own process: UTF-8 in any locale, and no file left behind."""

import io
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from liasse.scratch import watched_directory


def use_utf8() -> None:
    """In an ASCII locale it starts again, since arguments and file names are already misread."""
    if sys.getfilesystemencoding() == "ascii":
        os.environ["PYTHONUTF8"] = "1"  # For the processes that it starts.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])  # noqa: S606
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def directory_for_one_run() -> Iterator[Path]:
    """It takes all the command's temporary files, and goes however the command ends."""

    def end(number: int, _frame: object) -> None:
        # At once: an exception raised in the middle of a worker's loop could leave it stuck.
        shutil.rmtree(path, ignore_errors=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with watched_directory() as path:
        tempfile.tempdir = str(path)
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # As under `nohup`.
                signal.signal(number, end)
        yield path
