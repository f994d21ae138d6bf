"""Short papers in plain text, as somebody types them into a mail: a tab parts two cells."""

import tomllib
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.invented.dice import Dice

Truth = dict[str, Any]
_GIVEN_NAMES = ("Agathe", "Basile", "Inès", "Martin", "Nora", "Paul")
_SURNAMES = ("Abadie", "Kessler", "Lenoir", "Morvan", "Pratt", "Vidal")
_BILLS = ("invoice", "credit-note", "receipt")


@cache
def _wording() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "wording" / "typed.toml").read_text("utf-8"))


def typed(bill: Truth, seed: int) -> tuple[str, Truth]:
    """With the parties, numbers and dates of an invented bill. Its truth comes with it."""
    dice = Dice(f"typed {seed}")
    language = dice.weighted({"fr": 6, "en": 3, "de": 1})
    kind = dice.weighted(
        {"invoice": 14, "credit-note": 2, "other": 2, "letter": 2, "contract": 1, "receipt": 2}
    )
    paper = _Typed(dice, language, bill)
    text = paper.text(kind)
    truth = {name: paper.truth[name] for name in paper.truth.keys() - {"item", "deposit"}}
    return text, {"type": kind} | (truth if kind in _BILLS else {})


class _Typed:
    def __init__(self, dice: Dice, language: str, bill: Truth) -> None:
        self._dice, self._language, self._bill = dice, language, bill
        self.truth: Truth = dict.fromkeys(("buyer", "dueDate", "iban", "net", "tax", "amountDue"))

    def _say(self, key: str, value: object = "") -> str:
        phrase = self._dice.choice(_wording()[self._language][key].replace("\n", "").split("|"))
        return phrase.replace("¶", "\n").replace("{}", str(value))

    def text(self, kind: str) -> str:
        dice = self._dice
        if kind == "receipt":
            self.truth["number"] = None
            return "\n".join(
                [self._party("seller"), self._day("date"), self._say("till"), self._sums()]
            )
        seller, buyer, title = self._party("seller"), self._party("buyer"), self._title(kind)
        is_labelled = ":" in buyer or "bill" in buyer.lower()
        plans = [[seller, buyer, title], [seller, title, buyer], [title, seller, buyer]]
        plans += [[buyer, seller, title], [title, buyer, seller]] * is_labelled
        blocks = [*dice.choice(plans), self._sums()]
        if kind in {"letter", "contract"}:
            opening, closing = self._say(f"{kind}-opening"), self._say(f"{kind}-closing")
            cited = self._say("cited", self._bill["number"])
            blocks = [
                *dice.some([seller, buyer], 0.5),
                opening,
                *dice.some([cited, blocks[-1]], 0.5),
            ]
            blocks.append(closing)
        return dice.one("\n", "\n\n", "\n\n").join(filter(None, blocks))

    def _party(self, role: str) -> str:
        dice, name = self._dice, self._bill.get(role) or ""
        if role == "buyer" and (not name or dice.maybe(0.25)):
            return ""
        self.truth[role] = name
        is_named = dice.maybe(0.7 if role == "buyer" else 0.12)
        rows = [self._say(role, name) if is_named else name]
        if role == "buyer" and not is_named and dice.maybe(0.6):
            self.truth[role] = f"{dice.choice(_GIVEN_NAMES)} {dice.choice(_SURNAMES)}"
            return self._say("person", self.truth[role])
        rows += [self._say("trade")] * (role == "seller" and dice.maybe(0.25))
        if dice.maybe(0.6) or (role == "buyer" and not is_named):
            rows += [self._say("street", dice.randint(1, 90)), self._say("town")]
        identifier = self._bill.get("sellerId") or ""
        if role == "seller" and len(identifier) == 14 and dice.maybe(0.6):
            rows.append(f"SIRET {identifier}")
        return "\n".join(rows)

    def _day(self, name: str) -> str:
        self.truth[name] = self._bill[name]
        form = {"fr": "%d/%m/%Y", "en": "%d %B %Y", "de": "%d.%m.%Y"}[self._language]
        return self._say(name, date.fromisoformat(self._bill[name]).strftime(form))

    def _title(self, kind: str) -> str:
        number = self.truth["number"] = self._bill["number"]
        title = self._say(kind if kind in {"credit-note", "other"} else "invoice", number)
        rows = [title, self._day("date")]
        rows += [self._say("order", self._dice.digits(4))] * self._dice.maybe(0.2)
        if self._bill.get("dueDate") and self._dice.maybe(0.5):
            rows.append(self._day("dueDate"))
        return "\n".join(rows)

    def _amount(self, name: str, value: Decimal) -> str:
        self.truth[name] = f"{value:.2f}"
        figure = f"{value:,.2f}"
        if self._language == "en":
            return self._say(name, f"£{figure}")
        marks = str.maketrans(",.", " ," if self._language == "fr" else ".,")
        return self._say(name, f"{figure.translate(marks)} €")

    def _sums(self) -> str:
        dice = self._dice
        net = Decimal(dice.one(dice.randint(1, 60) * 5000, dice.randint(200, 90000) * 5)) / 100
        tax, rows = net / 5, []
        if dice.maybe(0.5):
            rows.append(self._amount("item", net))
            self.truth["lines"] = [{"description": rows[0].split("\t")[0], "amount": f"{net:.2f}"}]
        if dice.maybe(0.8):
            rows += [self._amount("net", net), self._amount("tax", tax)]
        elif rows:
            tax = Decimal(0)
        # Some papers do not add up, and are still to be read as they are printed.
        slip = dice.one(10, 50, 100) if self.truth["tax"] and dice.maybe(0.12) else 0
        rows.append(self._amount("total", net + tax + slip))
        if dice.maybe(0.12):
            deposit = round(net / 3)
            rows += [self._amount("deposit", Decimal(deposit))]
            rows += [self._amount("amountDue", net + tax + slip - deposit)]
        if self._bill.get("iban") and dice.maybe(0.6):
            self.truth["iban"] = self._bill["iban"]
            rows.append(f"IBAN : {self._bill['iban']}")
        return "\n".join(rows)
