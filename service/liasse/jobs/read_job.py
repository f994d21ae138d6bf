"""Reading one document: its pages on the pool, then what they mean."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from liasse import clock
from liasse.errors import LiasseError, corrupt
from liasse.jobs import tasks
from liasse.jobs.page_process import TaskError
from liasse.jobs.pool import Answer, Arguments, PageProcess, ProcessDiedError
from liasse.jobs.workshop import Workshop
from liasse.models.page import Page, decode_page, encode_page
from liasse.reading.options import OcrOptions
from liasse.store.claims import Claim
from liasse.store.documents import source_of

log = logging.getLogger(__name__)

_BATCH = 16


class ReadJob:
    def __init__(self, claim: Claim, shop: Workshop) -> None:
        self._claim = claim
        self._pool = shop.pool
        self._settings = settings = shop.settings
        self._stop = shop.stop
        self._source = source_of(claim.document)
        self._options = OcrOptions(
            claim.request.options.get("lang"), settings.engine, settings.tesseract == "program"
        )
        self._page_count = 0
        self._saved: dict[int, bytes] = {}
        self._unread: deque[int] = deque()
        self._pages_are_quick = False
        self._began = time.time()

    async def run(self) -> None:
        """It stays owed if the worker stops before every page is read."""
        await self._read_pages()
        if self._stop.is_set() and len(self._saved) < max(1, self._page_count):
            return
        pages = [content for _, content in sorted(self._saved.items())]
        async with self._pool.turn(urgent=True) as process:
            findings = await self._call(
                process,
                "The text",
                tasks.understand,
                self._source,
                pages,
                self._settings.spacy_model,
            )
        findings["timings"] |= {
            "queuedSeconds": round(
                self._began - clock.epoch_seconds(self._claim.flag.timestamp), 3
            ),
            "runSeconds": round(time.time() - self._began, 3),
        }
        size = self._source.path.stat().st_size
        about = {"mimeType": self._source.format.mime_type, "size": size}
        await asyncio.to_thread(self._claim.succeed, about | findings)

    async def _read_pages(self) -> None:
        attempts, tries = self._claim.progress.fruitless_attempts, self._settings.tries
        # A last attempt runs alone, so that a job is never given up for its neighbour's fault.
        suspect = 0 < attempts == tries - 1
        async with asyncio.TaskGroup() as lanes:
            async with self._pool.turn_alone() if suspect else self._pool.turn() as process:
                if self._stop.is_set():
                    return
                await self._begin(process)
                # One lane more than there are processes: none idles while a page is being saved.
                for _ in range(min(self._pool.size, len(self._unread) - 1)):
                    lanes.create_task(self._lane())
                if self._unread:
                    await self._save(await self._timed(process))
            await self._lane()

    async def _begin(self, process: PageProcess) -> None:
        self._began = time.time()
        await asyncio.to_thread(self._claim.begin_attempt)
        count = await self._call(
            process, "The file", tasks.count_pages, self._source, self._options
        )
        if count == 0:
            raise corrupt("document")
        if count > self._settings.max_pages:
            raise LiasseError(
                "too-large",
                f"This document has {count} pages, and the limit is {self._settings.max_pages}. "
                "Split it, or raise --max-pages.",
            )
        self._page_count = count
        await asyncio.to_thread(self._take_stock)

    def _take_stock(self) -> None:
        for number in range(1, self._page_count + 1):
            content = self._claim.saved_page(number)
            if content and decode_page(content):
                self._saved[number] = content
            else:
                self._unread.append(number)
        self._claim.record_pages(done=len(self._saved), count=self._page_count)

    async def _lane(self) -> None:
        while self._unread and not self._stop.is_set():
            async with self._pool.turn() as process:
                if self._stop.is_set() or not self._unread:
                    return
                pages = await self._timed(process)
            await self._save(pages)

    async def _timed(self, process: PageProcess) -> dict[int, bytes]:
        started = time.monotonic()
        pages = await self._read(process)
        self._claim.page_seconds += [(time.monotonic() - started) / len(pages)] * len(pages)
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
                    tasks.read_pages, self._source, numbers, self._options
                )
            self._unread.extendleft(reversed(numbers[len(contents) :]))
            if contents:
                return dict(zip(numbers, contents, strict=False))
        number = self._unread.popleft()
        try:
            contents, self._pages_are_quick = await self._call(
                process, f"Page {number}", tasks.read_pages, self._source, [number], self._options
            )
        except LiasseError as error:
            log.warning("page lost %s page=%d code=%s", self._claim.document, number, error.code)
            contents = [encode_page(Page.unread(number, error.code, error.message))]
        return {number: contents[0]}

    async def _save(self, pages: dict[int, bytes]) -> None:
        await asyncio.to_thread(self._claim.save_pages, pages)
        self._saved |= pages

    async def _call(
        self,
        process: PageProcess,
        subject: str,
        task: Callable[[*Arguments], Answer],
        *arguments: *Arguments,
    ) -> Answer:
        """Run a task. A crash gets more tries, since the kill may have come from outside."""
        for _ in range(self._settings.tries):
            try:
                if not process.is_warm:
                    with suppress(TimeoutError):  # Loading the models may be what took the time.
                        return await process.run(task, *arguments)
                    await process.warm_up(tasks.warm_up)
                return await process.run(task, *arguments)
            except TimeoutError:
                raise LiasseError(
                    "timeout",
                    f"{subject} took more than {self._settings.timeout:g} s to read. "
                    "Scan it again at 300 dpi, or raise --timeout and retry.",
                ) from None
            except (ProcessDiedError, TaskError) as error:
                log.warning("task crashed %s %s: %r", self._claim.document, task.__name__, error)
        raise LiasseError("crashed", f"{subject} crashed the reader. Save or scan it again.")
