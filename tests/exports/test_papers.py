"""A month of papers adds up."""

import io
from datetime import date

import openpyxl
import pikepdf
import pytest

from tests.support.documents import pdf, zipped
from tests.support.extraction import invoice
from tests.support.pdf_tools import checked_text
from tests.support.processes import Server, address, sha256

FIRST, SECOND = (invoice(number).replace("\t", "   ") for number in ("F-2031-07", "F-2031-08"))
BATCH = zipped({"a.pdf": pdf(FIRST), "b.pdf": pdf(SECOND)})
REFUND, PAYSLIP = "Avoir n° AV-3\nGeste commercial".encode(), b"Bulletin de paie"
REFUNDED = {
    "type": "credit-note",
    "fields": {"net": "100", "tax": "20", "total": "120"},
    "lines": [{"description": "=Geste", "amount": "130"}, {"amount": "-30"}],
    "taxes": [{"rate": "20", "net": "100", "tax": "20"}],
}
NAMED = {
    "parties": [{"role": "employee", "surname": "=Talvern", "birthDate": "1988-03-12"}],
    "parcels": ["AB 241", "AB 242"],
    "reports": [{"kind": "lead", "isPositive": False}, {"kind": "gas"}],
}


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    directory = tmp_path_factory.mktemp("month")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    for name, content in {"lot": BATCH, "copy": pdf(SECOND), "av": REFUND, "pay": PAYSLIP}.items():
        server.read(content, name)
    for content, change in (
        (REFUND, REFUNDED),
        (PAYSLIP, {"type": "payslip", "fields": {"total": "1500"}, **NAMED}),
        (BATCH, {"review": "approved"}),
    ):
        server.http.patch(f"{address(content)}/papers/1", json=change).raise_for_status()
    server.settled()
    yield server
    server.kill()


def sheet(server, name):
    """By column."""
    content = server.http.get("/api/folders/demo/export.xlsx?lang=en").content
    values = openpyxl.load_workbook(io.BytesIO(content))[name].values
    return {heading: cells for heading, *cells in zip(*values, strict=True)}


def test_each_paper_has_a_row_and_only_bills_that_count_have_a_total(month):
    rows = sheet(month, "Documents")
    assert (rows["No."], rows["Paper"]) == ([1, 1, 2, 3, 4], [1, 2, 1, 1, 1])
    assert rows["Total"] == [1200, 1200, None, 120, None]
    assert rows["Signed total"] == [1200, 1200, None, -120, None]
    assert rows["Total not counted"] == [None, None, 1200, None, 1500]
    assert (rows["Duplicate of"][2], rows["Alarms"][2]) == ("lot (page 2)", "Duplicate")
    assert (rows["Review"][0], rows["Not sure"][0]) == ("approved", None)
    assert (rows["Review"][3], "Date" in rows["Not sure"][3]) == ("to check", True)


def test_parties_in_doubt_are_named_as_not_sure(month):
    path = f"{address(PAYSLIP)}/papers/1"
    month.http.patch(path, json={"type": "deed", "parties": None}).raise_for_status()
    unsure = sheet(month, "Documents")["Not sure"][4]
    month.http.patch(path, json={"type": "payslip", **NAMED}).raise_for_status()
    assert unsure.endswith(", Parties")


def test_lines_and_taxes_leave_out_the_copy_and_net_out_the_credit_note(month):
    lines, taxes = sheet(month, "Lines"), sheet(month, "Taxes")
    assert (lines["Amount"][-2:], lines["Description"][-2]) == ([-130, 30], "=Geste")
    assert (taxes["File"], taxes["Tax"]) == (["lot", "lot", "av"], [200, 200, -20])


def test_papers_said_to_be_two_both_count(month):
    (check,) = month.http.get("/api/folders/demo/checks").json()["checks"]
    month.http.post(
        path := f"/api/folders/demo/checks/{check['id']}/dismiss", json={"note": "Deux"}
    )
    totals, notes = sheet(month, "Documents")["Total"], sheet(month, "Checks")["Note"]
    month.http.delete(path)
    assert (totals[:3], notes) == ([1200, 1200, 1200], ["Deux"])


def test_the_bundle_has_a_bookmark_for_each_paper_of_a_batch(month):
    content = month.http.get("/api/folders/demo/export.pdf?lang=en").content
    with pikepdf.open(io.BytesIO(content)) as bundle, bundle.open_outline() as outline:
        marks = [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root]
    assert marks[1:5] == [
        ("1. lot", 1),
        ("1.1 Invoice F-2031-07", 1),
        ("1.2 Invoice F-2031-08", 2),
        ("2. copy", 3),
    ]


def test_parties_parcels_and_reports_have_their_sheets(month):
    parties, reports = sheet(month, "Parties"), sheet(month, "Reports")
    row = parties["File"].index("pay")
    assert (parties["Role"][row], parties["Surname"][row]) == ("Employee", "=Talvern")
    assert parties["Date of birth"][row].date() == date(1988, 3, 12)
    assert sheet(month, "Parcels")["Parcel"] == ["AB 241", "AB 242"]
    assert (reports["Report"], reports["Finding"]) == (["Lead", "Gas"], ["none found", None])


def chosen(server, kind, *documents):
    return server.http.post(
        f"/api/folders/demo/export.{kind}?lang=en", json={"documents": documents}
    )


def test_an_export_of_chosen_papers_holds_no_other(month, tmp_path):
    choice = {"fileHash": sha256(REFUND)}, {"fileHash": sha256(BATCH), "papers": [2]}
    book = openpyxl.load_workbook(io.BytesIO(chosen(month, "xlsx", *choice).content))
    assert [row[:2] for row in book["Documents"].values][1:] == [(1, "lot"), (2, "av")]
    assert {row[4] for row in book["VAT"].values} == {"Tax", 180}
    bundle, entries = (chosen(month, kind, *choice) for kind in ("pdf", "fec"))
    for text in (
        str([[*each.values] for each in book]),
        checked_text(bundle.content, tmp_path),
        entries.text,
    ):
        assert ("F-2031-08" in text, "F-2031-07" in text, "Talvern" in text) == (True, False, False)


def test_a_copy_chosen_alone_still_does_not_count(month):
    entries = chosen(month, "fec", {"fileHash": sha256(pdf(SECOND))})
    assert entries.headers["Liasse-Entries"] == "booked=0, to-check=0, not-booked=0, left-out=1"


def test_a_choice_of_nothing_or_of_what_has_gone_is_refused(month):
    gone = {"fileHash": "0" * 64}, {"fileHash": sha256(BATCH), "papers": [3]}
    assert [chosen(month, "csv", each).status_code for each in gone] == [404, 404]
    assert chosen(month, "csv").status_code == 400
