"""The worker that `liasse serve` keeps beside the API, and starts again if it dies."""

import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress

from liasse import logs
from liasse.jobs import lifeline
from liasse.jobs.worker import Worker
from liasse.settings import Settings

log = logging.getLogger(__name__)

_RESTART_PAUSE_SECONDS = 0.5


async def work_until_signalled(settings: Settings) -> None:
    worker = Worker(settings)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, worker.stop)
    await worker.run()


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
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
            if not self._stopping:
                log.warning("worker ended status=%d; starting another", status)
                await asyncio.sleep(_RESTART_PAUSE_SECONDS)

    def stop(self) -> None:
        self._stopping = True
        if self._child:
            with suppress(ProcessLookupError):
                self._child.terminate()


if __name__ == "__main__":
    lifeline.watch(sys.stdin.fileno(), lambda: os._exit(1))
    logs.configure()
    asyncio.run(work_until_signalled(Settings()))
