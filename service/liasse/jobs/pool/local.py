"""The processes that do CPU work. Each can be killed alone, with the programs that it started."""

import asyncio
import os
import pickle
import re
import signal
import socket
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple, cast

from liasse.jobs.pool.page_process import LENGTH, frame
from liasse.scratch import scratch_directory

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

LOADING_SECONDS = 120.0

# The pool fills the cores; threads inside a process would only fight over them.
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
# Left to itself, glibc comes to take whole images from its heap, which it then never gives back.
_MEMORY = {
    "MALLOC_MMAP_THRESHOLD_": str(4 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(16 * 2**20),
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "0",  # OpenVINO has a cache of its own.
}
# These processes open strangers' files, so they get only what it takes to start, and no secret.
_INHERITED = re.compile(
    r"PATH|HOME|LANG|LANGUAGE|LC_\w+|TZ|PYTHON\w+|VIRTUAL_ENV|(DY)?LD_\w*LIBRARY_PATH|LD_PRELOAD"
    r"|TESSDATA_PREFIX|FONTCONFIG_(FILE|PATH)|XDG_(DATA|CACHE|CONFIG)_\w+|MALLOC_\w+"
)
_ENTRY = "import sys; from liasse.jobs.pool.page_process import serve; serve(int(sys.argv[1]))"


class ProcessDiedError(Exception):
    pass


class PageProcess:
    """Started when first needed, and again after each death."""

    def __init__(self, timeout: float) -> None:
        self.is_warm = False
        self._timeout = timeout
        self._child: asyncio.subprocess.Process | None = None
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
            if self._child is None or self._child.returncode is not None:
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
        scratch = str(self._leftovers.enter_context(scratch_directory()))
        ours, theirs = socket.socketpair()
        self._leftovers.callback(ours.close)
        with theirs:
            self._child = await asyncio.create_subprocess_exec(
                # -P: a module in the current directory, often the data directory, is not ours.
                *(sys.executable, "-P", "-c", _ENTRY, str(theirs.fileno())),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**_MEMORY, **_inherited_variables(), **_ONE_THREAD, "TMPDIR": scratch},
                process_group=0,
            )
        self._leftovers.push_async_callback(_kill_group, self._child)
        self._reader, self._writer = await asyncio.open_connection(sock=ours)
        self._leftovers.callback(self._writer.transport.abort)


def _inherited_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}


async def _kill_group(leader: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)
    await leader.wait()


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
