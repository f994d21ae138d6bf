"""What one folder of a client shows and teaches to another, where not everyone reads both."""

import pytest

from tests.documents.test_learning import NAME, bill, learnt
from tests.support.accounts import add_user
from tests.support.extraction import OTHER_IBAN, invoice
from tests.support.processes import Server, address

CLIENT = {"client": {"name": "Octave Brunel"}}


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    directory = tmp_path_factory.mktemp("office")
    running = Server(directory / "data", directory / "server.log", "--workers", 2)
    running.users = {
        name: add_user(running.data, name, is_admin=name == "admin")
        for name in ("admin", "anne", "marc")
    }
    yield running
    running.kill()


@pytest.fixture
def acting(office):
    def as_user(name):
        office.http.headers.update(office.users[name])
        return office

    yield as_user
    as_user("admin").erase_folders()


def fill(server, folder, content):
    server.http.post("/api/folders", json={"name": folder, "folderHash": folder})
    assert server.http.patch(f"/api/folders/{folder}", json=CLIENT).is_success
    return server.read(content, f"{folder}.txt", folder)


def share(server, folder, name, role):
    path = f"/api/folders/{folder}/members/{name}"
    reply = server.http.put(path, json={"role": role}) if role else server.http.delete(path)
    assert reply.is_success


def checks(server, folder):
    return server.http.get(f"/api/folders/{folder}/checks").json()["checks"]


def all_that_shows(server, folder):
    routes = ("checks", "reconciliation", "books", "accounts", "export.csv", "export.fec")
    return " ".join(server.http.get(f"/api/folders/{folder}/{each}").text for each in routes)


def test_nothing_shows_of_a_folder_that_the_caller_cannot_read(acting):
    fill(acting("anne"), "secret", invoice("F-1").encode())
    [party] = acting("anne").http.get("/api/folders/secret/accounts").json()["parties"]
    choice = f"/api/folders/secret/accounts/{party['id']}"
    assert acting("anne").http.put(choice, json={"account": "61552"}).is_success
    fill(acting("anne"), "april", invoice("F-2", "14/04/2025", OTHER_IBAN).encode())
    share(acting("anne"), "april", "marc", "editor")

    def seen_by(name):
        shown = all_that_shows(acting(name), "april")
        return [each in shown for each in ("secret", "iban-changed", "61552")]

    assert (seen_by("anne"), seen_by("marc")) == ([True] * 3, [False] * 3)
    [alarm] = checks(acting("anne"), "april")
    dismissal = f"/api/folders/april/checks/{alarm['id']}/dismiss"
    assert acting("marc").http.post(dismissal).status_code == 404

    etag = acting("marc").http.get("/api/folders/april/results").headers["ETag"]
    acting("anne").http.patch("/api/folders/secret", json={"name": "secret, renamed"})
    assert acting("marc").http.get("/api/folders/april/results").headers["ETag"] == etag

    share(acting("anne"), "secret", "marc", "reader")
    assert seen_by("marc") == [True] * 3
    share(acting("anne"), "secret", "marc", None)
    assert seen_by("marc") == [False] * 3


def test_a_reader_of_one_folder_changes_nothing_there_from_another(acting):
    fill(acting("anne"), "april", invoice().encode())
    fill(acting("anne"), "may", invoice().encode())
    share(acting("anne"), "april", "marc", "editor")
    share(acting("anne"), "may", "marc", "reader")
    [alarm] = checks(acting("marc"), "april")
    dismissal = f"/api/folders/april/checks/{alarm['id']}/dismiss"
    assert acting("marc").http.post(dismissal).is_success
    assert not [*acting("marc").data.glob("uploads/may/*.dismissals")]
    assert acting("anne").http.post(dismissal).is_success
    assert acting("marc").http.delete(dismissal).status_code == 403


def test_an_outsiders_copy_does_not_strike_a_bill_from_the_books(acting):
    fill(acting("marc"), "planted", invoice().encode())
    fill(acting("anne"), "april", invoice().encode())
    assert checks(acting("admin"), "april") == []
    acting("admin").http.patch("/api/folders/planted", json=CLIENT)
    assert [each["code"] for each in checks(acting("admin"), "april")] == ["duplicate"]


def test_a_lesson_passes_only_where_it_shows_and_sways_nothing(acting):
    fill(acting("anne"), "march", teacher := bill(1))
    fill(acting("marc"), "april", pupil := bill(2))
    acting("anne").http.patch(f"{address(teacher, 'march')}/fields", json={"seller": NAME})

    def has_learnt():
        acting("marc").settled("april")
        result = acting("marc").http.get(address(pupil, "april")).json()
        return learnt(result).get("seller") == NAME

    share(acting("marc"), "april", "anne", "editor")
    assert not has_learnt()  # Marc cannot read the teacher.
    share(acting("anne"), "march", "marc", "reader")
    assert has_learnt()
    share(acting("marc"), "april", "anne", "reader")
    assert not has_learnt()  # Anne cannot edit the pupil.
