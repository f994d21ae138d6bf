"""Kernel locks on files: the death of the holder frees them."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from liasse.store.files import make_directory, open_private


def acquire(path: Path, *, wait: bool = True) -> int:
    """The descriptor that holds the lock. Without `wait`, may raise BlockingIOError."""
    while True:
        try:
            descriptor = open_private(str(path), os.O_RDWR | os.O_CREAT)
        except FileNotFoundError:
            make_directory(path.parent)
            continue
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            # The last holder may have unlinked the file while we waited.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    return descriptor
        except BaseException:
            os.close(descriptor)
            raise
        os.close(descriptor)


def is_held(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


def remove_if_free(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDWR)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # Under the lock, so that whoever has only just made the file makes it again.
        path.unlink(missing_ok=True)
    except BlockingIOError:
        return False
    finally:
        os.close(descriptor)
    return True
