import asyncio
import json
import shutil
import subprocess
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from starlette.testclient import TestClient

from liasse.api.app import create_app
from liasse.api.service import Service
from liasse.api.throttle import Throttle
from liasse.errors import RetryableError
from liasse.settings import Settings
from liasse.store.damage import find_damage
from liasse.store.folders import find_or_create
from liasse.store.paths import DataDir
from tests.support.accounts import PASSWORD, add_user, give_roles, session_of
from tests.support.documents import letter
from tests.support.processes import LIASSE, address, environment
from tests.support.waiting import until

TOKEN = {"Authorization": "Bearer a-long-test-token"}


def client_of(data, *, is_exposed=False, **settings):
    app = create_app(Service(Settings(data_dir=data, workers=0, **settings)), is_exposed=is_exposed)
    return TestClient(app, "http://localhost")


@pytest.fixture
def http(data):
    with client_of(data, token="a-long-test-token") as client:
        yield client


@pytest.fixture
def office(server):
    """The shared server, on which a test may make accounts."""
    yield server
    shutil.rmtree(server.data / "uploads" / "_office")


def sign_in(http, name, password=PASSWORD):
    return cookie_of(http, http.post("/api/session", json={"name": name, "password": password}))


def cookie_of(http, reply):
    assert reply.status_code == 204, reply.text
    http.cookies.clear()
    return {"Cookie": reply.headers["set-cookie"].partition(";")[0]}


def is_known(http, headers):
    return http.get("/api/session", headers=headers).status_code == 200


def folders_of(http, headers):
    listed = http.get("/api/folders", headers=headers).json()["folders"]
    return {each["folderHash"]: each["role"] for each in listed}


def upload(http, headers, folder, content=b"Some words"):
    form = {"files": {"document": ("a.txt", content)}, "data": {"folderHash": folder}}
    return http.post("/api/extract", headers=headers, **form)


def test_an_account_from_the_command_line_closes_a_running_server(data):
    with client_of(data) as http:
        assert http.get("/api/session").json()["hasAccounts"] is False
        typed = "\ufeff" + unicodedata.normalize("NFD", PASSWORD) + "\r\n"
        command = [*LIASSE, "users", "add", "Hélène", "--admin", "--data-dir", data]
        subprocess.run(command, input=typed.encode(), env=environment(), check=True)
        assert http.get("/api/folders").headers["liasse-sign-in"] == "password"
        elsewhere = sign_in(http, " HELENE ") | {"Host": "liasse.example"}
        assert http.get("/api/session", headers=elsewhere).json()["name"] == "Hélène"
    assert b"$argon2id$" in DataDir(data).users.read_bytes()


def test_a_server_beyond_loopback_stays_closed_when_its_accounts_are_lost(data):
    with client_of(data, is_exposed=True) as http:
        assert http.get("/api/folders").status_code == 401


def test_a_wrong_name_and_a_wrong_password_are_refused_alike(http, data):
    add_user(data, "marc")
    tries = ({"name": name, "password": "not this one"} for name in ("marc", "nobody"))
    known, unknown = (http.post("/api/session", json=each) for each in tries)
    assert (known.status_code, known.json()) == (401, unknown.json())
    right, foreign = {"name": "marc", "password": PASSWORD}, {"Origin": "https://other.example"}
    assert http.post("/api/session", json=right, headers=foreign).status_code == 403


def test_a_session_ends_on_sign_out_and_cannot_renew_itself(http, data):
    for cookie in add_user(data, "marc"), cookie_of(http, http.post("/api/session", headers=TOKEN)):
        renewal = http.post("/api/session", headers=cookie)
        assert (renewal.status_code, "set-cookie" in renewal.headers) == (401, False)
        assert is_known(http, cookie)
        http.delete("/api/session", headers=cookie)
        assert not is_known(http, cookie)


def test_a_session_ends_with_its_time_and_with_the_token(http, data):
    cookie = cookie_of(http, http.post("/api/session", headers=TOKEN))
    with client_of(data, token="another") as restarted:
        assert not is_known(restarted, cookie)
    assert is_known(http, cookie)
    [path] = DataDir(data).sessions.iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"expires": "2020-01-01T00:00:00Z"}))
    assert not is_known(http, cookie)


def test_a_new_password_ends_every_session(http, data):
    here, there = add_user(data, "marc"), session_of(data, "marc")
    change = {"currentPassword": "not this one", "password": "another password"}
    assert http.put("/api/password", json=change, headers=here).status_code == 403
    reply = http.put("/api/password", json=change | {"currentPassword": PASSWORD}, headers=here)
    new = cookie_of(http, reply)
    assert [is_known(http, each) for each in (here, there, new)] == [False, False, True]
    http.patch("/api/users/marc", json={"password": "a third password"}, headers=TOKEN)
    assert not is_known(http, new)


def test_a_personal_token_acts_as_its_user_until_it_is_revoked(http, data):
    marc, other = add_user(data, "marc", demo="reader"), add_user(data, "other")
    wanted = {"label": "scanner", "password": PASSWORD}
    issued = http.post("/api/tokens", json=wanted, headers=marc).json()
    script = {"Authorization": f"Bearer {issued['token']}"}
    assert issued["token"] not in DataDir(data).users.read_text()
    assert http.delete(f"/api/tokens/{issued['id']}", headers=other).status_code == 404
    assert folders_of(http, script) == {"demo": "reader"}
    http.delete(f"/api/tokens/{issued['id']}", headers=marc)
    assert not is_known(http, script)


def test_a_user_made_again_inherits_nothing(http, data):
    before = add_user(data, "marc", demo="editor")
    http.delete("/api/users/MARC", headers=TOKEN)
    after = add_user(data, "marc")
    assert not is_known(http, before)
    assert folders_of(http, after) == {}


def test_the_office_cannot_lock_itself_out(data):
    with client_of(data) as http:
        marc = {"name": "marc", "password": PASSWORD}
        assert http.post("/api/users", json=marc).status_code == 409
        assert http.post("/api/users", json=marc | {"isAdmin": True}).status_code == 201
        http.headers.update(session_of(data, "marc"))
        assert http.patch("/api/users/marc", json={"isAdmin": False}).status_code == 409
        assert http.delete("/api/users/marc").status_code == 409
        assert http.post("/api/users", json=marc | {"name": "Marc"}).status_code == 409
        assert http.post("/api/users", json={"name": "zoé", "password": "short"}).status_code == 400


def test_whoever_makes_a_folder_edits_it_and_may_share_it(http, data):
    marc, zoe = add_user(data, "marc"), add_user(data, "Zoé")
    http.headers.update(marc)
    http.post("/api/folders", json={"name": "Named", "folderHash": "named"})
    http.post("/api/fetch", json={"folderHash": "fetched", "urls": ["http://localhost/a"]})
    http.post("/api/folders/fed/feeds", json={"url": "http://localhost/feed"})
    http.post("/api/folders", json={"name": " ", "folderHash": "refused"})
    upload(http, marc, "sent")
    assert folders_of(http, marc) == dict.fromkeys(("named", "fetched", "fed", "sent"), "editor")
    assert folders_of(http, zoe) == {}
    http.put("/api/folders/sent/members/zoe", json={"role": "reader"})
    assert folders_of(http, zoe) == {"sent": "reader"}
    http.post("/api/folders/sent/trash")
    http.post("/api/folders/named/trash")
    assert len(http.get("/api/bin", headers=zoe).json()["folders"]) == 1
    assert upload(http, zoe, "named").status_code == 409


def test_the_inbox_goes_by_no_name_that_an_ordinary_user_gave(http, data):
    def inbox_of(name):
        return find_or_create(DataDir(data), name).hash

    def rename(folder, name, headers):
        assert http.patch(f"/api/folders/{folder}", json={"name": name}, headers=headers).is_success

    marc = add_user(data, "marc")
    upload(http, marc, "Inbox")
    http.post("/api/folders", json={"name": "Roux", "folderHash": "roux"}, headers=marc)
    give_roles(data, "marc", **{(shared := inbox_of("Dupont")): "editor"})
    http.post("/api/folders", json={"name": "Dupont"}, headers=marc)
    rename(shared, "DUPONT", marc)
    assert inbox_of("Dupont") == shared
    rename(shared, "Durand", marc)
    assert not {*map(inbox_of, ("Inbox", "Roux", "Durand"))} & {*folders_of(http, marc)}
    rename("roux", "Leroux", marc)
    rename("roux", "Leroux", TOKEN)
    assert inbox_of("Leroux") == "roux"


def test_the_inbox_does_not_guess_between_two_colleagues_folders(http, data):
    for name in ("marc", "zoe"):
        admin = add_user(data, name, is_admin=True)
        http.post("/api/folders", json={"name": "Dupont"}, headers=admin)
    chosen = find_or_create(DataDir(data), "dupont")
    assert not chosen.members.exists()
    assert find_or_create(DataDir(data), "dupont").hash == chosen.hash


def test_a_move_needs_an_editor_of_both_folders(http, data):
    marc = add_user(data, "marc", demo="editor", read="reader", edited="editor")
    add_user(data, "other", closed="editor")
    upload(http, marc, "demo")
    for folder, status in ("closed", 403), ("read", 403), ("edited", 200):
        moved = http.patch(address(b"Some words"), json={"folderHash": folder}, headers=marc)
        assert moved.status_code == status


def test_a_critique_belongs_to_who_asked(http, data, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    marc, other = add_user(data, "marc"), add_user(data, "other")
    asked = http.post("/api/ai/enqueue", json={"action": "analyze", "content": "A"}, headers=marc)
    poll = f"/api/ai/poll?job_id={asked.json()['job_id']}"
    assert [http.get(poll, headers=each).status_code for each in (marc, other)] == [200, 404]


@pytest.mark.parametrize("content", [b"", b"{}", b'{"users": [', None])
def test_a_file_of_rights_that_cannot_be_read_closes(http, data, content):
    def damage(path):
        path.unlink()
        path.mkdir() if content is None else path.write_bytes(content)

    marc, store = add_user(data, "marc", demo="editor"), DataDir(data)
    damage(store.folder("demo").members)
    assert (folders_of(http, marc), upload(http, marc, "demo").status_code) == ({}, 403)
    assert http.delete("/api/folders/demo/members/marc", headers=TOKEN).status_code == 409
    damage(store.users)
    assert http.get("/api/folders", headers=marc).status_code == 503
    assert folders_of(http, TOKEN) == {"demo": "editor"}
    with client_of(data) as without_token:
        assert without_token.get("/api/folders").status_code == 401
    assert len(list(find_damage(store))) == 2


def test_a_search_finds_only_what_the_caller_may_read(office):
    for folder in ("open", "closed"):
        office.read(letter(), folder=folder)
    callers = add_user(office.data, "marc", open="reader"), add_user(office.data, "new")
    marc, new = (office.http.get("/api/search?q=acte", headers=each).json() for each in callers)
    assert ({hit["folderHash"] for hit in marc["hits"]}, new["hits"]) == ({"open"}, [])


def test_streams_and_waits_end_with_the_session_or_the_right(serve, data):
    marc, zoe = add_user(data, "marc", demo="editor"), add_user(data, "zoe", demo="editor")
    server = serve("--workers", 0)
    with (
        ThreadPoolExecutor() as threads,
        httpx.Client(
            base_url=server.url, params={"wait": 600}, timeout=20, trust_env=False
        ) as slow,
        server.http.stream("GET", "/api/folders/demo/events", headers=marc, timeout=10) as events,
    ):
        held = threads.submit(upload, slow, zoe, "demo")
        until(server.flag(b"Some words").exists)
        server.http.delete("/api/folders/demo/members/zoe", headers=marc)
        assert held.result().status_code == 403
        server.http.delete("/api/session", headers=marc)
        assert events.read().startswith(b"retry")


def test_wrong_passwords_are_counted_by_name_and_by_address(http, data):
    add_user(data, "Hélène")
    auth = http.app.state.auth

    async def miss_often(throttle, key):
        async with throttle.turn(key) as guesser:
            assert guesser.misses == 1
            for _ in range(50):
                guesser.miss()

    def attempt(name, password=PASSWORD):
        return http.post("/api/session", json={"name": name, "password": password})

    attempt("HÉLÈNE", "not this one")
    http.portal.call(miss_often, auth.names, "helene")
    refused = attempt("Hélène")
    assert refused.json()["error"]["code"] == "too-many-attempts"
    assert (refused.status_code, 0 < int(refused.headers["retry-after"]) <= 60) == (429, True)
    http.portal.call(miss_often, auth.addresses, "testclient")
    assert attempt("another").status_code == 429


def test_guesses_sent_together_are_counted_one_by_one():
    throttle = Throttle("busy.guesses", free_misses=1, longest_pause=60)

    async def guess():
        async with throttle.turn("marc") as guesser:
            await asyncio.sleep(0)
            for _ in range(50):
                guesser.miss()

    async def together():
        return await asyncio.gather(guess(), guess(), return_exceptions=True)

    assert [type(each) for each in asyncio.run(together())] == [type(None), RetryableError]
