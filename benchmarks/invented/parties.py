"""Invents the seller and the buyer of a paper, as facts that its wording can cite."""

import re
import unicodedata

from benchmarks.invented.dice import Dice
from benchmarks.invented.identifiers import account_number, company_numbers, grouped
from benchmarks.invented.paper import Paper

CROSS_BORDER = {"software", "reverse-charge"}  # These often bill a client in France.


def introduce(paper: Paper, private: float) -> None:
    habit = paper.habit("seller")
    brand, form = paper.draw("seller_name", habit), paper.draw("legal_form", habit)
    name = brand
    if habit.maybe(float(paper.words["incorporated"])):
        name = (
            f"{form} {brand}" if paper.country == "FR" and habit.maybe(0.5) else f"{brand} {form}"
        )
    paper.know("brand", brand.upper() if habit.maybe(0.5) else brand)
    paper.texts |= {"form": form, "slug": _slug(brand)}
    _settle(paper, "seller", name, habit, is_firm=True)
    _open_accounts(paper, habit)
    is_firm = not paper.habit("buyer").maybe(private)
    home = paper
    if paper.country != "FR" and habit.maybe(0.6 if CROSS_BORDER & set(paper.sections) else 0):
        home = Paper("FR", [], paper.supplier, paper.dice.digits(9))
    name = home.draw("buyer_name" if is_firm else "person")
    _settle(home, "buyer", name, paper.dice, is_firm=is_firm)
    paper.texts |= {key: text for key, text in home.texts.items() if key.startswith("buyer")}
    paper.exact |= {key: text for key, text in home.exact.items() if key.startswith("buyer")}
    paper.texts["buyer_nation"] = home.words["nation"]
    if is_firm:
        paper.texts["buyer_is_firm"] = ""


def _settle(paper: Paper, role: str, name: str, dice: Dice, *, is_firm: bool) -> None:
    paper.know(role, name.upper() if dice.maybe(0.35) else name)
    street, city = paper.draw("street", dice), paper.draw("city", dice)
    paper.texts[f"{role}_city"] = city
    town = paper.fill(dice.choice(paper.options("town_form")).replace("{city}", city), dice)
    capitals = dice.maybe(0.25)
    paper.texts[f"{role}_street"] = street.upper() if capitals else street
    paper.texts[f"{role}_town"] = town.upper() if capitals else town
    if is_firm:
        for kind, number in company_numbers(paper.country, dice).items():
            paper.know(f"{role}_{kind}", number, number.replace(" ", ""))


def _open_accounts(paper: Paper, habit: Dice) -> None:
    sizes = (4,) * 7 if habit.maybe(0.75) else ()
    paper.texts["bank"] = paper.draw("bank_name", habit)
    paper.texts["bic"] = habit.letters(4) + paper.country + habit.one("PP", "2A", "21XXX", "PPXXX")
    for name in ("other_iban", "iban"):
        if number := account_number(paper.country, habit):
            paper.know(name, grouped(number, *sizes), number)
    paper.texts["rib"] = grouped(number[4:], 5, 5, 11)


def _slug(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())[:18]
