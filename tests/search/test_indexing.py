import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from liasse.documents.removal import erase
from liasse.search.erasure import erasing_words
from liasse.search.hits import find_hits
from liasse.search.indexing import BATCH_PAGES, index_batch, last_unindexed_change, recheck
from liasse.store.paths import DataDir
from tests.support.processes import sha256, until

_KILLED_WHILE_WRITING = """
import os, pathlib, sys
from liasse.search.database import opened
from liasse.search.terms import IndexedPage

with opened(pathlib.Path(sys.argv[1]), to_write=True) as index, index.writing():
    pages = [IndexedPage(number, "zanzibar " * 9000, [], "zanzibar") for number in range(50)]
    index.add("demo", sys.argv[2], "note.txt", "", pages)
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def add(server, data):
    """Writes into `data` a copy of a document that was really read, with other pages."""
    model = server.read(b"A note", "note.txt")

    def copy(text, pages=1, folder="demo", **changes):
        document = DataDir(data).folder(folder).document(sha256(text.encode()))
        for directory in (document.folder.uploads, document.folder.cache):
            directory.mkdir(parents=True, exist_ok=True)
        for path in (server.data / "uploads/demo").glob(f"{model['fileHash']}.*"):
            shutil.copy(path, document.folder.uploads / (document.hash + path.suffix))
        spans = [{"number": number + 1, "start": 0, "end": len(text)} for number in range(pages)]
        with document.folder.changing():
            result = model | {"text": text, "pages": spans} | changes
            document.job.result.write_text(json.dumps(result))
        return document

    return copy


def count(data, typed):
    return len(find_hits(DataDir(data), typed, None, 0, 20).hits)


def holds(data, word):
    return any(word in path.read_bytes() for path in (data / "cache/_search").iterdir())


def test_searches_during_a_first_indexing_answer_with_what_is_there(add, serve):
    for number in range(10):
        add(f"notaire n{number}", BATCH_PAGES)
    server = serve("--workers", 0)

    def search(typed):
        return server.http.get("/api/search", params={"q": typed}).json()

    first = search("notaire")
    (indexer,) = server.family()
    indexer.suspend()
    try:
        assert (len(first["hits"]), first["incomplete"]) == (20, True)
        with ThreadPoolExecutor(3) as threads:
            assert all(each["incomplete"] for each in threads.map(search, ["notaire"] * 3))
    finally:
        indexer.kill()
    until(lambda: not search("notaire")["incomplete"])
    assert all(search(f"n{number}")["hits"] for number in range(10))


def test_what_was_just_read_goes_before_a_backlog(add, data):
    for number in range(3):
        os.utime(add(f"old n{number}", BATCH_PAGES).job.result, (number, number))
    assert not index_batch(DataDir(data), None)
    add("zanzibar")
    assert not index_batch(DataDir(data), None)
    assert (count(data, "zanzibar"), count(data, "n2")) == (1, 0)


def test_a_folder_that_is_searched_goes_before_the_others(add, data):
    add("zanzibar", folder="small")
    add("backlog", BATCH_PAGES, folder="large")
    assert not index_batch(DataDir(data), None, {"small"})
    assert last_unindexed_change(DataDir(data), [DataDir(data).folder("small")]) is None


def test_a_faulty_result_holds_up_no_other(add, data):
    amount = {"type": "amount", "text": "a", "value": "junk", "start": 0, "end": 1, "page": 1}
    add("a faulty one", entities=[amount])
    add("zanzibar")
    assert index_batch(DataDir(data), None)
    assert (count(data, "zanzibar"), last_unindexed_change(DataDir(data), None)) == (1, None)


def test_a_result_edited_in_place_is_indexed_again(add, data):
    result = add("zanzibar").job.result
    index_batch(DataDir(data), None)
    result.write_text(result.read_text().replace("zanzibar", "timbuktu"))
    recheck(DataDir(data), None)
    index_batch(DataDir(data), None)
    assert (count(data, "zanzibar"), count(data, "timbuktu")) == (0, 1)


def test_words_go_before_their_document_and_again_after(add, data):
    document = add("zanzibar")
    index_batch(DataDir(data), None)
    with erasing_words(document.folder, document.hash):
        assert not holds(data, b"anzibar")
        index_batch(DataDir(data), None)
        assert holds(data, b"anzibar")
        erase(document)
    assert not holds(data, b"anzibar")


def test_a_killed_indexer_leaves_nothing_in_free_pages_or_a_journal(add, data):
    add("kept")
    large = add("filler " * 9000, 10)
    index_batch(DataDir(data), None)
    with erasing_words(large.folder, large.hash):
        erase(large)
    document = add("zanzibar")
    command = [sys.executable, "-c", _KILLED_WHILE_WRITING, DataDir(data).search_index]
    assert subprocess.run([*command, document.hash]).returncode == -signal.SIGKILL
    assert holds(data, b"anzibar")
    with erasing_words(document.folder, document.hash):
        erase(document)
    assert (holds(data, b"anzibar"), count(data, "kept")) == (False, 1)


def test_a_server_that_starts_erases_what_was_left_with_no_search(add, data, serve):
    gone = add("zanzibar"), add("timbuktu", folder="other")
    index_batch(DataDir(data), None)
    erase(gone[0])
    shutil.rmtree(gone[1].folder.cache)
    shutil.rmtree(gone[1].folder.uploads)
    assert (holds(data, b"anzibar"), count(data, "zanzibar")) == (True, 0)
    serve("--workers", 0)
    until(lambda: last_unindexed_change(DataDir(data), None) is None)
    assert not holds(data, b"anzibar")
    assert not holds(data, b"imbuktu")
