"""Temporary directories. They hold people's papers, and so must not outlast a kill."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "liasse-scratch-"


@contextmanager
def scratch_directory() -> Iterator[Path]:
    """A lock marks it as in use. If its process is killed, `remove_abandoned` finds it."""
    with ExitStack() as held:
        while not _lock(path := Path(tempfile.mkdtemp(prefix=_PREFIX)), held):
            pass  # Another process took it for abandoned, before it was locked.
        held.callback(shutil.rmtree, path, ignore_errors=True)
        yield path


@contextmanager
def watched_directory() -> Iterator[Path]:
    """For a command, after which none may ever run: a shell removes it if the command is killed."""
    with (
        scratch_directory() as path,
        subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; rm -rf -- "$0"', path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ),
    ):
        yield path


def remove_abandoned() -> None:
    with suppress(OSError):  # There may be no temporary directory at all.
        for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with ExitStack() as held, suppress(OSError):
                if path.lstat().st_uid == os.getuid() and _lock(path, held):
                    shutil.rmtree(path)


def _lock(directory: Path, held: ExitStack) -> bool:
    try:
        descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        held.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, FileNotFoundError):
        return False
    return directory.exists()
