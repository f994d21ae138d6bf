import json

from tests.support.documents import letter, pdf, scan
from tests.support.processes import address, run, sha256

SCAN = scan("Wait for the notary")


def test_cancelling_a_new_reading_keeps_the_earlier_result(serve, faulty_ocr):
    faulty_ocr.open_gate()
    server = serve(**faulty_ocr.variables)
    before = server.read(SCAN)
    words = server.http.get(f"{address(SCAN)}/pages/1/words").json()
    faulty_ocr.close_gate()
    runs = len(faulty_ocr.runs("Wait"))

    server.http.post(f"{address(SCAN)}/retry")
    faulty_ocr.reached("Wait", runs + 1)
    assert server.listing()["pending"][0]["earlierResult"]["jobId"] == before["jobId"]
    server.http.post(f"{address(SCAN)}/cancel")
    assert server.settled()["results"] == [before]
    assert server.http.get(f"{address(SCAN)}/pages/1/words").json() == words


def test_a_failed_reading_keeps_the_earlier_result_and_its_password(server):
    locked = pdf("Le prix est convenu entre les parties.", encrypt="right")
    before = server.read(locked, password="right")
    server.http.post(f"{address(locked)}/retry", json={"password": "wrong"})
    (after,) = server.settled()["results"]
    assert after["text"] == before["text"]
    assert [(each["code"], each["cause"]) for each in after["warnings"]] == [
        ("retry-failed", "encrypted")
    ]
    assert server.http.get(f"{address(locked)}/pages/1/image").is_success
    assert server.http.post(f"{address(locked)}/retry?wait=60").json()["warnings"] == []


def test_extracting_again_finds_the_values_with_no_ocr(serve, data, faulty_ocr):
    server = serve(**faulty_ocr.variables)
    dated = scan("Signed on 14 March 2025")
    before = server.read(dated)
    assert [each["value"] for each in before["entities"]] == ["2025-03-14"]
    runs = faulty_ocr.runs("Signed")
    stored = data / "cache" / "demo" / f"{sha256(dated)}.json"

    def by_route():
        server.http.post(f"{address(dated)}/retry", json={"extractOnly": True})

    def by_command():
        run("retry", "--all", "--extract-only", "--data-dir", data)

    for extract_again in (by_route, by_command):
        stored.write_text(json.dumps(json.loads(stored.read_text()) | {"entities": []}))
        extract_again()
        assert server.settled()["results"][0]["entities"] == before["entities"]
    assert faulty_ocr.runs("Signed") == runs


def test_extracting_again_takes_no_ocr_option(server):
    server.read(letter())
    body = {"extractOnly": True, "lang": "fra"}
    assert server.http.post(f"{address(letter())}/retry", json=body).status_code == 400
