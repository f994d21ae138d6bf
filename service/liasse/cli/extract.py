"""`liasse extract`: the service's own store and worker, on a directory that lasts for one run."""

import asyncio
import logging
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic_core import to_json

from liasse import logs
from liasse.cli.own_worker import for_one_run, working
from liasse.cli.process import directory_for_one_run
from liasse.cli.progress import ShowProgress, progress_bar
from liasse.documents.removal import erase_folder
from liasse.documents.states import existing_state
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.errors import LiasseError
from liasse.jobs import request_tasks
from liasse.jobs.worker import Worker
from liasse.models.base import Model
from liasse.models.job import Failure, JobOptions
from liasse.models.problems import Problem
from liasse.models.result import Pending, Result, ResultSummary
from liasse.ocr_languages import parse_lang, require_installed
from liasse.settings import Settings
from liasse.store.incoming import IncomingFile, printable
from liasse.store.paths import DataDir, Document, Folder

_TICK_SECONDS = 0.1
# Enough to keep the pool busy, without copying a whole archive to the temporary directory.
_FILES_AHEAD = 16
_SYSTEM_FILES = frozenset({"thumbs.db", "desktop.ini"})


class _Refused(Model):
    """A file for which no job was made."""

    status: str = "error"
    error: Problem


_Outcome = ResultSummary | Failure | _Refused


def run(settings: Settings, arguments: Namespace) -> int:
    logs.configure(settings, logging.ERROR)
    if lang := parse_lang(arguments.lang):
        require_installed(lang)
    options = ReadOptions(JobOptions(lang=lang), arguments.password)
    paths = [file for path in arguments.paths for file in _files_in(path)]
    if not paths:
        raise LiasseError("bad-request.no-file")
    Result.model_rebuild()  # Now, while the page process is still loading, and not after its work.
    with directory_for_one_run() as scratch:
        alone = for_one_run(settings, data_dir=scratch, broker="", webhook_url="")
        failures = asyncio.run(_extract(alone, paths, options, arguments))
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
    settings: Settings, paths: list[Path], options: ReadOptions, arguments: Namespace
) -> int:
    data = DataDir(settings.data_dir)
    submitted: asyncio.Queue[Document | LiasseError] = asyncio.Queue(_FILES_AHEAD)

    async def submit_all(worker: Worker) -> None:
        for index, path in enumerate(paths):
            folder = data.folder(str(index))
            document = await asyncio.to_thread(_submit, folder, path, options, settings)
            worker.notice([folder])
            await submitted.put(document)

    failures = 0
    async with working(settings, file_events=False) as worker, asyncio.TaskGroup() as parts:
        parts.create_task(submit_all(worker))
        for index, path in enumerate(paths):
            name = printable(str(path))
            with progress_bar(f"{index + 1}/{len(paths)} {name}", "pages") as show:
                outcome = await _outcome(document := await submitted.get(), worker, show)
            if isinstance(document, Document):
                if arguments.markdown and isinstance(outcome, Result):
                    text = await asyncio.to_thread(request_tasks.markdown, document)
                    outcome = outcome.model_copy(update={"text": text.rstrip("\n")})
                erase_folder(document.folder)
            failures += not isinstance(outcome, Result)
            _report(name, outcome, as_json=arguments.json, titled=len(paths) > 1)
    return failures


def _submit(
    folder: Folder, path: Path, options: ReadOptions, settings: Settings
) -> Document | LiasseError:
    try:
        with (
            path.open("rb") as file,
            IncomingFile(folder.data, settings.max_upload_bytes) as incoming,
        ):
            incoming.copy(file)
            document, _ = submit(folder, UploadedFile.of(incoming, path.name), options)
            return document
    except LiasseError as error:
        return error
    except OSError as error:
        return LiasseError("bad-request.unreadable-file", cause=error.strerror)


async def _outcome(
    submitted: Document | LiasseError, worker: Worker, show: ShowProgress
) -> _Outcome:
    if isinstance(submitted, LiasseError):
        return _Refused(error=submitted.problem())
    while isinstance(entry := existing_state(submitted, whole=True).entry, Pending):
        show(entry.pages_done, entry.page_count)
        worker.job_ended.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(worker.job_ended.wait(), _TICK_SECONDS)
    return entry


def _report(name: str, outcome: _Outcome, *, as_json: bool, titled: bool) -> None:
    if as_json:
        print(to_json({"path": name, **outcome.model_dump()}).decode(), flush=True)
    elif isinstance(outcome, Result):
        print(f"==> {name} <==\n{outcome.text}\n" if titled else outcome.text, flush=True)
    for problem in outcome.warnings if isinstance(outcome, ResultSummary) else [outcome.error]:
        print(f"{name}: {problem.code}: {problem.message}", file=sys.stderr)
