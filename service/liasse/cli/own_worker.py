"""What the commands that bring their own worker share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from liasse.jobs.handlers import fetch
from liasse.jobs.worker import Worker
from liasse.models.job import EXTRACT, READ, Flag
from liasse.settings import Settings

_KINDS = {READ, EXTRACT, fetch.KIND.name}


def for_one_run(settings: Settings, **changes: object) -> Settings:
    """Without the limits that count on a supervisor, and loading only what its files need."""
    unlimited = {"workers": max(1, settings.workers), "max_jobs": 0, "max_time": 0, "memory": 0}
    return settings.model_copy(update=unlimited | {"warm_up": False} | changes)


@asynccontextmanager
async def working(
    settings: Settings, folder_hash: str | None = None, *, file_events: bool = True
) -> AsyncIterator[Worker]:
    """It only downloads and reads: other jobs count on the service's own settings."""

    def takes(flag: Flag) -> bool:
        return flag.kind in _KINDS and folder_hash in {None, flag.folder_hash}

    worker = Worker(settings, takes)
    running = asyncio.create_task(worker.run(file_events=file_events))
    try:
        yield worker
    except BaseExceptionGroup as group:
        raise group.exceptions[0] from None
    finally:
        worker.stop()
        worker.stop()
        await running
