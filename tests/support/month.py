"""An invented month: a statement, and bills that it pays."""

from tests.support.processes import address

CLIENT = "Atelier Brumaire"


def bill(seller, number, total, buyer=CLIENT, day="04/03/2025"):
    net = round(total / 1.2, 2)
    sums = f"Total HT : {net:.2f} €\nTVA 20 % : {total - net:.2f} €\nTotal TTC : {total:.2f} €"
    heading = (
        f"Vendeur : {seller}\n3 rue des Essais, 35000 Rennes\n\nFACTURE N° {number}\nDate : {day}"
    )
    parts = heading, f"Client : {buyer}", sums.replace(".", ","), "Ce document est inventé."
    return "\n\n".join(parts).encode()


def add_statement(server, rows, folder="demo", mark=""):
    """Its lines are typed in, so that no test here depends on how statements are read."""
    content = f"RELEVÉ DE COMPTE\nBanque inventée {mark}".encode()
    server.read(content, "releve.txt", folder)
    edit = {
        "type": "bank-statement",
        "fields": {"iban": "FR76 9999 9000 0100 0000 0447 188", "currency": "EUR"},
        "transactions": [dict(zip(("date", "label", "amount"), row, strict=True)) for row in rows],
    }
    reply = server.http.patch(f"{address(content, folder)}/papers/1", json=edit)
    assert reply.status_code == 200, reply.text
    return content


def set_client(server, folder="demo"):
    server.http.patch(f"/api/folders/{folder}", json={"client": {"name": CLIENT}})
    server.settled(folder)


ROWS = [
    ("2025-03-10", "VIR SEPA TOITURES QUILL", "-120.00"),
    ("2025-03-12", "VIR RECU CAFE MORVANNEC", "600.00"),
    ("2025-03-14", "CHEQUE 4410", "-240.00"),
    ("2025-03-31", "COTISATION <b>PRO</b>", "-24.50"),
]
ROOFER = bill("Toitures Quillard", "F-2031", 120)
PRINTER = bill("Imprimerie Kerval", "K-8807", 240)
SALE = bill(CLIENT, "AB-0112", 600, buyer="Café Morvannec")


def add_month(server):
    for name, content in {"roofer": ROOFER, "printer": PRINTER, "sale": SALE}.items():
        server.read(content, f"{name}.txt")
    set_client(server)
    return add_statement(server, ROWS)
