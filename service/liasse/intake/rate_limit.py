"""Waiting for one's turn at a host."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from liasse.store.hosts import Host
from liasse.store.paths import DataDir

_CONNECTIONS = 6
_LOOK_AGAIN_SECONDS = 0.1
# Were we killed as a request left, the host could see it this much later.
_TRANSIT_SECONDS = 1.0


def host_limit(host: str, delays: Mapping[str, float]) -> tuple[str, int]:
    """The name under which a host is paced, and how many requests it may have at once."""
    name = host if host in delays else host.rpartition(":")[0] or host
    return (name, 1) if delays.get(name) else (host, _CONNECTIONS)


@asynccontextmanager
async def request_slot(
    data: DataDir, host: str, delays: Mapping[str, float], least_gap: float = 0
) -> AsyncIterator[Host]:
    """The gap runs from the end of one request to the start of the next, so it is never short."""
    name, most = host_limit(host, delays)
    gap, shared = max(least_gap, delays.get(name, 0)), Host(data, name)
    while (connection := shared.take_connection(1 if gap else most)) is None:  # noqa: ASYNC110
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)  # Its holder may be another process.
    try:
        while (wait := shared.wait_left(gap)) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        if gap:
            shared.record_reply(_TRANSIT_SECONDS)
        try:
            yield shared
        finally:
            shared.record_reply()
    finally:
        os.close(connection)
