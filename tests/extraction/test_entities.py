import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from liasse.errors import LiasseError
from tests.support.extraction import IBAN, extracted, values

COMPACT = IBAN.replace(" ", "")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("le 1er août 2026", ["2026-08-01"]),
        ("LE 1ER AOU\u0302T 2026", ["2026-08-01"]),
        ("le 13 déc. 25", ["2025-12-13"]),
        ("le 3 février\n2026", ["2026-02-03"]),
        ("le vingt et un mars mil neuf cent quatre-vingt-douze", ["1992-03-21"]),
        ("L'an deux mille vingt-six, le trois février, à Tours", ["2026-02-03"]),
        ("March 3rd, 2026 and the 4th of May 2026", ["2026-03-03", "2026-05-04"]),
        ("am 3. März 2026 und 04.05.26", ["2026-03-03", "2026-05-04"]),
        ("2026-01-05T09:30 or 05-Jan-26", ["2026-01-05", "2026-01-05"]),
        ("du 01/02/2026-28/02/2026", ["2026-02-01", "2026-02-28"]),
        ("the date is 03/04/2026, due 04/18/2026", ["2026-03-04", "2026-04-18"]),
        ("Date : 18/06/2018 08.18.00", ["2018-06-18"]),
        ("du 01.02.26 28.02.26", ["2026-02-01", "2026-02-28"]),
        ("le 31/02/2026, version 1.2.10, tél. 01.02.03.04.05, FA-12-10-25, 12 mai", []),
    ],
)
def test_dates(text, wanted):
    assert values(text, "date") == wanted


@pytest.mark.parametrize(
    ("context", "wanted", "warned"),
    [
        ("Nous vous remercions de la commande.", "2026-04-03", False),
        ("The office is in Salem, OR 97301.", "2026-03-04", False),
        ("The office is in Leeds LS1 4AP.", "2026-04-03", False),
        ("This is the note of 4 March 2026.", "2026-03-04", False),
        ("The note is for $ 12.50 in all.", "2026-03-04", True),
        ("The note has a stray $ in it.", "2026-04-03", True),
        ("This is all that the note says.", "2026-04-03", True),
    ],
)
def test_the_document_decides_between_day_and_month(context, wanted, warned):
    result = extracted(f"03/04/2026\n{context}")
    assert result["entities"][0]["value"] == wanted
    assert [each["code"] for each in result["warnings"]] == ["ambiguous-date"] * warned


@pytest.mark.parametrize(
    ("text", "value", "currency"),
    [
        *((f"1{space}234,56{space}€", "1234.56", "EUR") for space in " \xa0\u202f\u2009"),
        ("1.234,56 EUR", "1234.56", "EUR"),
        ("$1,234.56", "1234.56", "USD"),
        ("2 $5.00", "5.00", "USD"),
        ("£1,200", "1200.00", "GBP"),
        ("245 000 euros", "245000.00", "EUR"),
        ("1.250.000 €", "1250000.00", "EUR"),
        ("CHF 1'234.50", "1234.50", "CHF"),
        ("12€50", "12.50", "EUR"),
        ("−18,40 €", "-18.40", "EUR"),
        ("100,- €", "100.00", "EUR"),
        ("0,052 €", "0.052", "EUR"),
    ],
)
def test_amounts(text, value, currency):
    (amount,) = extracted(f"soit {text}.")["entities"]
    assert (amount["type"], amount["value"], amount["currency"]) == ("amount", value, currency)


@pytest.mark.parametrize(
    ("text", "kind", "value", "check"),
    [
        (f"{IBAN} BIC", "iban", COMPACT, "valid"),
        (IBAN.lower(), "iban", COMPACT, "valid"),
        (IBAN.replace("9000", "9O0O"), "iban", COMPACT, "repaired"),
        (
            f"IBAN : {IBAN.replace('9000', '9001')}",
            "iban",
            COMPACT.replace("9000", "9001"),
            "invalid",
        ),
        (f"IBAN\n{IBAN[:-4]}", "iban", COMPACT[:-3], "invalid"),
        ("GB82 WE5T 1234 5698 7654 32", "iban", "GB82WEST12345698765432", "repaired"),
        ("RCS Nantes B 000 123 455", "siren", "000123455", "valid"),
        ("SIREN : OOO 123 4S5", "siren", "000123455", "repaired"),
        ("SIREN : 000 123 456", "siren", "000123456", "invalid"),
        ("Siret 000 123 455 00016 - 44000", "siret", "00012345500016", "valid"),
        ("SIRET : 0001234550001", "siret", "0001234550001", "invalid"),
        ("TVA : FR 40 303 265 045", "vat", "FR40303265045", "valid"),
        ("TVA : FR41303265045", "vat", "FR41303265045", "invalid"),
        ("USt-IdNr. DE136695976", "vat", "DE136695976", "valid"),
        ("N° de sécurité sociale : 1 85 05 78 006 084 91", "nir", "185057800608491", "valid"),
        ("NIR 1 85 05 78 006 084 92", "nir", "185057800608492", "invalid"),
        ("BIC : AGRI FR PP 882", "bic", "AGRIFRPP882", None),
        ("Tél. 02.61.91.00.12", "phone", "+33261910012", None),
        ("+44 (0)20 7946 0018", "phone", "+442079460018", None),
        ("Écrire à Compta@Exemple.example.", "email", "compta@exemple.example", None),
        ("(voir https://exemple.example/a?b=1).", "url", "https://exemple.example/a?b=1", None),
    ],
)
def test_identifiers_and_contacts(text, kind, value, check):
    found = [(each["type"], each["value"], each["check"]) for each in extracted(text)["entities"]]
    assert found == [(kind, value, check)]


@pytest.mark.parametrize(
    "text",
    [
        "IBAN FR76 XXXX XXXX XXXX XXXX XXXX 123",
        "Commande 000123456, code 3017620422003",
        "Madame, Monsieur,\nMonsieur le Directeur, il y a 3 cours de piano et 2 places de parking.",
        "SARL au capital variable. Sa maison mesure 12 M. Elle est vendue.",
    ],
)
def test_nothing_is_invented(text):
    assert extracted(text)["entities"] == []


@pytest.mark.parametrize(
    ("zone", "number", "expiry", "check"),
    [
        (
            "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\n"
            "L898902C36UTO7408122F1204159ZE184226B<<<<<10",
            *("L898902C3", "2012-04-15", "valid"),
        ),
        (
            "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<\nL8989O2C36UT074O8122F1204159ZE184226B<<<10",
            *("L898902C3", "2012-04-15", "repaired"),
        ),
        (
            "I<UTOD231458907<<<<<<<<<<<<<<<\n7408122F1204159UTO<<<<<<<<<<<6\n"
            "ERIKSSON<<ANNA<MARIA<<<<<<<<<<",
            *("D23145890", "2012-04-15", "valid"),
        ),
        (
            "I<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<\nD231458917UTO7408122F1204159<<<<<<<6",
            *("D23145891", "2012-04-15", "invalid"),
        ),
        (
            "IDFRAERIKSSON<<<<<<<<<<<<<<<<<<<<<<<\n8806923102858ANNA<<MARIA<<<7408122F9",
            *("880692310285", None, "valid"),
        ),
    ],
)
def test_machine_readable_zones(zone, number, expiry, check):
    result = extracted(zone)
    (found,) = result["entities"]
    assert (found["value"], found.get("expiryDate"), found["check"]) == (number, expiry, check)
    assert (found["surname"], found["givenNames"]) == ("ERIKSSON", "ANNA MARIA")
    assert (found["birthDate"], result["documentType"]) == ("1974-08-12", "identity")


@pytest.mark.parametrize(
    ("text", "kind", "wanted"),
    [
        (
            "M. Jean-Luc de La Fresnaye et Mme Zoé D'ARC",
            "person",
            ["Jean-Luc de La Fresnaye", "Zoé D'ARC"],
        ),
        ("par Maître Inès ROUVIER Notaire à Dijon", "person", ["Inès ROUVIER"]),
        ("Je soussigné Paul Arnoux, certifie", "person", ["Paul Arnoux"]),
        ("et Léa Tissot, demeurant à Dijon", "person", ["Léa Tissot"]),
        ("Dear Mr. O'Neill,", "person", ["O'Neill"]),
        ("entre la SCI Les Tilleuls, et", "organization", ["SCI Les Tilleuls"]),
        ("signed by Marsh & Fen Ltd on Monday", "organization", ["Marsh & Fen Ltd"]),
        ("La société Bâtiloire SAS, au capital", "organization", ["Bâtiloire SAS"]),
        (
            "demeurant 3 bis, rue de l'Église, 21000 Dijon.",
            "address",
            ["3 bis, rue de l'Église, 21000 Dijon"],
        ),
        (
            "demeurant à DIJON (21000), 4 place Wilson.",
            "address",
            ["DIJON (21000), 4 place Wilson"],
        ),
        ("12 Mill Lane\nLeeds LS1 4AP", "address", ["12 Mill Lane, Leeds LS1 4AP"]),
        ("Gartenstraße 7\tSeite 1\n10115 Berlin", "address", ["Gartenstraße 7, 10115 Berlin"]),
        ("Fait à Saint-Rémy, le", "location", ["Saint-Rémy"]),
    ],
)
def test_names_and_places(text, kind, wanted):
    assert values(text, kind) == wanted


def test_a_spacy_pipeline_adds_names(tmp_path):
    pipeline = spacy.blank("fr")
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "PER", "pattern": "Léa Tissot"}])
    pipeline.to_disk(tmp_path)
    (found,) = extracted("Vu.\fSigné par Léa Tissot", spacy_model=str(tmp_path))["entities"]
    assert (found["type"], found["text"], found["page"]) == ("person", "Léa Tissot", 2)
    with pytest.raises(LiasseError, match="cannot be loaded"):
        extracted("Vu.", spacy_model="missing")


PIECES = (
    "Total TTC|TVA|Facture|n°|IBAN|FR76|SIRET|M.|Dupont|SARL|rue|12|0|€|$|,50|.|/|-|mai|<<|:|"
    "Date|Client|²|٣|İ|Total HT|1,00|Rendu|DE1"
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([*" \t\n\f ", ""])),
        max_size=40,
    )
)
def test_every_value_leads_back_to_its_place(pieces):
    result = extracted("".join(piece + gap for piece, gap in pieces))
    for entity in result["entities"]:
        assert result["text"][entity["start"] : entity["end"]] == entity["text"] != ""
    for found in [*result["entities"], *result["fields"].values()]:
        assert 1 <= found["page"] <= result["pageCount"]
        assert all(0 <= side <= 1 for side in found["box"])
