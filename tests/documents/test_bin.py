"""The bin, renaming, moving and ordering, through the API."""

import json
import shutil
import time

import pytest

from liasse import clock
from liasse.documents.binning import erase_expired
from liasse.store.damage import find_damage, find_damaged_originals
from liasse.store.paths import DataDir
from tests.documents.test_learning import bill, latest, learnt, teach
from tests.support.documents import pdf
from tests.support.extraction import invoice
from tests.support.month import PRINTER, ROOFER, add_month, set_client
from tests.support.processes import address, sha256

DEMO = "/api/folders/demo"
WRONG_SUM = invoice(total="1 300,00").encode()


def names(server, folder="demo"):
    return [each["fileName"] for each in server.settled(folder)["results"]]


def found(server, words="faîtage"):
    hits = server.http.get("/api/search", params={"q": words}).json()["hits"]
    return [(each["folderHash"], each["fileName"]) for each in hits]


def make_folder(server, name):
    server.http.post("/api/folders", json={"name": name.title(), "folderHash": name})


def traces(server, content):
    """The files of a document's folders and bins that are named after it, or name it."""
    paths = (server.data / each for each in server.stored_files() if "_search" not in each)
    mark = sha256(content)
    kept = (path for path in paths if ".history" not in path.parts and "_office" not in path.parts)
    return [path for path in kept if mark in str(path) or mark.encode() in path.read_bytes()]


def said_of_wrong_sum(server):
    """Reads it, corrects it and settles its alarm."""
    server.read(WRONG_SUM, "roof.txt")
    result = server.http.patch(f"{address(WRONG_SUM)}/fields", json={"number": "Z-9"}).json()
    assert result["fields"]["number"]["value"] == "Z-9"
    (check,) = server.http.get(f"{DEMO}/checks").json()["checks"]
    server.http.post(f"{DEMO}/checks/{check['id']}/dismiss", json={"note": "Vu"})
    return latest(server, WRONG_SUM)


@pytest.mark.parametrize("binned", [address(WRONG_SUM), DEMO], ids=["document", "folder"])
def test_what_is_binned_is_out_of_sight_and_comes_back_whole(server, binned):
    before = said_of_wrong_sum(server)
    checks = server.http.get(f"{DEMO}/checks").json()
    assert found(server) == [("demo", "roof.txt")]
    for _ in range(2):
        assert server.http.post(f"{binned}/trash").status_code == 204
    assert (names(server), found(server)) == ([], [])
    refusal = server.http.get(f"{address(WRONG_SUM)}/original")
    assert (refusal.status_code, "in the bin" in refusal.text) == (404, True)
    if binned == DEMO:
        assert server.http.get("/api/folders").json()["folders"] == []
        (entry,) = server.http.get("/api/bin").json()["folders"]
        assert (entry["folderHash"], entry["documentCount"]) == ("demo", 1)
    else:
        (entry,) = server.http.get(f"{DEMO}/bin").json()["documents"]
        assert entry["fileName"] == "roof.txt"
    kept = clock.epoch_seconds(entry["expiresAt"]) - clock.epoch_seconds(entry["binnedAt"])
    assert round(kept / 86_400) == 30

    for _ in range(2):
        assert server.http.post(f"{binned}/restore").status_code == 200
    assert server.http.get(address(WRONG_SUM)).json() == before  # The same job's result.
    assert server.http.get(f"{DEMO}/checks").json() == checks
    assert found(server) == [("demo", "roof.txt")]


@pytest.mark.parametrize("binned", [address(WRONG_SUM), DEMO], ids=["document", "folder"])
@pytest.mark.parametrize("erased", [address(WRONG_SUM), DEMO], ids=["document", "folder"])
def test_erasing_reaches_into_the_bin(server, binned, erased):
    said_of_wrong_sum(server)
    server.http.put(f"{DEMO}/order", json={"fileHashes": [sha256(WRONG_SUM)]})
    assert server.http.delete(erased, params={"binned": True}).status_code == 409
    server.http.post(f"{binned}/trash")
    assert server.http.delete(erased).status_code == 204
    assert traces(server, WRONG_SUM) == []
    assert server.http.post(f"{erased}/restore").status_code == 404


@pytest.mark.parametrize("binned", [True, False], ids=["folder", "document"])
def test_a_locked_file_is_read_again_if_the_cache_went_while_it_was_binned(server, binned):
    locked = pdf("Acte de vente de la maison", encrypt="sesame")
    server.read(locked, password="sesame")
    target = DEMO if binned else address(locked)
    server.http.post(f"{target}/trash")
    shutil.rmtree(server.data / "cache" / ("_bin" if binned else "demo"))
    server.http.post(f"{target}/restore")
    assert "Acte de vente" in latest(server, locked)["text"]


def test_a_binned_file_that_is_sent_again_is_restored(server):
    before = said_of_wrong_sum(server)
    server.http.post(f"{address(WRONG_SUM)}/trash")
    assert server.read(WRONG_SUM, "again.txt")["fields"] == before["fields"]
    assert server.http.get(f"{DEMO}/bin").json() == {"documents": []}


def test_a_binned_folder_keeps_its_hash(server, site):
    server.read(ROOFER)
    server.http.post(f"{DEMO}/trash")
    replies = [
        server.upload(PRINTER),
        server.http.post("/api/folders", json={"name": "Autre", "folderHash": "demo"}),
        server.http.post(f"{DEMO}/feeds", json={"url": site.url}),
    ]
    assert [(each.status_code, "in the bin" in each.text) for each in replies] == [(409, True)] * 3
    assert not (server.data / "uploads" / "demo").exists()


def test_the_bin_is_emptied_after_30_days(server):
    ages = {address(ROOFER): 30.1, address(PRINTER): 29.9}
    ages |= {"/api/folders/old": 30.1, "/api/folders/recent": 29.9}
    for content, folder in ((ROOFER, "demo"), (PRINTER, "demo"), (b"a", "old"), (b"b", "recent")):
        server.read(content, "kept.txt", folder)
    for target, days in ages.items():
        before = set(server.data.rglob("*.binned"))
        server.http.post(f"{target}/trash")
        (record,) = set(server.data.rglob("*.binned")) - before
        record.write_text(json.dumps({"timestamp": clock.timestamp(time.time() - days * 86_400)}))
    erase_expired(DataDir(server.data))
    statuses = [server.http.post(f"{target}/restore").status_code for target in ages]
    assert statuses == [404, 200, 404, 200]
    assert traces(server, ROOFER) == traces(server, b"a") == []


@pytest.mark.parametrize("is_sent_again", [False, True], ids=["restored", "sent again"])
def test_a_binned_paper_teaches_nothing_until_it_is_back(server, is_sent_again):
    waiting = bill(2, "52,00")
    server.read(waiting)
    teach(server, bill(1))
    assert (taught := learnt(latest(server, waiting)))
    server.http.post(f"{address(bill(1))}/trash")
    assert learnt(latest(server, waiting)) == {}
    server.upload(bill(1)) if is_sent_again else server.http.post(f"{address(bill(1))}/restore")
    assert learnt(latest(server, waiting)) == taught


@pytest.mark.parametrize("binned", [address(bill(2), "april"), "/api/folders/april"])
def test_what_comes_back_forgets_a_lesson_that_was_erased_meanwhile(server, binned):
    teach(server, bill(1))
    make_folder(server, "april")
    for folder in ("demo", "april"):
        set_client(server, folder)
    assert learnt(server.read(bill(2), folder="april"))
    server.http.post(f"{binned}/trash")
    server.http.delete(address(bill(1)))
    server.http.post(f"{binned}/restore")
    assert learnt(latest(server, bill(2), "april")) == {}


@pytest.mark.parametrize(
    ("binned", "place"),
    [
        ([address(ROOFER)], "demo/.bin"),
        ([DEMO], "_bin/demo"),
        ([address(ROOFER), DEMO], "_bin/demo/.bin"),
    ],
)
def test_damage_is_found_in_the_bins(server, binned, place):
    server.read(ROOFER, "roof.txt")
    for each in binned:
        server.http.post(f"{each}/trash")
    paths = [f"uploads/{place}/{sha256(ROOFER)}.{suffix}" for suffix in ("corrections", "txt")]
    for path in paths:
        (server.data / path).write_text("{")
    data = DataDir(server.data)
    told = [*map(str, find_damage(data)), *find_damaged_originals(data)]
    assert [path in each for path, each in zip(paths, told, strict=True)] == [True, True]


def test_a_new_name_reaches_results_search_and_exports(server):
    server.read(WRONG_SUM, "roof.txt")
    assert found(server) == [("demo", "roof.txt")]
    for name in ("", " ", "a/b", "x" * 256):
        assert server.http.patch(address(WRONG_SUM), json={"fileName": name}).status_code == 400
    reply = server.http.patch(address(WRONG_SUM), json={"fileName": "Toit été.txt"})
    assert reply.json()["fileName"] == "Toit été.txt"
    assert found(server) == found(server, "toit été") == [("demo", "Toit été.txt")]
    assert "Toit été.txt" in server.http.get(f"{DEMO}/export.csv").text
    server.http.post(f"{address(WRONG_SUM)}/retry")
    assert names(server) == ["Toit été.txt"]


def test_a_move_keeps_what_people_said_and_finds_the_values_for_the_new_client(server):
    before = said_of_wrong_sum(server)
    server.read(PRINTER, "printer.txt", "april")
    set_client(server, "april")
    reply = server.http.patch(address(WRONG_SUM), json={"folderHash": "april"}).json()
    assert reply["folderHash"] == "april"
    assert (names(server), names(server, "april")) == ([], ["printer.txt", "roof.txt"])
    after = latest(server, WRONG_SUM, "april")
    assert after["jobId"] != before["jobId"]
    assert after["fields"]["number"]["value"] == "Z-9"
    assert server.http.get("/api/folders/april/checks").json()["checks"] == []
    assert found(server) == [("april", "roof.txt")]
    assert not [path for path in traces(server, WRONG_SUM) if "demo" in path.parts]


def test_a_move_onto_the_same_file_is_refused_and_both_keep_their_corrections(server):
    for folder in ("demo", "april"):
        server.read(ROOFER, folder=folder)
        server.http.patch(f"{address(ROOFER, folder)}/fields", json={"number": folder})

    def refusal(target):
        reply = server.http.patch(address(ROOFER), json={"folderHash": target, "fileName": "x"})
        return reply.status_code, reply.json()["error"]["message"]

    assert refusal("nowhere")[0] == 404
    assert "april already holds this file" in refusal("april")[1]
    server.http.post(f"{address(ROOFER, 'april')}/trash")
    assert "in the bin of april" in refusal("april")[1]
    server.http.post(f"{address(ROOFER, 'april')}/restore")
    for folder in ("demo", "april"):
        result = latest(server, ROOFER, folder)
        assert (result["fields"]["number"]["value"], result["fileName"]) == (folder, "scan.pdf")


def test_a_bank_line_still_pays_a_moved_paper_and_a_copy_of_that_counts_once(server):
    add_month(server)
    cheque = server.http.get(f"{DEMO}/reconciliation").json()["transactions"][2]["id"]
    link = {"pays": [{"fileHash": sha256(PRINTER), "paper": 1}]}
    server.http.put(f"{DEMO}/reconciliation/{cheque}", json=link)
    make_folder(server, "before")
    set_client(server, "before")
    server.http.patch(address(PRINTER), json={"folderHash": "before"})
    (paid,) = server.http.get(f"{DEMO}/reconciliation").json()["transactions"][2]["pays"]
    assert (paid["folderHash"], paid["fileName"]) == ("before", "printer.txt")

    server.read(PRINTER, "again.txt")
    checks = server.http.get(f"{DEMO}/checks").json()["checks"]
    (duplicate,) = (each for each in checks if each["code"] == "duplicate")
    assert sorted(each["marked"] for each in duplicate["details"]["papers"]) == [False, True]


def test_listings_and_exhibits_follow_the_order_and_the_bin_keeps_a_place_in_it(server):
    content = {name: pdf(f"The deed of lot {name}") for name in "abcd"}
    for name in "abc":
        server.read(content[name], f"{name}.pdf")

    def put(letters):
        hashes = [sha256(content[name]) for name in letters]
        return server.http.put(f"{DEMO}/order", json={"fileHashes": hashes}).status_code

    server.http.post(f"{address(content['b'])}/trash")
    assert [put("cc"), put("d"), put("b"), put("c")] == [400, 404, 404, 204]
    server.read(content["d"], "d.pdf")
    server.http.post(f"{address(content['b'])}/restore")
    assert names(server) == ["c.pdf", "b.pdf", "a.pdf", "d.pdf"]
    rows = server.http.get(f"{DEMO}/export.csv").text.splitlines()[1:]
    assert [row[:7].replace(";", ",") for row in rows] == [
        "1,c.pdf",
        "2,b.pdf",
        "3,a.pdf",
        "4,d.pdf",
    ]
