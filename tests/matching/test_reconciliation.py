"""Matching through the API, and what people decide."""

import shutil

from tests.support.month import PRINTER, ROOFER, ROWS, add_month, add_statement, set_client
from tests.support.processes import address, sha256

ROUTE = "/api/folders/demo/reconciliation"


def paid(reply):
    assert reply.status_code == 200, reply.text
    return [
        [paper["fileName"] for paper in line["pays"]] or line["status"]
        for line in reply.json()["transactions"]
    ]


def test_lines_are_matched_and_copies_count_once(server):
    add_month(server)
    server.read(ROOFER + b"\nCopie", "copy.txt")
    add_statement(server, [*ROWS[2:], ROWS[3]], mark="bis")
    reply = server.http.get(ROUTE)
    assert paid(reply) == [["roofer.txt"], ["sale.txt"], "missing", "missing", "missing"]
    roofer, _, cheque, *_ = reply.json()["transactions"]
    assert roofer["reasons"] == ["amount", "name", "date"]
    assert [each["fileName"] for each in cheque["suggestions"]] == ["printer.txt"]
    unpaid = reply.json()["unpaid"]
    assert [(each["fileName"], each["remaining"]) for each in unpaid] == [
        ("printer.txt", "-240.00")
    ]


def test_a_paper_of_the_month_before_is_paid(server):
    server.read(ROOFER, "roofer.txt", "before")
    add_statement(server, ROWS[:1])
    assert paid(server.http.get(ROUTE)) == ["missing"]
    set_client(server, "before")
    set_client(server)
    assert paid(server.http.get(ROUTE)) == [["roofer.txt"]]
    assert server.http.get("/api/folders/before/reconciliation").json()["unpaid"] == []


def test_decisions_outlast_the_cache_and_go_with_their_documents(serve):
    server = serve()
    statement = add_month(server)
    lines = server.http.get(ROUTE).json()["transactions"]
    roofer, _, cheque, fee = (f"{ROUTE}/{each['id']}" for each in lines)
    link = {"pays": [{"fileHash": sha256(PRINTER), "paper": 1}]}
    server.http.put(roofer, json={"pays": []})
    server.http.put(cheque, json=link)
    decided = ["missing", ["sale.txt"], ["printer.txt"], "no-paper-needed"]
    assert paid(server.http.put(fee, json={"needsNoPaper": True, "note": "Frais"})) == decided

    for route, body, status in [
        (f"{ROUTE}/unknown", {}, 404),
        (fee, {"pays": [{"fileHash": sha256(statement), "paper": 1}]}, 404),
        (fee, link | {"needsNoPaper": True}, 400),
        (fee, {"note": "x" * 3000}, 400),
    ]:
        assert server.http.put(route, json=body).status_code == status

    shutil.rmtree(server.data / "cache" / "demo")
    for entry in server.listing()["errors"]:
        server.http.post(f"/api/folders/demo/files/{entry['fileHash']}/retry")
    server.settled()
    assert paid(server.http.get(ROUTE)) == decided
    assert paid(server.http.delete(roofer))[0] == ["roofer.txt"]

    server.http.delete(address(PRINTER))
    assert paid(server.http.get(ROUTE))[2] == "missing"
    (stored,) = (server.data / "uploads" / "demo").glob("*.links")
    assert sha256(PRINTER) not in stored.read_text()
    server.http.delete(address(statement))
    assert not stored.exists()
