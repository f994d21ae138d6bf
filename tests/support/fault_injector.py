"""Sending documents while processes are killed, flags deleted and the disk filled, by a seed."""

import random
import resource
import time
from collections import Counter
from contextlib import suppress

import httpx
import psutil

from tests.support.documents import pdf, scan
from tests.support.processes import Server, address, sha256
from tests.support.waiting import until

CURABLE = {"interrupted", "crashed"}


class FaultInjector:
    def __init__(self, directory, seed):
        self._directory, self._random = directory, random.Random(seed)
        self.server = self._serve()
        self.acknowledged, self.faults = {}, Counter()

    def _serve(self):
        return Server(self._directory / "data", self._directory / "log", "--workers", 2)

    def _send(self, number):
        marks = [f"Exhibit {number} sheet {page}" for page in range(self._random.randint(1, 3))]
        content = (
            scan(*marks) if number % 10 == 0 else pdf(*(f"{each} of the deed" for each in marks))
        )
        with suppress(httpx.TransportError):
            if self.server.upload(content).status_code in {200, 202}:
                self.acknowledged[content] = marks

    def _kill_api(self):
        self.server.kill()
        self.server = self._serve()

    def _kill_worker(self):
        self.server.worker().kill()

    def _kill_page_process(self):
        self._random.choice(until(self.server.worker().children, 5)).kill()

    def _delete_flags(self):
        for flag in (self.server.data / "cache").rglob("*.pending"):
            flag.unlink(missing_ok=True)

    def _fill_disk(self):
        """Writes fail past 100 bytes, half-way through a file, with no need to mount anything."""
        processes = [psutil.Process(self.server.process.pid), self.server.worker()]
        for limit in (100, resource.RLIM_INFINITY):
            for process in processes:
                with suppress(psutil.Error):
                    process.rlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
            self._send(self._random.randrange(10**6, 10**7))
            time.sleep(0.3)

    def _wait_for_work(self):
        """A fault proves little if it strikes a worker that is still starting."""
        cache = self.server.data / "cache" / "demo"
        flags = set(cache.glob("*.pending"))
        until(lambda: not flags or not all(flag.exists() for flag in flags))

    def run(self, documents, kills):
        faults = [self._kill_api, self._kill_worker, self._kill_page_process]
        plan = [faults[n % 3] for n in range(kills)] + [self._delete_flags, self._fill_disk] * (
            1 + kills // 10
        )
        self._random.shuffle(plan)
        for step, fault in enumerate(plan):
            for number in range(step, documents, len(plan)):
                self._send(number)
            self._wait_for_work()
            time.sleep(self._random.uniform(0, 0.3))
            with suppress(psutil.Error, AssertionError):  # Its target may have just ended.
                fault()
                self.faults[fault.__name__.strip("_")] += 1

    def verify(self):
        """Returns how many documents needed a retry."""
        listing = until(lambda: not (now := self.server.listing())["hasPending"] and now, 1200)
        listed = Counter(each["fileHash"] for each in listing["results"] + listing["errors"])
        assert all(listed[sha256(content)] == 1 for content in self.acknowledged)
        assert {each["error"]["code"] for each in listing["errors"]} <= CURABLE
        for each in listing["errors"]:
            self.server.http.post(f"/api/folders/demo/files/{each['fileHash']}/retry")
        for content, marks in self.acknowledged.items():
            result = self.server.http.get(f"{address(content)}?wait=100").json()
            pages = [result["text"][page["start"] : page["end"]] for page in result["pages"]]
            assert all(mark in page for mark, page in zip(marks, pages, strict=True)), result
        assert self.server.settled()["errors"] == []
        return len(listing["errors"])
