"""The processes that do CPU work. Each can be killed alone, with the programs that it started."""

import asyncio
import pickle
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar, TypeVarTuple, cast

from liasse.jobs.pool.child import Child, next_child
from liasse.jobs.pool.page_process import LENGTH, frame

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

LOADING_SECONDS = 120.0


class ProcessDiedError(Exception):
    pass


class PageProcess:
    """Started when first needed, and again after each death."""

    def __init__(self, timeout: float) -> None:
        self.is_warm = False
        self._timeout = timeout
        self._child: Child | None = None
        self._leftovers = AsyncExitStack()

    async def warm_up(
        self, step: Callable[[], bool], until: Callable[[], bool] = lambda: False
    ) -> None:
        """Repeat `step` while it has more to load. A page's time limit is not meant for this."""
        while await self.run(step, limit=max(self._timeout, LOADING_SECONDS)):
            if until():
                return
        self.is_warm = True

    async def run(
        self,
        function: Callable[[*Arguments], Answer],
        *arguments: *Arguments,
        limit: float | None = None,
    ) -> Answer:
        """Raises what the function raises, ProcessDiedError, or TimeoutError after `limit` s."""
        try:
            if self._child is None or not self._child.is_alive:
                await self._start()
            async with asyncio.timeout(limit or self._timeout):
                self._writer.write(frame((function, arguments)))
                header = await self._reader.readexactly(LENGTH.size)
                content = await self._reader.readexactly(*LENGTH.unpack(header))
        except (asyncio.IncompleteReadError, ConnectionError):
            await self.kill()
            raise ProcessDiedError from None
        except BaseException:
            await self.kill()
            raise
        answer = pickle.loads(content)  # noqa: S301 - from our child, on a private socket
        if isinstance(answer, Exception):
            raise answer
        return cast("Answer", answer)

    async def kill(self) -> None:
        self._child, self.is_warm = None, False
        await self._leftovers.aclose()

    async def _start(self) -> None:
        await self.kill()
        self._child = child = next_child()
        self._leftovers.push_async_callback(_end, child)
        # A copy, which the loop closes itself.
        self._reader, self._writer = await asyncio.open_connection(sock=child.channel.dup())
        self._leftovers.callback(self._writer.transport.abort)


async def _end(child: Child) -> None:
    child.kill()
    await asyncio.shield(asyncio.to_thread(child.close))


class Pool:
    """Lends its processes in turn, so that a short job is never far behind a long one."""

    def __init__(
        self, size: int, timeout: float, make: Callable[[float], PageProcess] = PageProcess
    ) -> None:
        self.size = size
        self._processes = [make(timeout) for _ in range(size)]
        self._idle = list(self._processes)
        self._waiting: deque[asyncio.Future[PageProcess]] = deque()
        self._gathering = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, *, urgent: bool = False) -> AsyncIterator[PageProcess]:
        """An urgent turn is a short one that goes to the head of the line."""
        process = self._idle.pop() if self._idle else await self._wait(urgent)
        try:
            yield process
        finally:
            self._hand_on(process)

    @asynccontextmanager
    async def turn_alone(self) -> AsyncIterator[PageProcess]:
        """A turn during which nothing else runs."""
        async with self._gathering, AsyncExitStack() as turns:
            held = [
                await turns.enter_async_context(self.turn(urgent=True)) for _ in self._processes
            ]
            yield held[0]

    async def close(self) -> None:
        for process in self._processes:
            await process.kill()

    async def _wait(self, urgent: bool) -> PageProcess:
        place: asyncio.Future[PageProcess] = asyncio.get_running_loop().create_future()
        (self._waiting.appendleft if urgent else self._waiting.append)(place)
        try:
            return await place
        except asyncio.CancelledError:
            if not place.cancelled():
                self._hand_on(place.result())
            raise

    def _hand_on(self, process: PageProcess) -> None:
        while self._waiting:
            place = self._waiting.popleft()
            if not place.cancelled():
                place.set_result(process)
                return
        self._idle.append(process)
