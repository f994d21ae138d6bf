import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from liasse.search.index import Index
from liasse.store.paths import DataDir
from tests.support.documents import pdf
from tests.support.extraction import IBAN, invoice
from tests.support.processes import Server, address, run, sha256

INVOICE = invoice().encode()
DEED = pdf("Acte de vente", "Le prix de la vente est payable comptant. Zanzibar")


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    directory = tmp_path_factory.mktemp("search")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    server.read(INVOICE, "toiture.txt")
    server.read(DEED, folder="other")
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
@given(
    st.lists(st.sampled_from([*"\"*()-:^ \0é²٣1,€{'", "NEAR", " OR ", "de"]) | st.text(max_size=2))
)
def test_anything_typed_is_a_query(filled, pieces):
    before = (filled.data / "cache/_search/index").stat().st_ino if hits(filled, "de") else None
    assert len(Index(DataDir(filled.data)).search("".join(pieces), None, 0, 5).hits) <= 5
    assert (filled.data / "cache/_search/index").stat().st_ino == before


def test_the_index_mends_itself(server):
    server.read(DEED)
    index = server.data / "cache/_search/index"
    for harm in (
        lambda: None,
        lambda: index.write_bytes(b"junk" * 999),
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
