"""Whether a paper comes from the supplier that a lesson is about."""

from collections.abc import Sequence
from functools import cached_property

from rapidfuzz import fuzz

from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import Paper
from liasse.extraction.parties.keys import are_one_name, firm_of, name_key
from liasse.extraction.suppliers.marks import titles_in
from liasse.models.fields import DOCUMENT_TYPE, Fields
from liasse.models.lessons import Lesson, Marks

# The shares of a look that must be found: alone, beside the supplier's name, and beside its number.
_SAME_LOOK, _CLOSE_LOOK, _SIMILAR_LOOK = 0.8, 0.65, 0.5
_FEWEST_WORDS = 3
_SAME_NAME = 88
_SEARCHED_CHARACTERS = 3000


class Recognizer:
    def __init__(self, paper: Paper, marks: Marks, fields: Fields) -> None:
        self._paper, self._marks, self._fields = paper, marks, fields

    def lessons_among(self, lessons: Sequence[Lesson]) -> list[Lesson]:
        """Corrections first, and otherwise in the order given."""
        own = (each for each in lessons if self._has_marks(each) and not self._names_another(each))
        return sorted(own, key=lambda lesson: not lesson.misread)

    def taught_type(self, lessons: Sequence[Lesson], read_type: str) -> str | None:
        """A supplier also sends quotes and reminders, so it takes one of the very same form."""
        titles = titles_in(self._paper) if lessons else []
        for lesson in lessons:
            was_read_so = lesson.misread.get(DOCUMENT_TYPE, lesson.type) == read_type
            is_same_form = was_read_so and lesson.titles == titles and self._has_look(lesson)
            if is_same_form and DOCUMENT_TYPE in lesson.values:
                return lesson.type
        return None

    def _has_marks(self, lesson: Lesson) -> bool:
        client = self._paper.client
        taught = set(lesson.marks.registrations) - {client and client.siren}
        printed = set(self._marks.registrations)
        strangers = printed - taught - set(lesson.others.registrations)
        if taught and taught <= printed:
            # Until the buyer's number is known, the one that was learnt may be just that.
            is_its_own = bool(lesson.others.registrations or (client and client.siren))
            is_alike = lesson.marks.share_found_in(self._marks) >= _SIMILAR_LOOK
            return is_its_own or self._has_letterhead(lesson) or (is_alike and not strangers)
        if taught and strangers:
            return False
        if self._is_sold_by(lesson.letterhead) and "seller" not in lesson.misread:
            return True
        shares_a_contact = not set(lesson.marks.contacts).isdisjoint(self._marks.contacts)
        return (shares_a_contact or self._has_look(lesson)) and self._has_letterhead(lesson)

    def _has_look(self, lesson: Lesson) -> bool:
        prints_its_name = are_one_name(lesson.letterhead, lesson.values.get("seller", ""))
        is_named = prints_its_name or self._is_sold_by(lesson.letterhead)
        is_telling = is_named or len(lesson.marks.look) >= _FEWEST_WORDS
        least = _CLOSE_LOOK if prints_its_name else _SAME_LOOK
        return is_telling and lesson.marks.share_found_in(self._marks) >= least

    def _is_sold_by(self, letterhead: str) -> bool:
        seller = self._fields.get("seller")
        return seller is not None and seller.sure and name_key(seller.value) == letterhead

    def _has_letterhead(self, lesson: Lesson) -> bool:
        return fuzz.partial_ratio(lesson.letterhead, self._characters) >= _SAME_NAME

    @cached_property
    def _characters(self) -> str:
        text = self._paper.transcript.text
        return alphanumeric(text[:_SEARCHED_CHARACTERS] + text[-_SEARCHED_CHARACTERS:])

    def _names_another(self, lesson: Lesson) -> bool:
        """A firm's marks also stand on what it buys, and on what others sell through it."""
        seller, buyer = self._value("seller"), self._value("buyer")
        names = (lesson.values.get("seller", ""), lesson.letterhead)
        if any(are_one_name(seller, name) for name in (*names, lesson.misread.get("seller", ""))):
            return False
        client = self._paper.client
        buyers = (buyer, client.name if client else "")
        if any(are_one_name(each, name) for each in buyers for name in names):
            return True
        is_registered = firm_of(self._value("sellerId")) in lesson.marks.registrations
        # A sister company adds a word to the name, and shares the look.
        is_longer_name = bool(lesson.letterhead) and lesson.letterhead in name_key(seller)
        is_another = bool(seller) and (self._fields["seller"].sure or is_longer_name)
        return is_another and not is_registered

    def _value(self, name: str) -> str:
        return self._fields[name].value if name in self._fields else ""
