"""Reading one document: its pages on the pool, then its values."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from liasse.errors import LiasseError
from liasse.file_format import InputFile
from liasse.jobs import tasks
from liasse.jobs.context import Context
from liasse.jobs.handlers.extract import extract_and_save
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import page_limits
from liasse.jobs.pool.local import Answer, Arguments, PageProcess, ProcessDiedError
from liasse.jobs.pool.page_process import TaskError
from liasse.models.job import READ, Origin
from liasse.models.page import Page, decode_page, encode_page
from liasse.reading.options import OcrOptions
from liasse.store.documents import input_file_of

log = logging.getLogger(__name__)

_BATCH = 16


class _Reader:
    def __init__(self, job: RunningJob[Origin], context: Context, file: InputFile) -> None:
        self._job, self._context = job, context
        self._claim = claim = job.claim
        self._pool = context.pool
        self._settings = settings = context.settings
        self._stop = context.stop
        self._file = file
        self._options = OcrOptions(
            claim.job.options.lang, settings.engine, settings.tesseract == "program"
        )
        self._page_count = 0
        self._saved: set[int] = set()
        self._unread: deque[int] = deque()
        self._pages_are_quick = False
        self._began = time.time()

    async def run(self) -> None:
        """It stays owed if the worker stops before every page is read."""
        await self._read_pages()
        if self._stop.is_set() and len(self._saved) < max(1, self._page_count):
            return
        pages = list(map(self._claim.page_path, sorted(self._saved)))
        await extract_and_save(self._claim, self._context, self._file, pages, self._began)

    async def _read_pages(self) -> None:
        attempts, tries = self._claim.progress.fruitless_attempts, self._settings.tries
        # A last attempt runs alone, so that a job is never given up for its neighbour's fault.
        is_last_attempt = 0 < attempts == tries - 1
        async with asyncio.TaskGroup() as readers:
            async with self._pool.turn_alone() if is_last_attempt else self._pool.turn() as process:
                if self._stop.is_set():
                    return
                await self._begin(process)
                # One reader more than there are processes: none idles while a page is being saved.
                for _ in range(min(self._pool.size, len(self._unread) - 1)):
                    readers.create_task(self._read_while_any_left())
                if self._unread:
                    await self._save(await self._timed(process))
            await self._read_while_any_left()

    async def _begin(self, process: PageProcess) -> None:
        self._began = time.time()
        await asyncio.to_thread(self._claim.begin_attempt)
        count = await self._call(process, None, tasks.count_pages, self._file, self._options)
        if count == 0:
            raise LiasseError("corrupt.document")
        if count > self._settings.max_pages:
            raise LiasseError("too-large.pages", count=count, limit=self._settings.max_pages)
        self._page_count = count
        await asyncio.to_thread(self._find_saved_pages)

    def _find_saved_pages(self) -> None:
        for number in range(1, self._page_count + 1):
            content = self._claim.saved_page(number)
            if content and decode_page(content):
                self._saved.add(number)
            else:
                self._unread.append(number)
        self._claim.record_pages(done=len(self._saved), count=self._page_count)

    async def _read_while_any_left(self) -> None:
        while self._unread and not self._stop.is_set():
            async with self._pool.turn() as process:
                if self._stop.is_set() or not self._unread:
                    return
                pages = await self._timed(process)
            await self._save(pages)

    async def _timed(self, process: PageProcess) -> dict[int, bytes]:
        started = time.monotonic()
        pages = await self._read(process)
        self._job.page_seconds += [(time.monotonic() - started) / len(pages)] * len(pages)
        return pages

    async def _read(self, process: PageProcess) -> dict[int, bytes]:
        """The next page, or the next several while they need no OCR."""
        share = len(self._unread) // (2 * self._pool.size)
        if self._pages_are_quick and share > 1:
            numbers = [self._unread.popleft() for _ in range(min(_BATCH, share))]
            contents, self._pages_are_quick = list[bytes](), False
            # After a failure, the page at fault shows when they are read one by one.
            with suppress(LiasseError, TimeoutError, ProcessDiedError, TaskError):
                contents, self._pages_are_quick = await process.run(
                    tasks.read_pages, self._file, numbers, self._options
                )
            self._unread.extendleft(reversed(numbers[len(contents) :]))
            if contents:
                return dict(zip(numbers, contents, strict=False))
        number = self._unread.popleft()
        try:
            contents, self._pages_are_quick = await self._call(
                process, number, tasks.read_pages, self._file, [number], self._options
            )
        except LiasseError as error:
            log.warning("page lost %s page=%d code=%s", self._claim.files, number, error.code)
            contents = [encode_page(Page.unread(number, error.problem()))]
        return {number: contents[0]}

    async def _save(self, pages: dict[int, bytes]) -> None:
        await asyncio.to_thread(self._claim.save_pages, pages)
        self._saved.update(pages)

    async def _call(
        self,
        process: PageProcess,
        page: int | None,
        task: Callable[[*Arguments], Answer],
        *arguments: *Arguments,
    ) -> Answer:
        """Of a page, or of the whole file. A crash gets more tries: it may come from outside."""
        subject = "page" if page else "file"
        for _ in range(self._settings.tries):
            try:
                if not process.is_warm:
                    with suppress(TimeoutError):  # Loading the models may be what took the time.
                        return await process.run(task, *arguments)
                    await process.warm_up(tasks.warm_up)
                return await process.run(task, *arguments)
            except TimeoutError:
                seconds = f"{self._settings.timeout:g}"
                raise LiasseError(f"timeout.{subject}", page=page, seconds=seconds) from None
            except (ProcessDiedError, TaskError) as error:
                log.warning("task crashed %s %s: %r", self._claim.files, task.__name__, error)
        raise LiasseError(f"crashed.{subject}", page=page)


async def _read(job: RunningJob[Origin], context: Context) -> None:
    file = await asyncio.to_thread(input_file_of, job.claim.files.document, for_new_reading=True)
    await _Reader(job, context, file).run()


KIND = JobKind(
    READ,
    Origin,
    _read,
    page_limits,
    counts_attempt_at_start=False,  # Only once it has a process: waiting for one kills no worker.
    calls_webhook=True,
)
