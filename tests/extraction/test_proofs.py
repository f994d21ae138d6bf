"""What makes a value sure, and what keeps it from being so. All papers are invented."""

import pytest

from liasse.models.folder import Client
from liasse.models.guidance import Guidance
from tests.support.extraction import IBAN, OTHER_IBAN, extracted, fields, invoice

HEAD = "Gazéo SA\n4 rue Neuve\n69002 Lyon\nFacture n° 7781 du 04/03/2026\n"
SUMS = "Total HT\t100,00 €\nTVA 20 %\t20,00 €\nTotal TTC\t120,00 €\n"


def paper(text, **options):
    [only] = extracted(text, **options)["papers"]
    return only


def test_a_plain_invoice_needs_no_look():
    read = paper(invoice())
    assert (read["review"], read["doubts"]) == ("sure", [])
    assert "adds-up" in read["fields"]["total"]["reasons"]
    assert read["fields"]["iban"]["reasons"] == ["check-digits"]


def test_a_total_that_does_not_add_up_is_read_as_printed_and_is_to_check():
    read = paper(invoice(total="1 270,00"))
    assert read["fields"]["total"]["value"] == "1270.00"
    assert (read["review"], read["fields"]["total"]["sure"]) == ("to-check", False)


def test_arithmetic_finds_the_sums_under_labels_of_an_unknown_language():
    sums = "Veroton\t812,50 €\nALV 20 %\t162,50 €\nYhteensä\t975,00 €"
    read = fields(extracted(HEAD + sums))
    assert (read["net"], read["tax"], read["total"]) == ("812.50", "162.50", "975.00")


@pytest.mark.parametrize(
    "head",
    [
        "Invoice 7781\nDate: 03/04/2026\n",
        "Invoice 7781\nDate: 14 March 1926\n",
        "Invoice 7781\nDate: 14 March 2026\nDate: 20 March 2026\n",
    ],
)
def test_a_date_that_is_ambiguous_or_unlikely_is_not_sure(head):
    read = paper(f"Pinewick Tools Ltd\n{head}Subtotal\t10.00\nVAT\t2.00\nTotal\t12.00")
    assert read["fields"]["date"]["sure"] is False
    assert "date" in read["doubts"]


def test_the_runner_up_is_offered():
    total = paper(HEAD + "Total\t120,00 €\nTotal\t95,00 €")["fields"]["total"]
    offered = {total["value"], *(each["value"] for each in total["alternatives"])}
    assert (offered, total["sure"]) == ({"120.00", "95.00"}, False)


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        (f"{HEAD}Entreprise inscrite au RM 21\nTotal HT\t100,00\nTotal TTC\t120,00", "EUR"),
        ("KEDAI MAJU SDN BHD\nReceipt\nTotal\tRM 21.00\nCash\tRM 50.00", "MYR"),
        (
            "Chez Lou\nAddition\nSous-total\t20,00 $\nTPS\t1,00 $\nTVQ\t2,00 $\nTotal\t23,00 $",
            "CAD",
        ),
        ("Lou's Diner\nSalem, OR 97301\nSubtotal\t20.00\nTax\t1.00\nTotal\t21.00", "USD"),
    ],
)
def test_currency(text, currency):
    assert fields(extracted(text))["currency"] == currency


@pytest.mark.parametrize(
    ("notice", "wanted"),
    [
        (f"Le montant sera prélevé sur votre compte {IBAN}", None),
        (f"Par virement ou prélèvement : {IBAN}", IBAN),
        (f"Ancien IBAN : {IBAN}\nNouvel IBAN : {OTHER_IBAN}", OTHER_IBAN),
    ],
)
def test_the_account_to_pay_into(notice, wanted):
    assert fields(extracted(HEAD + SUMS + notice)).get("iban") == (
        wanted and wanted.replace(" ", "")
    )


TWO_FIRMS = f"""Librairie du Mail SARL\n2 rue Haute\n37000 Tours

Gazéo SA\n4 rue Neuve\n69002 Lyon\n\nFacture n° 7781 du 04/03/2026\n{SUMS}"""


@pytest.mark.parametrize(
    ("client", "seller"), [("Librairie du Mail", "Gazéo SA"), ("GAZEO", "Librairie du Mail SARL")]
)
def test_the_client_is_the_buyer(client, seller):
    read = paper(TWO_FIRMS, guidance=Guidance(client=Client(name=client)))["fields"]
    assert read["seller"]["value"] == seller
    assert (read["buyer"]["sure"], read["buyer"]["reasons"][0]) == (True, "client")


@pytest.mark.parametrize("buyer", ["Facturé à :\nGazéo SA\n4 rue Neuve", "Client : Gazéo SA"])
def test_the_client_sells_when_somebody_else_is_billed(buyer):
    sale = TWO_FIRMS.replace("Gazéo SA\n4 rue Neuve\n69002 Lyon", buyer)
    read = fields(extracted(sale, guidance=Guidance(client=Client(name="Librairie du Mail"))))
    assert (read["seller"], read["buyer"]) == ("Librairie du Mail SARL", "Gazéo SA")


def test_a_logo_gives_way_to_the_name_in_the_legal_notice():
    notice = "Voltaris Énergie SAS au capital de 10 000 € - RCS Lyon"
    read = fields(extracted(f"VOLTARIS\nFacture n° 7781 du 04/03/2026\n{SUMS}\n{notice}"))
    assert read["seller"] == "Voltaris Énergie SAS"


def test_an_invoice_written_as_a_letter_is_an_invoice():
    read = paper(
        "Jo Maillard\n3 rue Basse\n21000 Dijon\nObjet : facture n° 37\n"
        "Bonjour, voici le détail de mon travail de la semaine.\n"
        f"Total : 910,00 €\nMon IBAN : {IBAN}\nCordialement,"
    )
    assert (read["type"], read["fields"]["total"]["value"]) == ("invoice", "910.00")
