"""`liasse fetch`: a list of URLs, read into a folder or just saved."""

import asyncio
import logging
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack
from pathlib import Path

from liasse import logs
from liasse.cli.own_worker import for_one_run, working
from liasse.cli.progress import progress_bar
from liasse.cli.save_downloads import Outcome, save_all
from liasse.decoding import decode
from liasse.documents.states import document_state
from liasse.errors import LiasseError
from liasse.intake.download import Downloader
from liasse.intake.links import Link, parse_list
from liasse.jobs.handlers.fetch import CommandLine, DownloadReport, enqueue_downloads
from liasse.jobs.worker import allow_many_files
from liasse.models.result import Pending
from liasse.scratch import scratch_directory
from liasse.settings import Settings, parse_delays
from liasse.store import workers
from liasse.store.files import read_if_present
from liasse.store.incoming import printable
from liasse.store.paths import DataDir, JobFiles
from liasse.store.records import parse

_TICK_SECONDS = 0.25


def run(settings: Settings, arguments: Namespace) -> int:
    logs.configure(settings, logging.ERROR)
    written_delays = ",".join([settings.host_delays, *arguments.delay])
    try:
        delays = parse_delays(written_delays)
    except ValueError as error:
        raise LiasseError("bad-request.delay", cause=error) from None
    content = (
        sys.stdin.buffer.read() if arguments.list == "-" else Path(arguments.list).read_bytes()
    )
    links, bad_lines = [], 0
    for number, link in parse_list(decode(content).splitlines()):
        if isinstance(link, LiasseError):
            print(f"line {number}: {link}", file=sys.stderr)
            bad_lines += 1
        else:
            links.append(link)
    if not links and not bad_lines:
        raise LiasseError("bad-request.empty-list")
    settings = for_one_run(settings, host_delays=written_delays)
    with scratch_directory() as scratch:
        if arguments.out:
            allow_many_files()
            # The data directory shares and remembers gaps. Without any, it is left alone.
            data = DataDir(settings.data_dir if delays else scratch)
            downloader = Downloader(data, delays, settings.fetch_timeout, allow_hosts=None)
            outcomes = save_all(downloader, links, arguments.out, settings)
        else:
            outcomes = _read_all(settings, arguments.folder, links, delays)
        return 1 if asyncio.run(_report(outcomes, len(links))) or bad_lines else 0


async def _report(outcomes: AsyncIterator[Outcome], count: int) -> int:
    ended = []
    with progress_bar("Fetching", "URLs", count) as show:
        async for outcome in outcomes:
            ended.append(outcome)
            show(len(ended), count)
    for link, size, problem in ended:
        line = (
            "failed" if problem else "ok",
            f"{size} bytes",
            link.id or "-",
            link.url,
            problem or "",
        )
        print("\t".join(map(printable, line)).rstrip())
    return sum(bool(outcome.problem) for outcome in ended)


async def _read_all(
    settings: Settings, folder_hash: str, links: list[Link], delays: Mapping[str, float]
) -> AsyncIterator[Outcome]:
    data = DataDir(settings.data_dir)
    waiting = enqueue_downloads(data.folder(folder_hash), links, CommandLine(delays=dict(delays)))
    has_own_worker = False
    async with AsyncExitStack() as own_worker:
        while waiting:
            if not has_own_worker and not workers.live_workers(data):
                await own_worker.enter_async_context(working(settings, folder_hash))
                has_own_worker = True
            await asyncio.sleep(_TICK_SECONDS)
            for files, link in list(waiting.items()):
                if outcome := await asyncio.to_thread(_outcome, files, link):
                    del waiting[files]
                    yield outcome


def _outcome(files: JobFiles, link: Link) -> Outcome | None:
    """Once it is downloaded and read, or has failed at either."""
    state, size = document_state(files.document), 0
    if state is None and (report := parse(DownloadReport, read_if_present(files.download_report))):
        state, size = document_state(files.folder.document(report.file_hash)), report.size
    if state and isinstance(state.entry, Pending):
        return None
    files.download_report.unlink(missing_ok=True)
    failure = state.failure if state and state.needs_retry else None
    return Outcome(link, size, failure.error.message if failure else None)
