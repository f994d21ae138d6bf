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
from dataclasses import asdict
from typing import Any, NamedTuple, Self, cast

import redis
from celery import Celery
from kombu.exceptions import KombuError

from liasse.errors import LiasseError
from liasse.jobs import tasks
from liasse.jobs.pool import Answer, Arguments, PageProcess, Pool, ProcessDiedError
from liasse.settings import Settings
from liasse.store.records import Json, json_object

log = logging.getLogger(__name__)

TASK = "liasse.read_pages"

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 10, 600
_LOOK_AGAIN_SECONDS = 0.05
_OUTAGE_PAUSE_SECONDS = 1.0


class Ticket(NamedTuple):
    sent: str
    running: str
    done: str

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(*(f"liasse:{name}:{stage}" for stage in cls._fields))


def celery_app(broker: str) -> Any:
    app = Celery("liasse", broker=broker)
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
    return redis.Redis.from_url(broker, socket_timeout=10, socket_connect_timeout=5)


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

    async def run(self, function: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        if function is not cast("object", tasks.read_pages):
            async with self._pool.local.turn() as process:
                return await process.run(function, *arguments)
        source, numbers, options = cast("Any", arguments)
        # Only names travel: the other side finds the file, and any password, on the volume.
        order = {"folder": source.path.parent.name, "hash": source.path.stem, "numbers": numbers}
        answer = await self._delivered(order | {"options": asdict(options)})
        if "pages" in answer:
            return cast("Answer", ([page.encode() for page in answer["pages"]], answer["quick"]))
        if "code" in answer:
            raise LiasseError(answer["code"], answer["message"])
        raise TimeoutError if answer.get("timeout") else ProcessDiedError

    async def _delivered(self, order: Json) -> Json:
        patience = _FIRST_WAIT_SECONDS
        while not self._pool.stop.is_set():
            name = secrets.token_hex(12)
            try:
                await asyncio.to_thread(self._send, name, order, patience)
                if answer := await self._answer(Ticket.named(name)):
                    return answer
                patience = min(2 * patience, _LONGEST_WAIT_SECONDS)
                log.warning(
                    "page is sent again %s/%s page=%d",
                    order["folder"],
                    order["hash"],
                    order["numbers"][0],
                )
            except (redis.RedisError, KombuError, OSError) as error:
                log.warning("broker cannot be reached: %s", type(error).__name__)
                await asyncio.sleep(_OUTAGE_PAUSE_SECONDS)
            finally:  # This also stops a page whose job was cancelled.
                with suppress(redis.RedisError):
                    await asyncio.to_thread(self._pool.redis.delete, *Ticket.named(name))
        raise asyncio.CancelledError  # The page is in nobody's hands, and stays owed.

    def _send(self, name: str, order: Json, patience: int) -> None:
        self._pool.redis.set(Ticket.named(name).sent, 1, ex=patience)
        self._pool.app.send_task(TASK, [name, order])

    async def _answer(self, ticket: Ticket) -> Json | None:
        while True:
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            sent, running, done = cast(
                "Any", await asyncio.to_thread(self._pool.redis.mget, ticket)
            )
            if done or not (running or (sent and not self._pool.stop.is_set())):
                return json_object(done)
