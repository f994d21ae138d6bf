import httpx

from tests.support.documents import letter, scan
from tests.support.processes import address, sha256
from tests.support.waiting import until

RESULTS = "/api/folders/demo/results"


def test_an_unknown_folder_is_an_empty_one(server):
    assert server.listing("nowhere") == {
        "folderHash": "nowhere",
        "count": 0,
        "hasPending": False,
        "results": [],
        "pending": [],
        "errors": [],
    }
    assert server.http.get("/api/folders").json() == {"folders": []}


def test_the_etag_holds_until_something_changes(server):
    server.read(letter())
    known = {"If-None-Match": server.http.get(RESULTS).headers["ETag"]}
    assert server.http.get(RESULTS, headers=known).status_code == 304
    assert server.http.get(f"{RESULTS}?view=summary", headers=known).status_code == 200
    server.upload(letter("another"))
    assert server.http.get(RESULTS, headers=known).status_code == 200


def test_summary_and_paging(server):
    for name in "abc":
        server.read(letter(name), f"{name}.pdf")
    listing = server.listing(view="summary", offset=1, limit=1)
    assert listing["count"] == 3
    [summary] = listing["results"]
    assert summary["fileName"] == "b.pdf"
    assert not {"text", "pages", "entities"} & set(summary)
    assert server.http.get(f"{RESULTS}?limit=-1").status_code == 400


def test_progress_is_counted_in_pages(serve, faulty_ocr):
    server = serve(**faulty_ocr.variables)
    server.upload(scan("First", "Wait", "Third"), "deed.tiff")
    until(lambda: server.listing()["pending"][0]["pagesDone"] == 2)
    [entry] = server.listing()["pending"]
    assert (entry["fileName"], entry["stage"], entry["pageCount"]) == ("deed.tiff", "running", 3)


def test_events_hint_at_a_change(server):
    with server.http.stream("GET", "/api/folders/demo/events") as stream:
        lines = stream.iter_lines()
        next(lines)
        server.upload(letter())
        assert "event: changed" in lines


def test_a_head_of_the_events_ends_and_frees_its_connection(server):
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as one_connection:
        reply = one_connection.head("/api/folders/demo/events")
        assert reply.headers["Content-Type"].startswith("text/event-stream")
        assert one_connection.get("/health").status_code == 200


def test_one_document_can_be_fetched_retried_and_erased(server):
    document, first = address(letter()), server.read(letter())
    assert server.http.get(document).json() == first
    assert server.http.get(f"{document}/text").text == first["text"]
    assert server.http.post(f"{document}/retry").status_code == 202
    assert server.http.get(f"{document}?wait=60").json()["jobId"] != first["jobId"]
    assert server.http.delete(document).status_code == 204
    assert server.http.get(document).json()["error"]["code"] == "not-found"
    assert [path for path in server.data.rglob("*") if sha256(letter()) in path.name] == []


def test_folders_are_made_renamed_and_erased(server):
    folder = server.http.post("/api/folders", json={"name": "Succession Hélène"}).json()
    server.read(letter(), folder=folder["folderHash"])
    at = f"/api/folders/{folder['folderHash']}"
    server.http.patch(at, json={"name": "Vente"})
    [listed] = server.http.get("/api/folders").json()["folders"]
    assert (listed["name"], listed["documentCount"]) == ("Vente", 1)
    assert server.http.patch(at, json={"name": " "}).status_code == 400
    assert server.http.delete(at).status_code == 204
    assert server.stored_files() == []
    assert server.http.delete(at).status_code == 404


def test_unknown_addresses_and_methods_are_refused_in_json(server):
    assert server.http.get("/api/nothing").json()["error"]["code"] == "not-found"
    assert server.http.put("/api/extract").json()["error"]["code"] == "method-not-allowed"
