import pytest

from liasse.errors import LiasseError
from liasse.sale import people
from liasse.sale.file import sale_in
from liasse.sale.requirements import requirements
from liasse.sale.wording import people_list
from tests.support.extraction import extracted, invoice
from tests.support.sale import (
    TODAY,
    WIFE,
    alarms,
    card,
    clean_sale,
    deed,
    filed,
    items,
    loan,
    named,
    paper,
    surveys,
)


def states(papers, **setup):
    return {name: item.state for name, item in items(papers, **setup).items()}


def test_what_the_papers_do_not_say_is_to_confirm():
    expected = {
        "asbestos": "present",
        "lead": "not-needed",
        "termites": "to-confirm",
        "electricity": "to-confirm",
        "pre-emption": "to-confirm",
        "tax-notice": "missing",
    }
    found = states(clean_sale())
    assert expected.items() <= found.items()
    accounts = [state for name, state in found.items() if name.startswith("bank-details")]
    assert accounts == ["present", "to-confirm"]


@pytest.mark.parametrize(
    ("made", "last"),
    [("2031-01-01", "2031-06-30"), ("2030-08-31", "2031-02-28"), ("2031-03-15", "2031-09-14")],
)
def test_a_period_ends_on_the_eve_of_the_same_day(made, last):
    assert items(clean_sale(surveys=surveys(risks=made)))["risks"].valid_until == last


def test_an_energy_report_of_the_former_kind_is_void_whatever_it_prints():
    old = surveys(energy={"date": "2021-06-30", "expiryDate": "2031-06-30"})
    item = items(clean_sale(surveys=old))["energy"]
    assert (item.state, item.valid_until) == ("expired", None)


def test_an_office_changes_removes_and_adds_items():
    office = """
        risks.months = 3
        pre-emption.enabled = false
        plan = { label = "Plan de bornage", of = "property" }
        tax-notice.if-absent = "alarm"
    """
    found = states(clean_sale(), office=office)
    assert (found["risks"], found["plan"]) == ("expired", "to-confirm")
    assert "pre-emption" not in found
    codes = [each["code"] for each in alarms(clean_sale(), office=office)]
    assert codes == ["expired-document", "missing-document"]


@pytest.mark.parametrize(
    ("text", "named_cause"),
    [
        ("[risks]\nmonths = six", "line 2"),
        ("[risks]\nmonth = 6", "“month” under"),
        ("[risks]\nmonths = 0", "“months” under"),
        ("[risk]\nmonths = 6", "“label” under"),
        ("months = 6", "must be a heading"),
        ('["a/b"]\nlabel = "x"', "must be a heading"),
    ],
)
def test_a_mistake_in_the_office_s_list_is_named(text, named_cause):
    with pytest.raises(LiasseError, match=named_cause):
        requirements(text)


@pytest.mark.parametrize(
    ("edit", "state"),
    [({"state": "not-needed"}, "not-needed"), ({"fileHash": "scan"}, "present")],
)
def test_answering_an_item_by_hand_ends_its_alarm(edit, state):
    papers = clean_sale(surveys=surveys(asbestos=None), scan=paper("other"))
    assert len(alarms(papers)) == 1
    assert alarms(papers, edits={"asbestos": edit}) == []
    assert states(papers, edits={"asbestos": edit})["asbestos"] == state


def test_an_item_is_missing_again_once_its_chosen_paper_has_gone():
    papers = clean_sale(surveys=surveys(asbestos=None))
    assert states(papers, edits={"asbestos": {"fileHash": "gone"}})["asbestos"] == "missing"


def test_people_have_their_role_and_every_paper_that_names_them():
    changes = {"wife": card(WIFE, surname="LE TROADEC"), "loan": loan(birthDate="1992-07-31")}
    papers = filed(clean_sale(**changes))
    found = people_list(papers, sale_in(papers, TODAY)).people
    assert [(each.surname, each.role, [m.file_hash for m in each.mentions]) for each in found] == [
        ("LE TROADEC", "seller", ["deed", "husband", "title", "rib"]),
        ("VUILLEMOT", "seller", ["deed", "wife", "title"]),
        ("MÜLLER-DIABATÉ", "buyer", ["deed", "buyer", "loan", "bill"]),
        ("CHASSAGNE", "former-owner", ["title"]),
    ]
    assert [each.file_hash for each in found[2].mentions if each.differs] == ["loan"]


def test_gathering_people_takes_a_few_comparisons_a_paper(monkeypatch):
    def letters(number):
        return "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")

    slips = {
        str(n): paper("payslip", named("employee", {"surname": letters(n), "givenNames": "Zoé"}))
        for n in range(300)
    }
    compared, likeness = [], people.likeness
    monkeypatch.setattr(people, "likeness", lambda *pair: compared.append(pair) or likeness(*pair))
    papers = filed({"deed": deed(), **slips})
    assert len(people.gather(papers, papers[0])) == 303
    assert len(compared) < 10 * len(papers)


@pytest.mark.parametrize(
    ("line", "is_utility"),
    [("Réfection du faîtage", False), ("Abonnement", True), ("Heures pleines 412kWh", True)],
)
def test_only_a_bill_for_a_service_to_the_home_proves_an_address(line, is_utility):
    (bill,) = extracted(invoice().replace("Réfection du faîtage", line))["papers"]
    assert bill["clues"]["sale"]["traits"] == {"utility-bill": is_utility}
