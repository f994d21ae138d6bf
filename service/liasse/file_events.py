"""Hints that a directory has changed. They can fail or never come, so their users also rescan."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

log = logging.getLogger(__name__)


async def on_change(
    notify: Callable[[set[Path]], object],
    directory: Path,
    *,
    recursive: bool,
    stop: asyncio.Event | None = None,
) -> None:
    from watchfiles import awatch  # Not every worker watches.

    try:
        async for changes in awatch(
            directory,
            watch_filter=None,
            recursive=recursive,
            debounce=100,
            step=20,
            stop_event=stop,
        ):
            notify({Path(path) for _, path in changes})
    except* (OSError, RuntimeError):  # One name that is not UTF-8 is enough.
        log.warning("no more file events from %s, which is still rescanned", directory)
