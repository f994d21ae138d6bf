import json
import shutil

import pytest

from tests.support import claude
from tests.support.claude import PATH, analysis, refusal, streamed
from tests.support.documents import pdf, zipped
from tests.support.extraction import OTHER_IBAN, fields, invoice
from tests.support.processes import Server, address, run
from tests.support.sites import Site, held, in_turn
from tests.support.waiting import until

# No rule takes this for a due date.
INVOICE = (invoice() + "\nOn soldera à la livraison.\nLivraison le 30 avril 2025").encode()


@pytest.fixture(scope="module")
def site():
    stand_in = Site()
    yield stand_in
    stand_in.close()


@pytest.fixture(scope="module")
def claude_server(site, tmp_path_factory):
    """One for all, since loading Claude's SDK takes seconds."""
    directory = tmp_path_factory.mktemp("analysis")
    running = Server(
        directory / "data", directory / "log", "--workers", 2, **claude.variables(site)
    )
    yield running
    running.kill()


@pytest.fixture
def server(claude_server, site):
    yield claude_server
    claude_server.erase_folders()
    site.requests.clear()


def test_values_are_looked_for_and_nothing_is_paid_twice(server, site, gate):
    answer = analysis(
        dueDate="2025-04-30", total="9999.00", iban=OTHER_IBAN, seller="Octave Brunel"
    )
    site.pages[PATH] = held(gate, streamed(answer))
    plain = server.read(INVOICE)
    assert site.requests == []

    assert server.upload(INVOICE, analyze="true").status_code == 200
    until(lambda: site.requests)
    listing = server.listing()
    assert (listing["count"], [each["kind"] for each in listing["pending"]]) == (1, ["analysis"])
    gate.set()
    (result,) = server.settled()["results"]
    assert fields(result) == fields(plain) | {"dueDate": "2025-04-30"}
    assert (result["fields"]["dueDate"]["source"], result["fields"]["dueDate"]["page"]) == (
        "claude",
        1,
    )
    found = result["analysis"]
    assert [party["verified"] for party in found["parties"]] == [True, False]
    assert [found["fields"][name]["verified"] for name in ("total", "iban")] == [False, False]
    assert (found["model"], found["usage"]["outputTokens"]) == ("claude-stand-in", 7)
    corrected = server.http.patch(f"{address(INVOICE)}/fields", json={"dueDate": ""}).json()
    assert "dueDate" not in corrected["fields"]

    shutil.rmtree(server.data / "cache")
    run("retry", "--all", "--data-dir", server.data)
    server.http.post(f"{address(INVOICE)}/analysis")
    assert server.settled()["results"][0]["analysis"] == found
    server.http.post("/api/folders", json={"name": "Other", "folderHash": "other"})
    server.http.patch("/api/folders/other", json={"analyze": True})
    server.upload(INVOICE, folder="other")
    assert server.settled("other")["results"][0]["analysis"]["summary"] == found["summary"]
    assert len(site.requests) == 1
    for folder in ("demo", "other"):
        server.http.delete(address(INVOICE, folder))
    assert server.stored_files() == ["uploads/other/.folder"]


def test_a_locked_pdf_is_analysed_once_it_is_opened(server, site):
    site.pages[PATH] = streamed(analysis())
    locked = pdf(invoice(), encrypt="sesame")
    server.upload(locked, analyze="true")
    until(lambda: not any((server.data / "cache").glob("demo/*.pending")))
    assert site.requests == []
    server.http.post(f"{address(locked)}/retry", json={"password": "sesame"})
    assert server.settled()["results"][0]["analysis"]["summary"]


def test_a_long_document_is_split_and_a_failure_costs_only_its_part(server, site):
    site.pages[PATH] = in_turn(
        streamed(analysis()), refusal(401, "authentication_error"), streamed(analysis())
    )
    content = "\n\n".join(f"Article {n} : le vendeur remet les clés." for n in range(2000)).encode()
    server.upload(content, analyze="true")
    (result,) = server.settled()["results"]
    assert [warning["code"] for warning in result["warnings"]] == ["analysis-failed"]

    server.http.post(f"{address(content)}/analysis")
    (result,) = server.settled()["results"]
    assert (result["warnings"], result["analysis"]["usage"]["inputTokens"]) == ([], 22)
    first, _, second = (
        json.loads(json.loads(each.body)["messages"][0]["content"]) for each in site.requests
    )
    assert first["text"] + second["text"] == result["text"]


def test_a_value_must_stand_on_its_own_paper_as_that_kind_of_value(server, site):
    site.pages[PATH] = in_turn(
        streamed(analysis(total="44000", net="-1000.00", tax="200.00", number="44000")),
        streamed(analysis(dueDate="2025-04-30", total="1200.00")),
    )
    content = zipped({"a.txt": INVOICE, "b.txt": INVOICE.replace(b"1 200", b"1 900")})
    server.upload(content, analyze="true")
    (result,) = server.settled()["results"]
    first, second = (
        {name for name, each in paper.items() if each["verified"]}
        for paper in result["analysis"]["papers"]
    )
    assert (first, second) == ({"tax"}, {"dueDate"})
    first, second = (paper["fields"].get("dueDate") for paper in result["papers"])
    assert (first, second["page"], second["sure"]) == (None, 2, False)
    schema = json.loads(site.requests[0].body)["output_config"]["format"]["schema"]
    assert json.dumps(schema).count('"anyOf"') <= 16  # The API's limit.
