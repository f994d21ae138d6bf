import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from liasse.search.hits import find_hits
from liasse.store.paths import DataDir
from tests.support.documents import pdf
from tests.support.extraction import IBAN, invoice
from tests.support.processes import Server, address, run, sha256

RELEASED_INDEX = Path(__file__).parents[1] / "released/d5bd86f/data/cache/_search/index"
INVOICE = invoice().encode()
DEED = pdf("Acte de vente", "Le prix de la vente est payable comptant. Zanzibar")
LETTER = pdf(
    "Le fonds de Søren Ødegård supporte une servi-\ntude de passage vers Saint-\nDenis.\n"
    "Il a versé 1 481,40 € 12/06/2024, puis 7 300 € 15/07/2024 et 2 650 16/08/2024."
)
NOTE = "Łukasz Đorđević, Kadıköy, Þórður, STRAẞE 9, oﬃce, ＡＣＭＥ".encode()
PIECES = [*"\"*()-:^ \0é²٣1,€{'ǆ½ŀ\xad\u0301", "1,40", "3/4/25", "NEAR", " OR ", "de"]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    directory = tmp_path_factory.mktemp("search")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    server.read(INVOICE, "toiture.txt")
    server.read(DEED, folder="other")
    server.read(LETTER, "lettre_v2.final.pdf", folder="letters")
    server.read(NOTE, "note.txt", folder="letters")
    yield server
    server.kill()


def hits(server, q, **query):
    return server.http.get("/api/search", params={"q": q, **query}).json()["hits"]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("OEUVRE", "œuvre"),
        ("faitage", "faîtage"),
        ("re\u0301fect*", "Réfection"),
        ('"impasse des lilas"', "impasse des Lilas"),
        ("« impasse des »", "impasse des"),
        *((each, IBAN) for each in (IBAN, IBAN.replace(" ", ""), IBAN.replace(" ", "")[:14])),
        *((each, "1 200,00 €") for each in ("1200", "1,200.00", "1 200,00", "1200,00€")),
        ("14 mars 2025", "14/03/2025"),
        ("2025-03-14", "14/03/2025"),
        ("f203107", "2031-07"),
        ("quillard 44000", "Quillard"),
    ],
)
def test_a_page_is_found_however_it_is_asked_for(filled, query, marked):
    (hit,) = hits(filled, query)
    assert (hit["folderHash"], hit["fileHash"], hit["page"]) == ("demo", sha256(INVOICE), 1)
    assert marked in hit["snippet"][slice(*hit["marks"][0])]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        *(
            (each, ["1 481,40 €"])
            for each in ("1 481,40 euros", "1481.40 EUR", "EUR 1,481.40", "1 481,40 €", "1481€40")
        ),
        ("7300,00", ["7 300 €"]),
        ("7 300 euros", ["7 300 €"]),
        ("2650", ["2 650"]),
        *(
            (each, ["1 481,40 € 12/06/2024"])
            for each in ("1 481,40 € 12/06/2024", "1 481,40 euros 12/06/2024")
        ),
        ("1481,40 2024-06-12", ["1 481,40 €", "12/06/2024"]),
        ("12 juin 2024 1 481,40", ["1 481,40 €", "12/06/2024"]),
        ("7 300 15/07/2024", ["7 300 €", "15/07/2024"]),
        ("1 481,40 7 300,00", ["1 481,40 €", "7 300 €"]),
        ("versé 12 juin 2024", ["versé", "12/06/2024"]),
        ("soren odegard", ["Søren", "Ødegård"]),
        ("SØREN", ["Søren"]),
        ("lukasz dordevic kadikoy thordur", ["Łukasz", "Đorđević", "Kadıköy", "Þórður"]),
        ("strasse acme", ["STRAẞE", "ＡＣＭＥ"]),
        ("servitude", ["servi- tude"]),
        ('"une servitude de passage"', ["une servi- tude de passage"]),
        ("saint-denis", ["Saint- Denis"]),
        ("lettre_v2.final.pdf", []),
        ("note.txt", []),
    ],
)
def test_what_is_typed_need_not_be_what_is_printed(filled, query, marked):
    (hit,) = hits(filled, query)
    found = [hit["snippet"][slice(*mark)] for mark in hit["marks"]]
    assert (hit["folderHash"], " ".join(found)) == ("letters", " ".join(marked))


@pytest.mark.parametrize("query", ["1 481,41 euros", "1 481,40 13/06/2024", "note.pdf", "9 euros"])
def test_a_near_miss_is_no_hit(filled, query):
    assert hits(filled, query) == []


def test_a_search_keeps_to_a_set_of_folders(filled):
    data = DataDir(filled.data)
    assert {hit["folderHash"] for hit in hits(filled, "d*")} == {"demo", "other", "letters"}
    for names in (set(), {"demo", "letters"}):
        found = find_hits(data, "d*", [data.folder(name) for name in names], 0, 20)
        assert {hit.folder_hash for hit in found.hits} == names


def test_boxes_are_those_of_the_words_found(filled):
    (hit,) = hits(filled, '"payable comptant"')
    words = filled.http.get(f"{address(DEED, 'other')}/pages/2/words").json()["words"]
    assert hit["boxes"] == [w["box"] for w in words if w["text"] in {"payable", "comptant."}]


def test_folders_phrases_and_paging_narrow_the_hits(filled):
    assert hits(filled, "vente", folder="demo") == hits(filled, '"lilas impasse"') == []
    assert [hit["page"] for hit in hits(filled, "vente", folder="other")] == [1, 2]
    assert [hit["page"] for hit in hits(filled, "vente", offset=1, limit=1)] == [2]
    assert "other/scan.pdf, page 2" in run("search", "zanzibar", "--data-dir", filled.data).stdout


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)))
def test_anything_typed_is_a_query(filled, pieces):
    before = (filled.data / "cache/_search/index").stat().st_ino if hits(filled, "de") else None
    assert len(find_hits(DataDir(filled.data), "".join(pieces), None, 0, 5).hits) <= 5
    assert (filled.data / "cache/_search/index").stat().st_ino == before


def test_the_index_mends_itself(server):
    server.read(DEED)
    index = server.data / "cache/_search/index"
    for harm in (
        lambda: None,
        lambda: index.write_bytes(b"junk" * 999),
        lambda: shutil.copy(RELEASED_INDEX, index),
        lambda: shutil.rmtree(index.parent),
    ):
        harm()
        assert len(hits(server, "zanzibar")) == 1


@pytest.mark.parametrize("target", [address(DEED), "/api/folders/demo"])
def test_a_deleted_document_leaves_no_trace(server, target):
    server.read(DEED)
    server.read(INVOICE, folder="kept")
    assert hits(server, "zanzibar")
    server.http.delete(target)
    assert not any(
        b"anzibar" in (server.data / name).read_bytes() for name in server.stored_files()
    )
    assert (hits(server, "zanzibar"), len(hits(server, "quillard"))) == ([], 1)
