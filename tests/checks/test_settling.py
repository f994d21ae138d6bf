"""Alarms through the API: across a client's folders, settled and raised again."""

import pytest

from tests.support.documents import encoded, picture
from tests.support.extraction import IBAN, OTHER_IBAN, invoice
from tests.support.processes import Server, address, run, sha256

THIRD_IBAN = "FR76 9999 9000 0100 0000 0447 188"


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    directory = tmp_path_factory.mktemp("settling")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    yield server
    server.kill()


def bill(day, iban=IBAN, before=""):
    text = invoice(f"F-2031-{day}", f"{day}/03/2025", iban).replace("IBAN :", f"{before}IBAN :")
    return f"{text}\nToitures Quillard SAS au capital de 9 000 € - SIRET 992 006 734 00014".encode()


def listed(server, folder):
    return server.http.get(f"/api/folders/{folder}/checks").json()


def dismissal(folder, check):
    return f"/api/folders/{folder}/checks/{check['id']}/dismiss"


def marked(check):
    return [each["fileName"] for each in check["details"]["papers"] if each["marked"]]


def set_client(server, folder, name):
    server.http.patch(f"/api/folders/{folder}", json={"client": {"name": name}})
    server.settled(folder)


def test_a_settled_change_of_account_stays_so_until_a_third_account(office):
    office.read(bill(14), "first", "roof")
    office.read(bill(15, OTHER_IBAN, "Par virement ou prélèvement : "), "second", "roof")
    (check,) = listed(office, "roof")["checks"]
    assert (check["code"], marked(check)) == ("iban-changed", ["second"])

    now = office.http.post(dismissal("roof", check), json={"note": "Vu\nau téléphone"}).json()
    assert now["checks"] == []
    office.read(bill(16, OTHER_IBAN), "same", "roof")
    office.read(b"Rien de plus.", "unrelated", "roof")
    (settled,) = listed(office, "roof")["dismissed"]
    assert (settled["id"], settled["note"]) == (check["id"], "Vu\nau téléphone")

    office.read(third := bill(17, f"{IBAN}\nNouvel IBAN : {THIRD_IBAN}"), "third", "roof")
    (raised,) = listed(office, "roof")["checks"]
    assert marked(raised) == ["third"]
    assert office.http.post(dismissal("roof", check)).status_code == 404

    office.http.delete(address(third, "roof"))
    assert listed(office, "roof")["checks"] == []
    (again,) = office.http.delete(dismissal("roof", check)).json()["checks"]
    assert marked(again) == ["second", "same"]


def test_a_clients_folders_are_compared_and_pollers_are_told(office):
    def has_changed():
        nonlocal etag
        reply = office.http.get("/api/folders/april/results", headers={"If-None-Match": etag})
        etag = reply.headers["ETag"]
        return reply.status_code == 200

    etag = ""
    office.read(bill(14), "genuine", "march")
    office.read(forged := bill(15, OTHER_IBAN), "forged", "april")
    set_client(office, "april", "Octave Brunel")
    assert (has_changed(), has_changed(), listed(office, "april")["checks"]) == (True, False, [])

    set_client(office, "march", "OCTAVE BRUNEL")
    (check,) = listed(office, "april")["checks"]
    assert (has_changed(), check["fileHashes"]) == (True, [sha256(forged)])
    assert [each["folderHash"] for each in check["details"]["papers"]] == ["march", "april"]

    office.http.post(dismissal("march", check))
    assert (has_changed(), listed(office, "april")["checks"]) == (True, [])

    with office.http.stream("GET", "/api/folders/april/events", timeout=10) as events:
        lines = events.iter_lines()
        next(lines)
        office.read(forged, "again", "march")
        assert "event: changed" in lines
    (copy,) = listed(office, "april")["checks"]
    assert (has_changed(), copy["code"], marked(copy)) == (True, "duplicate", ["again"])
    assert "again (folder march)" in copy["message"]

    office.http.delete("/api/folders/march")
    assert (has_changed(), listed(office, "april")) == (True, {"checks": [], "dismissed": []})


def test_a_scan_is_the_copy_and_papers_said_to_be_two_stay_two(office):
    office.read(encoded(picture(invoice().replace("\t", "   "), (1400, 900))), "scan", "twice")
    office.read(invoice().encode(), "text", "twice")
    (check,) = listed(office, "twice")["checks"]
    assert marked(check) == ["scan"]
    office.http.post(dismissal("twice", check))
    office.read(invoice().encode() + b"\n", "third", "twice")
    assert list(map(marked, listed(office, "twice")["checks"])) == [["third"]]


def test_a_note_is_bounded_never_overwritten_when_damaged_and_erased_with_its_paper(office):
    office.read(wrong := invoice(total="1 300,00").encode(), "wrong", "notes")
    (check,) = listed(office, "notes")["checks"]
    path = dismissal("notes", check)
    assert office.http.post(path, json={"note": "x" * 2001}).status_code == 400
    for note in ("first", "second"):
        office.http.post(path, json={"note": note})
    assert [each["note"] for each in listed(office, "notes")["dismissed"]] == ["second"]

    (stored := office.data / "uploads" / "notes" / f"{sha256(wrong)}.dismissals").write_text("{")
    assert listed(office, "notes")["checks"] == [check]
    assert (office.http.post(path).status_code, stored.read_text()) == (409, "{")
    assert office.http.get(address(wrong, "notes")).json()["warnings"][0]["code"] == "damaged-file"
    assert stored.name in run("doctor", "--data-dir", office.data).stdout

    office.http.delete(address(wrong, "notes"))
    assert not stored.exists()
