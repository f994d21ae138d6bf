"""A supplier's papers follow the one that a person has checked."""

import shutil

import httpx
import pytest

from tests.support.extraction import IBAN, fields
from tests.support.processes import address, run
from tests.support.waiting import until

NAME = "Ateliers du Val"
SIREN, OTHER_SIREN, CLIENT_SIREN = "999 999 998", "999 999 980", "999 999 972"
HEAD = f"Menuiserie Kerbrat\n8 quai Malbert\n29200 Brest\nSIREN {SIREN}"
CLIENT = f"Boulangerie Lucas SARL\n4 rue Haute\n35000 Rennes\nSIREN {CLIENT_SIREN}"


def bill(number, share="41,00", head=HEAD, sums="Prestation\t300,00 €", label="Votre quote-part"):
    """Its number and its total bear labels that no rule knows."""
    return f"""\
{head}

Client :
{CLIENT}

Facture
Pièce interne\tZK/{number}
Date : {number:02}/03/2025
{sums}
{label}\t{share} €
Total TTC\t300,00 €
IBAN : {IBAN}""".encode()


def teach(server, content, **body):
    body = body or {"fields": {"seller": NAME, "number": "ZK/1", "total": "41,00"}}
    server.read(content)
    reply = server.http.patch(f"{address(content)}/papers/1?lang=fr", json=body)
    assert reply.status_code == 200, reply.text


def learnt(result):
    found = result["papers"][0]["fields"].items()
    return {
        name: field["value"]
        for name, field in found
        if field["sure"] and "known-supplier" in field["reasons"]
    }


def latest(server, content, folder="demo"):
    return server.http.get(address(content, folder), params={"wait": 60}).json()


def test_waiting_and_later_papers_follow_a_correction_until_it_is_erased(server):
    waiting, approved = bill(2, "52,00"), bill(3, "63,00")
    teach(server, approved, review="approved")
    kept, plain = latest(server, approved)["papers"], server.read(waiting)
    teach(server, bill(1))
    taught = {"seller": NAME, "number": "ZK/2", "total": "52.00"}
    assert learnt(latest(server, waiting)).items() >= taught.items()
    assert latest(server, approved)["papers"] == kept

    longer = bill(4, "1 074,00", sums="Prestation\t300,00 €\npose comprise,\net trajet")
    assert learnt(server.read(longer))["total"] == "1074.00"
    shutil.rmtree(server.data / "cache")
    run("retry", "--all", "--data-dir", server.data)
    server.settled()
    assert learnt(latest(server, waiting)).items() >= taught.items()

    server.http.delete(address(bill(1)))
    assert fields(latest(server, waiting)) == fields(plain)
    server.settled()
    kept_files = (server.data / name for name in server.stored_files())
    assert [path for path in kept_files if NAME.encode() in path.read_bytes()] == []


def test_an_approval_makes_the_same_places_sure_until_it_is_withdrawn(server):
    first, second = bill(1), bill(2)
    assert "number" in server.read(second)["papers"][0]["doubts"]
    teach(server, first, review="approved")
    assert learnt(latest(server, second)).keys() >= {"seller", "number", "date", "total"}
    teach(server, first, review="to-check")
    assert learnt(latest(server, second)) == {}


@pytest.mark.parametrize(
    ("head", "is_known"),
    [
        (HEAD.rpartition("\n")[0], True),
        (f"Menuiserie Kerbrat\n1 allée Neuve\n75011 Paris\nSIREN {SIREN}", True),
        (HEAD.replace(SIREN, OTHER_SIREN), False),
        ("Peinture Gourvil\n8 quai Malbert\n29200 Brest", False),
        ("Menuiserie Kerbrat Agencement SARL\n8 quai Malbert\n29200 Brest", False),
    ],
    ids=["its look", "its number", "another number", "a neighbour with its IBAN", "a sister firm"],
)
def test_a_supplier_is_known_by_its_number_or_its_look(server, head, is_known):
    teach(server, bill(1))
    assert (learnt(server.read(bill(2, head=head))).get("seller") == NAME) is is_known


def test_what_a_firm_buys_is_not_taken_for_what_it_sells(server):
    sale = bill(1, head=CLIENT).replace(f"Client :\n{CLIENT}".encode(), b"Client :\nMme Zoe Riou")
    teach(server, sale, review="approved")
    assert learnt(server.read(bill(2))) == {}


@pytest.mark.parametrize(
    "other",
    [
        bill(2, "52,00", label="Frais de port"),
        bill(2, "néant"),
        bill(2, "52,00", sums="Total HT\t250,00 €\nTVA 20 %\t50,00 €"),
    ],
    ids=["another label in its place", "no amount", "against arithmetic"],
)
def test_a_learnt_place_makes_no_wrong_value_sure(server, other):
    teach(server, bill(1))
    found = learnt(server.read(other))
    assert (found["seller"], found.get("total")) == (NAME, None)


def test_lessons_reach_the_folders_of_the_same_client_alone(server):
    teach(server, bill(1))
    assert learnt(server.read(bill(2), folder="april")) == {}
    for folder in ("april", "demo"):
        server.http.patch(f"/api/folders/{folder}", json={"client": {"name": "Boulangerie Lucas"}})
    assert learnt(latest(server, bill(2), "april"))["seller"] == NAME
    server.http.delete("/api/folders/demo")
    assert learnt(latest(server, bill(2), "april")) == {}


def test_the_next_paper_of_a_batch_has_followed_when_the_reply_comes(server):
    server.read(batch := bill(1) + b"\f" + bill(2, "52,00"))
    server.http.put(f"{address(batch)}/papers", json={"starts": [1, 2]})
    reply = server.http.patch(f"{address(batch)}/papers/1", json={"fields": {"total": "41"}})
    assert fields(reply.json()["papers"][1])["total"] == "52.00"


def test_a_supplier_that_writes_the_month_first_is_learnt(server):
    teach(server, bill(1), fields={"date": "3 janvier 2025"})
    assert learnt(server.read(bill(2)))["date"] == "2025-02-03"


def test_a_corrected_type_reaches_the_papers_of_the_same_form_alone(server):
    def call(number, title="Devis"):
        return bill(number).replace(b"Facture", title.encode())

    teach(server, call(1), type="invoice")
    assert server.read(call(2))["documentType"] == "invoice"
    assert server.read(call(3, "Avoir"))["documentType"] == "credit-note"


@pytest.mark.parametrize("typed", [{"total": "120"}, {"total": "120", "seller": NAME}])
def test_a_supplier_that_prints_only_its_name_is_learnt_by_the_released_route(server, typed):
    def note(number, name="Acme Ltd"):
        sums = f"Total: {number}50.00 EUR\nSettlement figure: {number}20.00 EUR"
        return f"{name}\nInvoice No: 55{number}\nDate: 2025-03-1{number}\n{sums}".encode()

    server.read(note(1))
    server.read(note(2))
    server.http.patch(f"{address(note(1))}/fields", json=typed)
    assert learnt(latest(server, note(2))) == typed | {"total": "220.00"}
    assert learnt(server.read(note(3, "Borealis Ltd"))) == {}


def test_a_seller_that_was_taken_for_the_buyer_changes_places_and_keeps_its_number(server):
    def swapped(number):
        buyer = "Boulangerie Lucas SARL\n4 rue Haute\n35000 Rennes"
        middle = f"Facture n° {number}081\nDate : 1{number}/04/2025\nTotal TTC\t{number}20,00 €"
        return f"{buyer}\n\nClient : Kerbio\n\n{middle}\n\n\nSIREN {SIREN}".encode()

    assert fields(server.read(swapped(2)))["buyer"] == "Kerbio"
    teach(server, swapped(1), fields={"seller": "Kerbio"})
    for number in (1, 2):
        found = fields(latest(server, swapped(number)))
        parties = [found.get(name) for name in ("seller", "sellerId", "buyer", "buyerId")]
        assert parties == ["Kerbio", "999999998", "Boulangerie Lucas SARL", None]


def test_values_that_a_lesson_has_changed_are_not_approved_unseen(server):
    [seen] = server.read(waiting := bill(2, "52,00"))["papers"]
    teach(server, bill(1))
    [now] = latest(server, waiting)["papers"]
    route = f"{address(waiting)}/papers/1"
    assert server.http.patch(route, json={"review": "approved", "seen": seen}).status_code == 409
    assert latest(server, waiting)["papers"] == [now]
    reply = server.http.patch(route, json={"review": "approved", "seen": now})
    assert reply.json()["papers"][0]["review"] == "approved"


def test_a_correction_is_taught_though_its_server_was_killed(serve, data):
    server = serve()
    server.read(waiting := bill(2, "52,00"))
    server.read(teacher := bill(1))
    before = set(server.family())
    server.http.get(f"{address(teacher)}/pages/1/image")
    for process in (stopped := set(server.family()) - before):
        process.suspend()  # It is there that the lesson would be made.
    body = {"fields": {"total": {"value": "41", "page": 1, "box": [0, 0, 1, 1]}}}
    with pytest.raises(httpx.ReadTimeout):
        server.http.patch(f"{address(teacher)}/papers/1", json=body, timeout=0.2)
    until(lambda: fields(latest(server, teacher))["total"] == "41.00")
    server.process.kill()
    for process in stopped:
        process.kill()

    server = serve()
    until(lambda: learnt(latest(server, waiting)).get("total") == "52.00")


def test_a_house_number_that_equals_a_typed_total_teaches_nothing(server):
    teach(server, bill(1), fields={"total": "8"})
    assert fields(server.read(bill(2)))["total"] == "300.00"
