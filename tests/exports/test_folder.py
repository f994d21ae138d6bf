import csv
import io
import json
import zipfile
from datetime import datetime

import openpyxl
import pikepdf
import pytest

from tests.support.documents import FRENCH, encoded, pdf, picture
from tests.support.extraction import invoice
from tests.support.pdf_tools import checked_text
from tests.support.processes import Server, address, run

INVOICE = invoice(total="1 300,00").encode()
LATER = "Łukasz Ωμέγα Жуков Nguyễn.txt"
FILES = [
    ("=1+1.txt", INVOICE),
    ("Acte é.pdf", pdf("Première page", "Seconde page")),
    ("acte É.pdf", encoded(picture(FRENCH))),
    ("..", b"%PDF-1.4 broken"),
]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    directory = tmp_path_factory.mktemp("exports")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    for name, content in FILES:
        server.upload(content, name, wait=100)
    server.http.patch(f"{address(INVOICE)}/fields", json={"buyer": "<r>@x</r>", "net": 1000.5})
    server.kill()
    server = Server(directory / "data", directory / "log", "--workers", 0)
    server.upload(b"Not read yet", LATER)
    yield server
    server.kill()


def export(server, kind, **query):
    return server.http.get(f"/api/folders/demo/export.{kind}", params=query).content


def test_the_sheet_has_real_dates_and_numbers_and_no_formula(filled):
    book = openpyxl.load_workbook(io.BytesIO(export(filled, "xlsx", lang="en")))
    headings, *rows = book["Documents"].values
    first = dict(zip(headings, rows[0], strict=True))
    assert (first["File"], first["Buyer"].strip(), first["Net"]) == (
        "=1+1.txt",
        "<r>@x</r>",
        1000.5,
    )
    assert first["Date"] == datetime.fromisoformat("2025-03-14")
    assert [row[2] for row in rows] == ["read", "read", "read", "failed", "pending"]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    assert "Octave Brunel" in [row[4] for row in book["Entities"].values]
    assert book["Checks"]["A2"].value == "totals-mismatch"


def test_a_french_workbook_holds_no_code_and_no_english(filled):
    book = openpyxl.load_workbook(io.BytesIO(export(filled, "xlsx")))
    cells = {cell for sheet in book for row in sheet.values for cell in row}
    assert {"Totaux incohérents", "personne", "montant"} <= cells
    (failure,) = filled.listing()["errors"]
    assert cells.isdisjoint({"totals-mismatch", "person", "amount", *failure["error"].values()})


@pytest.mark.parametrize(
    ("style", "start", "delimiter", "wanted"),
    [
        ("french", "\ufeffN°", ";", {"14/03/2025", "1000,50"}),
        ("international", "No.", ",", {"2025-03-14", "1000.50"}),
    ],
)
def test_csv(filled, style, start, delimiter, wanted):
    rows = list(
        csv.reader(io.StringIO(export(filled, "csv", style=style).decode()), delimiter=delimiter)
    )
    assert (rows[0][0], len(rows)) == (start, 6)
    assert wanted | {"'=1+1.txt"} <= set(rows[1])


def test_the_bundle_lists_every_document_and_marks_those_it_holds(filled, tmp_path):
    front, *pages = checked_text(content := export(filled, "pdf"), tmp_path).split("\f")
    assert all(words in front for words in ("Acte é.pdf", "en échec", LATER, "en attente"))
    assert "corrupt" not in front
    assert "reçu par le notaire" in pages[3]
    with pikepdf.open(io.BytesIO(content)) as bundle, bundle.open_outline() as outline:
        marks = [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root]
    assert marks[1:] == [("1. =1+1.txt", 1), ("2. Acte é.pdf", 2), ("3. acte É.pdf", 4)]


def test_the_archive_keeps_every_original_under_a_safe_name(filled, tmp_path):
    assert (
        run(
            "export", "demo", tmp_path / "a.zip", "--lang", "en", "--data-dir", filled.data
        ).returncode
        == 0
    )
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        names = ["=1+1.txt", "Acte é.pdf", "acte É (2).pdf", "document.pdf"]
        assert [archive.read(f"originals/{name}") for name in names] == [each[1] for each in FILES]
        assert json.loads(archive.read(f"results/{LATER}.json"))["status"] == "processing"
        assert "documents.xlsx" in archive.namelist()


def test_an_export_leaves_no_litter_and_an_unknown_folder_is_refused(filled):
    before = filled.stored_files()
    assert export(filled, "zip").startswith(b"PK")
    assert filled.stored_files() == before
    assert filled.http.get("/api/folders/none/export.csv").status_code == 404
