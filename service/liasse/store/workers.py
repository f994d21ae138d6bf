"""Which workers are alive, and asking them to restart. Each holds a lock on a file of its own."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from liasse import clock
from liasse.models.monitoring import WorkerInfo
from liasse.store import locks
from liasse.store.files import names_in, read_if_present, write_atomically
from liasse.store.paths import DataDir
from liasse.store.records import parse


@contextmanager
def registered(data: DataDir, processes: int) -> Iterator[None]:
    path = data.worker_locks / secrets.token_hex(8)
    descriptor = locks.acquire(path)
    try:
        info = WorkerInfo(
            host=socket.gethostname(), pid=os.getpid(), processes=processes, since=clock.timestamp()
        )
        with suppress(OSError):  # On a full disk it is still counted.
            os.write(descriptor, info.to_json())
        yield
    finally:
        path.unlink(missing_ok=True)
        os.close(descriptor)


def live_workers(data: DataDir) -> list[WorkerInfo]:
    paths = (data.worker_locks / name for name in sorted(names_in(data.worker_locks)))
    held = filter(locks.is_held, paths)
    return [parse(WorkerInfo, read_if_present(path)) or WorkerInfo() for path in held]


def ask_to_restart(data: DataDir) -> None:
    write_atomically(data.restart_mark, secrets.token_hex(8).encode())


def restart_mark(data: DataDir) -> bytes | None:
    return read_if_present(data.restart_mark)
