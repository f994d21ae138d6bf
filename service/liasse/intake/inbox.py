"""A directory that scanners write to. A file leaves it only once it is safely stored."""

import asyncio
import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from liasse.decoding import decode
from liasse.documents.binning import sending
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.errors import LiasseError
from liasse.file_events import on_change
from liasse.intake.unfinished import is_open_for_writing, looks_unfinished
from liasse.models.history import Author
from liasse.models.job import Origin
from liasse.queue.backlog import Admission, Backlog
from liasse.settings import Settings
from liasse.store import folders, history
from liasse.store.incoming import IncomingFile, printable
from liasse.store.paths import DataDir

log = logging.getLogger(__name__)

_REFUSED = "_refused"
_LOOSE_FILES = "Inbox"
_TEMPORARY = re.compile(
    r"[.~].*|.*(~|\.(tmp|temp|part|partial|filepart|crdownload|download|swp|lock))"
    r"|thumbs\.db|desktop\.ini|@eadir|#recycle|\$recycle\.bin",
    re.IGNORECASE,
)
_RESCAN_SECONDS = 2.0
# Times the quiet period: how long a file that seems open or cut short is waited for.
_PATIENCE = 24

Signature = tuple[int, int, int]


def _signature(stat: os.stat_result) -> Signature:
    return stat.st_ino, stat.st_size, stat.st_mtime_ns


class Inbox:
    def __init__(self, root: Path, settings: Settings) -> None:
        self._root = root.resolve()
        self._settings = settings
        self._data = DataDir(settings.data_dir.resolve())
        own = (self._data.uploads, self._data.cache)
        if any(each.is_relative_to(self._root) or self._root.is_relative_to(each) for each in own):
            raise LiasseError("bad-request.inbox")
        self._root.mkdir(parents=True, exist_ok=True)
        self._admission = Admission(Backlog(self._data), settings.max_queue)
        self._still_since: dict[Path, tuple[Signature, float]] = {}
        self._left: dict[Path, Signature] = {}

    async def run(self) -> None:
        changed = asyncio.Event()
        async with asyncio.TaskGroup() as parts:
            parts.create_task(on_change(lambda _: changed.set(), self._root, recursive=True))
            while True:
                changed.clear()
                await asyncio.to_thread(self._sweep)
                # A network share sends no events, and a file that lies still sends none either.
                with suppress(TimeoutError):
                    await asyncio.wait_for(
                        changed.wait(), min(_RESCAN_SECONDS, self._settings.inbox_quiet / 2)
                    )

    def _files(self) -> Iterator[Path]:
        for directory, below, names in os.walk(self._root):
            below[:] = [
                each for each in below if each != _REFUSED and not _TEMPORARY.fullmatch(each)
            ]
            paths = (
                Path(directory, name) for name in sorted(names) if not _TEMPORARY.fullmatch(name)
            )
            yield from (path for path in paths if not path.is_symlink() and path.is_file())

    def _sweep(self) -> None:
        earlier, self._still_since = self._still_since, {}
        for path in self._files():
            with suppress(OSError):
                signature, now = _signature(path.stat()), time.monotonic()
                before, since = earlier.get(path, (None, now))
                since = since if before == signature else now
                self._still_since[path] = signature, since
                periods = (now - since) / self._settings.inbox_quiet
                if periods >= 1 and self._left.get(path) != signature:
                    self._take(path, signature, is_patient=periods < _PATIENCE)

    def _take(self, path: Path, signature: Signature, *, is_patient: bool) -> None:
        try:
            with open(
                path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NOFOLLOW)
            ) as file:
                if is_patient and (is_open_for_writing(file) or looks_unfinished(file)):
                    return
                self._store(path, file, signature)
        except LiasseError as error:
            if error.code != "busy":
                self._set_aside(path, str(error))
        except PermissionError:
            self._left[path] = signature
            log.error("inbox file cannot be read or removed: give the service's user access to it")
        except FileNotFoundError:
            pass
        except OSError as error:
            self._still_since.pop(path, None)
            log.error("inbox file is left for later: %s", error.strerror)

    def _store(self, path: Path, file: BinaryIO, signature: Signature) -> None:
        parts = [
            printable(decode(os.fsencode(part))) for part in path.relative_to(self._root).parts
        ]
        with IncomingFile(self._data, self._settings.max_upload_bytes) as incoming:
            incoming.copy(file)
            if _signature(path.stat()) != signature:
                return
            upload = UploadedFile.of(
                incoming, parts[-1], Origin(kind="inbox", path="/".join(parts))
            )
            folder_name = parts[0] if len(parts) > 1 else ""
            folder = folders.find_or_create(self._data, folder_name or _LOOSE_FILES)
            with sending(folder.document(incoming.hash), author := Author(via="inbox")):
                submit(folder, upload, ReadOptions(), self._admission.admit)
            history.record(folder, author, "added", incoming.hash)
        if _signature(path.stat()) == signature:
            path.unlink()

    def _set_aside(self, path: Path, why: str) -> None:
        directory = self._root / _REFUSED / path.parent.relative_to(self._root)
        directory.mkdir(parents=True, exist_ok=True)
        stem = path.stem[:60]
        names = (f"{stem}{f' ({n})' if n > 1 else ''}{path.suffix[:20]}" for n in count(1))
        target = next(directory / name for name in names if not (directory / name).exists())
        note = os.open(
            f"{target}.why.txt", os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o644
        )
        with open(note, "w", encoding="utf-8") as file:
            file.write(f"{why}\n")
        path.rename(target)
        log.warning("inbox file refused, and set aside in %s", _REFUSED)
