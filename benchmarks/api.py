"""How the API answers while OCR fills every core."""

import os
import statistics
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import family_megabytes, long_scan, percentile, seconds, serving
from tests.support.documents import letter


def _durable_write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _uploads(server: Any) -> None:
    ours, baseline = [], []
    for number in range(300):
        content = letter(number) + b"%" + os.urandom(2**19).hex().encode()
        ours.append(seconds(server.upload, content, folder="uploads"))
        baseline.append(seconds(_durable_write, server.data / f"baseline-{number}", content))
    upload, write = percentile(ours, 99), percentile(baseline, 99)
    print(f"1 MB upload, p99: {upload * 1e3:.0f} ms, {upload / write:.1f} x a synced write")


def _polls(server: Any) -> None:
    # The standard library's client: a heavier one would hide the server's share.
    connection = HTTPConnection(server.http.base_url.host, server.http.base_url.port)

    def get(path: str, headers: dict[str, str], status: int) -> str:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        reply.read()
        if reply.status != status:
            raise SystemExit(f"{path} answered {reply.status}")
        return reply.getheader("ETag", "")

    path = "/api/folders/thousand/results"
    known = {"If-None-Match": get(path, {}, 200)}
    pairs = [
        (seconds(get, path, known, 304), seconds(get, "/health", {}, 200)) for _ in range(2000)
    ]
    poll, health = (statistics.mean(times) for times in zip(*pairs, strict=True))
    print(f"Unchanged poll of 1,000 documents: {poll * 1e3:.2f} ms, {poll / health:.2f} x /health")


def _memory(server: Any) -> None:
    before = family_megabytes(server)[0]
    server.upload(letter() + bytes(200 * 10**6), folder="large").raise_for_status()
    after = family_megabytes(server)[0]
    print(
        f"API process, peak during a 200 MB upload: {after:.0f} MB, {after / before:.2f} x before"
    )


def main() -> None:
    with serving() as server:
        for number in range(1000):
            server.upload(letter(number), folder="thousand")
        server.settled("thousand")
        server.upload(long_scan(300), folder="load")
        psutil.cpu_percent(5)
        print(f"Load before measuring: {psutil.cpu_percent(2):.0f}% of every core")
        for measure in (_uploads, _polls, _memory):
            measure(server)
        if not server.listing("load")["hasPending"]:
            raise SystemExit("The OCR load ended too early: these figures do not count.")


if __name__ == "__main__":
    main()
