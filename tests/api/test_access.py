"""Every route in OpenAPI, called as each kind of user."""

import re
import shutil

import pytest

from liasse.api.openapi import openapi_document
from liasse.api.routes import ENDPOINTS
from liasse.store import tokens, users
from liasse.store.paths import DataDir
from tests.support.accounts import add_user, give_roles, session_of

TOKEN = "a-long-test-token"
ADMINS = {"admin", "token"}
EDITORS = {"editor", *ADMINS}
READERS = {"reader", "reader's script", *EDITORS}
KNOWN = {"stranger", *READERS}
EVERYONE = {"nobody", *KNOWN}

# Written apart from the routes' own declarations, so that a wrong one is caught.
OUTSIDE_FOLDERS = {
    **dict.fromkeys(("GET /", "GET /health", "GET /api/messages"), EVERYONE),
    **dict.fromkeys(("GET /docs", "GET /openapi.json", "GET /api/config"), KNOWN),
    **dict.fromkeys(("GET /api/folders", "GET /api/bin", "GET /api/checklist"), KNOWN),
    **dict.fromkeys(("GET /api/session", "DELETE /api/session", "GET /api/users"), KNOWN),
    **dict.fromkeys(("POST /api/ai/enqueue", "GET /api/ai/poll"), KNOWN),
    **dict.fromkeys(("PUT /api/password", "POST /api/tokens"), KNOWN),
    **dict.fromkeys(("GET /api/tokens", "DELETE /api/tokens/{token}"), KNOWN - {"token"}),
    "POST /api/session": {"token"},  # With no password.
    # These name the folder in their query or their body.
    "GET /api/search": READERS,
    **dict.fromkeys(("POST /api/extract", "POST /api/fetch"), EDITORS),
    **dict.fromkeys(("POST /api/folders", "POST /api/sample"), EDITORS),
    **dict.fromkeys(("GET /metrics", "PUT /api/checklist", "DELETE /api/checklist"), ADMINS),
    **dict.fromkeys(("POST /api/users", "PATCH /api/users/{name}"), ADMINS),
    **dict.fromkeys(("DELETE /api/users/{name}", "GET /api/history"), ADMINS),
}
# Where the work is slow, it is refused for its input, which comes after the caller's rights.
INPUTS = {
    "GET /api/search": {"params": {"folder": "demo"}},
    "POST /api/extract": {"data": {"folderHash": "demo"}, "files": {"document": ("a", b"")}},
    "POST /api/fetch": {"json": {"folderHash": "demo", "urls": []}},
    "POST /api/folders": {"json": {"folderHash": "demo", "name": "Demo"}},
    "POST /api/sample": {"json": {"folderHash": "demo"}},
}


def allowed_to(method, path):
    if not path.startswith("/api/folders/{folder}"):
        assert f"{method} {path}" in OUTSIDE_FOLDERS, "Say above who may call this route"
        return OUTSIDE_FOLDERS[f"{method} {path}"]
    return READERS if method == "GET" or "/export." in path else EDITORS


def call(server, method, path, headers):
    inputs = INPUTS.get(f"{method} {path}", {"params": {"style": "none"}})
    address = re.sub(r"{.*?}", "1", path.replace("{folder}", "demo").replace("{hash}", "0" * 64))
    server.http.cookies.clear()
    with server.http.stream(method, address, headers=headers, **inputs) as reply:
        if not path.endswith("/events"):
            reply.read()
        return reply.status_code


def make_folder_again(root):
    for directory in ("uploads/_bin", "cache/_bin"):
        shutil.rmtree(root / directory, ignore_errors=True)
    give_roles(root, "reader", demo="reader")
    give_roles(root, "editor", demo="editor")


def test_each_route_lets_in_those_that_it_should_and_no_other(serve, data):
    callers = {"nobody": {}, "token": {"Authorization": f"Bearer {TOKEN}"}}
    callers["stranger"] = add_user(data, "stranger", elsewhere="editor")
    callers["reader"] = add_user(data, "reader", demo="reader", elsewhere="editor")
    callers["editor"] = add_user(data, "editor", demo="editor")
    callers["admin"] = add_user(data, "admin", is_admin=True)
    reader = users.require(users.read_users(DataDir(data)), "reader")
    _, secret = tokens.issue(DataDir(data), reader, "script")
    callers["reader's script"] = {"Authorization": f"Bearer {secret}"}
    server, wrong = serve("--workers", 0, LIASSE_TOKEN=TOKEN), []
    for path, operations in openapi_document(ENDPOINTS)["paths"].items():
        for method in map(str.upper, operations):
            for name, headers in callers.items():
                if (method, path) == ("DELETE", "/api/session") and "Cookie" in headers:
                    headers = session_of(data, name)
                status = call(server, method, path, headers)
                is_let_in = status not in {401, 403}
                if status == 500 or is_let_in != (name in allowed_to(method, path)):
                    wrong.append(f"{method} {path} as {name}: {status}")
                if not (data / "uploads" / "demo").exists():
                    make_folder_again(data)
    assert wrong == []


@pytest.mark.parametrize("needs", ["reader", "editor"])
def test_a_role_is_only_asked_where_the_path_names_a_folder(needs):
    assert all("{folder}" in each.path for each in ENDPOINTS if each.needs == needs)
