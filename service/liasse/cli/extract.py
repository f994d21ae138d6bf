"""`liasse extract`: the service's own store and worker, on a directory that lasts for one run."""

import asyncio
import logging
import signal
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pydantic_core import to_json
from rich.progress import Progress

from liasse import logs
from liasse.cli.own_worker import for_one_run, progress_bar, working
from liasse.errors import LiasseError, bad_request
from liasse.ocr_languages import parse_lang, require_installed
from liasse.settings import Settings
from liasse.store import documents, folders
from liasse.store.incoming import IncomingFile, printable
from liasse.store.paths import DataDir, Document, Folder
from liasse.store.records import Json
from liasse.store.states import existing_state

_TICK_SECONDS = 0.03
# Enough to keep the pool busy, without copying a whole archive to the temporary directory.
_FILES_AHEAD = 16
_SYSTEM_FILES = frozenset({"thumbs.db", "desktop.ini"})


def run(settings: Settings, arguments: Namespace) -> int:
    logs.configure(settings, logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Leave no copy behind.
    if lang := parse_lang(arguments.lang):
        require_installed(lang)
    wishes = documents.ReadOptions({"lang": lang} if lang else {}, arguments.password)
    paths = [file for path in arguments.paths for file in _files_in(path)]
    if not paths:
        raise bad_request("There is no file to read there.")
    with tempfile.TemporaryDirectory(prefix="liasse-") as scratch:
        alone = for_one_run(settings, data_dir=Path(scratch), broker="", webhook_url="")
        failures = asyncio.run(_extract(alone, paths, wishes, arguments))
    return 1 if failures else 0


def _files_in(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.is_file() and not hidden and file.name.lower() not in _SYSTEM_FILES:
            yield file


async def _extract(
    settings: Settings, paths: list[Path], wishes: documents.ReadOptions, arguments: Namespace
) -> int:
    data = DataDir(settings.data_dir)
    submitted: asyncio.Queue[Document | LiasseError] = asyncio.Queue(_FILES_AHEAD)

    async def submit_all() -> None:
        for index, path in enumerate(paths):
            folder = data.folder(str(index))
            await submitted.put(await asyncio.to_thread(_submit, folder, path, wishes, settings))

    failures = 0
    async with working(settings), asyncio.TaskGroup() as parts:
        parts.create_task(submit_all())
        for index, path in enumerate(paths):
            name = printable(str(path))
            with progress_bar("pages") as progress:
                progress.add_task(f"{index + 1}/{len(paths)} {name}", total=None)
                outcome = await _outcome(await submitted.get(), progress)
            failures += outcome["status"] == "error"
            _report(name, outcome, as_json=arguments.json, titled=len(paths) > 1)
    return failures


def _submit(
    folder: Folder, path: Path, wishes: documents.ReadOptions, settings: Settings
) -> Document | LiasseError:
    try:
        with (
            path.open("rb") as file,
            IncomingFile(folder.data, settings.max_upload_bytes) as incoming,
        ):
            incoming.copy(file)
            return documents.submit(folder, documents.UploadedFile.of(incoming, path.name), wishes)[
                0
            ]
    except LiasseError as error:
        return error
    except OSError as error:
        return bad_request(f"{error.strerror}.")


async def _outcome(submitted: Document | LiasseError, progress: Progress) -> Json:
    if isinstance(submitted, LiasseError):
        return {"status": "error", "error": {"code": submitted.code, "message": submitted.message}}
    while (state := existing_state(submitted, whole=True)).status == "processing":
        done, count = state.entry["pagesDone"], state.entry["pageCount"]
        progress.update(progress.task_ids[0], completed=done, total=count)
        await asyncio.sleep(_TICK_SECONDS)
    folders.erase(submitted.folder)
    return state.entry


def _report(name: str, outcome: Json, *, as_json: bool, titled: bool) -> None:
    if as_json:
        print(to_json({"path": name, **outcome}).decode(), flush=True)
    elif "text" in outcome:
        print(f"==> {name} <==\n{outcome['text']}\n" if titled else outcome["text"], flush=True)
    for problem in outcome.get("warnings", [outcome.get("error")]):
        print(f"{name}: {problem['code']}: {problem['message']}", file=sys.stderr)
