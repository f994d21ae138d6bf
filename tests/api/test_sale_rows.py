"""Correcting a paper's parties, parcels and reports."""

import pytest

from liasse.errors import LiasseError
from liasse.extraction.typed_sale_rows import with_sale_rows
from liasse.extraction.values import parse_cell, parse_parcel
from liasse.models.corrections import PaperCorrections
from liasse.models.papers import Features, PaperSummary
from liasse.models.sale import Party, SaleFacts, Sighting
from tests.api.test_papers import change
from tests.support.documents import pdf
from tests.support.processes import address

NOTE = pdf("Note inventée, qui ne nomme personne.")
PLACE = {"page": 1, "box": [0.1, 0.1, 0.3, 0.2]}


@pytest.mark.parametrize(
    ("typed", "parcel"),
    [
        ("ab 0241", "AB 241"),
        ("AB241", "AB 241"),
        (" Section AB, n° 241 ", "AB 241"),
        ("000 AB 241", "AB 241"),
        ("0C-12", "C 12"),
        ("NO 7", "NO 7"),
        ("section 12 n° 345", "12 345"),
    ],
)
def test_a_parcel_is_typed_in_many_ways(typed, parcel):
    assert parse_parcel("parcel", typed) == parcel


@pytest.mark.parametrize("typed", ["241", "AB", "AB 0", "ABC 1", "AB 12345", "AB 241 et 242"])
def test_what_is_not_one_parcel_is_refused(typed):
    with pytest.raises(LiasseError, match="AB 241"):
        parse_parcel("parcel", typed)


@pytest.mark.parametrize(
    ("typed", "day"),
    [("12/03/1988", "1988-03-12"), ("120345", "1945-03-12"), ("12/3/05", "2005-03-12")],
)
def test_nobody_is_born_in_the_future(typed, day):
    assert parse_cell("born", "birthDate", typed, "fr") == day


def test_a_typed_value_loses_the_doubt_of_the_ocr_and_the_others_keep_it():
    read = Party(role="buyer", surname="TALVERN", birth_date="1988-03-17", **PLACE)
    faint = Sighting(page=2, box=[0.5, 0.5, 0.6, 0.6], ocr_confidence=0.4)
    facts = SaleFacts(sightings={"TALVERN": faint, "1988-03-17": faint})
    paper = PaperSummary(
        id=1, pages=[1, 2], type="deed", fields={}, parties=[read], features=Features(sale=facts)
    )
    typed = read.model_copy(update={"birth_date": "1988-03-12"})
    sightings = with_sale_rows(paper, PaperCorrections(parties=[typed])).features.sale.sightings
    assert sightings["TALVERN"] == faint
    assert sightings["1988-03-12"] == Sighting(page=2, box=faint.box)


def test_they_are_corrected_found_approved_and_withdrawn(server):
    server.read(NOTE)
    party = {"role": "owner", "surname": " Talvern ", "birthDate": "12/03/1988", **PLACE}
    report = {"kind": "lead", "date": "1/8/26", "isPositive": False}
    rows = {"parties": [party], "parcels": ["ab 0241", "", "AB 241"], "reports": [report]}
    [paper] = change(server, NOTE, 1, type="diagnostic", **rows)["papers"]
    saved = {
        "parties": [party | {"surname": "Talvern", "birthDate": "1988-03-12"}],
        "parcels": ["AB 241"],
        "reports": [report | {"date": "2026-08-01", "page": None, "box": None}],
    }
    assert paper["correctedRows"] == [*saved]
    assert server.listing(view="summary")["results"][0]["papers"][0].items() >= saved.items()
    for query in ("talvern", "12 mars 1988", '"AB 241"'):
        assert len(server.http.get("/api/search", params={"q": query}).json()["hits"]) == 1

    path = f"{address(NOTE)}/papers/1?lang=fr"
    for body, status, words in [
        ({"parties": [{"role": "buyer", "givenNames": "Léa"}]}, 400, "parties 1, surname"),
        ({"parties": [party | {"role": "uncle"}]}, 400, "seller"),
        ({"parties": [party | {"birthDate": "31/02/1988"}]}, 400, "parties 1, birthDate"),
        ({"parties": [party | {"birthDate": "12/03/2088"}]}, 400, "parties 1, birthDate"),
        ({"parcels": ["AB 1", "jardin"]}, 400, "parcels 2, value"),
        ({"reports": [{"kind": "radon"}]}, 400, "termites"),
        ({"review": "approved", "seen": {"parcels": ["AB 214"]}}, 409, ""),
        ({"review": "approved", "seen": {"reports": []}}, 409, ""),
    ]:
        reply = server.http.patch(path, json=body)
        assert (reply.status_code, words in reply.text) == (status, True), reply.text

    [paper] = change(server, NOTE, 1, review="approved", seen=paper)["papers"]
    assert paper.items() >= (saved | {"review": "approved"}).items()
    [paper] = change(server, NOTE, 1, **dict.fromkeys(saved))["papers"]
    assert (paper["parties"], paper["parcels"], "reports" in paper) == ([], [], False)
