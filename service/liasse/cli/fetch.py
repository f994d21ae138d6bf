"""`liasse fetch`: a list of URLs, read into a folder or just saved."""

import asyncio
import logging
import sys
import tempfile
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path

from liasse import logs
from liasse.cli.own_worker import for_one_run, progress_bar, working
from liasse.errors import LiasseError, bad_request
from liasse.intake.download import Downloader
from liasse.intake.links import Link, enqueue, parse_list
from liasse.intake.saving import Outcome, save_all
from liasse.jobs.worker import allow_many_files
from liasse.reading.formats.plain import decode
from liasse.settings import Settings, parse_delays
from liasse.store import workers
from liasse.store.files import read_if_present
from liasse.store.incoming import printable
from liasse.store.paths import DataDir, Document
from liasse.store.records import json_object
from liasse.store.states import current_state

_TICK_SECONDS = 0.25


def run(settings: Settings, arguments: Namespace) -> int:
    logs.configure(settings, logging.ERROR)
    written_delays = ",".join([settings.host_delays, *arguments.delay])
    try:
        delays = parse_delays(written_delays)
    except ValueError as error:
        raise bad_request(f"--delay: {error}.") from None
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
        raise bad_request("The list has no URL. Put one on each line.")
    settings = for_one_run(settings, host_delays=written_delays)
    with tempfile.TemporaryDirectory(prefix="liasse-") as scratch:
        if arguments.out:
            allow_many_files()
            # The data directory shares and remembers gaps. Without any, it is left alone.
            data = DataDir(settings.data_dir if delays else Path(scratch))
            downloader = Downloader(data, delays, settings.fetch_timeout, allow_hosts=None)
            outcomes = save_all(downloader, links, arguments.out, settings)
        else:
            outcomes = _read_all(settings, arguments.folder, links, delays)
        return 1 if asyncio.run(_report(outcomes, len(links))) or bad_lines else 0


async def _report(outcomes: AsyncIterator[Outcome], count: int) -> int:
    ended = []
    with progress_bar("URLs") as progress:
        bar = progress.add_task("Fetching", total=count)
        async for outcome in outcomes:
            ended.append(outcome)
            progress.advance(bar)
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
    settings: Settings, folder_hash: str, links: list[Link], delays: dict[str, float]
) -> AsyncIterator[Outcome]:
    data = DataDir(settings.data_dir)
    waiting = enqueue(data.folder(folder_hash), links, commandLine={"delays": delays})
    has_own_worker = False
    async with AsyncExitStack() as own_worker:
        while waiting:
            if not has_own_worker and not workers.live(data):
                await own_worker.enter_async_context(working(settings, folder_hash))
                has_own_worker = True
            await asyncio.sleep(_TICK_SECONDS)
            for place, link in list(waiting.items()):
                if outcome := await asyncio.to_thread(_outcome, place, link):
                    del waiting[place]
                    yield outcome


def _outcome(place: Document, link: Link) -> Outcome | None:
    """Once it is downloaded and read, or has failed at either."""
    state, size = current_state(place), 0
    if state is None and (receipt := json_object(read_if_present(place.receipt))):
        state, size = current_state(place.folder.document(receipt["fileHash"])), receipt["size"]
    if state and state.status == "processing":
        return None
    place.receipt.unlink(missing_ok=True)
    return Outcome(link, size, state.entry.get("error", {}).get("message") if state else None)
