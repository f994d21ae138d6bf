"""Which workers are alive, and asking them to restart. Each holds a lock on a file of its own."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pydantic_core import to_json

from liasse import clock
from liasse.store import locks
from liasse.store.backlog import Backlog
from liasse.store.files import names_in, read_if_present, write_atomically
from liasse.store.paths import DataDir
from liasse.store.records import Json, json_object


@contextmanager
def registered(data: DataDir, processes: int) -> Iterator[None]:
    path = data.worker_locks / secrets.token_hex(8)
    descriptor = locks.acquire(path)
    try:
        about = {"host": socket.gethostname(), "pid": os.getpid(), "processes": processes}
        with suppress(OSError):  # On a full disk it is still counted.
            os.write(descriptor, to_json(about | {"since": clock.timestamp()}))
        yield
    finally:
        path.unlink(missing_ok=True)
        os.close(descriptor)


def live(data: DataDir) -> list[Json]:
    paths = (data.worker_locks / name for name in sorted(names_in(data.worker_locks)))
    return [json_object(read_if_present(path)) for path in paths if locks.is_held(path)]


def vital_signs(data: DataDir, backlog: Backlog) -> Json:
    flags = backlog.scan()
    oldest = flags[0][1].timestamp if flags else None
    return {"workers": len(live(data)), "backlog": len(flags), "oldestJob": oldest}


def ask_to_restart(data: DataDir) -> None:
    write_atomically(data.restart_mark, secrets.token_hex(8).encode())


def restart_mark(data: DataDir) -> bytes | None:
    return read_if_present(data.restart_mark)
