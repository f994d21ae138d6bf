"""An editor sends, moves and bins documents while processes are killed and the disk is filled."""

import random
import resource
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.support.documents import pdf, scan
from tests.support.processes import Server, address, sha256
from tests.support.waiting import until

CURABLE = {"interrupted", "crashed"}
FOLDERS = ("demo", "other")
PASSWORD = "an invented password"


class FaultInjector:
    def __init__(self, directory, seed):
        self._directory, self._random = directory, random.Random(seed)
        self.acknowledged, self.faults, self.changes = {}, Counter(), Counter()
        self._corrected, self._cookies = set(), {}
        self.server = self._serve()

    def _serve(self):
        server = Server(self._directory / "data", self._directory / "log", "--workers", 2)
        server.http.cookies = self._cookies  # A session outlasts the server.
        return server

    def _sign_in_as_editor(self):
        http = self.server.http
        for name in ("admin", "editor"):
            account = {"name": name, "password": PASSWORD}
            http.post("/api/users", json=account | {"isAdmin": name == "admin"}).raise_for_status()
            self._cookies = dict(http.post("/api/session", json=account).raise_for_status().cookies)
        for name in FOLDERS:
            http.post("/api/folders", json={"name": name, "folderHash": name}).raise_for_status()

    def _change_something(self, http, chance):
        """Most requests name a place where the document is not, and are refused."""
        content = chance.choice([*self.acknowledged])
        here, there = chance.sample(FOLDERS, 2)
        document, other = f"{self.server.url}{address(content, here)}", "/api/folders/other"
        requests = {
            "move": ("PATCH", document, {"folderHash": there}),
            "rename": ("PATCH", document, {"fileName": "renamed.pdf"}),
            "correct": ("PATCH", f"{document}/fields", {"number": _number_of(content)}),
            "trash": ("POST", f"{document}/trash", None),
            "restore": ("POST", f"{document}/restore", None),
            "trash-folder": ("POST", f"{self.server.url}{other}/trash", None),
            "restore-folder": ("POST", f"{self.server.url}{other}/restore", None),
        }
        (change,) = chance.choices([*requests], weights=(6, 1, 3, 3, 4, 1, 3))
        method, url, body = requests[change]
        if http.request(method, url, json=body).is_success:
            self.changes[change] += 1
            self._corrected |= {content} if change == "correct" else set()

    @contextmanager
    def _changing_things(self):
        stop, chance = threading.Event(), random.Random(self._random.random())

        def work():
            with httpx.Client(cookies=self._cookies, timeout=120, trust_env=False) as http:
                while not stop.wait(0.03):
                    with suppress(httpx.TransportError):
                        if self.acknowledged:
                            self._change_something(http, chance)

        with ThreadPoolExecutor(1) as threads:
            working = threads.submit(work)
            try:
                yield
            finally:
                stop.set()
            working.result()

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
        self._sign_in_as_editor()
        for step, fault in enumerate(plan):
            for number in range(step, documents, len(plan)):
                self._send(number)
            self._wait_for_work()
            with self._changing_things():
                time.sleep(self._random.uniform(0.2, 0.5))
                with suppress(psutil.Error, AssertionError):  # Its target may have just ended.
                    fault()
                    self.faults[fault.__name__.strip("_")] += 1

    def _restore_everything(self):
        """Gives the folder of each document, which must be in just one place."""
        http, places = self.server.http, []
        for folder in FOLDERS:
            route = f"/api/folders/{folder}"
            http.post(f"{route}/restore").raise_for_status()
            listing, binned = self.server.listing(folder), http.get(f"{route}/bin").json()
            shown = listing["results"] + listing["pending"] + listing["errors"]
            places += [(each["fileHash"], folder) for each in shown + binned["documents"]]
            for each in binned["documents"]:
                http.post(f"{route}/files/{each['fileHash']}/restore").raise_for_status()
        assert len(places) == len(dict(places))
        return dict(places)

    def _cure_errors(self, folder):
        listing = until(
            lambda: not (now := self.server.listing(folder))["hasPending"] and now, 1200
        )
        assert {each["error"]["code"] for each in listing["errors"]} <= CURABLE
        for each in listing["errors"]:
            self.server.http.post(f"/api/folders/{folder}/files/{each['fileHash']}/retry")
        return len(listing["errors"])

    def verify(self):
        """Returns how many documents needed a retry."""
        folder_of = self._restore_everything()
        retried = sum(map(self._cure_errors, FOLDERS))
        for content, marks in self.acknowledged.items():
            route = address(content, folder_of[sha256(content)])
            result = self.server.http.get(f"{route}?wait=100").json()
            pages = [result["text"][page["start"] : page["end"]] for page in result["pages"]]
            assert all(mark in page for mark, page in zip(marks, pages, strict=True)), result
            if content in self._corrected:
                assert result["fields"]["number"]["value"] == _number_of(content)
        assert not any(self.server.settled(folder)["errors"] for folder in FOLDERS)
        return retried


def _number_of(content):
    return f"N-{int(sha256(content)[:6], 16)}"
