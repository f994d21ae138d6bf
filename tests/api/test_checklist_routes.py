"""A sale's checklist through the API, from a compromis that is typed in."""

import io

import openpyxl
import pikepdf
import pytest

from tests.api.test_papers import change
from tests.support.documents import pdf
from tests.support.processes import sha256

DEED = pdf("COMPROMIS DE VENTE\nActe inventé, dont les valeurs sont saisies.")
SCAN = pdf("Note inventée, qui tient lieu de pièce.")
LIST = "/api/folders/demo/checklist"


@pytest.fixture
def sale(server):
    server.read(DEED, "compromis.pdf")
    server.read(SCAN, "note.pdf")
    parties = [{"role": "seller", "surname": "Talvern", "givenNames": "Maëlle"}]
    fields = {"date": "2091-03-10", "dueDate": "2091-06-30"}
    change(server, DEED, 1, type="deed", parties=parties, parcels=["ZK 58"], fields=fields)
    yield server.http
    server.http.delete("/api/checklist")


def items(reply):
    return {item["id"]: item for section in reply.json()["sections"] for item in section["items"]}


def missing(http):
    checks = http.get("/api/folders/demo/checks").json()["checks"]
    return {each["details"]["value"].partition(".")[0]: each["id"] for each in checks}


def test_a_folder_that_is_no_sale_has_no_checklist(server):
    server.read(SCAN)
    assert server.http.get(LIST).json() == {"sale": None, "sections": [], "warnings": []}
    assert server.http.post(LIST, json={"label": "Plan"}).status_code == 409


def test_items_are_changed_added_exported_and_taken_back(sale):
    (seller,) = sale.get("/api/folders/demo/people").json()["people"]
    identity = f"identity.{seller['id']}"
    assert missing(sale).keys() == {"identity", "energy", "risks"}

    sale.patch(f"{LIST}/{identity}", json={"state": "present", "note": "=Vue à l’étude"})
    sale.patch(f"{LIST}/risks", json={"fileHash": sha256(SCAN)})
    sale.post(f"/api/folders/demo/checks/{missing(sale)['energy']}/dismiss", json={})
    assert missing(sale) == {}
    now = items(sale.post(LIST, json={"label": " Procuration ", "section": seller["id"]}))
    (added,) = (each for each in now.values() if each["isAdded"])
    assert (added["label"], now["risks"]["paper"]["fileName"]) == ("Procuration", "note.pdf")

    sheet = openpyxl.load_workbook(io.BytesIO(sale.get("/api/folders/demo/export.xlsx").content))
    rows = {row[1]: row for row in sheet["Pièces à réunir"].values}
    assert rows["État des risques"][3:5] == (2, "note.pdf")
    assert (rows["Pièce d’identité"][2], rows["Pièce d’identité"][-1]) == (
        "présente",
        "=Vue à l’étude",
    )
    with pikepdf.open(io.BytesIO(sale.get("/api/folders/demo/export.pdf").content)) as bundle:
        titles = [each.title for each in bundle.open_outline().root]
    assert titles == ["Bordereau de pièces", "Pièces à réunir", "1. compromis.pdf", "2. note.pdf"]

    kept = items(sale.patch(f"{LIST}/{identity}", json={"state": None}))[identity]
    assert (kept["state"], kept["note"]) == ("missing", "=Vue à l’étude")
    assert added["id"] not in items(sale.delete(f"{LIST}/{added['id']}"))
    assert not any(each["isEdited"] for each in items(sale.delete(LIST)).values())


def test_a_wrong_change_is_refused(sale):
    replies = [
        sale.patch(f"{LIST}/nothing", json={"state": "present"}),
        sale.patch(f"{LIST}/risks", json={"fileHash": "0" * 64}),
        sale.patch(f"{LIST}/risks", json={"fileHash": sha256(SCAN), "paper": 2}),
        sale.patch(f"{LIST}/risks", json={"paper": 1}),
        sale.post(LIST, json={"label": " "}),
        sale.post(LIST, json={"label": "Plan", "section": "nobody"}),
    ]
    assert [each.status_code for each in replies] == [404, 404, 404, 400, 400, 400]
    assert not any(each["isEdited"] for each in items(sale.get(LIST)).values())


def test_the_office_s_list_is_checked_before_it_is_kept(sale, server):
    text = '[energy]\nif-absent = "missing"\n'
    listed = sale.get("/api/folders/demo/results").headers["ETag"]
    assert sale.put("/api/checklist", json={"text": text}).json()["text"] == text
    assert sale.get("/api/folders/demo/results").headers["ETag"] != listed
    assert sale.put("/api/checklist", json={"text": "[energy"}).status_code == 400
    assert missing(sale).keys() == {"identity", "risks"}

    saved = server.data / "uploads" / "_office" / "checklist.toml"
    text = '[plan]\r\nlabel = "Relevé du géomètre"\r\n'
    saved.write_bytes(text.encode("utf-8-sig"))
    assert items(sale.get(LIST))["plan"]["label"] == "Relevé du géomètre"
    saved.write_bytes(text.encode("cp1252"))
    assert "UTF-8" in sale.get(LIST).json()["warnings"][0]["message"]
    assert "energy" in missing(sale)
