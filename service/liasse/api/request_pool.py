"""What opens a document runs in another process, where it can hang or crash alone."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.requests import ClientDisconnect, Request

from liasse.api.requests import disconnection
from liasse.errors import LiasseError
from liasse.jobs.pool.local import Answer, Arguments, PageProcess, Pool, ProcessDiedError

# Stopping a task kills its process, and to start another takes about this long.
_SECONDS_TO_FINISH = 1.0


class RequestPool(Pool):
    def __init__(self, timeout: float) -> None:
        super().__init__(2, timeout)

    async def run(
        self, task: Callable[[*Arguments], Answer], *arguments: *Arguments, urgent: bool = False
    ) -> Answer:
        """To its end, as what follows from a change must."""
        async with self._process(urgent=urgent) as process:
            return await process.run(task, *arguments)

    async def run_for(
        self, caller: Request, task: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        """Once the caller has left, it is not started, or is stopped."""
        departure = asyncio.create_task(disconnection(caller))
        try:
            async with self._process() as process:
                if departure.done():
                    raise ClientDisconnect
                return await _until(departure, asyncio.create_task(process.run(task, *arguments)))
        finally:
            departure.cancel()

    @asynccontextmanager
    async def _process(self, *, urgent: bool = False) -> AsyncIterator[PageProcess]:
        try:
            async with self.turn(urgent=urgent) as process:
                yield process
        except TimeoutError:
            raise LiasseError("timeout.request") from None
        except ProcessDiedError:
            raise LiasseError("crashed.request") from None


async def _until(departure: asyncio.Task[None], work: asyncio.Task[Answer]) -> Answer:
    try:
        await asyncio.wait((work, departure), return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([work], timeout=_SECONDS_TO_FINISH)
    finally:
        if work.cancel():
            await asyncio.wait([work])  # Its process must be dead before the next turn.
    if work.cancelled():
        raise ClientDisconnect
    return work.result()
