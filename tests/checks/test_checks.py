from datetime import date

import pytest

from tests.support.extraction import IBAN, OTHER_IBAN, checks, extracted, fields, invoice

PASSPORT = "P<UTOERIKSSON<<ANNA<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10"
NOTICE = """Madame {},
Le Syndic des Tilleuls, à Dijon, convoque l'Assemblée Générale du 12 juin 2025, Salle Rameau,
pour le vote du Budget 2026 et des Travaux de toiture. Veuillez agréer nos salutations."""


def factur_x(total="1200.00", iban=IBAN, prologue=""):
    return f"""{prologue}<CrossIndustryInvoice xmlns="urn:example">
<ExchangedDocument><ID>F-2031-07</ID><TypeCode>380</TypeCode>
<IssueDateTime><DateTimeString>20250314</DateTimeString></IssueDateTime></ExchangedDocument>
<Transaction><Agreement><SellerTradeParty><Name>Quillard</Name></SellerTradeParty></Agreement>
<Settlement><Means><PayeePartyCreditorFinancialAccount><IBANID>{iban}</IBANID>
</PayeePartyCreditorFinancialAccount></Means>
<Summation><GrandTotalAmount>{total}</GrandTotalAmount></Summation></Settlement></Transaction>
</CrossIndustryInvoice>""".encode()


@pytest.mark.parametrize(
    ("code", "papers"),
    [
        ("duplicate", [invoice(), invoice(number="F-2O31-07").replace("Lilas", "Li1as")]),
        (
            "duplicate",
            [NOTICE.format("Léa Tissot"), NOTICE.format("Léa Tissot").replace("vote", "vole")],
        ),
        ("iban-changed", [invoice(), invoice("F-9", iban=OTHER_IBAN).replace(" SAS", "")]),
        ("totals-mismatch", [invoice(total="1 300,00")]),
        ("expired-id", [PASSPORT]),
        ("expired-id", ["PASSEPORT\nDate d'expiration : 14.03.2020"]),
        ("invalid-identifier", [invoice(iban=IBAN.replace("9000", "9001"))]),
    ],
)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_what_is_off_is_told(code, papers, lang):
    (check,) = checks(*papers, lang=lang)
    assert (check["code"], check["fileHashes"]) == (code, [str(n) for n in range(len(papers))])
    assert "{" not in check["message"]


@pytest.mark.parametrize(
    "papers",
    [
        [invoice(), invoice("F-2031-08")],
        [invoice(), invoice(date="14/04/2025")],
        [invoice(), invoice(iban=OTHER_IBAN).replace("Toitures Quillard", "Plomberie Ravel")],
        [invoice(iban=f"{IBAN}\nIBAN : {OTHER_IBAN}"), invoice("F-9", "15/03/2025", OTHER_IBAN)],
        [invoice(), invoice("F-9", iban=OTHER_IBAN).replace("IBAN :", "Prélevé sur le compte")],
        [invoice(total="1 215,00", extra="Frais de port\t15,00 €\n")],
        [invoice(total="900,00", extra="Acompte\t300,00 €\n")],
        [invoice(total="1 200,01")],
        [NOTICE.format("Léa Tissot"), NOTICE.format("Zoé Arnoux")],
        ["", ""],
    ],
)
def test_no_false_alarm(papers):
    assert checks(*papers) == []


def test_an_identity_document_holds_on_its_last_day():
    assert checks(PASSPORT, today=date(2012, 4, 15)) == []


def test_embedded_xml_is_preferred_and_placed_on_the_page():
    result = extracted(invoice(), factur_x())
    assert fields(result)["seller"] == "Quillard"
    assert result["fields"]["total"] == extracted(invoice())["fields"]["total"] | {
        "source": "embedded-xml",
        "sure": True,
        "confidence": 1,
        "reasons": ["embedded-xml"],
        "alternatives": [],
    }
    assert checks(result) == []


@pytest.mark.parametrize(
    ("field", "xml"), [("total", factur_x("1900.00")), ("iban", factur_x(iban=OTHER_IBAN))]
)
def test_xml_that_disagrees_with_the_page(field, xml):
    (check,) = checks(extracted(invoice(), xml))
    assert (check["code"], check["details"]["field"]) == ("xml-mismatch", field)


@pytest.mark.parametrize(
    "xml", [b"<Cross", factur_x("&e;", prologue='<!DOCTYPE a [<!ENTITY e "9">]>')]
)
def test_unsound_xml_is_set_aside(xml):
    result = extracted(invoice(), xml)
    assert fields(result)["total"] == "1200.00"
    assert [warning["code"] for warning in result["warnings"]] == ["xml-unreadable"]
