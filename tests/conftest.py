import compileall
import itertools
import os
import threading

import pytest

import liasse
from tests.support.faulty_tesseract import FaultyTesseract
from tests.support.processes import LIASSE, Process, Server
from tests.support.sites import Site

os.environ["OMP_THREAD_LIMIT"] = "1"  # As in a page process.

# These take longest. Run first, they leave no worker busy alone at the end.
RUN_FIRST = ("browser/", "faults/", "jobs/", "api/test_openapi.py", "extraction/test_accuracy.py")


def pytest_sessionstart(session):
    """Under PYTHONDONTWRITEBYTECODE, each of hundreds of processes would compile Liasse anew."""
    if not hasattr(session.config, "workerinput"):  # Once, not in each of xdist's workers.
        compileall.compile_dir(liasse.__path__[0], quiet=2)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.removeprefix("tests/").startswith(RUN_FIRST))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def started():
    """The processes to kill after the test."""
    processes = []
    yield processes
    for process in processes:
        process.kill()


@pytest.fixture
def serve(data, tmp_path, started):
    """Starts servers, all on the same data directory."""
    numbers = itertools.count()

    def start(*flags, **variables):
        log_path = tmp_path / f"server-{next(numbers)}.log"
        started.append(Server(data, log_path, "--workers", 2, *flags, **variables))
        return started[-1]

    return start


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    directory = tmp_path_factory.mktemp("shared")
    running = Server(directory / "data", directory / "server.log", "--workers", 2)
    yield running
    running.kill()


@pytest.fixture
def server(shared_server):
    """An empty server with the default settings, for tests that do it no harm."""
    yield shared_server
    shared_server.erase_folders()


@pytest.fixture
def faulty_ocr(tmp_path):
    return FaultyTesseract(tmp_path / "faulty-ocr")


@pytest.fixture
def new_site():
    sites = []

    def start(pages=None):
        sites.append(Site(pages))
        return sites[-1]

    yield start
    for each in sites:
        each.close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def gate():
    """Holds a site's answer until it is set."""
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def start(data, tmp_path, started):
    """Starts a command, such as `worker`, on the test's data directory."""

    def command(*arguments, **variables):
        line = [*LIASSE, *arguments, "--data-dir", data]
        started.append(Process(line, tmp_path / f"process-{len(started)}.log", variables))
        return started[-1]

    return command
