"""`liasse serve`: the API in this process, and a worker beside it."""

import asyncio
import logging
import socket
from argparse import Namespace
from ipaddress import ip_address
from types import FrameType

import uvicorn

from liasse import logs
from liasse.api.app import create_app
from liasse.api.reviewer import resume_changes
from liasse.api.service import Service
from liasse.errors import LiasseError
from liasse.jobs.supervisor import Supervisor, require_working_environment, watching_inbox
from liasse.queue import orphans
from liasse.settings import Settings
from liasse.store.users import read_users

log = logging.getLogger(__name__)

_GRACE_SECONDS = 10
_WAITING_CONNECTIONS = 2048


class _Server(uvicorn.Server):
    def __init__(self, service: Service, supervisor: Supervisor, *, is_exposed: bool) -> None:
        config = uvicorn.Config(
            create_app(service, is_exposed=is_exposed),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._service = service
        self._supervisor = supervisor

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:  # noqa: ARG002
        self.force_exit = self.should_exit
        self.should_exit = self._service.stopping = True
        self._supervisor.stop()


def run(settings: Settings, _: Namespace) -> int:
    logs.configure(settings)
    if settings.workers:
        require_working_environment(settings)
    service = Service(settings)
    with _bound(settings) as listener:
        if _is_exposed(listener) and not (settings.token or read_users(service.data)):
            raise LiasseError("not-configured.token", host=settings.host)
        listener.listen(_WAITING_CONNECTIONS)
        service.data.prepare()
        orphans.clean(service.data, settings.orphan_age)
        host = f"[{settings.host}]" if listener.family == socket.AF_INET6 else settings.host
        log.info("serving http://%s:%d from %s", host, listener.getsockname()[1], service.data.root)
        asyncio.run(_serve(service, listener))
    return 0


def _is_exposed(listener: socket.socket) -> bool:
    return not ip_address(listener.getsockname()[0]).is_loopback


def _bound(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((settings.host, settings.port))
    except OSError as error:
        listener.close()
        raise LiasseError(
            "bad-request.listen", host=settings.host, port=settings.port, cause=error.strerror
        ) from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _serve(service: Service, listener: socket.socket) -> None:
    supervisor = Supervisor(service.settings)
    server = _Server(service, supervisor, is_exposed=_is_exposed(listener))
    # Around both, so that a second signal is still heard while the worker finishes its pages.
    with server.capture_signals():
        async with watching_inbox(service.settings), asyncio.TaskGroup() as parts:
            if service.settings.workers:
                parts.create_task(supervisor.run())
            resuming = parts.create_task(resume_changes(service))
            indexing = parts.create_task(service.indexer.run())
            await server.serve([listener])
            resuming.cancel()
            indexing.cancel()
            await service.close()
