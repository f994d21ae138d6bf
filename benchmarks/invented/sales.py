"""What was sold, and the arithmetic of its taxes and totals."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from benchmarks.invented.families import Family
from benchmarks.invented.paper import Paper

ZERO = Decimal(0)


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP) + 0


@dataclass
class Line:
    description: str
    quantity: Decimal
    price: Decimal
    rate: Decimal
    rebate: Decimal = ZERO

    @property
    def amount(self) -> Decimal:
        return cents(self.quantity * self.price * (100 - self.rebate) / 100)

    @property
    def places(self) -> int:
        return max(2, len(f"{self.price.normalize():f}".partition(".")[2]))


@dataclass
class Tax:
    name: str
    rate: Decimal
    net: Decimal
    tax: Decimal


@dataclass
class Sale:
    lines: list[Line]
    gross: bool  # Prices include tax.
    exempt: bool
    # These two pair a label's key with an amount. Extras are in the total, settlements after it.
    extras: list[tuple[str, Decimal]] = field(default_factory=list)
    settlements: list[tuple[str, Decimal]] = field(default_factory=list)
    taxes: list[Tax] = field(default_factory=list)
    net: Decimal = ZERO
    tax: Decimal = ZERO
    rounding: Decimal = ZERO
    printed_lines: list[dict[str, str]] = field(default_factory=list)
    printed_taxes: list[dict[str, str]] = field(default_factory=list)

    @property
    def subtotal(self) -> Decimal:
        return sum((line.amount for line in self.lines), ZERO)

    @property
    def total(self) -> Decimal:
        return self.net + self.tax + self.rounding

    @property
    def due(self) -> Decimal:
        return self.total + sum(amount for _, amount in self.settlements)

    def note_taxes(self, *, with_net: bool) -> None:
        """Record that the rates were printed, with their bases or without."""
        self.printed_taxes = [
            {"rate": f"{tax.rate.normalize():f}", "tax": str(tax.tax)}
            | ({"net": str(tax.net)} if with_net else {})
            for tax in self.taxes
        ]


def sell(paper: Paper, family: Family) -> Sale:
    habit = paper.habit("sale")
    ticket, credit = "ticket" in paper.sections, "credit-note" in paper.sections
    exempt = not ticket and habit.maybe(family.exempt)
    gross = (ticket or habit.maybe(family.gross)) and paper.country not in ("US", "IN", "ID")
    rates = [ZERO] if exempt else [Decimal(rate) for rate in paper.option("rates").split()]
    sale = Sale(_lines(paper, family, rates), gross and not exempt, exempt)
    if credit and habit.maybe(0.5):
        sign = habit.one(1, -1)
        for line in sale.lines:
            line.quantity, line.price = line.quantity * sign, line.price * -sign
    if not credit and family.lines[0] < family.lines[1]:
        _add_extras(paper, family, sale)
    _levy(paper, sale)
    if "rounding" in paper.words:  # To the smallest coin.
        sale.rounding = cents(round(sale.total * 20) / Decimal(20) - sale.total)
    if paper.sections[0] == "invoice":
        _settle(paper, family, sale)
    for name, amount in (("net", sale.net), ("tax", sale.tax), ("total", sale.total)):
        paper.know_amount(name, amount)
    paper.know_amount("amountDue", sale.due)
    return sale


def _add_extras(paper: Paper, family: Family, sale: Sale) -> None:
    dice = paper.dice
    if "service" in paper.words and dice.maybe(0.4):
        sale.extras.append(("service", cents(sale.subtotal * dice.one(5, 7, 10) / 100)))
    elif len({line.rate for line in sale.lines}) == 1 and dice.maybe(0.13):
        sale.extras.append(("discount", -cents(sale.subtotal * dice.one(2, 5, 10, 15) / 100)))
    if dice.maybe(family.shipping):
        sale.extras.append(("shipping", Decimal(dice.one("4.90", "6.50", "9.99", "15", "28"))))


def _lines(paper: Paper, family: Family, rates: list[Decimal]) -> list[Line]:
    dice, habit = paper.dice, paper.habit("lines")
    step = Decimal(1 if paper.whole or habit.maybe(0.3) else habit.one("0.01", "0.01", "0.1"))
    if family.prices[0] < 1.5:
        step = Decimal({0.02: "0.0001", 0.1: "0.0001", 1.4: "0.001"}.get(family.prices[0], "0.01"))
    rebates = "ticket" not in paper.sections and family.most > 10 and habit.maybe(0.25)
    goods, lines = dice.shuffled(paper.options("items")), []
    scale = {"IN": 40, "ID": 4000}.get(paper.country, 1)
    if paper.country == "ID":
        step = Decimal(1000)
    for index in range(min(dice.randint(*family.lines), dice.randint(*family.lines) + 2)):
        drawn = scale * math.exp(dice.uniform(*map(math.log, family.prices)))
        quantity = Decimal(dice.randint(1, family.most))
        if family.most <= 30 and dice.maybe(0.55):
            quantity = Decimal(1)
        elif family.most > 1 and dice.maybe(family.measured):
            quantity += Decimal(dice.one(50, 25, 75, dice.randint(1, 99))) / 100
        line = Line(
            paper.fill(goods[index % len(goods)]),
            quantity,
            max(1, round(Decimal(drawn) / step)) * step,
            dice.choice(rates),
        )
        line.rebate = Decimal(dice.one(0, 0, 5, 10, 15, 30) if rebates else 0)
        lines.append(line)
    if "standing" in paper.words:  # Meters have a fixed charge beside what they count.
        price = Decimal(dice.randint(600, 9000)) / 100
        lines.insert(0, Line(paper.draw("standing"), Decimal(1), price, min(rates)))
    elif len(lines) > 1 and "rebate_line" in paper.words and dice.maybe(0.07):
        price = -cents(lines[-1].amount * dice.one(10, 20, 50) / 100)
        lines.append(Line(paper.draw("rebate_line"), Decimal(1), price, lines[-1].rate))
    if "charges" in paper.words and dice.maybe(0.7):  # Disbursements and levies bear no tax.
        lines.append(Line(paper.draw("charges"), Decimal(1), Decimal(dice.randint(2, 60)), ZERO))
    return lines


def _levy(paper: Paper, sale: Sale) -> None:
    bases: dict[Decimal, Decimal] = {}
    for line in sale.lines:
        bases[line.rate] = bases.get(line.rate, ZERO) + line.amount
    bases[max(bases)] += sum(amount for _, amount in sale.extras)
    names = paper.option("tax_name").split("+")  # India and some states split one tax in two.
    for rate, base in sorted(bases.items(), reverse=paper.habit("rates order").maybe(0.5)):
        share = rate / len(names)
        tax = cents(base * share / (100 + rate if sale.gross else 100))
        net = cents(base - tax * len(names) if sale.gross else base)
        sale.net += net
        sale.tax += tax * len(names)
        sale.taxes += [Tax(name, share, net, tax) for name in names if rate]


def _settle(paper: Paper, family: Family, sale: Sale) -> None:
    dice = paper.dice
    if dice.maybe(family.balance):
        balance = cents(sale.total * dice.randint(10, 95) / 100)
        if dice.maybe(0.4):  # The last bill and its payment, which cancel out.
            sale.settlements += [("balance", balance), ("paid", -balance)]
        else:
            sale.settlements.append(("balance", balance * dice.one(1, 1, -1)))
    elif dice.maybe(family.deposit):
        deposit = cents(sale.total * dice.one(20, 30, 30, 40, 50, 80) / 100)
        sale.settlements.append(("deposit", -dice.one(deposit, Decimal(math.ceil(deposit)))))
    elif dice.maybe(family.paid):
        sale.settlements.append(("paid", -sale.total))
