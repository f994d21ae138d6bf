"""Real Liasse processes, and a client for the server."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil

from tests.support.waiting import until

LIASSE = (sys.executable, "-m", "liasse")


def environment(**added):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LIASSE_", "ANTHROPIC_"))}
    # Few tests need OCR, and warming up costs seconds in each page process.
    wanted = {"LIASSE_WARM_UP": False} | added
    return inherited | {name: str(value) for name, value in wanted.items()}


def run(*arguments, **variables):
    command = [*LIASSE, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**variables), capture_output=True, text=True, timeout=180
    )


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


class Process:
    def __init__(self, command, log_path, variables):
        self._log_path = log_path
        with log_path.open("wb") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=log_path.parent,
                env=environment(**variables),
                stdout=log,
                stderr=log,
            )

    @property
    def log(self):
        return self._log_path.read_text()

    def logged(self, pattern):
        def search():
            ended = self.process.poll() is not None
            found = re.search(pattern, self.log)
            assert found or not ended, self.log
            return found

        return until(search)

    def family(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.process.pid).children(recursive=True)
        return []

    def kill(self):
        """As `kill -9` on this one process: its children have to notice."""
        family = self.family() if self.process.poll() is None else []
        self.process.kill()
        self.process.wait()
        until(lambda: not any(is_alive(each.pid) for each in family))


class Server(Process):
    def __init__(self, data, log_path, *flags, command=LIASSE, **variables):
        self.data = data
        super().__init__(
            [*command, "serve", "--port", 0, "--data-dir", data, *flags], log_path, variables
        )
        self.url = self.logged(r"serving (http://\S+)")[1]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def kill(self):
        self.http.close()
        super().kill()

    def worker(self):
        return until(lambda: [p for p in self.family() if "liasse.jobs.supervisor" in _line(p)])[0]

    def upload(self, content, name="scan.pdf", folder="demo", wait=None, **fields):
        return self.http.post(
            "/api/extract",
            files={"document": (name, content)},
            data={"folderHash": folder, **fields},
            params={} if wait is None else {"wait": wait},
        )

    def read(self, content, name="scan.pdf", folder="demo", **fields):
        reply = self.upload(content, name, folder, wait=100, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def listing(self, folder="demo", **query):
        return self.http.get(f"/api/folders/{folder}/results", params=query).json()

    def settled(self, folder="demo"):
        return until(lambda: not (now := self.listing(folder))["hasPending"] and now, 120)

    def erase_folders(self):
        for listing in ("/api/folders", "/api/bin"):
            for folder in self.http.get(listing).json()["folders"]:
                self.http.delete(f"/api/folders/{folder['folderHash']}")
        shutil.rmtree(self.data / "cache" / "_search", ignore_errors=True)

    def flag(self, content, folder="demo"):
        return self.data / "cache" / folder / f"{sha256(content)}.pending"

    def stored_files(self):
        """All but the history, which outlasts documents."""
        found = (path for name in ("uploads", "cache") for path in (self.data / name).rglob("*"))
        files = (path for path in found if path.is_file() and path.parent.name != ".history")
        return sorted(str(path.relative_to(self.data)) for path in files)


def address(content, folder="demo"):
    return f"/api/folders/{folder}/files/{sha256(content)}"


def _line(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""
