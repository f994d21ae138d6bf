"""A page process: runs the calls that its pool sends, one at a time, and sends back the answers."""

import gc
import os
import pickle
import shutil
import signal
import socket
import struct
import sys
import tempfile
from contextlib import suppress

from liasse import logs
from liasse.collector import loading
from liasse.errors import LiasseError, is_disk_full
from liasse.jobs import parent_watch

LENGTH = struct.Struct("!Q")


class TaskError(Exception):
    """An unexpected exception in a page process. Its text is where it was raised."""


def frame(value: object) -> bytes:
    content = pickle.dumps(value)
    return LENGTH.pack(len(content)) + content


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)  # noqa: S301 - from our parent, on a private socket
        return frame(function(*arguments))
    except LiasseError as error:
        return frame(error)
    except Exception as error:
        if isinstance(error, OSError) and is_disk_full(error):
            return frame(OSError(error.errno, error.strerror))
        return frame(TaskError(logs.trace(error)))


def _end() -> None:
    shutil.rmtree(os.environ["TMPDIR"], ignore_errors=True)
    os.killpg(0, signal.SIGKILL)  # The whole group, so that no OCR program is left running.


def _load_ahead() -> None:
    with suppress(Exception):  # The call that needs it will fail too, and be reported.
        from liasse.jobs import tasks

        tasks.load_rules("")


def serve() -> None:
    """Its arguments are its socket's descriptor, and `ahead` if it is to load before any call."""
    parent_watch.watch(sys.stdin.fileno(), _end)
    os.nice(10)  # Uploads and polls come first.
    # Only the pool ends this process, even when a supervisor signals the whole service.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    tempfile.tempdir = os.environ["TMPDIR"]
    with loading():
        if "ahead" in sys.argv:
            _load_ahead()
    gc.enable()
    connection = socket.socket(fileno=int(sys.argv[1]))
    with suppress(ConnectionError), connection.makefile("rwb") as channel:
        while header := channel.read(LENGTH.size):
            channel.write(_answer(channel.read(*LENGTH.unpack(header))))
            channel.flush()
    _end()
