"""Kernel locks on files. The death of a holder frees them, and no wait outlasts its deadline."""

import errno
import fcntl
import logging
import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from liasse.errors import LockTimeoutError
from liasse.store.files import make_directory, open_private

log = logging.getLogger(__name__)

WAIT_SECONDS = 5.0


class _Waiter(threading.Thread):
    """`flock` has no time limit, so this thread waits in its caller's place.

    It stays until the lock is freed, even if its caller has given up.
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__(daemon=True)
        self.began = time.monotonic()
        self.file = os.fstat(descriptor)
        # The lock lasts while either copy is open: if the caller has left, it goes at once.
        self._copy = os.dup(descriptor)

    def run(self) -> None:
        with suppress(OSError):  # The caller meets the same error.
            fcntl.flock(self._copy, fcntl.LOCK_EX)
        os.close(self._copy)


def acquire(path: Path, *, timeout: float = WAIT_SECONDS) -> int:
    """The descriptor that holds the lock. Raises LockTimeoutError."""
    while True:
        try:
            descriptor = open_private(str(path), os.O_RDWR | os.O_CREAT)
        except FileNotFoundError:
            make_directory(path.parent)
            continue
        try:
            if not (_try_lock(descriptor) or _wait_for_lock(descriptor, path, timeout)):
                cause = "Another process holds this lock; liasse doctor names it"
                raise LockTimeoutError(errno.EAGAIN, cause, str(path))
            if _is_at(descriptor, path):  # The last holder may have unlinked the file meanwhile.
                return descriptor
        except BaseException:
            os.close(descriptor)
            raise
        os.close(descriptor)


def _try_lock(descriptor: int, mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for_lock(descriptor: int, path: Path, timeout: float) -> bool:
    """The time counts from this process's oldest wait for it.

    So a holder that is stuck costs one wait, and later callers are refused at once.
    """
    file, now = os.fstat(descriptor), time.monotonic()
    waiters = (each for each in threading.enumerate() if isinstance(each, _Waiter))
    began = min((each.began for each in waiters if os.path.samestat(each.file, file)), default=now)
    if now >= began + timeout:
        return False
    waiter = _Waiter(descriptor)
    waiter.start()
    waiter.join(began + timeout - now)
    is_ours = _try_lock(descriptor)
    if not is_ours and began == now:
        log.warning("lock is not released %s pid=%s", path, holder_of(path))
    return is_ours


def _is_at(descriptor: int, path: Path) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(descriptor), path.stat())
    return False


def is_held(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        return not _try_lock(descriptor, fcntl.LOCK_SH)
    finally:
        os.close(descriptor)


def holder_of(path: Path) -> int | None:
    """The id of the process that holds it, if it is on this machine and the system tells."""
    with suppress(OSError):
        inode = path.stat().st_ino
        for line in Path("/proc/locks").read_text().splitlines():
            match line.split():
                case [_, "FLOCK", _, "WRITE", pid, file, *_] if file.endswith(f":{inode}"):
                    return int(pid)
    return None


def remove_if_free(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDWR)
    except FileNotFoundError:
        return False
    try:
        if is_free := _try_lock(descriptor) and _is_at(descriptor, path):
            # Under the lock, so that whoever has only just made the file makes it again.
            path.unlink(missing_ok=True)
        return is_free
    finally:
        os.close(descriptor)
