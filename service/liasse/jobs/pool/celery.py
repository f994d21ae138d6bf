"""Reading pages on Celery workers that share the data directory.

A page in flight has a ticket in Redis, under one key for each stage: sent, running, done. Each
expires unless it is kept alive, so whatever is lost, a message, a machine or all of Redis, shows
the same way: the ticket is gone, and the page is sent again under a new one.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self, cast
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from celery import Celery
from kombu.exceptions import KombuError

from liasse.errors import RelayedError
from liasse.jobs import tasks
from liasse.jobs.pool.local import Answer, Arguments, PageProcess, Pool, ProcessDiedError
from liasse.models.base import Model
from liasse.models.problems import Problem
from liasse.reading.options import OcrOptions
from liasse.settings import Settings
from liasse.store.records import parse

log = logging.getLogger(__name__)

TASK = "liasse.read_pages"

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 10, 600
_LOOK_AGAIN_SECONDS = 0.05
_OUTAGE_PAUSE_SECONDS = 1.0


class PageOrder(Model):
    """Only names travel: the other side finds the file, and any password, on the volume."""

    folder: str
    hash: str
    numbers: list[int]
    options: OcrOptions

    def __str__(self) -> str:
        return f"{self.folder}/{self.hash} page={self.numbers[0]}"


class PageAnswer(Model):
    """With neither pages, an error nor a time-out, the page crashed its process."""

    pages: list[bytes] | None = None
    quick: bool = False
    error: Problem | None = None
    timeout: bool = False


class Ticket(NamedTuple):
    sent: str
    running: str
    done: str

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(*(f"liasse:{name}:{stage}" for stage in cls._fields))


def _verified(broker: str) -> str:
    """Left to itself, Celery accepts any certificate. What the URL says of this still holds."""
    url = urlsplit(broker)
    if url.scheme != "rediss":
        return broker
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(url.query))
    return url._replace(query=urlencode(options)).geturl()


def celery_app(broker: str) -> Any:
    app = Celery("liasse", broker=_verified(broker))
    # Early acknowledgement and no results: tickets see to delivery, far sooner than Celery would.
    app.conf.update(
        task_default_queue="liasse",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": 10,
            "socket_connect_timeout": 5,
            "max_retries": 0,
        },
    )
    return app


def redis_client(broker: str) -> redis.Redis:
    return redis.Redis.from_url(_verified(broker), socket_timeout=10, socket_connect_timeout=5)


class RemotePool(Pool):
    def __init__(self, settings: Settings, local: Pool, stop: asyncio.Event) -> None:
        self.local, self.stop = local, stop
        self.app, self.redis = celery_app(settings.broker), redis_client(settings.broker)
        super().__init__(settings.workers, settings.timeout, lambda _: _RemoteProcess(self))

    async def close(self) -> None:
        self.redis.close()
        self.app.close()


class _RemoteProcess(PageProcess):
    def __init__(self, pool: RemotePool) -> None:
        self._pool = pool
        self.is_warm = True

    async def run(
        self,
        function: Callable[[*Arguments], Answer],
        *arguments: *Arguments,
        limit: float | None = None,
    ) -> Answer:
        if function is not cast("object", tasks.read_pages):
            async with self._pool.local.turn() as process:
                return await process.run(function, *arguments, limit=limit)
        file, numbers, options = cast("Any", arguments)
        folder, file_hash = file.path.parent.name, file.path.stem
        order = PageOrder(folder=folder, hash=file_hash, numbers=numbers, options=options)
        answer = await self._delivered(order)
        if answer.pages:
            return cast("Answer", (answer.pages, answer.quick))
        if answer.error:
            raise RelayedError(answer.error.code, answer.error.message)
        raise TimeoutError if answer.timeout else ProcessDiedError

    async def _delivered(self, order: PageOrder) -> PageAnswer:
        patience = _FIRST_WAIT_SECONDS
        while not self._pool.stop.is_set():
            name = secrets.token_hex(12)
            try:
                await asyncio.to_thread(self._send, name, order, patience)
                if answer := await self._answer(Ticket.named(name)):
                    return answer
                patience = min(2 * patience, _LONGEST_WAIT_SECONDS)
                log.warning("page is sent again %s", order)
            except (redis.RedisError, KombuError, OSError) as error:
                log.warning("broker cannot be reached: %s", type(error).__name__)
                await asyncio.sleep(_OUTAGE_PAUSE_SECONDS)
            finally:  # This also stops a page whose job was cancelled.
                with suppress(redis.RedisError):
                    await asyncio.to_thread(self._pool.redis.delete, *Ticket.named(name))
        raise asyncio.CancelledError  # The page is in nobody's hands, and stays owed.

    def _send(self, name: str, order: PageOrder, patience: int) -> None:
        self._pool.redis.set(Ticket.named(name).sent, 1, ex=patience)
        self._pool.app.send_task(TASK, [name, order.model_dump_json()])

    async def _answer(self, ticket: Ticket) -> PageAnswer | None:
        while True:
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            sent, running, done = cast(
                "Any", await asyncio.to_thread(self._pool.redis.mget, ticket)
            )
            if done or not (running or (sent and not self._pool.stop.is_set())):
                return parse(PageAnswer, done)
