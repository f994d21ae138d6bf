"""Hints that a directory has changed. They can fail or never come, so their users also rescan."""

import asyncio
import logging
from pathlib import Path

from watchfiles import awatch

log = logging.getLogger(__name__)


async def set_on_change(
    changed: asyncio.Event, directory: Path, *, recursive: bool, stop: asyncio.Event | None = None
) -> None:
    try:
        async for _ in awatch(
            directory,
            watch_filter=None,
            recursive=recursive,
            debounce=100,
            step=20,
            stop_event=stop,
        ):
            changed.set()
    except* (OSError, RuntimeError):  # One name that is not UTF-8 is enough.
        log.warning("no more file events from %s, which is still rescanned", directory)
