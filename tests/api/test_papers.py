"""Splitting, correcting and approving the papers of a document."""

import json
import shutil
from email.message import EmailMessage

import pytest

from tests.einvoice.test_einvoice import PAGE, cii, ubl
from tests.support.documents import drawn_pdf, pdf, zipped
from tests.support.extraction import fields, invoice
from tests.support.pdf_tools import with_files
from tests.support.processes import address, run, sha256
from tests.support.reading import result_of
from tests.support.statements import month

ROOFER = invoice().replace("\t", "   ")
PLUMBER = """\
Plomberie Vasseur SARL
2 rue du Port
56100 Lorient

Facture n° P-88
Date : 02/04/2025
Total HT   50,00 €
TVA 20 %   10,00 €
Total TTC   60,00 €"""
BOTH = zipped({"a.pdf": pdf(ROOFER), "b.pdf": pdf(PLUMBER, "Conditions de vente")})


def mail(text, *files):
    message = EmailMessage()
    message["From"], message["Subject"] = "compta@quillard.example", "Vos factures"
    message["To"], message["Date"] = "brunel@client.example", "Fri, 14 Mar 2025 09:00:00 +0100"
    message.set_content(text)
    for number, content in enumerate(files):
        message.add_attachment(content, "application", "pdf", filename=f"{number}.pdf")
    return message.as_bytes()


def outline(result):
    return [(each["pages"], each["type"], fields(each).get("total")) for each in result["papers"]]


def change(server, content, paper, lang="fr", **body):
    reply = server.http.patch(f"{address(content)}/papers/{paper}?lang={lang}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def split(server, content, starts):
    reply = server.http.put(f"{address(content)}/papers", json={"starts": starts})
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_each_file_of_a_mail_is_a_paper_and_the_first_bill_heads_the_result():
    text = "Bonjour,\nVoici la facture n° P-88, total TTC 60,00 €.\nCordialement"
    result = result_of(mail(text, pdf(PLUMBER), pdf(ROOFER)))
    assert outline(result) == [
        ([1], "other", None),
        ([2], "invoice", "60.00"),
        ([3], "invoice", "1200.00"),
    ]
    assert (result["documentType"], result["fields"]) == ("invoice", result["papers"][1]["fields"])
    assert {field["page"] for field in result["papers"][2]["fields"].values()} == {3}
    assert {each["page"] for each in result["entities"]} == {1, 2, 3}
    for each in result["entities"]:
        assert result["text"][each["start"] : each["end"]] == each["text"]


def test_a_mail_that_is_itself_the_bill_covers_nothing():
    result = result_of(mail(PLUMBER, pdf("Conditions de vente")))
    assert outline(result)[0] == ([1], "invoice", "60.00")


def test_each_paper_has_its_own_xml():
    altered = with_files(pdf(PAGE), {"factur-x.xml": cii("F-9999")})
    content = zipped({"a.pdf": pdf(PLUMBER), "b.xml": ubl(pdf(ROOFER)), "c.pdf": altered})
    plain, bare, differing = result_of(content)["papers"]
    assert plain["fields"]["total"]["source"] == "text"
    assert (bare["pages"], bare["review"], bare["lines"][0]["page"]) == ([2, 3], "sure", 2)
    assert bare["fields"]["total"]["reasons"] == ["embedded-xml"]
    number = differing["fields"]["number"]
    assert (number["value"], number["alternatives"][0]["value"]) == ("F-9999", "F-2031-07")
    assert (differing["review"], differing["doubts"][0]) == ("to-check", "number")


def test_corrections_follow_their_paper_when_a_boundary_moves(server):
    content = pdf(ROOFER, "Notes de chantier", PLUMBER)
    server.read(content)
    split(server, content, [1, 2])
    change(server, content, 1, fields={"buyer": "Zoé Brunel"})
    change(server, content, 2, type="invoice", fields={"buyer": "Léa Brunel"})
    first, second = split(server, content, [1, 3])["papers"]
    assert (first["pages"], fields(first)["buyer"]) == ([1, 2], "Zoé Brunel")
    assert (fields(second)["total"], fields(second)["buyer"]) == ("60.00", "Léa Brunel")

    [whole] = split(server, content, [1])["papers"]
    assert fields(whole)["buyer"] == "Zoé Brunel"
    change(server, content, 1, fields={"tax": "50,00"})
    first, second = split(server, content, [1, 3])["papers"]
    assert (fields(first)["tax"], fields(second)["tax"]) == ("200.00", "50.00")
    assert fields(second)["buyer"] == "Léa Brunel"


def test_the_released_route_corrects_the_main_paper(server):
    content = mail("Bonjour, voici.", pdf(PLUMBER), pdf(ROOFER))
    server.read(content)
    result = server.http.patch(f"{address(content)}/fields", json={"total": "630,000"}).json()
    assert [total for *_, total in outline(result)] == [None, "630000.00", "1200.00"]
    stored = json.loads((server.data / f"uploads/demo/{sha256(content)}.corrections").read_text())
    assert stored["values"] == result["corrections"] == {"total": "630000.00"}
    assert [(each["firstPage"], each["by"]) for each in stored["log"]] == [(2, "127.0.0.1")]


def test_an_approved_paper_keeps_its_pages_and_values(server):
    server.read(BOTH)
    split(server, BOTH, [1, 3])
    lines = [{"description": "Tuiles", "quantity": "2,5", "unitPrice": "1.859", "taxRate": "5,5 %"}]
    approved = change(server, BOTH, 1, lines=lines, review="approved")["papers"][0]
    assert (approved["review"], approved["doubts"]) == ("approved", [])
    assert all(field["sure"] for field in approved["fields"].values())
    assert [*approved["lines"][0].values()][2:] == ["Tuiles", "2.5", "1.859", "5.5"]

    split(server, BOTH, None)
    client = {"name": fields(approved)["seller"]}
    server.http.patch("/api/folders/demo", json={"client": client})
    server.settled()
    shutil.rmtree(server.data / "cache")
    run("retry", "--all", "--data-dir", server.data)
    again = server.settled()["results"][0]["papers"][0]
    assert again | {"clues": None} == approved | {"clues": None}

    edited = change(server, BOTH, 1, fields={"total": "12"})["papers"][0]
    assert (edited["review"], fields(edited)["total"]) == ("approved", "12.00")
    assert split(server, BOTH, [1, 2])["papers"][0]["review"] != "approved"


def test_a_doubt_is_settled_by_a_value_or_by_saying_that_there_is_none(server):
    server.read(content := b"Rien de plus.")
    typed = {"seller": "Au Bon Pain", "currency": "€"}
    [paper] = change(server, content, 1, type="receipt", fields=typed)["papers"]
    assert (paper["review"], paper["doubts"]) == ("to-check", ["date", "total"])
    [paper] = change(server, content, 1, fields={"date": "", "total": "4,20"})["papers"]
    assert (paper["review"], paper["doubts"]) == ("sure", [])
    assert change(server, content, 1, review="to-check")["papers"][0]["review"] == "to-check"


def test_correcting_a_transaction_proves_the_statement_and_approval_keeps_it(server):
    content = drawn_pdf(month(3, "10,00", "100,00", fee="70,00"))

    def alarms():
        return [
            each["code"] for each in server.http.get("/api/folders/demo/checks").json()["checks"]
        ]

    [read] = server.read(content)["papers"]
    assert (read["review"], alarms()) == ("to-check", ["balance-mismatch"])
    for row in ({"label": "Frais"}, {"date": "31/13/2025", "amount": "1"}):
        refused = server.http.patch(f"{address(content)}/papers/1", json={"transactions": [row]})
        assert (refused.status_code, "transactions 1" in refused.text) == (400, True)

    rows = [read["transactions"][0], {"date": "12/03/25", "label": "Frais", "amount": "-10,00"}]
    [paper] = change(server, content, 1, transactions=rows)["papers"]
    assert [paper["transactions"][1][key] for key in ("date", "amount")] == ["2025-03-12", "-10.00"]
    assert (paper["review"], paper["correctedRows"], alarms()) == ("sure", ["transactions"], [])
    [approved] = change(server, content, 1, review="approved")["papers"]
    assert (approved["transactions"], alarms()) == (paper["transactions"], [])

    [withdrawn] = change(server, content, 1, transactions=None)["papers"]
    assert (withdrawn["transactions"], alarms()) == (read["transactions"], ["balance-mismatch"])
    [paper] = change(server, content, 1, fields={"closingBalance": "40,00"})["papers"]
    assert (paper["review"], alarms()) == ("sure", [])


def test_the_summary_has_the_papers_and_notices_a_change_of_rows(server):
    server.read(BOTH)
    listing = server.http.get("/api/folders/demo/results?view=summary")
    assert outline(listing.json()["results"][0])[1][1:] == ("invoice", "60.00")
    place = {"page": 2, "box": [0.1, 0.2, 0.3, 0.4]}
    taxes = [{"rate": 20, "tax": 10.5} | place]
    [row] = change(server, BOTH, 2, taxes=taxes)["papers"][1]["taxes"]
    assert row == {"rate": "20", "tax": "10.50"} | place
    known = {"If-None-Match": listing.headers["ETag"]}
    assert server.http.get(listing.url, headers=known).status_code == 200


@pytest.mark.parametrize(
    ("method", "route", "body", "status"),
    [
        ("PUT", "papers", {"starts": [2]}, 400),
        ("PUT", "papers", {"starts": [1, 4]}, 400),
        ("PUT", "papers", {"starts": []}, 400),
        ("PATCH", "papers/9", {"review": "approved"}, 404),
        pytest.param("PATCH", "papers/" + "9" * 5000, {}, 404, id="an endless id"),
        ("PATCH", "papers/1", {"fields": {"total": "1"}, "seen": {"pages": [1, 2]}}, 409),
        ("PATCH", "papers/1", {"review": "sure"}, 400),
        ("PATCH", "papers/1", {"type": "poem"}, 400),
        ("PATCH", "papers/1?lang=fr", {"fields": {"seller": "X", "total": "1.234"}}, 400),
        ("PATCH", "papers/1", {"fields": {"total": {"value": "1", "page": 2}}}, 400),
        ("PATCH", "papers/1", {"lines": [{"amount": "cher"}], "review": "approved"}, 400),
        ("PATCH", "papers/1", {"taxes": [{"rate": "550"}]}, 400),
    ],
)
def test_a_senseless_change_is_refused_whole(server, method, route, body, status):
    before = server.read(BOTH)
    assert server.http.request(method, f"{address(BOTH)}/{route}", json=body).status_code == status
    assert server.http.get(address(BOTH)).json() == before


def test_the_party_that_recurs_is_proposed_as_the_client(server):
    for text in (ROOFER, PLUMBER):
        server.read(content := pdf(text))
        before = change(server, content, 1, fields={"buyer": "Octave Brunel"})
    folder = "/api/folders/demo"
    assert server.http.get(folder).json()["proposedClient"] == {"name": "Octave Brunel"}
    assert server.http.patch(folder, json={"client": {"name": "X", "siren": "1"}}).is_client_error

    client = {"name": "Octave Brunel", "siren": "999 999 998"}
    assert server.http.patch(folder, json={"client": client}).json()["proposedClient"] is None
    assert server.settled()["results"][1]["jobId"] != before["jobId"]
    assert server.http.patch(folder, json={"name": "Mars"}).json()["client"]["siren"] == "999999998"
    assert server.http.patch(folder, json={"client": None}).json()["client"] is None


def test_only_the_clients_bills_are_its_sales(server):
    server.read(content := pdf(PLUMBER))
    client = {"client": {"name": "Plomberie Vasseur SARL"}}
    assert len(server.http.patch("/api/folders/demo", json=client).json()["sales"]) == 1
    server.settled()
    change(server, content, 1, type="bank-details", fields={"seller": "Plomberie Vasseur SARL"})
    assert server.http.get("/api/folders/demo").json()["sales"] == []
