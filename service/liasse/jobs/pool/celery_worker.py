"""The other end of `celery.py`: a Celery worker that reads pages, and writes nothing."""

import asyncio
import logging
from contextlib import suppress
from functools import cache

import redis

from liasse.errors import LiasseError
from liasse.jobs import tasks
from liasse.jobs.pool.celery import TASK, PageAnswer, PageOrder, Ticket, celery_app, redis_client
from liasse.jobs.pool.local import PageProcess, ProcessDiedError
from liasse.jobs.pool.page_process import TaskError
from liasse.settings import Settings
from liasse.store.documents import input_file_of
from liasse.store.paths import DataDir

log = logging.getLogger(__name__)

_ALIVE_SECONDS = 8
_HEARTBEAT_SECONDS = 1.0
_ANSWER_KEPT_SECONDS = 60


class _Reader:
    """A page runs in a process of its own, as on one machine, so it hangs or crashes alone."""

    def __init__(self, settings: Settings) -> None:
        self._data = DataDir(settings.data_dir)
        self._redis = redis_client(settings.broker)
        self._process = PageProcess(settings.timeout)
        self._loop = asyncio.Runner()

    def serve(self, ticket: Ticket, order: PageOrder) -> None:
        # The rename fails for a page that was withdrawn, or is delivered a second time.
        with suppress(redis.RedisError):
            self._redis.rename(ticket.sent, ticket.running)
            if answer := self._loop.run(self._while_wanted(ticket, order)):
                self._redis.set(ticket.done, answer.to_json(), ex=_ANSWER_KEPT_SECONDS)
                log.info("pages read %s", order)

    async def _while_wanted(self, ticket: Ticket, order: PageOrder) -> PageAnswer | None:
        reading = asyncio.create_task(self._read(order))
        try:
            while self._redis.expire(ticket.running, _ALIVE_SECONDS):
                if (await asyncio.wait([reading], timeout=_HEARTBEAT_SECONDS))[0]:
                    return reading.result()
            return None
        finally:
            reading.cancel()
            await asyncio.wait([reading])

    async def _read(self, order: PageOrder) -> PageAnswer:
        try:
            document = self._data.folder(order.folder).document(order.hash)
            file = input_file_of(document, for_new_reading=True)
            pages, quick = await self._process.run(
                tasks.read_pages, file, order.numbers, order.options
            )
        except LiasseError as error:
            return PageAnswer(error=error.problem())
        except (TimeoutError, ProcessDiedError, TaskError, OSError) as error:
            return PageAnswer(timeout=isinstance(error, TimeoutError))
        return PageAnswer(pages=pages, quick=quick)


def work(settings: Settings) -> None:
    app = celery_app(settings.broker)
    reader = cache(lambda: _Reader(settings))  # Made in each child, after the fork.

    def read_pages(name: str, order: str) -> None:
        reader().serve(Ticket.named(name), PageOrder.model_validate_json(order))

    app.task(name=TASK)(read_pages)
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    app.start(["--quiet", "worker", f"--concurrency={settings.workers}", *quiet])
