import json
import resource
import socket
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psutil
import pytest

from tests.support.documents import ENGLISH, FRENCH, encoded, letter, pdf, picture
from tests.support.processes import address, sha256
from tests.support.waiting import until

MULTIPART = {"Content-Type": "multipart/form-data; boundary=x"}
OPENING = (
    b'--x\r\nContent-Disposition: form-data; name="folderHash"\r\n\r\ndemo\r\n'
    b'--x\r\nContent-Disposition: form-data; name="document"; filename="a.pdf"\r\n\r\n'
)


def refusal(reply):
    return reply.status_code, reply.json()["error"]["code"]


def test_upload_then_poll_gives_the_text(server):
    content = encoded(picture(FRENCH))
    reply = server.upload(content, "acte.png")
    assert reply.status_code == 202
    assert reply.json() == {
        "fileHash": sha256(content),
        "folderHash": "demo",
        "status": "processing",
        "alreadyPending": False,
    }
    assert reply.headers["Location"] == address(content)
    assert int(reply.headers["Retry-After"]) > 0
    [result] = server.settled()["results"]
    assert result["text"].split() == FRENCH.split()
    assert (result["language"], result["mimeType"]) == ("fr", "image/png")
    assert json.loads(server.flag(content).with_suffix(".json").read_text()) == result
    server.logged(rf"(?s)flag made demo/{sha256(content)}.*flag removed.*job done .*seconds=")


def test_a_machine_without_tesseract_reads_too(serve):
    result = serve(PATH="").read(encoded(picture(ENGLISH), "JPEG"))
    assert result["text"].split() == ENGLISH.split()
    assert result["pages"][0]["method"] == "neural"


def test_a_file_already_read_comes_from_the_cache_unless_the_language_differs(server):
    first = server.read(letter())
    assert server.upload(letter()).json() == first
    assert server.upload(letter(), lang="eng").status_code == 202
    [again] = server.settled()["results"]
    assert again["jobId"] != first["jobId"]
    assert again["options"] == {"lang": "eng"}


def test_fifty_simultaneous_uploads_make_one_job(serve):
    server, content = serve("--workers", 0), letter()
    with ThreadPoolExecutor(50) as threads:
        replies = list(threads.map(lambda _: server.upload(content).json(), range(50)))
    assert [reply["alreadyPending"] for reply in replies].count(False) == 1
    assert server.log.count("flag made") == 1
    assert len(server.stored_files()) == 3


def test_waiting_ends_with_202_when_time_runs_out(serve):
    assert serve("--workers", 0).upload(letter(), wait=0.1).status_code == 202


def test_a_broken_file_is_the_documents_fault_and_runs_again_when_sent_again(server):
    assert refusal(server.upload(b"%PDF-1.7 and no more", wait=60)) == (422, "corrupt")
    assert server.upload(b"%PDF-1.7 and no more").status_code == 202


@pytest.mark.parametrize(
    ("content", "fields", "expected"),
    [
        (b"", {}, (400, "empty")),
        (b"\x7fELF" + bytes(200), {}, (415, "unsupported")),
        (letter(), {"folder": "../outside"}, (400, "bad-request")),
        (letter(), {"folder": "_ai"}, (400, "bad-request")),
        (letter(), {"folder": "demo\n"}, (400, "bad-request")),
        (letter(), {"lang": "xyz"}, (400, "bad-request")),
        (letter(), {"lang": "--psm 0"}, (400, "bad-request")),
        (letter(), {"wait": "soon"}, (400, "bad-request")),
    ],
    ids=range(8),
)
def test_bad_input_is_refused_and_leaves_nothing(server, content, fields, expected):
    assert refusal(server.upload(content, **fields)) == expected
    assert server.stored_files() == []


def test_a_body_that_is_cut_off_or_not_a_form_is_refused(server):
    cut_off = server.http.post("/api/extract", content=OPENING + letter(), headers=MULTIPART)
    assert refusal(cut_off) == (400, "bad-request")
    assert refusal(server.http.post("/api/extract", json={})) == (400, "bad-request")
    assert server.stored_files() == []


def test_a_client_that_hangs_up_leaves_nothing(server):
    host, port = server.http.base_url.host, server.http.base_url.port
    with socket.create_connection((host, port)) as connection:
        connection.sendall(
            f"POST /api/extract HTTP/1.1\r\nHost: {host}\r\nContent-Length: 9000000\r\n"
            f"Content-Type: {MULTIPART['Content-Type']}\r\n\r\n".encode()
            + OPENING
            + bytes(2_000_000)
        )
        until(server.stored_files)
    until(lambda: not server.stored_files())
    assert "Traceback" not in server.log


def test_limits(serve):
    server = serve("--max-upload-mb", 1, "--max-pages", 2)
    large = letter() + bytes(2**20)
    assert refusal(server.upload(large)) == (413, "too-large")
    unannounced = iter([OPENING, large, large, b"\r\n--x--\r\n"])
    reply = server.http.post("/api/extract", content=unannounced, headers=MULTIPART)
    assert refusal(reply) == (413, "too-large")
    assert server.stored_files() == []
    assert refusal(server.upload(pdf(FRENCH, FRENCH, FRENCH), wait=60)) == (422, "too-large")


def test_a_full_queue_refuses_new_jobs_only(serve):
    server = serve("--workers", 0, "--max-queue", 1)
    server.upload(letter("one"))
    reply = server.upload(letter("two"))
    assert refusal(reply) == (429, "busy")
    assert "Retry-After" in reply.headers
    assert server.upload(letter("one")).status_code == 202


def test_a_full_disk_refuses_the_upload_and_leaves_nothing(serve):
    server = serve("--workers", 0)
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_FSIZE, (50_000, -1))
    assert refusal(server.upload(letter() + bytes(60_000))) == (507, "disk-full")
    assert server.stored_files() == []
    assert server.upload(letter()).status_code == 202


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("契約書 عقد.pdf", "契約書 عقد.pdf"),
        (unicodedata.normalize("NFD", "été.pdf"), "été.pdf"),
        ('a"; b=<i>.pdf', 'a"; b=<i>.pdf'),
        ("../../acte.pdf", "acte.pdf"),
    ],
)
def test_file_names_survive_as_text(server, sent, kept):
    assert server.read(letter(), sent)["fileName"] == kept
    original = server.http.get(f"{address(letter())}/original")
    assert original.content == letter()
    assert original.headers["Content-Disposition"].endswith(f"UTF-8''{quote(kept, safe='')}")


def test_a_caller_can_refuse_to_bring_an_erased_folder_back(server, site):
    form = {"files": {"document": ("a.pdf", letter("Bail"))}, "data": {"folderHash": "demo"}}
    requests = {
        "/api/extract": form,
        "/api/fetch": {"json": {"folderHash": "demo", "urls": [site.url]}},
        "/api/folders/demo/feeds": {"json": {"url": site.url}},
    }
    for path, body in requests.items():
        assert refusal(server.http.post(f"{path}?create=false", **body)) == (404, "not-found")
    assert server.http.get("/api/folders").json() == {"folders": []}
    server.http.post("/api/folders", json={"name": "Bail", "folderHash": "demo"})
    for path, body in requests.items():
        assert server.http.post(f"{path}?create=false", **body).is_success
    again = server.http.post("/api/sample", json={"folderHash": "demo"})
    assert refusal(again) == (409, "conflict")
