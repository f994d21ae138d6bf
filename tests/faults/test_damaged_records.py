import json

import pytest

from tests.support.documents import letter
from tests.support.extraction import invoice
from tests.support.processes import address, run, sha256

INVOICE = invoice().encode()


def truncated(content):
    return content[: len(content) // 2]


def newer(content):
    return json.dumps(json.loads(content) | {"formatVersion": 99}).encode()


@pytest.mark.parametrize("damage", [truncated, newer])
@pytest.mark.parametrize("suffix", [".corrections", ".meta", ".folder"])
def test_a_damaged_record_is_reported_and_never_overwritten(server, suffix, damage):
    server.http.post("/api/folders", json={"name": "Vente Brunel", "folderHash": "demo"})
    server.read(INVOICE)
    server.http.patch(f"{address(INVOICE)}/fields", json={"total": "999,00"})
    name = suffix if suffix == ".folder" else sha256(INVOICE) + suffix
    path = server.data / "uploads" / "demo" / name
    sound = path.read_bytes()
    path.write_bytes(damage(sound))

    warnings = server.http.get(address(INVOICE)).json()["warnings"]
    assert [each["code"] for each in warnings] == ["damaged-file"]
    assert name in run("doctor", "--data-dir", server.data).stdout
    changes = {
        ".corrections": ("PATCH", f"{address(INVOICE)}/fields", {"net": "1,00"}),
        ".meta": ("POST", f"{address(INVOICE)}/retry", {"lang": "eng"}),
        ".folder": ("PATCH", "/api/folders/demo", {"analyze": False}),
    }
    method, route, body = changes[suffix]
    assert server.http.request(method, route, json=body).json()["error"]["code"] == "damaged-file"
    server.upload(INVOICE, wait=60)
    assert path.read_bytes() == damage(sound)
    assert name in server.log

    path.write_bytes(sound)
    result = server.http.get(address(INVOICE)).json()
    assert (result["fields"]["total"]["value"], result["warnings"]) == ("999.00", [])


def test_a_truncated_original_is_never_handed_over_and_sending_it_again_mends_it(server):
    content, path = letter(), address(letter())
    server.read(content, "bail.pdf")
    assert server.http.get(f"{path}/original").content == content
    [stored] = server.data.glob("uploads/demo/*.pdf")
    stored.write_bytes(content[:-20])
    for route in (f"{path}/original", f"{path}/pages/1/image", "/api/folders/demo/export.zip"):
        reply = server.http.get(route)
        assert (reply.status_code, reply.json()["error"]["code"]) == (409, "damaged-file")
        assert "bail.pdf" in reply.json()["error"]["message"]
    assert server.http.post(f"{path}/retry?wait=100").json()["error"]["code"] == "damaged-file"
    assert stored.name in run("doctor", "--verify", "--data-dir", server.data).stdout
    for _ in ("after a failure", "after a result"):
        stored.write_bytes(content[:-20])
        assert server.read(content)["warnings"] == []
        assert server.http.get(f"{path}/original").content == content
