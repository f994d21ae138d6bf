"""How the API answers while OCR fills every core, and what held waits cost it."""

import os
import socket
import statistics
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import family_megabytes, long_scan, percentile, seconds, serving
from tests.support.documents import letter
from tests.support.processes import address

_WATCHED_SECONDS = 30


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


def _held_waits() -> None:
    """With no worker, so that the jobs never end and only the waiting is counted."""
    with serving("--workers", 0) as server:
        api, url = psutil.Process(server.process.pid), server.http.base_url
        for count in (0, 30, 300):
            with ExitStack() as callers:
                for number in range(count):
                    content, folder = letter(number), f"waits-{number % 30}"
                    server.upload(content, folder=folder).raise_for_status()
                    caller = callers.enter_context(socket.create_connection((url.host, url.port)))
                    request = f"GET {address(content, folder)}?wait=600 HTTP/1.1"
                    caller.sendall(f"{request}\r\nHost: {url.host}\r\n\r\n".encode())
                time.sleep(1)
                share = api.cpu_percent(_WATCHED_SECONDS)
                print(f"API process with {count} held waits: {share:.1f}% of a core")


def main() -> None:
    _held_waits()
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
