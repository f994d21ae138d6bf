"""What a job costs a worker as the backlog grows, and as folders multiply.

The jobs are one-line notes, so that nearly all their time is overhead.
Give a number to divide every size by it.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import scratch
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.models.folder import Client
from liasse.store import folders
from liasse.store.incoming import IncomingFile
from liasse.store.paths import DataDir, Folder
from tests.support.processes import LIASSE, Process

WARMING_JOBS, TIMED_JOBS, ROUNDS = 50, 500, 3


def _add_note(folder: Folder, number: int) -> None:
    with IncomingFile(folder.data, 1000) as incoming:
        incoming.write(f"Note {number}".encode())
        submit(folder, UploadedFile.of(incoming, "note.txt"), ReadOptions())


def _backlog_in_one_folder(data: DataDir, size: int) -> None:
    for number in range(size):
        _add_note(data.folder("batch"), -1 - number)


def _backlog_in_many_folders(data: DataDir, size: int) -> None:
    for number in range(size):
        _add_note(data.folder(f"f{number // 2}"), -1 - number)


def _idle_folders(data: DataDir, count: int) -> None:
    for name in ("batch", *(f"f{number}" for number in range(1, count))):
        folders.create(data, name, name)
    # A folder with a client learns from that client's other folders, which have to be found.
    folders.update(data.folder("batch"), client=Client(name="Atelier Brunel"))


def _milliseconds_a_job(data: DataDir, log: Path) -> float:
    """Of a new worker, once it is warm. As many jobs are added as it will do."""
    jobs = WARMING_JOBS + TIMED_JOBS
    for _ in range(jobs):
        _add_note(data.folder("batch"), time.time_ns())
    os.sync()
    flags = ("--data-dir", data.root, "--workers", 2, "--max-jobs", jobs)
    worker = Process([*LIASSE, "worker", *flags], log, {})
    try:
        began = _when_done(worker, WARMING_JOBS)
        return 1000 * (_when_done(worker, jobs) - began) / TIMED_JOBS
    finally:
        worker.kill()


def _when_done(worker: Process, jobs: int) -> float:
    while worker.process.poll() is None and worker.log.count("job done") < jobs:
        time.sleep(0.05)
    if worker.log.count("job done") < jobs:
        raise SystemExit(worker.log)
    return time.perf_counter()


def compare(what: str, fill: Callable[[DataDir, int], None], usual: int) -> None:
    with scratch() as directory:
        small, large = DataDir(directory / "usual"), DataDir(directory / "tenfold")
        for data, size in ((small, usual), (large, 10 * usual)):
            data.prepare()
            fill(data, size)
        rounds = [
            [_milliseconds_a_job(data, directory / "log") for data in (small, large)]
            for _ in range(ROUNDS)
        ]
    before, after = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{what}: {before:.1f} ms a job with {usual:,}, {after:.1f} ms with {10 * usual:,}: "
        f"{after / before:.2f} x",
        flush=True,
    )


if __name__ == "__main__":
    divisor = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    compare("backlog in one folder", _backlog_in_one_folder, 1000 // divisor)
    compare("backlog of two jobs a folder", _backlog_in_many_folders, 1000 // divisor)
    compare("idle folders", _idle_folders, 500 // divisor)
