"""A month's entries, from the API and the command line."""

import io
from collections import defaultdict
from decimal import Decimal

import openpyxl
import pytest

from tests.support.month import ROWS, add_month
from tests.support.processes import Server, address, run

CLIENT = "Librairie Brunel"
HOSTILE = '=SOMME(A1)|"Dupont"'
BILL = {
    "seller": "Toitures Quillard",
    "buyer": CLIENT,
    "date": "2025-03-14",
    "currency": "EUR",
    "net": "100",
    "tax": "20",
    "total": "120",
}


def add(server, number, folder="demo", kind="invoice", text="", approve=True, **fields):
    content = f"Pièce inventée {number} {folder}\n{text}".encode()
    server.read(content, f"{number}.txt", folder)
    change = {"type": kind, "fields": BILL | {"number": number} | fields}
    change |= {"review": "approved"} if approve else {}
    server.http.patch(f"{address(content, folder)}/papers/1", json=change).raise_for_status()
    server.settled(folder)


def name_client(server, folder, name=CLIENT):
    server.http.patch(f"/api/folders/{folder}", json={"client": {"name": name}}).raise_for_status()
    server.settled(folder)


def entries(server, folder="demo"):
    """By reference."""
    reply = server.http.get(f"/api/folders/{folder}/export.fec")
    names, *rows = (line.split("\t") for line in reply.raise_for_status().text.splitlines())
    found = defaultdict(list)
    for row in (dict(zip(names, row, strict=True)) for row in rows):
        found[row["PieceRef"]].append(row)
    return found


def balances(rows):
    def number(cell):
        return Decimal(cell.replace(",", "."))

    return {row["CompteNum"]: number(row["Debit"]) - number(row["Credit"]) for row in rows}


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    directory = tmp_path_factory.mktemp("entries")
    server = Server(directory / "data", directory / "log", "--workers", 1)
    untaxed = {"tax": None, "total": "100"}
    add(server, "F1")
    add(server, "F1", text="Copie")
    add(server, "A2", kind="credit-note", date="2025-03-20")
    add(server, "V3", seller=CLIENT, buyer="Mairie de Valmore", date="2025-03-01")
    add(server, "R4", text="Autoliquidation", seller="Maçonnerie Ferrel", **untaxed)
    add(server, "U5", seller="Shelfwise Inc", currency="USD", **untaxed)
    add(server, "N6", seller=HOSTILE)
    server.read(b"Facture D7\nTotal TTC 64,00 EUR", "doubtful\u2028.txt")
    server.upload(b"%PDF-1.7 broken", "broken.pdf", wait=60)
    server.settled()
    yield server
    server.kill()


def test_the_file_has_the_layout_and_each_bill_once(month):
    found = entries(month)
    rows = [row for each in found.values() for row in each]
    assert (len(rows[0]), rows[0]["EcritureDate"], rows[0]["Debit"]) == (18, "20250301", "120,00")
    assert [each[0]["EcritureNum"] for each in found.values()] == list("12345678")
    assert (len(found["F1"]), balances(found["F1"])) == (3, {"401": -120, "471": 100, "44566": 20})
    assert balances(found["A2"]) == {"401": 120, "471": -100, "44566": -20}
    assert balances(found["V3"]) == {"411": 120, "471": -100, "44571": -20}
    assert balances(found["R4"]) == {"401": -100, "471": 100, "44566": 20, "4452": -20}
    assert [row["CompAuxNum"] for row in found["F1"]] == ["FTOITURESQUILLARD", "", ""]
    assert found["N6"][0]["CompAuxLib"] == "'=SOMME(A1)/'Dupont'"


def test_nothing_is_booked_on_a_doubt_or_left_out_in_silence(month, tmp_path):
    found, summary = entries(month), "booked=4, to-check=2, not-booked=2, left-out=1"
    (dollars,) = found["U5"]
    assert (dollars["Montantdevise"], dollars["Idevise"]) == ("100,00", "USD")
    assert balances([dollars]) == {"471": 0}
    labels = [each[0]["EcritureLib"] for each in found.values()]
    assert "[NON COMPTABILISÉ] broken.pdf (lecture impossible)" in labels
    assert sum(label.startswith("[À VÉRIFIER]") for label in labels) == 2
    reply = month.http.get("/api/folders/demo/export.fec?lang=en")
    assert reply.headers["Liasse-Entries"] == summary
    done = run("export", "demo", tmp_path / "a.fec", "--lang", "en", "--data-dir", month.data)
    assert (done.returncode, (tmp_path / "a.fec").read_bytes()) == (0, reply.content)
    said = {summary, "[LEFT OUT] F1.txt (duplicate)", "[NOT BOOKED] U5.txt (not in euros)"}
    assert said <= set(done.stderr.splitlines())


def test_the_workbook_sums_vat_by_side_rate_and_currency(month):
    content = month.http.get("/api/folders/demo/export.xlsx?lang=en").content
    rows = [row[:7] for row in openpyxl.load_workbook(io.BytesIO(content))["VAT"].values]
    assert ("purchases", "charged", 20, 100, 20, "EUR", 3) in rows
    assert ("purchases", "reverse-charged", 20, 100, 20, "EUR", 1) in rows
    assert ("sales", "charged", 20, 100, 20, "EUR", 1) in rows


def test_the_workbook_has_each_bank_line_with_what_it_pays(server):
    add_month(server)
    content = server.http.get("/api/folders/demo/export.xlsx?lang=en").content
    _, *rows = openpyxl.load_workbook(io.BytesIO(content))["Bank"].values
    assert [row[6:8] for row in rows] == [(label, float(amount)) for _, label, amount in ROWS]
    assert rows[0][9:11] == ("matched", "Toitures Quillard F-2031 (roofer.txt)")
    assert rows[-1][9:11] == ("paper missing", None)


def test_an_account_is_remembered_in_the_clients_other_months_alone(month):
    for folder, client in (("may", CLIENT), ("june", CLIENT), ("other", "Garage Morel")):
        add(month, folder, folder, buyer=client)
        name_client(month, folder, client)
    add(month, "late", "june", approve=False, date=None)
    path = "/api/folders/{}/accounts/FTOITURESQUILLARD"
    reply = month.http.put(path.format("may"), json={"account": "615 2"})
    assert [each["account"] for each in reply.json()["parties"]] == ["6152"]
    assert balances(entries(month, "june")["june"])["6152"] == 100
    assert balances(entries(month, "june")["late"])["471"] == 100
    assert balances(entries(month, "other")["other"])["471"] == 100
    assert "uillard" not in (month.data / "uploads/may/.accounts").read_text().lower()
    month.http.delete(path.format("june")).raise_for_status()
    assert balances(entries(month, "may")["may"])["471"] == 100


def test_what_may_be_booked_twice_is_marked(month):
    add(month, "P1", "first", buyer="Atelier Roux", approve=False)
    add(month, "P1", "second", buyer="Atelier Roux")
    add(
        month,
        "P2",
        "second",
        buyer="Atelier Roux",
        net="500",
        tax="100",
        total="600",
        amountDue="480",
    )
    for folder in ("first", "second"):
        name_client(month, folder, "Atelier Roux")
    found = entries(month, "second")
    assert found["P1"][0]["EcritureLib"].endswith("(déjà dans un autre dossier)")
    assert found["P2"][0]["EcritureLib"].endswith("(acompte déjà facturé)")
    assert not entries(month, "first")


@pytest.mark.parametrize(
    ("party", "account", "status"),
    [
        *(("FTOITURESQUILLARD", each, 400) for each in ("", "60", "=6061", "4011", "44566", 6061)),
        ("FNOBODY", "6061", 404),
    ],
)
def test_a_bad_choice_is_refused(month, party, account, status):
    reply = month.http.put(f"/api/folders/demo/accounts/{party}", json={"account": account})
    assert reply.status_code == status
    assert not (month.data / "uploads/demo/.accounts").exists()


def test_papers_that_name_nobody_share_no_choice(month):
    add(month, "S1", "sundry", seller="")
    assert entries(month, "sundry")["S1"][0]["CompAuxNum"] == "FDIVERS"
    reply = month.http.put("/api/folders/sundry/accounts/FDIVERS", json={"account": "6061"})
    assert reply.status_code == 400


def test_damaged_choices_are_kept_and_stop_the_export(month):
    add(month, "X1", "damaged")
    (stored := month.data / "uploads/damaged/.accounts").write_text("{")
    path = "/api/folders/damaged"
    chosen = month.http.put(f"{path}/accounts/FTOITURESQUILLARD", json={"account": "6061"})
    for reply in (chosen, month.http.get(f"{path}/export.fec")):
        assert reply.json()["error"]["code"] == "damaged-file"
    assert stored.read_text() == "{"
