"""Reading a paper by what its supplier's other papers have taught."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from liasse.extraction.fields.field import Span
from liasse.extraction.locate import Locator
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.parties.keys import are_one_name, firm_of
from liasse.extraction.suppliers.anchors import AnchorFinder, Sighting
from liasse.models.fields import Fields, FieldValue, Place
from liasse.models.lessons import Lesson

SURE = 0.99
_LIKELY = 0.7
_ROUNDING = Decimal("0.05")
_OTHER_PARTY = {"buyer": "seller", "buyerId": "sellerId", "sellerId": "buyerId"}
_SUMMED = ("net", "tax", "total")


class Follower:
    def __init__(
        self, paper: Paper, lessons: Sequence[Lesson], place: Callable[[Span | None], Place]
    ) -> None:
        self._paper, self._lessons, self._place = paper, lessons, place
        self._finder = AnchorFinder(paper)

    def followed(self, read: Fields, paper_type: str) -> Fields:
        lessons = [each for each in self._lessons if each.type == paper_type]
        learnt = self._parties(read) | self._currency(read)
        for name in dict.fromkeys(anchor.field for each in lessons for anchor in each.anchors):
            is_xml = name in read and read[name].source == "embedded-xml"
            if not is_xml and (field := self._placed(name, read.get(name), lessons)):
                learnt[name] = field
        if not _can_add_up(read | learnt):
            for name in learnt.keys() & _SUMMED:
                is_as_read = name in read and read[name].value == learnt[name].value
                learnt[name] = read[name] if is_as_read else _doubted(learnt[name])
        own = paper_type_named(paper_type).fields
        return read | {name: field for name, field in learnt.items() if name in own}

    def _teacher(self, name: str) -> Lesson | None:
        teachers = [each for each in self._lessons if name in each.values]
        return next((each for each in teachers if name in each.misread), next(iter(teachers), None))

    def _parties(self, read: Fields) -> Fields:
        lesson, seller, buyer = self._teacher("seller"), read.get("seller"), read.get("buyer")
        if lesson is None:
            return {}
        name = lesson.values["seller"]
        if seller and seller.source == "embedded-xml" and "seller" not in lesson.misread:
            return {}
        if seller and seller.value == name:
            return {"seller": _confirmed(seller)}
        span = Locator(self._paper.transcript, self._paper.found).span("name", name)
        known = {"seller": self._field(name, span, is_sure=True).among(seller)}
        is_buyer = buyer and are_one_name(buyer.value, name)
        is_swapped = is_buyer and seller and not are_one_name(seller.value, name)
        return _swapped(read, lesson) | known if is_swapped else known

    def _currency(self, read: Fields) -> Fields:
        """A paper that prints another sign than the one that was misread is believed."""
        lesson, found = self._teacher("currency"), read.get("currency")
        if lesson is None or (found and found.source == "embedded-xml"):
            return {}
        code = lesson.values["currency"]
        if found and found.value == code:
            return {"currency": _confirmed(found)}
        if found and found.value != lesson.misread.get("currency"):
            return {}
        is_sure = not (found and found.sure)
        return {"currency": self._field(code, None, is_sure=is_sure).among(found)}

    def _placed(
        self, name: str, read: FieldValue | None, lessons: list[Lesson]
    ) -> FieldValue | None:
        """By the first lesson whose label this paper has, or else by the first whose place."""
        lessons = sorted(lessons, key=lambda lesson: name not in lesson.misread)
        seen = [(each, found) for each in lessons if (found := self._sightings(name, each))]
        if not seen:
            return None
        lesson, found = max(seen, key=lambda each: each[1][0].is_firm)
        best = found[0]
        is_firm = best.is_firm and all(each.value == best.value for each in found if each.is_firm)
        if read and any(each.value == read.value for each in found):
            return _confirmed(read) if is_firm and best.value == read.value else None
        learnt = self._field(best.value, best.span, is_sure=is_firm)
        if read is None:
            return learnt
        is_proved = "adds-up" in read.reasons and name not in lesson.against_arithmetic
        was_corrected = name in lesson.misread
        if not is_proved and read.confidence <= _LIKELY:
            return learnt.among(read)
        if not is_firm or (is_proved and not was_corrected):
            return read.among(_doubted(learnt))
        if is_proved or (read.sure and not was_corrected):  # Each has a claim to be right.
            return _doubted(read).among(_doubted(learnt))
        return learnt.among(read)

    def _sightings(self, name: str, lesson: Lesson) -> list[Sighting]:
        anchors = (each for each in lesson.anchors if each.field == name)
        found = filter(None, map(self._finder.sighting_at, anchors))
        return sorted(found, key=lambda each: not each.is_firm)

    def _field(self, value: str, span: Span | None, *, is_sure: bool) -> FieldValue:
        return FieldValue(
            value=value,
            source="text",
            **dict(self._place(span)),
            sure=is_sure,
            confidence=SURE if is_sure else _LIKELY,
            reasons=["known-supplier"],
        )


def _swapped(read: Fields, lesson: Lesson) -> Fields:
    """The rules took the buyer for the seller. An empty value leaves its field out."""
    nothing = FieldValue(value="", source="text")
    has_its_number = firm_of(read.get("sellerId", nothing).value) in lesson.marks.registrations
    moved = {"buyer": "seller"} if has_its_number else _OTHER_PARTY
    return {
        name: _doubted(read.get(other, nothing)).model_copy(update={"reasons": []})
        for name, other in moved.items()
    }


def _confirmed(field: FieldValue) -> FieldValue:
    reasons = [*field.reasons, "known-supplier"]
    confidence = max(field.confidence, SURE)
    return field.model_copy(update={"sure": True, "confidence": confidence, "reasons": reasons})


def _doubted(field: FieldValue) -> FieldValue:
    return field.model_copy(update={"sure": False, "confidence": min(field.confidence, _LIKELY)})


def _can_add_up(fields: Fields) -> bool:
    net, tax, total = (abs(Decimal(fields[n].value)) if n in fields else None for n in _SUMMED)
    if total is None:
        return True
    if net is not None and tax is not None:
        return abs(net + tax - total) <= _ROUNDING
    return total >= (net or tax or 0)
