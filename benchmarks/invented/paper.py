"""A paper being written: its wording, its notation, and which of its facts it has printed."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from benchmarks.invented.dice import Dice
from benchmarks.invented.vocabulary import vocabulary

SYMBOLS = {"EUR": "€", "USD": "$", "GBP": "£", "AUD": "$", "INR": "Rs.", "MYR": "RM", "IDR": "Rp"}
SYMBOLS |= {"CHF": "CHF", "CAD": "$"}
BLANK = re.compile(r"\{(\w+)\}|~+|\^+")


class Paper:
    """Habits follow from the supplier and values from the issue, so a layout can come twice."""

    def __init__(self, country: str, sections: Sequence[str], supplier: str, issue: str) -> None:
        self.country, self.sections, self.supplier = country, sections, supplier
        self.dice = Dice(issue)
        self.words = vocabulary(country, sections)
        self.texts: dict[str, str] = {}
        self.exact: dict[str, str] = {}
        self.shown: set[str] = set()
        habit = self.habit("notation")
        self.currency = self.option("currency")
        self.date_form, self.money_form = self.option("date_form"), self.option("money_form")
        self.separators = self.option("separators")
        self.whole = country == "ID" or (habit.maybe(0.07) and "ticket" not in sections)
        self.minus = habit.weighted({"-{}": 16, "- {}": 2, "{}-": 1})
        self.capitals = habit.maybe(0.5 if "ticket" in sections else 0.15)
        self.colon = habit.one("", " :" if country == "FR" else ":", self.option("colon"))
        start = date(2014, 1, 1) + timedelta(habit.randrange(4500))
        self.day = day = start + timedelta(self.dice.randrange(120))
        self.know_day("date", day)
        self.know_day("dueDate", day + timedelta(self.dice.one(7, 10, 14, 15, 30, 30, 30, 45, 60)))
        first = (day.replace(day=1) - timedelta(1)).replace(day=1)
        self.texts |= {
            "year": str(day.year),
            "yy": f"{day:%y}",
            "mm": f"{day:%m}",
            "month": self.options("months")[day.month - 1],
            "start": self.written(first),
            "end": self.written(day.replace(day=1) - timedelta(1)),
            "symbol": SYMBOLS[self.currency],
            "code": self.currency,
        }
        self.know("number", self.fill(self.option("number_form")))

    def habit(self, topic: str) -> Dice:
        return Dice(f"{self.supplier} {topic}")

    def know(self, name: str, text: str, exact: str | None = None) -> None:
        self.texts[name], self.exact[name] = text, exact or text

    def know_day(self, name: str, day: date) -> None:
        self.know(name, self.written(day), day.isoformat())

    def know_amount(self, name: str, amount: Decimal) -> None:
        self.know(name, self.money(amount), f"{amount + 0:.2f}")

    def show(self, name: str) -> str:
        self.shown.add(name)
        return self.texts[name]

    def truth(self, *names: str) -> str | None:
        """The exact value of the first of these facts that was printed."""
        return next((self.exact.get(name) for name in names if name in self.shown), None)

    def options(self, key: str) -> list[str]:
        return self.words[key].split("|")

    def option(self, key: str) -> str:
        return self.habit(key).choice(self.options(key))

    def say(self, key: str) -> str:
        """What this supplier always writes."""
        return self.fill(self.option(key), self.habit(f"{key} blanks"))

    def draw(self, key: str, dice: Dice | None = None) -> str:
        """What changes from one paper to the next."""
        return self.fill((dice or self.dice).choice(self.options(key)), dice)

    def several(self, key: str, count: int, *, changing: bool = False) -> list[str]:
        """Always the same options of this supplier, with blanks that may change with the paper."""
        options, habit = self.options(key), self.habit(key)
        picked = habit.sample(range(len(options)), min(count, len(options)))
        return [self.fill(options[index], None if changing else habit) for index in sorted(picked)]

    def label(self, key: str) -> str:
        return self.say(key).upper() if self.capitals else self.say(key)

    def fill(self, template: str, dice: Dice | None = None) -> str:
        return BLANK.sub(lambda blank: self._filled(blank, dice or self.dice), template)

    def _filled(self, blank: re.Match[str], dice: Dice) -> str:
        match blank[1]:
            case None:
                return (dice.digits if "~" in blank[0] else dice.letters)(len(blank[0]))
            case "before":
                return self.written(self.day - timedelta(dice.randint(1, 50)))
            case "after":
                return self.written(self.day + timedelta(dice.randint(61, 200)))
            case "sum":
                return self.money(Decimal(int(10 ** dice.uniform(3, 5.5))) / 100)
            case "little":
                return self.money(Decimal(dice.randint(20, 1900)) / 100)
            case "time":
                return f"{dice.randint(7, 22):02}:{dice.randrange(60):02}"
            case name:
                return self.show(name) if name in self.texts else self.draw(name, dice)

    def written(self, day: date) -> str:
        month, short = (self.options(key)[day.month - 1] for key in ("months", "short_months"))
        ordinals = dict(each.split("=") for each in self.options("ordinals"))
        nth = f"{day.day}{ordinals.get(str(day.day), ordinals[''])}"
        return self.date_form.format(
            nth=nth, d=day.day, m=day.month, y=day.year, yy=f"{day:%y}", month=month, short=short
        )

    def figure(self, amount: Decimal, places: int = 2) -> str:
        if self.whole and amount == int(amount):
            places = 0
        text = f"{abs(amount):,.{places}f}"
        if self.country == "IN":  # Lakhs.
            text = re.sub(r"^(\d)(\d\d,\d{3})\b", r"\1,\2", text)
        text = text.translate({ord(","): self.separators[:-1], ord("."): self.separators[-1]})
        return self.minus.format(text) if amount < 0 else text

    def money(self, amount: Decimal, places: int = 2) -> str:
        figure = self.figure(abs(amount), places)
        text = self.money_form.format(n=figure, s=SYMBOLS[self.currency], c=self.currency)
        return self.minus.format(text) if amount < 0 else text

    def count(self, number: Decimal, places: int = 0) -> str:
        """A quantity or a rate, with no more decimals than it needs or than `places`."""
        needed = len(f"{number.normalize():f}".partition(".")[2])
        return f"{number:.{max(needed, places)}f}".replace(".", self.separators[-1])

    def percent(self, rate: Decimal) -> str:
        habit = self.habit("percent")
        return self.count(rate, habit.one(0, 0, 0, 1, 2)) + habit.one("%", " %")
