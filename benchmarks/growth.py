"""How the checks, the reconciliation and the exports grow from 500 papers to 5,000.

Each folder is the worst for some rule. A ratio of 10 is growth in step, and one of 100 quadratic.
"""

import copy
import random
import sys
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from benchmarks.harness import scratch, seconds, serving
from benchmarks.matching import SYLLABLES, TRADES
from benchmarks.seed_data import seed_data
from liasse.exports.style import MEDIA_TYPES
from liasse.extraction.features import sketch_of
from tests.support import sale
from tests.support.extraction import extracted, invoice

SIZES = (500, 5000)
ADDRESSES = ("results?view=summary", "checks", "checks", "reconciliation", "accounts", "people")
EXPORTS = tuple(f"export.{kind}" for kind in MEDIA_TYPES)

Paper = dict[str, Any]

_INVOICE = extracted(invoice())["papers"][0]
_FORM = " ".join(f"Mot{number}" for number in range(40))
_SALE = [*sale.clean_sale().values()]


def _name(number: int) -> str:
    return "".join(random.Random(number).choices(SYLLABLES, k=4)).title()


def _day(number: int) -> str:
    return (date(2025, 1, 1) + timedelta(number % 365)).isoformat()


def _invoice(text: str, **values: str) -> Paper:
    paper: Paper = copy.deepcopy(_INVOICE)
    paper["clues"]["sketch"] = sketch_of(text)
    for name, value in values.items():
        paper["fields"][name] |= {"value": value, "sure": True}
    return paper


def one_total(number: int) -> Paper:
    return _invoice(f"{_FORM} F-{number}", number=f"F-{number}", date=_day(number))


def many_suppliers(number: int) -> Paper:
    seller = f"{TRADES[number % len(TRADES)]} {_name(number)}"
    return _invoice(seller, number="1", seller=seller)


def copies(_: int) -> Paper:
    return _invoice(_FORM)


def undated_letters(number: int) -> Paper:
    text = " ".join([_FORM, *(_name(number * 5 + word) for word in range(5))])
    return {**sale.paper("letter"), "clues": {"sketch": sketch_of(text), "length": 900}}


def one_sale(number: int) -> Paper:
    """Beside a whole sale: titles, amendments, loan offers and namesakes."""
    if number < len(_SALE):
        return dict(_SALE[number])
    namesake = {"surname": "MARTIN", "givenNames": _name(number)}
    others = (
        sale.title(parcels=("ZK 58", f"AB {number}")),
        sale.deed(date="2031-01-05"),
        sale.loan(price=f"{300_000 + number}.00"),
        sale.card(namesake),
    )
    return dict(others[number % len(others)])


def equal_payments(number: int) -> Paper:
    """Each statement has a line for each of the 499 invoices after it, all on one day."""
    if number % 500:
        return one_total(number)
    lines = [
        {"date": _day(40), "label": f"PRLV TOITURES QUILLARD F-{each}", "amount": "-1200.00"}
        for each in range(number + 1, number + 500)
    ]
    return {**sale.paper("bank-statement"), "transactions": lines}


FOLDERS = (one_total, many_suppliers, copies, undated_letters, one_sale, equal_payments)


def _measure(make: Callable[[int], Paper], size: int, addresses: tuple[str, ...]) -> list[float]:
    results = ({"papers": [make(number)]} for number in range(size))
    with scratch() as data:
        seed_data(data, invoice().encode(), size, 1, lambda: next(results), with_originals=True)
        with serving("--workers", 0, data=data) as server:

            def get(address: str) -> None:
                server.http.get(f"/api/folders/f0/{address}", timeout=None).raise_for_status()

            return [seconds(get, address) for address in addresses]


def main(names: list[str]) -> None:
    """The checks are asked for twice: the second answer is from the cache."""
    for make in (each for each in FOLDERS if each.__name__ in names or not names):
        addresses = ADDRESSES + (EXPORTS if make is one_total else ("export.xlsx",))
        few, many = (_measure(make, size, addresses) for size in SIZES)
        print(make.__name__)
        for address, short, long in zip(addresses, few, many, strict=True):
            print(f"  {address}: {short:.2f} s, then {long:.2f} s; {long / short:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1:])
