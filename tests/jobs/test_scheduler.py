import sys
from collections import Counter

import pytest

from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.intake.links import Link
from liasse.jobs.handlers.fetch import enqueue_downloads
from liasse.jobs.scheduler import Scheduler
from liasse.models.folder import Client
from liasse.settings import Settings
from liasse.store import folders
from liasse.store.guidance import guidance_for
from liasse.store.incoming import IncomingFile
from liasse.store.paths import DataDir
from tests.support.waiting import until

READS_AT_ONCE = 5


class Owner:
    """Claims jobs as a worker does, and runs none."""

    def __init__(self, root):
        self.data, self.running = DataDir(root), []
        self.data.prepare()
        self.scheduler = Scheduler(Settings(data_dir=root, workers=1), lambda _: True)

    def add(self, folder_hash, text):
        with IncomingFile(self.data, 100) as incoming:
            incoming.write(text.encode())
            upload = UploadedFile.of(incoming, text)
            document, _ = submit(self.data.folder(folder_hash), upload, ReadOptions())
        self.scheduler.notice([document.folder])
        return document.job

    def claim(self):
        self.running += (claimed := self.scheduler.claim_more(self.running, 100))
        return [job.claim.job.file_name for job in claimed]

    def finish_oldest(self):
        claim = self.running.pop(0).claim
        claim.finish()
        claim.release()


@pytest.fixture
def owner(data):
    yield (made := Owner(data))
    for job in made.running:
        job.claim.release()


def test_folders_take_turns_and_a_busy_host_holds_up_nothing(owner):
    for number in range(8):
        owner.add("batch", f"batch {number}")
    assert owner.claim() == [f"batch {number}" for number in range(READS_AT_ONCE)]
    owner.add("other", "urgent")
    owner.finish_oldest()
    assert owner.claim() == ["urgent"]

    web = owner.data.folder("web")
    urls = [f"http://{host}.invalid/{n}" for host in ("a", "b") for n in range(10)]
    enqueue_downloads(web, list(map(Link, urls)))
    owner.scheduler.notice([web])
    assert Counter(url.split("/")[2] for url in owner.claim()) == {"a.invalid": 6, "b.invalid": 6}


def test_a_flag_that_is_deleted_then_written_by_hand_counts_only_while_it_is_there(owner):
    *_, last = [owner.add("demo", f"note {number}") for number in range(READS_AT_ONCE + 1)]
    owner.claim()
    last.flag.unlink()
    owner.finish_oldest()
    assert owner.claim() == []
    last.flag.touch()
    owner.scheduler.notice([last.folder])
    assert until(owner.claim) == [f"note {READS_AT_ONCE}"]


def test_a_job_costs_the_same_in_a_larger_backlog(owner):
    def calls_for_one_job():
        owner.claim()
        owner.finish_oldest()
        calls = []
        sys.setprofile(lambda *_: calls.append(None))
        try:
            assert owner.claim()
            guidance_for(document)
        finally:
            sys.setprofile(None)
        return len(calls)

    document = owner.add("client", "note").document
    folders.update(document.folder, client=Client(name="Brunel"))
    counts = []
    for numbers in (range(10), range(10, 60)):
        for number in numbers:
            owner.add(f"f{number}", f"note {number}")
        counts.append(min(calls_for_one_job() for _ in range(2)))  # The first fills caches.
    assert counts[1] < 1.2 * counts[0]
