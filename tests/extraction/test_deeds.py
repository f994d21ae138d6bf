"""The sums, dates and parcels of deeds, loan offers and tax notices. All are invented."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from liasse.extraction.pipeline import extract
from liasse.models.guidance import Guidance
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from tests.support.extraction import IBAN, OTHER_IBAN, checks, extracted, fields, invoice

SIDES = """VENDEUR\nMonsieur Paul GALTIER, né à Nîmes le 4 mars 1950.
ACQUÉREUR\nMadame Lise VIDAL, née à Sète le 20 novembre 1985.\n\nDÉSIGNATION"""
PRICE = "DEUX CENT DIX MILLE EUROS (210 000,00 €)"


def deed(clauses, title="COMPROMIS DE VENTE"):
    return f"{title}\n\n{SIDES}\n{clauses}"


def pages_of(*texts):
    read = (TextPart(TextContent(text)).read(0, OcrOptions()) for text in texts)
    return [replace(page, number=number) for number, page in enumerate(read, 1)]


@pytest.mark.parametrize(
    "clauses",
    [
        f"Un dépôt de 10 500 € sera versé, à valoir sur le prix.\n"
        f"La vente aura lieu moyennant le prix de\n{PRICE}.",
        f"Le prix, hors frais, est fixé à {PRICE}, dont 4 000 € de meubles.",
        f"ORIGINE DE PROPRIÉTÉ\nAcquis en 1990 au prix de 600 000 F.\nPRIX\n{PRICE}, comptant.",
        f"L'acquéreur paiera la somme de {PRICE},\nformant le prix. Il emprunte 250 000 €.",
        "Frais\t16 000 €\nPrix de vente\t210 000 €\nTotal\t226 000 €",
        "Prix de vente ............ 210.000,00 EUR\nHonoraires ............ 9.000,00 EUR",
        "Prix\tFrais\tTotal\n210 000 €\t16 000 €\t226 000 €",
        "La vente est consentie au prix de deux cent dix mille euros.",
    ],
)
def test_the_price_is_told_from_other_sums(clauses):
    found = extracted(deed(clauses))["fields"]
    assert (found["price"]["value"], found["price"]["sure"]) == ("210000.00", True)
    assert found["currency"]["value"] == "EUR"


@pytest.mark.parametrize(
    "clauses",
    [
        f"Les parties conviennent de {PRICE}.",
        "Prix de vente : 210 000 €\nLe prix est de 201 000 €.",
        "Le prix est de deux cent un mille euros (210 000 €).",
    ],
)
def test_a_price_that_is_guessed_or_disputed_is_not_sure(clauses):
    price = extracted(deed(clauses))["fields"]["price"]
    assert (price["value"], price["sure"]) == ("210000.00", False)


@pytest.mark.parametrize("gap", ["\n", "\t"])
def test_an_untitled_deed_in_francs_is_read(gap):
    text = f"""L'AN MIL NEUF CENT QUATRE-VINGT-ONZE,{gap}LE SIX MAI\nMaître Eva BLANC, notaire,
A reçu le présent acte contenant vente.\n{SIDES}\nUn mas. La vente a lieu moyennant le prix de
UN MILLION CENT MILLE FRANCS (1.100.000 F)."""
    result = extracted(text)
    assert (result["papers"][0]["type"], result["documentType"]) == ("deed", "contract")
    assert fields(result) == {"date": "1991-05-06", "price": "1100000.00", "currency": "FRF"}


@pytest.mark.parametrize(
    ("clause", "alarms"),
    [
        ("Il remet au notaire dix mille cinquante euros (10 500 €).", 1),
        ("Dépôt : 10 500 € (dix mille cinquante euros).", 1),
        ("Dépôt, en chiffres : 10 500 €\nDépôt, en lettres : dix mille cinquante euros", 1),
        ("Il sera signé le trois mai deux mille trente (04/05/2030).", 1),
        ("Il remet DIX MILLE QUATRE-\nVINGTS EUROS (10 080 €).", 0),
        ("Il remet mille euros et cinquante centimes (1 000,50 €).", 0),
        ("Il remet six cent mille francs (91 469,41 €).", 0),
        ("Meubles, QUATRE MILLE DEUX\t4 200 €\nCENTS EUROS", 0),
        ("Dépôt\t500 €\tcinq cents euros\nFrais\t900 €\tneuf cents euros", 0),
    ],
)
def test_words_are_compared_with_their_figures(clause, alarms):
    codes = [each["code"] for each in checks(deed(clause, "ACTE DE VENTE"))]
    assert codes.count("words-mismatch") == alarms


@pytest.mark.parametrize(
    ("clause", "said"),
    [
        (
            "Un dépôt de dix mille euros (11 000 €).",
            "10000.00 EUR but the figures say 11000.00 EUR.",
        ),
        (
            "Acquis pour dix mille francs (11 000 F).",
            "10000.00 FRF but the figures say 11000.00 FRF.",
        ),
        ("Le quatre mars deux mille trente (05/03/2030).", "the figures say 2030-03-05. "),
    ],
)
def test_a_disputed_sum_is_told_in_its_own_currency(clause, said):
    [alarm] = checks(deed(f"{clause}\nLe prix est de {PRICE}.", "ACTE DE VENTE"))
    assert said in alarm["message"]


def test_the_signing_is_told_from_other_deadlines():
    clauses = """L'offre de prêt devra être reçue avant la signature, au plus tard le 2 avril 2030.
L'acte authentique sera signé au plus tard le 30 mai 2030.\nFait à Sète, le 1er mars 2030."""
    assert fields(extracted(deed(clauses))) == {"date": "2030-03-01", "dueDate": "2030-05-30"}


def test_only_the_sellers_account_is_the_deeds():
    deposit = f"L'acquéreur verse le dépôt sur le compte du notaire : {OTHER_IBAN}."
    assert "iban" not in fields(extracted(deed(deposit)))
    both = f"{deposit}\nLe notaire virera le prix au vendeur : {IBAN}."
    assert fields(extracted(deed(both)))["iban"] == IBAN.replace(" ", "")


@pytest.mark.parametrize(
    "description",
    [
        "Un mas cadastré section ZB numéros 12 et 140, au 7 rue Neuve.",
        "Un mas cadastré section\nZB n° 12 pour 4 a 20 ca, et n° 140 pour 65 ca.",
        "Parcelles n° 12 et 140 de la section ZB.",
        "Références cadastrales : 000 ZB 0012, 000 ZB 0140",
        "Cadastre : ZB12 et ZB140. Lot n° 3.",
        "Section : ZB. Parcelles : 12, 140.",
        "Cadastre\tSection ZB, parcelles 12 et 140\nBien\tAppartement T4, lots 23 et 6",
        "Cadastre\tSection ZB, parcelles 12 et 140\nBien\tMaison de type F5",
        "Cadastré section ZB numéro douze (12) et section ZB numéro cent quarante (140).",
        "Section\tN°\tLieudit\tSurface\nZB\t12\t7 rue Neuve\t04 a 20 ca\nZB\t140\tLe Clos\t65 ca",
    ],
)
def test_parcels_are_read_and_the_neighbours_left_out(description):
    neighbour = "Il a un droit de passage sur la parcelle cadastrée section ZB n° 13."
    [paper] = extracted(deed(f"{description}\n\n{neighbour}"))["papers"]
    assert paper["parcels"] == ["ZB 12", "ZB 140"]


def test_a_loan_offer_gives_the_price_and_the_loan():
    text = """OFFRE DE PRÊT n° P-204\nSète, le 3 avril 2030
Emprunteur : Mme Lise VIDAL, née le 20/11/1985
Ce crédit finance une maison, au prix de 210 000 €.\nApport\t46 000 €\nCapital prêté\t180 000 €"""
    expected = {"date": "2030-04-03", "price": "210000.00", "total": "180000.00"}
    assert fields(extracted(text)) == expected | {"currency": "EUR", "number": "P-204"}


def test_a_proof_of_address_may_have_a_sentence_for_its_title():
    text = """Gaz du Causse\n\nMME SERRE ANNE\n7 RUE NEUVE\n30100 ALES\n
Votre facture de gaz du 04/12/2030\nTotal HT\t100,00 €\nTVA 20 %\t20,00 €\nFacture TTC\t120,00 €"""
    [paper] = extracted(text)["papers"]
    assert (paper["type"], paper["parties"][0]["surname"]) == ("invoice", "SERRE")


def test_a_tax_notice_gives_its_sum_and_its_owners_birth_name():
    text = """Finances publiques\nTaxes foncières 2030\n\nMME SERRE ANNE\n7 RUE NEUVE\n30100 ALES\n
Date d'établissement : 05/08/2030\nMontant à payer\tAu plus tard le\n912 €\t15/10/2030\n
Propriétaire(s)\nMB0001\tPROPRIETAIRE\tMOREAU ANNE"""
    result = extracted(text)
    expected = {"date": "2030-08-05", "dueDate": "2030-10-15", "total": "912.00"}
    assert fields(result) == expected | {"currency": "EUR"}
    [owner] = result["papers"][0]["parties"]
    assert (owner["surname"], owner["marriedName"]) == ("MOREAU", "SERRE")


def test_a_deeds_clauses_start_no_paper_and_a_bill_after_it_does():
    clause = "OFFRE DE PRÊT\nL'acquéreur la remettra au notaire dès qu'il l'aura reçue."
    papers = extract(pages_of(deed("Un mas."), clause, invoice())).papers
    assert [(each.type, each.pages) for each in papers] == [("deed", [1, 2]), ("invoice", [3])]


CELLS = """VENDEUR|ACQUÉREUR|
Emprunteur|Titulaire|Propriétaire|Monsieur|M. et Mme|Madame veuve|de|LE|
Anne|ROUX|épouse|née|né le|4 mars 1950|Nom :|Nom de naissance|Prénom|Nom d'usage|(|,|et|SCI|D|
vend à|d'une part|Section|N°|ZB|12|parcelle|prix de|mille euros|1 000 €|34200 Sète|IBAN"""
cells = st.sampled_from([*CELLS.replace("\n", "").split("|"), IBAN])
rows = st.tuples(st.sampled_from("\t "), st.lists(cells, min_size=1, max_size=5))
texts = st.lists(rows.map(lambda row: row[0].join(row[1])), max_size=8).map("\n".join)
TYPES = ["deed", "loan-offer", "tax-notice", "diagnostic", "bank-details", "payslip", "identity"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts, st.sampled_from(TYPES))
def test_any_arrangement_gives_parties_with_a_surname_and_a_place(text, paper_type):
    [paper] = extract(pages_of(text), guidance=Guidance(types={1: paper_type})).papers
    assert all(each.surname and each.box for each in paper.parties)
