import re
import socket
import stat
import time

import pytest

from liasse.api.routes import ENDPOINTS
from tests.support.documents import letter
from tests.support.processes import run

TOKEN = "a-long-test-token"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def locked(serve):
    return serve("--workers", 0, LIASSE_TOKEN=TOKEN)


def test_every_route_but_the_page_its_messages_and_health_needs_the_token(locked):
    for route in ENDPOINTS:
        path = re.sub(r"{.*?}", "1", route.path.replace("{hash}", "0" * 64))
        status = locked.http.request(route.method, path).status_code
        assert status == (200 if path in {"/", "/health", "/api/messages"} else 401), path
    assert locked.http.get("/static/main.js").status_code == 200
    assert locked.http.get("/api/ai/poll").json()["ok"] is False
    assert locked.http.get("/api/folders", headers=BEARER).status_code == 200


def test_the_refusal_comes_before_the_body(locked):
    with socket.create_connection(("127.0.0.1", locked.http.base_url.port), timeout=30) as line:
        line.sendall(b"POST /api/extract HTTP/1.1\r\nHost: x\r\nContent-Length: 999999\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 401")


def test_a_cookie_stands_for_the_token_on_our_own_page_only(locked):
    cookie = locked.http.post("/api/session", headers=BEARER).headers["set-cookie"].lower()
    assert all(each in cookie for each in ("httponly", "samesite=strict"))
    assert TOKEN not in cookie + locked.log
    assert locked.upload(letter()).status_code == 202
    assert (
        locked.http.delete(
            "/api/folders/demo", headers={"Origin": "http://127.0.0.1:1"}
        ).status_code
        == 403
    )
    locked.http.delete("/api/session")
    assert locked.http.get("/api/folders").status_code == 401
    assert (
        locked.http.get("/api/folders", headers={"Cookie": "liasse=99999999999.00"}).status_code
        == 401
    )


def test_wrong_guesses_are_slowed(locked):
    began = time.monotonic()
    for guess in range(8):
        assert (
            locked.http.get(
                "/api/folders", headers={"Authorization": f"Bearer {guess}"}
            ).status_code
            == 401
        )
    assert time.monotonic() - began >= 1.5
    assert locked.http.get("/api/folders", headers=BEARER).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_with_no_token_other_sites_are_refused(server, headers):
    assert server.http.get("/api/folders", headers=headers).status_code == 403


def test_with_no_token_it_listens_on_loopback_only(data):
    done = run("serve", "--host", "0.0.0.0", "--port", 0, "--data-dir", data)
    assert (done.returncode, "LIASSE_TOKEN" in done.stderr) == (1, True)


def test_stored_files_are_private(server):
    server.read(letter())
    server.http.get("/api/search?q=acte")
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in server.data.rglob("*")} == {0}
