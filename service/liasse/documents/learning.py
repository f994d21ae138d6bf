"""Passing on what a paper has taught, or no longer teaches, to its supplier's other papers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from liasse.documents.listing import list_states
from liasse.documents.submit import extract_later
from liasse.extraction.parties.keys import are_one_name, name_key
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.folder import Client
from liasse.models.lessons import Lesson
from liasse.models.papers import PaperSummary
from liasse.store.folders import description_of, of_client, of_same_client
from liasse.store.guidance import lessons_for
from liasse.store.paths import Document, Folder
from liasse.store.related import pupils_of, teaches

_SOME_LIKENESS = 0.5


@contextmanager
def passing_on_lessons(
    folder: Folder, new_client: Client | None = None, *, restored: Document | Folder | None = None
) -> Iterator[None]:
    """Around papers' leaving or joining a folder, or a change of its client or its members.

    What is `restored` has nothing to learn from the lessons that it brings back.
    """
    kin = of_same_client(folder)
    kin += of_client(folder.data, new_client) if new_client else []
    others = _one_of_each_kind(each for each in kin if each != folder)
    before = {each: lessons_for(each) for each in (folder, *others)}
    yield
    documents = {document for each in before for document in followers(each, before[each])}
    extract_later(each for each in documents if restored not in (each, each.folder))


def _one_of_each_kind(folders: Iterable[Folder]) -> list[Folder]:
    """Folders of one client that teach each other have the same lessons, so one stands for all."""
    chosen: list[tuple[Folder, Client | None]] = []
    for folder in folders:
        client = description_of(folder).client
        alike = (each for each, its_client in chosen if its_client == client)
        if not any(teaches(each, folder) and teaches(folder, each) for each in alike):
            chosen.append((folder, client))
    return [folder for folder, _ in chosen]


def followers(
    folder: Folder, before: Sequence[Lesson], teacher: tuple[Document, int] | None = None
) -> list[Document]:
    """The documents with a paper that may be read otherwise, since the lessons were these.

    `teacher` is the paper that has just been checked, which has nothing to learn from itself,
    unless its seller proves to be the party that was taken for its buyer.
    """
    after = lessons_for(folder)
    known, kept = ({each.gist for each in lessons} for lessons in (before, after))
    # A correction counts even if it is not new: it may overrule another one again.
    learnt = [
        each for each in after if each.gist not in known or (each.misread and each not in before)
    ]
    forgotten = [each for each in before if each.gist not in kept]

    def follows(document: Document, paper: PaperSummary) -> bool:
        is_teacher = (document, paper.first_page) == teacher
        is_swapped = is_teacher and are_one_name(paper.value("seller"), paper.value("buyer"))
        return _follows(paper, [] if is_teacher and not is_swapped else learnt, forgotten)

    return [
        state.document
        for each in (pupils_of(folder) if learnt or forgotten else ())
        for state in list_states(each)
        if state.result and any(follows(state.document, paper) for paper in state.result.papers)
    ]


def _follows(paper: PaperSummary, learnt: list[Lesson], forgotten: list[Lesson]) -> bool:
    has_learnt = any("known-supplier" in each.reasons for each in paper.fields.values())
    lessons = [each for each in learnt if each.misread or _may_settle(each, paper.doubts)]
    lessons += (each for each in forgotten if each.misread or has_learnt)
    return paper.review != "approved" and any(_may_concern(each, paper) for each in lessons)


def _may_settle(lesson: Lesson, doubts: list[str]) -> bool:
    taught = {*lesson.values, *(anchor.field for anchor in lesson.anchors)}
    return any((DOCUMENT_TYPE if doubt == "type" else doubt) in taught for doubt in doubts)


def _may_concern(lesson: Lesson, paper: PaperSummary) -> bool:
    """Extraction decides. This only spares it the papers that have nothing in common."""
    marks = paper.features.marks
    if marks is None:  # An earlier release read it.
        return paper.value("seller") in {lesson.values.get("seller"), lesson.misread.get("seller")}
    is_alike = lesson.marks.share_found_in(marks) >= _SOME_LIKENESS
    is_named = name_key(paper.value("seller")) == lesson.letterhead
    return is_alike or is_named or lesson.marks.shares_an_identifier_with(marks)
