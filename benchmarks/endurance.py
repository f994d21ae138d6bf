"""Years in minutes: faults, a long soak, and a large archive. Name some, or run all three."""

import statistics
import sys
import time
from typing import Any

import psutil

from benchmarks.harness import scratch, seconds, serving, warm_up
from benchmarks.seed_data import seed_data
from tests.support.documents import letter, pdf, scan
from tests.support.fault_injector import FaultInjector


def faults() -> None:
    with scratch() as directory:
        injector = FaultInjector(directory, seed=1)
        try:
            injector.run(documents=1000, kills=100)
            retried = injector.verify()
        finally:
            injector.server.kill()
    print(f"{len(injector.acknowledged)} right, {retried} after a retry. {dict(injector.faults)}")


def soak() -> None:
    memory = []
    with serving() as server:
        warm_up(server)
        for batch in range(20):
            for number in range(10):
                server.upload(
                    scan(*(f"Batch {batch}, deed {number}, sheet {n}" for n in range(10)))
                )
            while server.listing(view="summary", limit=0)["hasPending"]:
                time.sleep(1)
            processes = [psutil.Process(server.process.pid), *server.family()]
            memory.append(sum(each.memory_info().rss for each in processes) / 2**20)
    early, late = statistics.mean(memory[4:8]), statistics.mean(memory[-4:])
    print(f"2,000 pages of OCR: {late:.0f} MB, {late / early:.2f} x that at pages 500 to 800")


def _upload_time(server: Any, mark: str) -> float:
    contents = [pdf(f"{mark} {number}") for number in range(200)]
    return statistics.median(seconds(server.upload, each, folder="f0") for each in contents)


def archive() -> None:
    with scratch() as data:
        seed_data(data, letter(), 100_000, 500)
        began = time.perf_counter()
        with serving(data=data) as server:
            server.logged("worker started")
            start_up = time.perf_counter() - began
            warm_up(server)
            time.sleep(5)
            processes = [psutil.Process(server.process.pid), *server.family()]
            spent = -sum(sum(each.cpu_times()[:2]) for each in processes)
            time.sleep(65)
            spent += sum(sum(each.cpu_times()[:2]) for each in processes)
        with serving("--workers", 0, data=data) as full, serving("--workers", 0) as empty:
            ratios = [_upload_time(full, mark) / _upload_time(empty, mark) for mark in "abc"]
    print(
        f"100,000 documents in 500 folders: start-up {start_up:.1f} s; idle {spent / 65:.1%} of a "
        f"core; an upload takes {statistics.median(ratios):.2f} x its time on an empty service"
    )


if __name__ == "__main__":
    for measure in (faults, soak, archive):
        if measure.__name__ in sys.argv or len(sys.argv) == 1:
            measure()
