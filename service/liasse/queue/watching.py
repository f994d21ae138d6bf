"""Telling a worker which folders may have new flags."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from liasse.file_events import on_change
from liasse.store.changes import FolderVersion
from liasse.store.paths import DataDir, Folder

log = logging.getLogger(__name__)

_RESCAN_SECONDS = 2.0
# With thousands of folders, rescans are spaced so that they stay a small share of the time.
_RESCAN_SECONDS_A_FOLDER = 0.002

Notify = Callable[[Iterable[Folder]], None]


async def watch_folders(data: DataDir, notify: Notify, stop: asyncio.Event) -> None:
    """Quick, since each change that Liasse makes touches one small directory."""

    def notify_of_locks(locks: set[Path]) -> None:
        notify(Folder(data, lock.name) for lock in locks)

    await on_change(notify_of_locks, data.folder_locks, recursive=False, stop=stop)


async def rescan_folders(data: DataDir, notify: Notify, stop: asyncio.Event) -> None:
    """Finds the rest: what scripts and other machines have written."""
    versions: dict[Folder, FolderVersion] = {}
    while not stop.is_set():
        try:
            earlier, versions = versions, await asyncio.to_thread(_versions_now, data, versions)
            notify(folder for folder, now in versions.items() if now is not earlier.get(folder))
        except OSError as error:
            log.error("worker cannot use the data directory: %s", error)
        pause = max(_RESCAN_SECONDS, len(versions) * _RESCAN_SECONDS_A_FOLDER)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), pause)


def _versions_now(
    data: DataDir, earlier: dict[Folder, FolderVersion]
) -> dict[Folder, FolderVersion]:
    current = {folder: version for folder, version in earlier.items() if version.is_current()}
    return {
        folder: current.get(folder) or FolderVersion.take(folder)
        for folder in data.folders_with_jobs()
    }
