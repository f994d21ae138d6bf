"""A move, a binning or a restore, killed before each of its changes to the disk in turn."""

import itertools
import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from liasse.documents import binning, moving
from liasse.documents.listing import list_states
from liasse.documents.states import document_state
from liasse.documents.submit import ReadOptions, UploadedFile, submit
from liasse.models.result import Result
from liasse.queue.claims import Claim, JobWithdrawnError
from liasse.store.incoming import IncomingFile
from liasse.store.outcomes import heading_of, read_result
from liasse.store.paths import DataDir
from tests.support.extraction import extracted, heading
from tests.support.processes import sha256

CONTENT = b"%PDF-one"
HASH = sha256(CONTENT)
CHANGES = {"os.rename", "os.remove", "os.mkdir", "os.rmdir"}
SIDE_FILES = ("corrections", "dismissals", "links", "analysis", "password")

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


def add(folder, content):
    with IncomingFile(folder.data, 100) as incoming:
        incoming.write(content)
        return submit(folder, UploadedFile.of(incoming, "a.pdf"), ReadOptions())[0]


def finish(claim):
    own = heading_of(claim.files, claim.job).model_dump()
    claim.save_result(Result.model_validate(heading(HASH) | extracted("Bonjour") | own))
    claim.release()


def fill(root):
    """One document that has been read, with every file that it can have, and an analysis owed."""
    data = DataDir(root)
    add(data.folder("b"), b"%PDF-two")
    document = add(data.folder("a"), CONTENT)
    claim = Claim.take(document.job)
    claim.save_pages({1: b"page"})
    finish(claim)
    for suffix in SIDE_FILES:
        (document.folder.uploads / f"{HASH}.{suffix}").write_text(suffix)
    document.analysis_job.flag.write_text("{}")
    return data


def is_killed(operation, data, step):
    """In a child, by SIGKILL, so that no `finally` tidies up."""
    if (child := os.fork()) == 0:
        steps = itertools.count()

        def count(event, arguments):
            is_change = event in CHANGES or (event == "open" and arguments[2] & os.O_CREAT)
            if is_change and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(count)
            operation(data.folder("a"))
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in {0, -signal.SIGKILL}
    return code != 0


def places_of(data, first):
    """As the API would show them. `first` is the folder that is looked at first."""
    places = []
    for folder in map(data.folder, (first, *{"a", "b"} - {first})):
        if HASH in (state.document.hash for state in list_states(folder)):
            places.append(folder)
        if folder.exists() and binning.documents_in_bin(folder):
            places.append(folder.bin)
    return places + data.binned_folders()


OPERATIONS = {
    "move": lambda folder: moving.move(folder.document(HASH), folder.data.folder("b")),
    "trash": lambda folder: binning.trash(folder.document(HASH)),
    "restore": lambda folder: binning.restore(folder.document(HASH)),
    "trash-folder": binning.trash_folder,
    "restore-folder": binning.restore_folder,
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_a_kill_at_any_step_leaves_the_document_whole_in_one_place(tmp_path, name):
    before = fill(tmp_path / "before")
    if name.startswith("restore"):
        OPERATIONS[name.replace("restore", "trash")](before.folder("a"))
    seen = set()
    for step in itertools.count():
        data = DataDir(shutil.copytree(before.root, tmp_path / str(step)))
        was_killed = is_killed(OPERATIONS[name], data, step)
        (place,) = places_of(data, first="ab"[step % 2])
        seen.add(place.directory)
        for suffix in SIDE_FILES:
            (path,) = data.uploads.rglob(f"{HASH}.{suffix}")
            assert (path.parent, path.read_text()) == (place.uploads, suffix)

        binning.restore_folder(data.folder(place.hash))
        binning.restore(document := data.folder(place.hash).document(HASH))
        assert document.stored_original().read_bytes() == CONTENT
        assert document.page(1).read_bytes() == b"page"
        assert document_state(document).result.folder_hash == place.hash
        assert document.analysis_job.flag.exists()
        assert data.moves.unfinished() == []
        if not was_killed:
            break
    assert len(seen) == 2


@pytest.mark.parametrize("whole", ["", "-folder"])
def test_a_running_job_comes_back_with_its_pages_and_without_its_owner(tmp_path, whole):
    document = add(DataDir(tmp_path).folder("a"), CONTENT)
    first = Claim.take(document.job)
    first.save_pages({1: b"page"})
    for name in ("trash", "restore"):
        OPERATIONS[name + whole](document.folder)
    with pytest.raises(JobWithdrawnError):
        first.save_pages({2: b"late"})
    second = Claim.take(document.job)
    first.release()
    assert second.saved_page(1) == b"page"
    moving.rename(document, "b.pdf")
    finish(second)
    assert read_result(document.job).file_name == "b.pdf"


def test_moves_in_opposite_directions_do_not_wait_for_each_other(tmp_path):
    data = DataDir(tmp_path)

    def shuttle(here, there):
        document = add(here, f"%PDF-{here.hash}".encode())
        there.uploads.mkdir(exist_ok=True)
        for target in (there, here) * 6:
            document = moving.move(document, target)

    one, other = data.folder("a"), data.folder("b")
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(shuttle, (one, other), (other, one)))
    assert [len(list_states(each)) for each in (one, other)] == [1, 1]
