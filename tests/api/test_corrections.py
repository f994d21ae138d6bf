import json
import shutil

import pytest

from tests.support.extraction import invoice
from tests.support.processes import address, run, sha256

WRONG = invoice(total="1 300,00").encode()


def codes(server):
    return [check["code"] for check in server.http.get("/api/folders/demo/checks").json()["checks"]]


def test_a_correction_feeds_the_checks_and_outlasts_the_cache(server):
    server.read(WRONG)
    etag = server.http.get("/api/folders/demo/results").headers["ETag"]
    assert codes(server) == ["totals-mismatch"]

    typed = {"total": "1 200,00 €", "date": {"value": "1er avril 2025"}, "buyer": ""}
    fields = server.http.patch(f"{address(WRONG)}/fields", json=typed).json()["fields"]
    assert (fields["total"]["value"], fields["total"]["source"]) == ("1200.00", "user")
    assert fields["date"]["value"] == "2025-04-01"
    assert "buyer" not in fields
    assert server.http.get("/api/folders/demo/results", headers={"If-None-Match": etag}).is_success
    assert codes(server) == []

    shutil.rmtree(server.data / "cache")
    run("retry", "--all", "--data-dir", server.data)
    assert server.settled()["results"][0]["fields"] == fields

    server.http.patch(f"{address(WRONG)}/fields", json={"total": None})
    assert codes(server) == ["totals-mismatch"]


@pytest.mark.parametrize(
    "body",
    [
        {"total": "beaucoup"},
        {"date": "31/02/2025"},
        {"iban": "FR76 1"},
        {"colour": "red"},
        [],
        {"total": True},
    ],
)
def test_a_senseless_correction_is_refused_whole(server, body):
    before = server.read(WRONG)
    reply = server.http.patch(f"{address(WRONG)}/fields", json=body and {"seller": "X"} | body)
    assert reply.json()["error"]["code"] == "bad-request"
    assert server.http.get(address(WRONG)).json() == before


def correct(server, content, **values):
    return server.http.patch(f"{address(content)}/fields", json=values).json()


def test_the_corrected_type_decides_which_fields_there_are(server):
    quote = invoice().replace("Facture", "Devis").encode()
    assert server.read(quote)["fields"] == {}
    assert correct(server, quote, documentType="invoice")["fields"]["total"]["value"] == "1200.00"
    assert "1200" in server.http.get("/api/folders/demo/export.csv").text
    assert "total" not in correct(server, quote, documentType="other")["fields"]
    assert "1200" not in server.http.get("/api/folders/demo/export.csv").text


def test_a_corrected_value_has_its_own_box_or_none_and_is_searched(serve):
    server = serve()
    read = server.read(WRONG)["fields"]
    assert correct(server, WRONG, total="200,00")["fields"]["total"]["box"] == read["tax"]["box"]
    assert correct(server, WRONG, seller="Zinguerie Aubrac")["fields"]["seller"]["box"] is None
    hits = server.http.get("/api/search", params={"q": "aubrac"}).json()["hits"]
    assert [hit["fileHash"] for hit in hits] == [sha256(WRONG)]


def test_each_correction_is_logged_with_the_value_that_it_replaced(server):
    server.read(WRONG)
    for total in ("999,00", "998,00", None):
        correct(server, WRONG, total=total)
    stored = server.data / "uploads" / "demo" / f"{sha256(WRONG)}.corrections"
    log = json.loads(stored.read_text())["log"]
    changes = [(each["old"], each["new"]) for each in log]
    assert changes == [("1300.00", "999.00"), ("999.00", "998.00"), ("998.00", None)]
    assert all(each["timestamp"] for each in log)
