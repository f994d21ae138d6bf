"""1,000 URLs over 50 loopback hosts that answer after 2 s: Liasse, then `curl --parallel`."""

import os
import subprocess
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.harness import family_megabytes, scratch, seconds, serving, warm_up
from tests.support.processes import run
from tests.support.sites import Site

_HOSTS, _URLS, _LATENCY, _GAP = 50, 1000, 2, 1


def _slow_site() -> Any:
    def answer(visit: Any) -> bytes:
        time.sleep(_LATENCY)
        return f"The note at {visit.path}.\n".encode() * 50

    return Site({"/": answer})


def _curl(urls: list[str], directory: Path) -> None:
    lines = (f'url = "{url}"\noutput = "{directory}/{n}"\n' for n, url in enumerate(urls))
    # Hosts come in turn, so 300 at once is 6 for each.
    options = ["--parallel", "--parallel-immediate", "--parallel-max", "300", "--noproxy", "*"]
    subprocess.run(
        ["curl", "-s", "--no-progress-meter", *options, "-K", "-"],
        input="".join(lines),
        text=True,
        check=True,
    )


def _served(urls: list[str], paced: Any, paced_urls: list[str]) -> tuple[float, float]:
    """Until the last download is stored, while those before it are being read."""
    with serving("--allow-hosts", "127.0.0.1", "--host-delays", f"{paced.host}={_GAP}") as server:
        warm_up(server)
        began = time.perf_counter()
        server.http.post("/api/fetch", json={"folderHash": "demo", "urls": paced_urls + urls})
        while sum(
            name.endswith(".txt") for name in os.listdir(server.data / "uploads" / "demo")
        ) < len(urls):
            time.sleep(0.2)
        return time.perf_counter() - began, family_megabytes(server)[1]


def main() -> None:
    sites, paced = [_slow_site() for _ in range(_HOSTS)], Site()
    urls = [f"{sites[n % _HOSTS].url}/?{n}" for n in range(_URLS)]
    with scratch() as directory:
        curl = seconds(_curl, urls, directory)
        (directory / "list").write_text("\n".join(f"{n}:{url}" for n, url in enumerate(urls)))
        command = seconds(
            lambda: run("fetch", directory / "list", "--out", directory / "out").check_returncode()
        )
    plain, megabytes = _served(urls, paced, [])
    with_paced, _ = _served(urls, paced, [f"{paced.url}/{n}" for n in range(20)])
    gap = min(later.time - earlier.time for earlier, later in pairwise(paced.requests))
    print(f"curl: {curl:.1f} s\nliasse fetch --out: {command / curl:.2f} x curl")
    print(f"POST /api/fetch: {plain / curl:.2f} x curl; the worker peaks at {megabytes:.0f} MB")
    print(f"With a paced host: {with_paced / plain:.2f} x that; shortest gap {gap:.3f} of {_GAP} s")


if __name__ == "__main__":
    main()
