import base64

import pytest

from liasse.errors import LiasseError
from tests.support.documents import pdf, zipped
from tests.support.extraction import IBAN, OTHER_IBAN, checks, extracted, fields, invoice
from tests.support.pdf_tools import with_files
from tests.support.processes import address
from tests.support.reading import result_of

ACCOUNT, OTHER_ACCOUNT = (each.replace(" ", "") for each in (IBAN, OTHER_IBAN))
PAGE = invoice().replace("\t", "   ")
LINE = {"description": "Faîtage", "quantity": "2.5", "unitPrice": "400.00", "taxRate": "20"}


def nested(path, content=""):
    for step in reversed(path.split("/")):
        content = f"<{step}>{content}</{step.split()[0]}>"
    return content


def cii(number="F-2031-07", code="380", accounts=(ACCOUNT,)):
    line = (
        nested("SpecifiedTradeProduct/Name", "Faîtage")
        + nested("SpecifiedLineTradeAgreement/NetPriceProductTradePrice/ChargeAmount", "400.0000")
        + nested("SpecifiedLineTradeDelivery/BilledQuantity", "2.5000")
        + nested("SpecifiedLineTradeSettlement/ApplicableTradeTax/RateApplicablePercent", "20.00")
        + nested("SpecifiedLineTradeSettlement/Summation/LineTotalAmount", "1000")
    )
    sums = (
        nested("TaxBasisTotalAmount", "1000")
        + nested('TaxTotalAmount currencyID="USD"', "217.40")
        + nested('TaxTotalAmount currencyID="EUR"', "200")
        + nested("GrandTotalAmount", "1200")
    )
    means = "".join(nested("Means/PayeePartyCreditorFinancialAccount/IBANID", a) for a in accounts)
    heading = nested("ID", number) + nested("TypeCode", code) + nested("IssueDateTime", "20250314")
    trade = (
        nested("IncludedSupplyChainTradeLineItem", line)
        + nested("Agreement/SellerTradeParty/Name", "Toitures Quillard SAS")
        + nested("Settlement", nested("InvoiceCurrencyCode", "EUR") + means + nested("Sums", sums))
    )
    whole = nested("ExchangedDocument", heading) + nested("SupplyChainTradeTransaction", trade)
    return nested('CrossIndustryInvoice xmlns="urn:example"', whole).encode()


def ubl(enclosed=b""):
    line = (
        nested("InvoicedQuantity", "2.5")
        + nested("LineExtensionAmount", "1000")
        + nested("Item", nested("Name", "Faîtage") + nested("ClassifiedTaxCategory/Percent", "20"))
        + nested("Price/PriceAmount", "400")
    )
    rate = nested("TaxableAmount", "1000") + nested("TaxAmount", "200") + nested("Percent", "20")
    sums = nested("TaxExclusiveAmount", "1000") + nested("TaxInclusiveAmount", "1200")
    enclosure = "AdditionalDocumentReference/Attachment/EmbeddedDocumentBinaryObject"
    whole = (
        nested("ID", "F-2031-07")
        + nested("IssueDate", "2025-03-14")
        + nested("DocumentCurrencyCode", "EUR")
        + (nested(enclosure, base64.b64encode(enclosed).decode()) if enclosed else "")
        + nested("AccountingSupplierParty/Party/PartyName/Name", "Toitures Quillard SAS")
        + nested("PaymentMeans/PayeeFinancialAccount/ID", ACCOUNT)
        + nested("TaxTotal", nested("TaxAmount", "200") + nested("TaxSubtotal", rate))
        + nested("LegalMonetaryTotal", sums)
        + nested("InvoiceLine", line)
    )
    return nested('Invoice xmlns="urn:oasis:names:specification:ubl:Invoice-2"', whole).encode()


def codes(*papers):
    return [check["code"] for check in checks(*papers)]


@pytest.mark.parametrize(
    "content",
    [cii(), ubl(), ubl().decode().encode("utf-16"), b"<Envelope><Head/>" + ubl() + b"</Envelope>"],
    ids=["cii", "ubl", "utf-16", "in an envelope"],
)
def test_a_bare_invoice_gives_its_fields_its_lines_and_a_page(server, content):
    result = server.read(content)
    assert fields(result) == {
        "number": "F-2031-07",
        "date": "2025-03-14",
        "seller": "Toitures Quillard SAS",
        "net": "1000.00",
        "tax": "200.00",
        "total": "1200.00",
        "currency": "EUR",
        "iban": ACCOUNT,
    }
    assert all(field["box"] for field in result["fields"].values())
    [line] = result["papers"][0]["lines"]
    assert line == LINE | {"amount": "1000.00", "page": 1, "box": line["box"]}
    assert "Total TTC\t1200,00 EUR" in result["text"]
    assert (result["warnings"], codes(result_of(content))) == ([], [])
    assert server.http.get(f"{address(content)}/pages/1/image").status_code == 200


def test_a_correction_reaches_the_paper(server):
    server.read(content := ubl())
    server.http.patch(f"{address(content)}/fields", json={"total": "12"})
    [paper] = server.http.get(address(content)).json()["papers"]
    assert (paper["fields"]["total"]["value"], paper["taxes"][0]["rate"]) == ("12.00", "20")


def test_the_pdf_inside_an_invoice_is_read():
    result = result_of(ubl(pdf("Bon de livraison")))
    assert (result["pageCount"], result["text"].endswith("Bon de livraison")) == (2, True)


def test_a_cut_off_invoice_is_refused():
    with pytest.raises(LiasseError, match=r"e-invoice"):
        result_of(cii()[:-40])


@pytest.mark.parametrize("code", ["381", "502", "503"])
@pytest.mark.parametrize("sign", ["", "-"])
def test_a_credit_note_has_the_sign_that_it_prints(code, sign):
    result = extracted(invoice().replace("\t", f"\t{sign}"), cii(code=code))
    amounts = [fields(result)[name] for name in ("net", "tax", "total")]
    assert amounts == [f"{sign}{each}.00" for each in (1000, 200, 1200)]
    assert (result["documentType"], codes(result)) == ("credit-note", [])


def test_every_account_of_the_xml_is_known():
    both = cii(accounts=(OTHER_ACCOUNT, ACCOUNT))
    first = extracted(invoice(), both)
    assert fields(first)["iban"] == ACCOUNT
    assert codes(first, invoice("F-2031-08", "15/04/2025", OTHER_IBAN)) == []


def test_an_account_that_only_the_xml_gives_is_verified():
    page = invoice().rpartition("\n")[0]
    assert codes(extracted(page, cii(accounts=[ACCOUNT[:-1] + "9"]))) == ["invalid-identifier"]


def test_the_standard_name_wins_over_an_earlier_invoice():
    files = {"F-1.xml": cii("F-1"), "factur-x.xml": cii()}
    assert fields(result_of(with_files(pdf(PAGE), files)))["number"] == "F-2031-07"


def test_the_xml_is_compared_with_its_own_pages_among_others():
    altered = with_files(pdf(PAGE), {"factur-x.xml": cii(accounts=[OTHER_ACCOUNT])})
    result = result_of(zipped({"terms.pdf": pdf("Conditions"), "invoice.pdf": altered}))
    assert codes(result) == ["xml-mismatch"]
