"""The people who stand under a label, such as "Titulaire", or above a postal address."""

from collections.abc import Iterator
from itertools import islice

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.people.births import assign_births
from liasse.extraction.people.mentions import people_in
from liasse.extraction.people.passages import Passage, columns_under, passage_of
from liasse.extraction.people.person import Cast, Person, distinct
from liasse.extraction.sentences import wording
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.sale import Role

_HEAD = 6000
_MOST_LABELS, _MOST_ADDRESSES = 6, 6
_LINES_OF_NAMES, _LINES_OF_AN_ADDRESS = 3, 5
_POSTCODE = LazyPattern(r"(?:.{0,45}[ ,])?\d{5} [^\W\d]")
_AND = wording(r"(?:,? et)? (?:(?:m|mr|mme|monsieur|madame)\.? )?")
_ENDS_A_LIST = wording(
    r"""(?:\A|(?<=[\n\t]))[\W\d]*(?:l[ea]s? |l'|votre |vos )?(?:objet|cautions?|garant\w*|preteur
    |vendeurs?|notaire|conseill\w+|agence|caracteristiques|plan de|operation|projet|financement|bien
    |operateur|technicien|diagnostiqueur|expert|employeur|domiciliation|signature|accompagnateur
    |locataire|proprietes)\b"""
)


def label(words: str) -> LazyPattern:
    """For words that head a cell, alone or before a colon."""
    lead = r"(?:(?:nom|noms|identite|identification|designation|coordonnees)\b[^:]{0,20}? )?"
    article = r"(?:l[ea]s? |l'|le ?\(s\) |du |des |de l'|votre |vos )?"
    tail = r"(?:s|\(s\))?(?:[^:.,\n]{0,30}(?::|\Z|\.\.\.)|(?= (?:m|mr|mme|monsieur|madame)\b))"
    return wording(rf"(?:article)?[\W\d]*{lead}{article}(?:{words}){tail}")


def people_under(
    paper: Paper,
    heading: LazyPattern,
    *,
    lines: int = _LINES_OF_NAMES,
    is_prose: bool = False,
    surname_first: bool = False,
) -> list[Person]:
    """Those within so many lines of it. They come with their births, where these are given."""
    transcript = paper.transcript
    labels = (
        cell
        for cell in transcript.cells_in(0, _HEAD)
        if heading.match(transcript.folded[cell.start : cell.end])
    )
    people = []
    for cell in islice(labels, _MOST_LABELS):
        passage = _passage_under(transcript, cell, heading, lines)
        people += _parties_in(paper, passage, is_prose=is_prose, surname_first=surname_first)
    return people


def people_in_boxes(paper: Paper) -> list[Person]:
    """Those whose surname and given names have a label each."""
    return [each for each in people_at_the_start(paper) if each.given_span]


def people_at_the_start(paper: Paper) -> list[Person]:
    return _parties_in(
        paper, Passage(paper.transcript, paper.transcript.text[:_HEAD]), is_prose=True
    )


def people_born(paper: Paper) -> list[Person]:
    """Those whose birth is given, at the start of the paper."""
    return [each for each in people_at_the_start(paper) if each.birth]


def people_called(paper: Paper, apposition: LazyPattern) -> list[Person]:
    """Those whose names it follows, as in "M. Roux et Mme Vidal, propriétaires"."""
    folded, called = paper.transcript.folded, list[Person]()
    for person in reversed(people_at_the_start(paper)):
        is_joined = called and _AND.fullmatch(folded, person.end, called[0].start)
        if is_joined or apposition.match(folded, person.end):
            called.insert(0, person)
    return called


def _parties_in(
    paper: Paper, passage: Passage, *, is_prose: bool = False, surname_first: bool = False
) -> list[Person]:
    people = people_in(passage, is_prose=is_prose, surname_first=surname_first)
    dates = of_type(paper.entities_in(0, len(passage.text)), "date")
    rows = {paper.transcript.cell_at(each.start).row for each in people}
    own = [
        e for e in dates if passage.holds(e.start) or paper.transcript.cell_at(e.start).row in rows
    ]
    assign_births(passage, people, own)
    return [each for each in people if each.standing == "party"]


def _passage_under(
    transcript: Transcript, label: Cell, heading: LazyPattern, lines: int
) -> Passage:
    row = transcript.row_of(label)
    beside = row[row.index(label) + 1 :]
    is_a_heading = [bool(heading.match(transcript.folded[e.start : e.end])) for e in beside[:1]]
    has_its_value_beside = not any(is_a_heading) and people_in(
        passage_of(transcript, beside[:1]), is_prose=False
    )
    if len(row) == 1:
        page_end = transcript.page_end(label.start)
        cells = transcript.cells_in(label.start, page_end)
    elif has_its_value_beside:
        cells = [label, *columns_under(transcript, row)[row.index(label) + 1], *beside]
    else:
        cells = columns_under(transcript, row)[row.index(label)]
    rows = sorted({each.row for each in cells})[: lines + 1]
    passage = passage_of(transcript, (each for each in cells if each.row in rows))
    end = _ENDS_A_LIST.search(passage.folded, label.end)
    return Passage(transcript, passage.text[: end.start()]) if end else passage


def private_persons(paper: Paper, named: TextField | None) -> list[Person]:
    """Those of the block in which that name stands. A firm's contact person is not one."""
    if named is None:
        return []
    transcript = paper.transcript
    cell = transcript.cell_at(named.span[0])
    above, below = (list(islice(transcript.column(cell, step, 1.2), 2)) for step in (-1, 1))
    passage = passage_of(transcript, [*above, cell, *below])
    people = _parties_in(paper, passage)
    is_a_person = any(each.start < named.span[1] and named.span[0] < each.end for each in people)
    return people if is_a_person and not any(each.legal_form for each in people) else []


def addressees(paper: Paper, *, surname_first: bool = False) -> Iterator[Person]:
    transcript = paper.transcript
    towns = (e for e in transcript.cells_in(0, _HEAD) if _POSTCODE.match(transcript.text_of(e)))
    for town in islice(towns, _MOST_ADDRESSES):
        block = islice(transcript.column(town, -1, 1.5), _LINES_OF_AN_ADDRESS)
        yield from _parties_in(paper, passage_of(transcript, block), surname_first=surname_first)


def cast_as(role: Role, people: list[Person]) -> Cast:
    return distinct((role, each) for each in people)
