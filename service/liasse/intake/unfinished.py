"""Whether a scanner may still be writing a file that has stopped growing."""

import fcntl
import os
import signal
from typing import BinaryIO

_TAIL_BYTES = 2048
_ENDINGS = {b"%PDF-": b"%%EOF", b"\xff\xd8\xff": b"\xff\xd9", b"\x89PNG": b"IEND"}


def is_open_for_writing(file: BinaryIO) -> bool:
    """Linux refuses a read lease on such a file. It cannot tell for another machine's writer."""
    if not hasattr(fcntl, "F_SETLEASE"):
        return False
    try:
        fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)  # The default would kill us.
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def looks_unfinished(file: BinaryIO) -> bool:
    size = os.fstat(file.fileno()).st_size
    head = os.pread(file.fileno(), 16, 0)
    tail = os.pread(file.fileno(), _TAIL_BYTES, max(0, size - _TAIL_BYTES))
    if head[:4] in {b"II*\0", b"MM\0*"}:  # A TIFF points to its directory, often written last.
        directory = int.from_bytes(head[4:8], "little" if head[:2] == b"II" else "big")
        return not 0 < directory < size
    unclosed = any(head.startswith(start) and end not in tail for start, end in _ENDINGS.items())
    return unclosed or not head.strip(b"\0")
