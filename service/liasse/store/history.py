"""A folder's history: a file for each day, to which lines are only ever added.

They lie in a directory of their own, so that a new line tells pollers and workers of no change.
"""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple, Self, TypedDict, Unpack

from liasse import clock
from liasse.errors import LiasseError
from liasse.models.history import Action, Author, Event
from liasse.store.files import names_in, open_private, read_if_present
from liasse.store.paths import DataDir, Folder
from liasse.store.records import parse

log = logging.getLogger(__name__)

_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.jsonl")
_POSITION = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)\.(?P<line>\d{1,12})")
_LOCK_WAIT_SECONDS = 1.0


class Details(TypedDict, total=False):
    page: int | None
    fields: list[str]
    format: str
    member: str
    role: str | None
    folder_hash: str


class Position(NamedTuple):
    """Of an event. Those that are added later do not move it."""

    day: str
    line: int

    @classmethod
    def parse(cls, written: str) -> Self:
        if match := _POSITION.fullmatch(written):
            return cls(match["day"], int(match["line"]))
        raise LiasseError("bad-request.before")

    def __str__(self) -> str:
        return f"{self.day}.{self.line}"


def record(
    folder: Folder, author: Author, action: Action, *file_hashes: str, **details: Unpack[Details]
) -> None:
    """An event for each of these documents, or else one for the folder."""
    with ExitStack() as held:
        with suppress(OSError):  # A holder that is stuck must not keep it from being told.
            held.enter_context(folder.locked(timeout=_LOCK_WAIT_SECONDS))
        record_under_lock(folder, author, action, *file_hashes, **details)


def record_under_lock(
    folder: Folder, author: Author, action: Action, *file_hashes: str, **details: Unpack[Details]
) -> None:
    """What was done stands, even if it cannot be recorded. It never makes a folder.

    An erased folder takes its history with it, so its erasure goes in the office's.
    """
    place = folder.located()
    if action == "erased" and not file_hashes:
        place, details["folder_hash"] = folder.data.office, folder.hash
    now = clock.timestamp()
    events = (
        Event(
            timestamp=now,
            user=author.user,
            via=author.via,
            action=action,
            file_hash=each,
            **details,
        )
        for each in file_hashes or [None]
    )
    lines = b"".join(event.to_json() + b"\n" for event in events)
    try:
        with suppress(FileNotFoundError):
            _append(place.history / f"{now[:10]}.jsonl", lines)
    except OSError as error:
        log.error("not in the history folder=%s action=%s: %s", folder.hash, action, error)


def _append(path: Path, lines: bytes) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    with open(path, "a+b", opener=open_private) as file:
        size = file.tell()
        is_cut_short = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
        file.write(b"\n" + lines if is_cut_short else lines)


def events_in(
    folder: Folder, kept_days: int, before: Position | None = None
) -> Iterator[tuple[Position, Event]]:
    """The latest first. A line that a power cut or a full disk left unfinished is passed over."""
    oldest = _oldest_day(kept_days)
    for path in reversed(_day_files(folder)):
        if path.stem < oldest or (before and path.stem > before.day):
            continue
        lines = (read_if_present(path) or b"").splitlines()
        for number in reversed(range(len(lines))):
            position = Position(path.stem, number)
            if (before is None or position < before) and (event := parse(Event, lines[number])):
                yield position, event


def remove_expired(data: DataDir, kept_days: int) -> None:
    oldest = _oldest_day(kept_days)
    for folder in (*data.folders(), *data.binned_folders(), data.office):
        for path in _day_files(folder):
            if path.stem < oldest:
                path.unlink(missing_ok=True)


def _day_files(folder: Folder) -> list[Path]:
    names = filter(_DAY_FILE.fullmatch, names_in(folder.history))
    return [folder.history / name for name in sorted(names)]


def _oldest_day(kept_days: int) -> str:
    return (clock.today() - timedelta(days=kept_days)).isoformat()
