"""Bank statements of many layouts. All are invented."""

import pytest
from msgspec.structs import replace

from benchmarks.fitting.samples import pages_of
from benchmarks.invented.scanning import scanned
from liasse.extraction.pipeline import extract
from tests.support.documents import drawn_pdf
from tests.support.extraction import OTHER_IBAN, checks, extracted, fields, invoice
from tests.support.statements import RUNNING, SIDES, SIGNED, head, month, sheet, statement

PLAIN = """\
|Solde créditeur au 28/02/2025||1 000,00
03/03|PRLV SEPA GAZEO|68,20
|REF 2025-114
12/03|VIR BRUNEL||1 250,00
28/03|CB TOTAL|31,80
|Total des opérations|100,00|1 250,00
|Solde créditeur au 31/03/2025||2 150,00"""
MOVED = [("2025-03-03", "-68.20"), ("2025-03-12", "1250.00"), ("2025-03-28", "-31.80")]
UNHEADED = [("", place) for _, place in SIDES]
SUMMARY = head() + "\nAncien solde : 1 000,00 € - Nouveau solde : 2 150,00 €"

LAYOUTS = {
    "debit and credit": statement(PLAIN),
    "no headings": statement(PLAIN, UNHEADED),
    "no title": statement(PLAIN, above="Banque des Glénan"),
    "scanned": scanned(statement(PLAIN), 1),
    "credit first, headings to the left": statement(
        "03/03|GAZEO||68,20\n12/03|BRUNEL|1 250,00\n28/03|TOTAL||31,80",
        [*SIDES[:2], ("Crédit", 380), ("Débit", 480)],
        SUMMARY,
    ),
    "signed": statement(
        "3 mars|GAZEO|- 68,20 €\n12 mars|BRUNEL|+ 1 250,00 €\n28 mars|TOTAL|- 31,80 €",
        SIGNED,
        SUMMARY,
    ),
    "marks": statement(
        "03.03.|GAZEO|68,20 DR\n12.03.|BRUNEL|1.250,00 CR\n28.03.|TOTAL|31,80 DR", SIGNED, SUMMARY
    ),
    "signs from the running balance": statement(
        "03/03|GAZEO|68,20|931,80\n12/03|BRUNEL|1 250,00|2 181,80\n28/03|TOTAL|31,80|2 150,00",
        RUNNING,
        SUMMARY,
    ),
    "newest first": statement(
        "|Solde||2 150,00\n28/03|TOTAL|-31,80|2 150,00\n12/03|BRUNEL|1 250,00|2 181,80\n"
        "03/03|GAZEO|-68,20|931,80\n|Solde||1 000,00",
        RUNNING,
    ),
    "value dates first": statement(
        "01.03|03.03|GAZEO|-68,20\n13.03|12.03|BRUNEL|1 250,00\n27.03|28.03|TOTAL|-31,80",
        [("Valeur", 40), ("Date", 100), ("Libellé", 160), ("Montant", -550)],
        SUMMARY,
    ),
    "dates as titles": statement(
        "Lundi 3 mars\n|GAZEO|-68,20\nMercredi 12 mars\n|SOLDE FACTURE BRUNEL|1 250,00\n"
        "Vendredi 28 mars\n|TOTAL ACCESS|-31,80",
        [("", place) for _, place in SIGNED],
        SUMMARY,
    ),
    "the amount on a label's last line": statement(
        "03/03|PRLV\n|GAZEO|68,20\n12/03|VIR BRUNEL\n|SOLDE FACTURE 12||1 250,00\n28/03|CB|31,80",
        above=SUMMARY,
    ),
    "the date under the label": statement(
        "PEAGE|-31,80\n28 mars 2025\nBRUNEL|1 250,00\n12 mars 2025\nGAZEO|-68,20\n3 mars 2025",
        [("Description", 40), ("Montant", -550)],
        SUMMARY,
    ),
    "the date on the right, and the summary last": drawn_pdf(
        sheet(
            "GAZEO|03.03.2025|-68,20€\nDate de valeur 02.03.2025\nBRUNEL|12.03.2025|+1.250,00€\n"
            "TOTAL|28.03.2025 14:02|-31,80€",
            [("Description", 40), ("Date de réservation", 330), ("Montant", -550)],
            head(),
        ),
        sheet("Ancien solde||+1.000,00€\nVotre nouveau solde||+2.150,00€", UNHEADED),
    ),
    "labels over the balances": statement(
        "03 03|GAZEO|68,20\n12 03|BRUNEL||1 250,00\n28 03|CB|31,80\n\n"
        "|Solde au 28/02|Entrées|Solde au 31/03\n|1 000,00|1 250,00|2 150,00"
    ),
    "a detail with a sum": statement(PLAIN.replace("REF 2025-114", "dont TVA|11,37")),
    "a card's details below": statement(f"{PLAIN}\nDétail de la carte\n14/03|PEAGE|31,80"),
    "sections, month first": statement(
        "Deposits\n03/12|BRUNEL|1,250.00\nWithdrawals\n03/03|GAZEO|68.20\n03/28|TOTAL|31.80\n"
        "Daily balances\n03/03||931.80",
        [("Date", 40), ("Description", 110), ("Amount", -550)],
        "Account statement\nMarch 1, 2025 through March 31, 2025\n"
        "Beginning balance $1,000.00\nEnding balance $2,150.00",
    ),
    "totals carried over": drawn_pdf(
        sheet(PLAIN.partition("12/03")[0] + "|À reporter|68,20|1 000,00", head=head()),
        sheet("|Report|68,20|1 000,00\n12/03" + PLAIN.partition("12/03")[2], head=head()),
    ),
}


def read(content, misread=None):
    """`misread` gives what OCR made of some words. It is sure of the others."""
    pages, _ = pages_of(content)
    for line in (line for page in pages for line in page.lines) if misread else ():
        line.words = [
            replace(
                w, text=misread.get(w.text, w.text), confidence=0.6 if w.text in misread else 0.96
            )
            for w in line.words
        ]
    return extract(pages).model_dump(mode="json")


def only_paper(content, misread=None):
    (paper,) = read(content, misread)["papers"]
    assert paper["type"] == "bank-statement"
    return paper


def moved(paper):
    return sorted((each.get("date", ""), each["amount"]) for each in paper["transactions"])


def balances(paper):
    found = (paper["fields"][name] for name in ("openingBalance", "closingBalance"))
    return [(each["value"], each["sure"]) for each in found]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_statement_proves_itself(name):
    paper = only_paper(LAYOUTS[name])
    assert moved(paper) == MOVED
    assert balances(paper) == [("1000.00", True), ("2150.00", True)]
    assert fields(paper)["date"] == "2025-03-31"


def test_labels_places_and_number():
    paper = only_paper(LAYOUTS["totals carried over"])
    assert [(each["label"], each["page"]) for each in paper["transactions"]] == [
        ("PRLV SEPA GAZEO REF 2025-114", 1),
        ("VIR BRUNEL", 2),
        ("CB TOTAL", 2),
    ]
    assert (fields(paper)["number"], paper["review"]) == ("3", "sure")


@pytest.mark.parametrize(
    ("period", "dates"),
    [
        ("du 15/12/2024 au 14/01/2025", {"30/12": "2024-12-30", "02/01": "2025-01-02"}),
        ("du 01/01/2024 au 31/12/2024", {"02/01": "2024-01-02", "30/12": "2024-12-30"}),
    ],
)
def test_a_date_takes_its_year_from_the_period(period, dates):
    lines = "".join(f"{day}|FRAIS|5,00\n" for day in dates)
    paper = only_paper(
        statement(f"|Ancien solde||4,00\n{lines}|Nouveau solde|6,00", above=head(period))
    )
    assert [each["date"] for each in paper["transactions"]] == [*dates.values()]
    assert balances(paper) == [("4.00", True), ("-6.00", True)]


def test_what_is_owed_on_a_card_is_negative():
    above = "Relevé de carte au 31/03/2025\nSolde précédent 1 250,00\nNouveau solde 100,00"
    rows = "03/03|GAZEO|68,20\n12/03|PAIEMENT, MERCI|-1 250,00\n28/03|TOTAL|31,80"
    paper = only_paper(statement(rows, SIGNED, above))
    assert moved(paper) == MOVED
    assert balances(paper) == [("-1250.00", True), ("-100.00", True)]


@pytest.mark.parametrize(
    ("layout", "misread", "is_sure"),
    [
        ("debit and credit", {"68,20": "63,20"}, True),  # The printed total bears it out.
        ("debit and credit", {"68,20": "68,2O", "12/03": "l2/O3"}, True),
        ("signs from the running balance", {"68,20": "66,70"}, True),
        ("value dates first", {"-68,20": "68,20"}, False),
        ("value dates first", {"-68,20": "68,20", "-31,80": "31,80"}, False),
        ("value dates first", {"-68,20": "-63,20"}, False),
    ],
)
def test_a_slip_of_ocr_is_mended(layout, misread, is_sure):
    paper = only_paper(LAYOUTS[layout], misread)
    assert moved(paper) == MOVED
    assert balances(paper) == [("1000.00", is_sure), ("2150.00", is_sure)]


def test_an_unreadable_date_is_not_that_of_the_line_before():
    assert moved(only_paper(statement(PLAIN), {"12/03": "7%f03"}))[0] == ("", "1250.00")


def test_a_mismatch_points_at_the_line_that_breaks_the_running_balance():
    rows = "03/03|GAZEO|-68,20|931,80\n12/03|BRUNEL|1 205,00|2 181,80\n28/03|CB|-31,80|2 150,00"
    result = read(statement(rows, RUNNING, SUMMARY))
    assert balances(result["papers"][0]) == [("1000.00", False), ("2150.00", False)]
    (alarm,) = checks(result)
    assert (alarm["code"], alarm["details"]["gap"]) == ("balance-mismatch", "45.00")
    assert "“BRUNEL” (1205.00), on page 1" in alarm["message"]


def test_a_misread_day_does_not_turn_every_sign():
    above = head() + "\nSolde au 01/03 1 000,00\nSolde au 31/03 2 150,00"
    rows = "03/03|GAZEO|68,20\n12/03|BRUNEL||1 250,00\n28/03|CB|31,80"
    assert moved(only_paper(statement(rows, above=above), {"01/03": "01/05"})) == MOVED


def test_a_second_account_on_the_page_leaves_the_first_to_check():
    savings = "Livret\n|Ancien solde||50,00\n05/03|INTERETS||1,00\n|Nouveau solde||51,00"
    paper = only_paper(statement(f"{PLAIN}\n{savings}"))
    assert (moved(paper), paper["review"]) == (MOVED, "to-check")


def test_statements_in_one_file_are_told_apart():
    first, second = month(1, "10,00", "100,00"), month(2, "100,00", "190,00")
    other_account = month(2, "5,00", "95,00", iban=OTHER_IBAN)
    papers = read(drawn_pdf(first, second, other_account))["papers"]
    assert [(each["pages"], each["review"]) for each in papers] == [
        ([n], "sure") for n in (1, 2, 3)
    ]


def test_a_bill_that_shows_its_customers_account_stays_a_bill():
    lines = "03/03/2025\tAchat\t20,00\n04/03/2025\tAchat\t5,00"
    account = f"Ancien solde\t10,00\n{lines}\nNouveau solde\t35,00"
    assert extracted(f"{invoice()}\n{account}")["papers"][0]["type"] == "invoice"


def test_a_missing_statement():
    january, february, march = (
        read(drawn_pdf(month(n, f"{90 * n},00", f"{90 * n + 90},00"))) for n in (1, 2, 3)
    )
    elsewhere = read(drawn_pdf(month(2, "5,00", "95,00", iban=OTHER_IBAN)))
    assert checks(march, january, february, elsewhere) == []
    (alarm,) = checks(march, january, elsewhere)
    assert (alarm["code"], alarm["fileHashes"]) == ("statement-gap", ["1", "0"])
    assert (alarm["details"]["closing"], alarm["details"]["opening"]) == ("180.00", "270.00")
