"""Long scans: use of the cores, fairness and memory."""

import os
import time

from benchmarks.harness import family_megabytes, long_scan, seconds, serving, warm_up
from tests.support.processes import address

_CORES = len(os.sched_getaffinity(0))


def _cores() -> None:
    times = []
    for workers in (1, _CORES):
        with serving("--workers", workers) as server:
            warm_up(server)
            times.append(seconds(server.read, long_scan(30)))
            peak = max(family_megabytes(server))
    print(f"A scan of 30 pages: {times[0] / times[1]:.2f} x as fast on {_CORES} cores as on one")
    print(f"Largest process after 30 pages: {peak:.0f} MB")


def _long_scan() -> None:
    with serving() as server:
        warm_up(server)
        server.upload(content := long_scan(300))
        time.sleep(10)
        waits = [seconds(server.read, long_scan(1, f"Urgent {number}")) for number in range(5)]
        while (reply := server.http.get(f"{address(content)}?wait=60")).status_code == 202:
            pass
        page = reply.json()["timings"]["pagesSeconds"] / 300
        print(f"One page behind 300, worst of 5: {max(waits) / page:.1f} x a page's time")
        print(f"Largest process after 300 pages: {max(family_megabytes(server)):.0f} MB")


if __name__ == "__main__":
    _cores()
    _long_scan()
