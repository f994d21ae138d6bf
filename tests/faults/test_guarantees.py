"""The seven guarantees of docs/storage.md, in order, against real processes."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from liasse import clock
from tests.support.documents import letter, scan
from tests.support.processes import address, is_alive, run, sha256
from tests.support.waiting import until

LONG_AGO = "2020-01-05T09:30:00.000Z"


def codes(listing):
    return [entry["error"]["code"] for entry in listing["errors"]]


def write_flag(path, timestamp):
    keys = {"fileHash": path.stem, "folderHash": "demo", "timestamp": timestamp}
    path.write_text(json.dumps({**keys, "status": "processing"}))


def test_1_an_acknowledged_upload_survives_a_kill(serve, data):
    server = serve("--workers", 0)
    assert server.upload(letter()).status_code == 202
    server.kill()
    assert (data / "uploads" / "demo" / f"{sha256(letter())}.pdf").read_bytes() == letter()
    assert json.loads(server.flag(letter()).read_text())["status"] == "processing"
    assert serve().settled()["count"] == 1


def test_2_nobody_reads_half_a_file(server):
    done, seen = threading.Event(), set()

    def read_everything():
        while not done.is_set():
            for path in server.data.glob("*/demo/[0-9a-f]*"):
                with suppress(FileNotFoundError):
                    content = path.read_bytes()
                    if path.suffix == ".pdf":
                        assert sha256(content) == path.stem
                    else:
                        json.loads(content)
                    seen.add(path.suffix)

    server.read(letter())
    with ThreadPoolExecutor() as threads:
        reader = threads.submit(read_everything)
        try:
            for number in range(15):
                server.upload(letter(number) + b"\n" * 300_000)
            server.settled()
        finally:
            done.set()
        reader.result()
    assert seen == {".pdf", ".meta", ".pending", ".json"}


def test_3_two_servers_never_share_a_job(serve, faulty_ocr):
    servers = [serve(**faulty_ocr.variables), serve(**faulty_ocr.variables)]
    words = ["Apple", "Brook", "Cloud", "Dance", "Eagle", "Flute"]
    for word in words:
        servers[0].upload(scan(word))
    assert servers[1].settled()["count"] == len(words)
    assert [len(faulty_ocr.runs(word)) for word in words] == [1] * len(words)


def test_3_cancel_stops_the_ocr_program_and_writes_no_result(serve, faulty_ocr):
    server, content = serve(**faulty_ocr.variables), scan("Wait")
    server.upload(content)
    program = faulty_ocr.reached("Wait")
    server.http.post(f"{address(content)}/cancel")
    until(lambda: not is_alive(program))
    assert codes(server.listing()) == ["cancelled"]
    assert not list(server.data.glob("cache/demo/*.json"))
    faulty_ocr.open_gate()
    assert server.http.post(f"{address(content)}/retry?wait=60").status_code == 200


def test_3_nothing_comes_back_after_a_delete(serve, faulty_ocr):
    server, content = serve(**faulty_ocr.variables), scan("First", "Wait")
    server.upload(content)
    program = faulty_ocr.reached("Wait")
    server.http.delete(address(content))
    faulty_ocr.open_gate()
    until(lambda: not is_alive(program))
    server.read(letter(), folder="other")
    assert [name for name in server.stored_files() if "demo" in name] == []


def test_3_a_superseded_job_leaves_the_later_one_alone(serve, faulty_ocr):
    server, content = serve(**faulty_ocr.variables), scan("Wait")
    server.upload(content)
    faulty_ocr.reached("Wait")
    server.upload(content, lang="eng")
    wanted = json.loads(server.flag(content).read_text())["jobId"]
    faulty_ocr.open_gate()
    [result] = server.settled()["results"]
    assert (result["jobId"], result["options"]) == (wanted, {"lang": "eng"})


def test_4_each_listing_shows_each_document_once(server):
    acknowledged = []

    def send():
        for number in range(30):
            content = letter(number) if number % 3 else b"%%PDF- broken %d" % number
            acknowledged.append(server.upload(content).json()["fileHash"])
            server.http.post(f"/api/folders/demo/files/{acknowledged[number // 2]}/retry")

    with ThreadPoolExecutor() as threads:
        sender, busy = threads.submit(send), True
        while busy:
            sending, owed = not sender.done(), set(acknowledged)
            listing = server.listing()
            entries = listing["pending"] + listing["results"] + listing["errors"]
            shown = [entry["fileHash"] for entry in entries]
            assert len(shown) == len(set(shown))
            assert owed <= set(shown)
            assert "interrupted" not in codes(listing)
            busy = sending or listing["hasPending"]
        sender.result()
    assert (listing["count"], len(listing["errors"])) == (20, 10)


def test_5_work_resumes_at_the_next_unread_page(serve, faulty_ocr):
    server = serve("--workers", 1, **faulty_ocr.variables)
    server.upload(scan("First", "Wait", "Third"))
    program = faulty_ocr.reached("Wait")
    until(lambda: server.listing()["pending"][0]["pagesDone"] == 1)
    server.kill()
    assert not is_alive(program)
    faulty_ocr.open_gate()
    [result] = serve(**faulty_ocr.variables).settled()["results"]
    firsts = [result["text"][page["start"] :].split()[0] for page in result["pages"]]
    assert firsts == ["First", "Wait", "Third"]
    assert len(faulty_ocr.runs("First")) == 1


def test_5_a_job_that_kills_its_worker_ends_and_its_neighbour_does_not_pay(serve, faulty_ocr):
    server = serve("--tries", 2, **faulty_ocr.variables)
    server.upload(scan("Wait"))
    for attempt in (1, 2):
        faulty_ocr.reached("Wait", attempt)
        server.upload(letter(attempt))
        server.worker().kill()
    listing = server.settled()
    assert (codes(listing), listing["count"]) == (["crashed"], 2)


def test_6_orphans_are_removed_or_renewed_at_start_up(serve, data):
    server = serve()
    finished = server.read(letter("finished"))
    server.kill()
    server = serve("--workers", 0)
    server.upload(letter("owed"))
    server.kill()
    for name in ("finished", "owed", "gone"):
        write_flag(server.flag(letter(name)), LONG_AGO)
    write_flag(server.flag(letter("young")), clock.timestamp())
    server.flag(letter("garbled")).write_bytes(b"\xff{")
    os.utime(server.flag(letter("garbled")), (0, 0))

    server = serve("--workers", 0)
    left = set(data.glob("cache/demo/*.pending"))
    assert left == {server.flag(letter("owed")), server.flag(letter("young"))}
    assert json.loads(server.flag(letter("owed")).read_text())["timestamp"] > LONG_AGO
    assert server.listing()["results"] == [finished]
    assert serve().http.get(f"{address(letter('owed'))}?wait=60").status_code == 200


def test_7_flags_can_be_deleted_at_any_time(serve, faulty_ocr):
    server, content = serve(**faulty_ocr.variables), scan("Wait")
    server.upload(content)
    program = faulty_ocr.reached("Wait")
    server.flag(content).unlink()
    until(lambda: not is_alive(program))
    assert codes(server.settled()) == ["interrupted"]
    faulty_ocr.open_gate()
    assert "Wait" in server.read(content)["text"]


def test_a_four_key_flag_is_a_job(server):
    first = server.read(letter())
    write_flag(server.flag(letter()), clock.timestamp())
    assert server.settled()["results"][0]["jobId"] != first["jobId"]


def test_garbled_files_lose_no_document(serve, data):
    server = serve()
    for name in ("json", "meta"):
        server.read(letter(name))
    server.kill()
    server.flag(letter("json")).with_suffix(".json").write_text('{"text": ')
    (data / "uploads" / "demo" / f"{sha256(letter('meta'))}.meta").write_bytes(b"\0\0")
    server = serve()
    assert (server.listing()["count"], codes(server.listing())) == (1, ["interrupted"])
    run("retry", "--all", "--data-dir", data)
    assert server.settled()["count"] == 2
