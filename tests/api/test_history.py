"""Who did what in a folder."""

import json
from datetime import timedelta

from liasse import clock
from liasse.api.routes import ENDPOINTS
from liasse.models.history import Author
from liasse.store import history
from liasse.store.paths import DataDir
from tests.support.accounts import add_user
from tests.support.extraction import invoice
from tests.support.processes import address, run, sha256
from tests.support.waiting import until

BILL = invoice(total="1 300,00").encode()
DOC, FOLDER = address(BILL), "/api/folders/demo"


def events(server, folder=FOLDER, **query):
    """In the order in which they happened."""
    return server.http.get(f"{folder}/history", params=query).json()["events"][::-1]


def test_every_route_that_changes_something_declares_what_it_records():
    silent = {each.path for each in ENDPOINTS if each.method != "GET" and not each.action}
    of_ones_own = {"/api/session", "/api/password", "/api/tokens", "/api/tokens/{token}"}
    assert silent == of_ones_own | {"/api/ai/enqueue"}


def test_each_change_names_its_user_and_no_text_is_kept(serve, data, site):
    server = serve("--allow-hosts", site.host)
    boss = add_user(data, "Odile", is_admin=True)
    add_user(data, "Marc")
    server.http.headers.update(add_user(data, "Hélène"))
    other = "/api/folders/other"
    done = set()

    def did(method, path, body=None, *, on=FOLDER, headers=None, **options):
        """The actions that it adds there."""
        before = len(server.http.get(f"{on}/history", headers=boss).json().get("events", []))
        reply = server.http.request(method, path, json=body, headers=headers, **options)
        assert reply.is_success, reply.text
        now = server.http.get(f"{on}/history", headers=boss).json()["events"][::-1]
        added = [each for each in now[before:] if each["action"] != "read" and each["user"]]
        assert {each["user"] for each in added} <= {"Odile" if headers else "Hélène"}
        for each in ENDPOINTS:
            if each.method == method and each.route().path_regex.match(path):
                done.add((method, each.path))
        return " ".join(each["action"] for each in added)

    assert did("POST", "/api/folders", {"name": "Brunel", "folderHash": "demo"}) == "created"
    server.http.post("/api/folders", json={"name": "Lucas", "folderHash": "other"})
    form = {"files": {"document": ("Quillard.txt", BILL)}, "data": {"folderHash": "demo"}}
    assert did("POST", "/api/extract", **form, params={"wait": 60}) == "added"
    [check] = server.http.get(f"{FOLDER}/checks").json()["checks"]
    dismissal = f"{FOLDER}/checks/{check['id']}/dismiss"
    assert did("POST", dismissal, {"note": "Quillard"}) == "dismissed"
    assert server.http.get(f"{FOLDER}/checks").json()["dismissed"][0]["user"] == "Hélène"
    assert did("DELETE", dismissal) == "raised-again"
    assert did("PATCH", f"{DOC}/fields", {"number": "Quillard-1"}) == "corrected"

    stale = {"number": "2", "seen": {"fields": {"number": {"value": "F-2031-07"}}}}
    refusal = server.http.patch(f"{DOC}/fields", json=stale, headers=boss).json()["error"]
    assert refusal["message"].startswith("Hélène has just changed Number to “Quillard-1”")

    approval = {"fields": {"total": "1200"}, "review": "approved"}
    assert did("PATCH", f"{DOC}/papers/1", approval) == "corrected approved"
    assert did("PUT", f"{DOC}/papers", {"starts": [1]}) == "split"
    assert did("POST", f"{DOC}/retry", params={"wait": 60}) == "retried"
    assert did("GET", f"{DOC}/original") == did("GET", f"{FOLDER}/export.csv") == "exported"
    chosen = {"documents": [{"fileHash": sha256(BILL)}]}
    assert did("POST", f"{FOLDER}/export.csv", chosen) == "exported"
    assert until(lambda: server.http.get("/api/search?q=Quillard&folder=demo").json()["hits"])
    assert events(server)[-1]["action"] == "searched"
    assert did("PATCH", FOLDER, {"client": {"name": "Quillard"}}) == "changed"
    assert did("PUT", f"{FOLDER}/members/marc", {"role": "reader"}) == "member-set"
    assert events(server)[-1].items() >= {"member": "Marc", "role": "reader"}.items()
    assert did("DELETE", f"{FOLDER}/members/marc") == "member-removed"
    assert did("DELETE", f"{FOLDER}/members/marc") == ""
    assert did("POST", "/api/fetch", {"folderHash": "demo", "urls": [site.url]}) == "requested"
    assert did("PATCH", DOC, {"fileName": "Quillard 2.txt"}) == "renamed"
    assert events(server, fileHash=sha256(BILL))[0]["fileName"] == "Quillard 2.txt"
    assert did("POST", f"{DOC}/trash") == "trashed"
    assert did("POST", f"{DOC}/restore") == "restored"
    server.http.post(f"{DOC}/trash")
    assert did("POST", "/api/extract", **form) == "restored added"
    assert did("POST", f"{other}/trash", on="/api") == did("POST", f"{DOC}/cancel") == ""
    did("POST", f"{other}/restore", on="/api")
    assert [each["action"] for each in events(server, other)[-2:]] == ["trashed", "restored"]
    assert did("PATCH", DOC, {"folderHash": "other"}) == "moved-out"
    assert did("DELETE", address(BILL, "other"), on=other) == "erased"

    kept = b"".join(path.read_bytes() for path in data.glob("uploads/*/.history/*"))
    assert sha256(BILL).encode() in kept
    assert b"Quillard" not in kept
    assert "Quillard" not in json.dumps(events(server) + events(server, other))

    assert did("DELETE", FOLDER, on="/api") == "erased"
    assert not (data / "uploads" / "demo").exists()
    assert did("POST", "/api/sample", {"folderHash": "demo"}).startswith("created added")
    assert "corrected" not in json.dumps(events(server))  # The name is the same, not the folder.
    office = {"on": "/api", "headers": boss}
    new_user = {"name": "Luc", "password": "huit signes"}
    assert did("POST", "/api/users", new_user, **office) == "user-added"
    assert did("PATCH", "/api/users/luc", {"isAdmin": True}, **office) == "user-changed"
    assert did("DELETE", "/api/users/luc", **office) == "user-removed"
    assert server.http.get("/api/history", headers=boss).json()["events"][0]["member"] == "Luc"

    # The router records for the others. Every format of export has the one handler.
    by_handler = [each for each in ENDPOINTS if each.action == "recorded-by-handler"]
    changing = {(each.method, each.path) for each in by_handler if each.needs != "reader"}
    assert changing - done == {("GET", "/api/search")}


def test_a_request_that_changes_nothing_is_not_told_as_a_change(server):
    server.read(BILL)
    server.http.patch(FOLDER, json={})
    for action in ("restore", "cancel", "trash", "trash"):
        assert server.http.post(f"{DOC}/{action}").is_success
    for action in ("restore", "trash", "trash", "restore"):
        assert server.http.post(f"{FOLDER}/{action}").is_success
    told = [(each["action"], each.get("fileName")) for each in events(server)]
    of_document = [("added", "scan.pdf"), ("trashed", "scan.pdf")]
    assert told == [*of_document, ("trashed", None), ("restored", None)]


def test_polls_and_pages_neither_fill_it_nor_count_as_changes(server):
    server.read(BILL)
    server.settled()
    folder = DataDir(server.data).folder("demo")
    marks = folder.change_token(), folder.uploads.stat().st_mtime_ns
    for _ in range(3):
        for path in (DOC, f"{DOC}/text", f"{DOC}/pages/1/image", f"{FOLDER}/results"):
            assert server.http.get(path).is_success
    told = [(each["action"], each["fileHash"]) for each in events(server)]
    reads = [("read", None), ("read", sha256(BILL))]
    assert told[0] == ("added", sha256(BILL))
    assert set(told[1:]) == set(reads)
    assert len(told) <= 1 + 2 * len(reads)  # The hour may have turned.
    assert marks == (folder.change_token(), folder.uploads.stat().st_mtime_ns)
    assert server.http.get("/api/folders/none/results").is_success
    assert not (server.data / "uploads" / "none").exists()


def test_it_is_paged_outlasts_a_line_cut_short_and_is_kept_for_a_time(server):
    server.http.post("/api/folders", json={"name": "Brunel", "folderHash": "demo"})
    folder = DataDir(server.data).folder("demo")
    [today] = folder.history.iterdir()
    for age in (365, 366):
        day = clock.today() - timedelta(days=age)
        (folder.history / f"{day}.jsonl").write_bytes(today.read_bytes())
    today.write_bytes(today.read_bytes() + b'{"timest')
    history.record(folder, Author("Marc"), "exported")

    actions, query = [], {"limit": 1}
    while page := query.get("before", True) and server.http.get(f"{FOLDER}/history", params=query):
        actions += (each["action"] for each in page.json()["events"])
        query["before"] = page.json()["next"]
    assert actions == ["exported", "created", "created"]
    assert server.http.get(f"{FOLDER}/history?before=soon").status_code == 400

    run("cleanup", "--data-dir", server.data, "--history-days", 30)
    assert list(folder.history.iterdir()) == [today]
