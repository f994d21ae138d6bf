"""Frozen processes, a file that goes while it is sent, and a disk that takes no more writes."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from starlette.testclient import TestClient

from liasse.api.app import create_app
from liasse.api.responses import OpenFileResponse
from liasse.api.router import DOCUMENT, Router
from liasse.api.service import Service
from liasse.api.threads import run_for_folder
from liasse.documents import removal, submit
from liasse.queue.claims import Claim, JobWithdrawnError
from liasse.settings import Settings
from liasse.store import locks
from liasse.store.damage import find_stuck_locks
from liasse.store.documents import open_original, original_of
from liasse.store.incoming import IncomingFile
from liasse.store.paths import DataDir
from tests.support.documents import letter
from tests.support.processes import LIASSE, Process, Server, address

FREEZE_IN_LOCK = """
import os, pathlib, signal, sys
from liasse.store.paths import DataDir
with DataDir(pathlib.Path(sys.argv[1])).folder("stuck").changing():
    print("holding", flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


def test_a_process_frozen_in_a_folders_lock_stalls_only_that_folder(server, tmp_path, started):
    server.read(letter(), folder="stuck")
    frozen = Process([sys.executable, "-c", FREEZE_IN_LOCK, server.data], tmp_path / "log", {})
    started.append(frozen)
    frozen.logged("holding")
    server.flag(letter(), "stuck").write_text("{}")  # A job there, which the worker cannot take.
    with ThreadPoolExecutor(50) as callers:
        doctor = callers.submit(list, find_stuck_locks(DataDir(server.data)))
        upload = callers.submit(server.upload, letter("Bail"), folder="stuck")
        polls = [callers.submit(server.listing, "stuck") for _ in range(45)]
        server.logged(r"lock is not released \S+/stuck")
        assert server.http.get("/health").json()["status"] == "ok"
        assert len(server.http.get("/api/folders").json()["folders"]) == 1
        server.read(letter(), folder="other")
    assert all(len(poll.result()["pending"]) == 1 for poll in polls)
    refusal = upload.result()
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (503, "unavailable")
    assert "Retry-After" in refusal.headers
    assert f"Process {frozen.process.pid} keeps the lock of folder stuck" in doctor.result()[0]
    psutil.Process(frozen.process.pid).resume()
    assert server.settled("stuck")["count"] == 1
    assert server.upload(letter("Bail"), folder="stuck").status_code == 202


def test_requests_that_are_stuck_in_one_folder_leave_threads_to_the_others():
    released = threading.Event()

    async def ask():
        stuck = asyncio.gather(*(run_for_folder("stuck", released.wait, 60) for _ in range(45)))
        await asyncio.create_task(run_for_folder("other", released.set))
        return await stuck

    assert all(asyncio.run(ask()))


@pytest.fixture
def document(data):
    folder = DataDir(data).folder("demo")
    folder.data.prepare()
    with IncomingFile(folder.data, 2**20) as incoming:
        incoming.write(letter())
        upload = submit.UploadedFile.of(incoming, "a.pdf")
        return submit.submit(folder, upload, submit.ReadOptions())[0]


def test_an_original_that_is_erased_as_its_download_begins_is_sent_whole(document):
    file, file_format = open_original(document)
    response = OpenFileResponse(file, {}, file_format.mime_type)
    removal.erase(document)
    assert TestClient(response).get("/").content == letter()
    assert file.closed


def test_a_route_whose_document_is_erased_under_it_answers_404(document):
    router = Router()

    @router.route(f"GET {DOCUMENT}/late", "Open the original too late", {}, needs="reader")
    def open_late(_request):
        path, _ = original_of(document)
        removal.erase(document)
        path.read_bytes()

    app = create_app(Service(Settings(data_dir=document.folder.data.root)), is_exposed=False)
    app.routes.append(router.endpoints[0].route())
    reply = TestClient(app, "http://localhost").get(f"{address(letter())}/late")
    assert (reply.status_code, reply.json()["error"]["code"]) == (404, "not-found")


def test_cancel_and_retry_free_the_job_of_a_frozen_owner(document):
    frozen = Claim.take(document.job)
    assert Claim.take(document.job) is None
    removal.cancel(document)
    submit.retry(document, submit.ReadOptions())
    successor = Claim.take(document.job)
    assert successor
    with pytest.raises(JobWithdrawnError):  # It thaws.
        frozen.finish()
    frozen.release()
    assert locks.is_held(document.job.owner_lock)
    successor.release()


@pytest.mark.usefixtures("document")
def test_a_read_only_disk_is_reported_and_can_still_be_read(data, tmp_path, started):
    own_mounts = ("unshare", "--map-root-user", "--mount")
    if subprocess.run([*own_mounts, "mount", "--bind", data, data]).returncode:
        pytest.skip("This system lets no process have mounts of its own")
    mounted = (*own_mounts, "sh", "-c", 'mount -o bind,ro "$0" "$0" && exec "$@"', data, *LIASSE)
    started.append(server := Server(data, tmp_path / "log", "--workers", 0, command=mounted))
    health = server.http.get("/health")
    assert (health.status_code, health.json()["status"]) == (503, "read-only")
    for reply in (server.upload(letter("Bail")), server.http.delete(address(letter()))):
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")
    assert len(server.listing()["pending"]) == 1
    assert server.http.get(f"{address(letter())}/original").content == letter()
    assert server.http.get("/metrics").status_code == 200
