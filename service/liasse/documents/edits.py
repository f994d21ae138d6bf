"""What each thing that a person does to a paper makes of its document's corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from liasse import clock
from liasse.documents.stale import SeenPaper
from liasse.models.corrections import Approval, Change, Corrections, PaperCorrections
from liasse.models.fields import DOCUMENT_TYPE, FieldValue, Place
from liasse.models.history import Author
from liasse.models.lessons import Lesson
from liasse.models.papers import LineItem, ResultPaper, TaxLine, Transaction
from liasse.models.sale import Mention, Party, Report

Rows = (
    list[LineItem] | list[TaxLine] | list[Transaction] | list[Party] | list[Mention] | list[Report]
)


@dataclass(frozen=True)
class PaperEdit:
    """None withdraws a correction."""

    values: dict[str, str | None] = field(default_factory=dict)
    """Of fields, and of the type."""
    places: dict[str, Place] = field(default_factory=dict)
    rows: dict[str, Rows | None] = field(default_factory=dict)
    review: Literal["approved", "to-check"] | None = None
    seen: SeenPaper = field(default_factory=SeenPaper)
    """What the person had before them."""


class CorrectionLog:
    """Each method logs a change, and puts it in force. `page` is the first page of its paper."""

    def __init__(self, corrections: Corrections, author: Author) -> None:
        self.corrections = corrections
        self._author, self._now = author, clock.timestamp()

    def edit(self, page: int, shown: ResultPaper | None, edit: PaperEdit) -> None:
        """All of it but an approval, which must wait for the fields of a new type."""
        # The type first, since it sets aside the values that were typed before it.
        for name in sorted(edit.values, key=lambda name: name != DOCUMENT_TYPE):
            old = _shown_value(shown, name) if shown else None
            self._set_value(page, name, old, edit.values[name], edit.places.get(name))
        for name, rows in edit.rows.items():
            self._log(page, name, getattr(shown, name, None), rows)
            self._update(page, **{name: rows})
        # These bring back values that the person has not seen.
        is_withdrawal = None in (*edit.values.values(), *edit.rows.values())
        is_retyped = shown and edit.values.get(DOCUMENT_TYPE, shown.type) != shown.type
        if edit.review == "to-check":
            self._log(page, "review", shown and shown.review, "to-check")
            self._update(page, approval=None, is_queried=True)
        elif is_withdrawal or is_retyped:
            self._withdraw_approval(page)

    def approve(self, page: int, shown: ResultPaper) -> None:
        approval = Approval(
            pages=shown.pages,
            type=shown.type,
            fields={name: _approved(each) for name, each in shown.fields.items()},
            lines=shown.lines,
            taxes=shown.taxes,
            transactions=shown.transactions,
            parties=shown.parties,
            parcels=shown.placed_parcels,
            reports=shown.reports,
        )
        self._log(page, "review", shown.review, "approved")
        self._update(page, approval=approval, is_queried=False)

    def keep_lesson(self, page: int, lesson: Lesson | None) -> None:
        """It follows from the changes, and is not one."""
        said = self.corrections.of_paper(page)
        if lesson != said.lesson:
            said = said.model_copy(update={"lesson": lesson})
            self.corrections = self.corrections.with_paper(page, said)

    def split(self, shown: dict[int, ResultPaper], starts: list[int] | None) -> None:
        """The corrections of a paper that joins the one before are kept, should it part again."""
        old_starts = [paper.first_page for paper in shown.values()]
        self._log(None, "starts", old_starts, starts)
        self.corrections = self.corrections.model_copy(update={"starts": starts})
        if starts is None:
            return
        end = max(paper.pages[-1] for paper in shown.values()) + 1
        ranges = [list(range(*edges)) for edges in pairwise([*starts, end])]
        new = [pages for pages in ranges if pages[0] not in old_starts]
        for page, paper in shown.items():
            if paper.pages not in ranges:
                self._withdraw_approval(page)
                self.keep_lesson(page, None)
                self._hand_over(page, paper, new, keeps_its_start=paper.first_page in starts)

    def _hand_over(
        self, page: int, old: ResultPaper, new: Sequence[list[int]], *, keeps_its_start: bool
    ) -> None:
        """A value goes with the page that prints it, and all else with most of its paper."""
        said = self.corrections.of_paper(page)
        overlaps = {pages[0]: len(set(pages) & set(old.pages)) for pages in new}
        heir = max(overlaps, key=overlaps.__getitem__, default=page)
        heir = heir if overlaps.get(heir) and not keeps_its_start else page
        for name in sorted(said.values, key=lambda name: name != DOCUMENT_TYPE):
            place = said.places.get(name)
            target = next((pages[0] for pages in new if place and place.page in pages), heir)
            if target != page:
                self._set_value(page, name, said.values[name], None, None)
                self._set_value(target, name, None, said.values[name], place)
        for name in said.typed_rows if heir != page else ():
            self.edit(page, old, PaperEdit(rows={name: None}))
            self.edit(heir, None, PaperEdit(rows={name: getattr(said, name)}))

    def _set_value(
        self, page: int, name: str, old: str | None, new: str | None, place: Place | None
    ) -> None:
        said = self.corrections.of_paper(page)
        values = {key: each for key, each in said.values.items() if key != name}
        places = {key: each for key, each in said.places.items() if key != name}
        before_type = [*values] if name == DOCUMENT_TYPE else said.before_type
        self._log(page, name, old, new, place)
        self._update(
            page,
            values=values if new is None else values | {name: new},
            places=places | {name: place} if new and place and place.page else places,
            before_type=[each for each in before_type if each != name],
        )

    def _withdraw_approval(self, page: int) -> None:
        if self.corrections.of_paper(page).approval:
            self._log(page, "review", "approved", None)
            self._update(page, approval=None)

    def _update(self, page: int, **changes: object) -> None:
        said: PaperCorrections = self.corrections.of_paper(page)
        said = said.model_copy(update=changes | {"timestamp": self._now})
        self.corrections = self.corrections.with_paper(page, said)

    def _log(
        self, page: int | None, name: str, old: object, new: object, place: Place | None = None
    ) -> None:
        change = Change(
            timestamp=self._now,
            by=self._author.address,
            user=self._author.user,
            first_page=page or None,
            field=name,
            old=_as_json(old),
            new=_as_json(new),
            **dict(place or Place()),
        )
        log = [*self.corrections.log, change]
        self.corrections = self.corrections.model_copy(update={"log": log, "is_followed_up": False})


def _shown_value(paper: ResultPaper, name: str) -> str | None:
    return paper.type if name == DOCUMENT_TYPE else paper.value(name) or None


def _as_json(value: object) -> JsonValue:
    plain: JsonValue = to_jsonable_python(value)
    return plain


def _approved(field: FieldValue) -> FieldValue:
    reasons = list(dict.fromkeys([*field.reasons, "approved"]))
    return field.model_copy(
        update={"sure": True, "confidence": 1.0, "reasons": reasons, "alternatives": []}
    )
