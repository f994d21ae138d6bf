import shutil

import pytest

from tests.support.extraction import invoice
from tests.support.processes import address, run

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
