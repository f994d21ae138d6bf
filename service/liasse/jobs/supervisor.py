"""The worker that `liasse serve` keeps beside the API, and starts again when it ends."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from liasse import logs
from liasse.collector import loading
from liasse.errors import LiasseError
from liasse.intake.inbox import Inbox
from liasse.jobs import environment, parent_watch
from liasse.settings import Settings

log = logging.getLogger(__name__)

_RESTART_PAUSE_SECONDS = 0.5


def require_working_environment(settings: Settings) -> None:
    diagnoses = list(environment.diagnose(settings))
    if broken := [detail for status, detail in diagnoses if status == "broken"]:
        raise LiasseError("not-configured.machine", causes=" ".join(broken))
    for detail in (detail for status, detail in diagnoses if status == "missing"):
        log.warning("%s", detail)


async def work_until_signalled(settings: Settings) -> None:
    with loading():  # Here, so that the API process, which only supervises, stays small.
        from liasse.jobs.worker import Worker

    worker = Worker(settings)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, worker.stop)
    async with watching_inbox(settings):
        await worker.run()


@asynccontextmanager
async def watching_inbox(settings: Settings) -> AsyncIterator[None]:
    inbox = Inbox(settings.inbox, settings) if settings.inbox else None
    async with asyncio.TaskGroup() as parts:
        watching = parts.create_task(inbox.run()) if inbox else None
        yield
        if watching:
            watching.cancel()


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings.model_copy(update={"inbox": None})
        self._child: asyncio.subprocess.Process | None = None
        self._stopping = False

    async def run(self) -> None:
        while not self._stopping:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=asyncio.subprocess.PIPE,
                env={**os.environ, **self._settings.as_environment()},
                process_group=0,  # Ctrl-C reaches it once, through stop().
            )
            if self._stopping:
                self.stop()
            status = await self._child.wait()
            if status and not self._stopping:
                log.warning("worker ended status=%d; starting another", status)
                await asyncio.sleep(_RESTART_PAUSE_SECONDS)

    def stop(self) -> None:
        self._stopping = True
        if self._child:
            with suppress(ProcessLookupError):
                self._child.terminate()


if __name__ == "__main__":
    parent_watch.watch(sys.stdin.fileno(), lambda: os._exit(1))
    logs.configure(inherited := Settings())
    asyncio.run(work_until_signalled(inherited))
