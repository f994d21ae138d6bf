"""Polling and OCR with 100 slow calls to a stand-in for Claude in flight, against none."""

import statistics
import threading
from typing import Any

from benchmarks.harness import long_scan, seconds, serving, warm_up
from tests.support import claude
from tests.support.sites import Site, held
from tests.support.waiting import until

_CALLS, _ROUNDS = 100, 5


def _times(server: Any, mark: str) -> tuple[float, float]:
    reading = seconds(server.read, long_scan(6, mark), folder=mark)
    polls = [seconds(server.listing, "warm-up", view="summary") for _ in range(2000)]
    return reading, statistics.mean(polls)


def main() -> None:
    gate = threading.Event()
    site = Site({claude.PATH: held(gate, claude.streamed(claude.CRITIQUE))})
    idle, loaded, enqueues = [], [], []
    with serving("--claude-calls", _CALLS, **claude.variables(site)) as server:
        warm_up(server)
        for turn in range(_ROUNDS):
            idle.append(_times(server, f"idle-{turn}"))
            gate.clear()
            site.requests.clear()
            body = {"action": "analyze", "content": "Bonjour"}
            enqueues += [
                seconds(server.http.post, "/api/ai/enqueue", json=body) for _ in range(_CALLS)
            ]
            until(lambda: len(site.requests) == _CALLS)
            loaded.append(_times(server, f"loaded-{turn}"))
            gate.set()
            until(lambda: not server.http.get("/health").json()["backlog"])
    for index, name in enumerate(("OCR", "A poll")):
        before, after = (statistics.median(each[index] for each in runs) for runs in (idle, loaded))
        print(f"{name} takes {after / before:.2f} x as long with {_CALLS} calls in flight")
    print(f"Slowest of {len(enqueues)} enqueues: {1000 * max(enqueues):.0f} ms")


if __name__ == "__main__":
    main()
