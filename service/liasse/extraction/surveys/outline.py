"""How a dossier's headings are set, and which lines belong to each."""

from collections import defaultdict

from liasse.extraction.fields.field import Span
from liasse.extraction.fields.surroundings import relative_size, row_span
from liasse.extraction.sentences import sentence_around, wording
from liasse.extraction.surveys.headings import Heading, find_headings
from liasse.extraction.transcript import Transcript

CONTENTS = wording(
    r"""\b(?:(?:diagnostics?|missions?|prestations?|rapports?|controles?|reperages?)(?:\(s\))?
     (?:realise|effectue|joint|inclus|contenu)\w*(?:\(s\))?[^:.\n\t]{0,30}[:\n\t]
    |(?:ai|avons) (?:dresse|etabli|realise|effectue)
    |dossier (?:comprend|contient|comporte|regroupe)|(?:contenu|composition) du dossier)"""
)
# Under these, the kinds are the surveyor's skills, or the law's periods.
_ASIDE = wording(
    r"""(?m)^(?:\W*(?:certificats? de competences?|certifications?\b[^:\n]*$|domaines?\b
    |attestation (?:d'assurance|de competence|de certification)|rappel\b
    |durees? de validite (?:des|par)|nos (?:prestations|services|competences)))"""
)
_SAYS_MORE = wording(r"[:.]|\d{4}|\b(?:a|est|ete)\b")
_LARGE = 1.15
_ROWS_OF_AN_ENTRY, ROWS_OF_A_SHORT_SECTION = 3, 8


class Outline:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self.headings = list(find_headings(transcript))
        self._starts_by_row = defaultdict(set)
        for heading in self.headings:
            self._starts_by_row[heading.cell.row].add(heading.cell.start)

    def is_title(self, heading: Heading) -> bool:
        return heading.is_full_name and relative_size(self._transcript, heading.cell) > _LARGE

    def is_aside(self, heading: Heading) -> bool:
        page_start = self._transcript.page_spans[heading.cell.page - 1][0]
        return bool(_ASIDE.search(self._transcript.folded, page_start, heading.cell.start))

    def is_alone_on_its_row(self, heading: Heading) -> bool:
        rest = self._transcript.text[heading.name_end : self._rows_end(heading, 1)]
        return "\t" not in rest and not rest.partition(":")[2].strip()

    def follows_in_a_list(self, index: int) -> bool:
        if not index:
            return False
        earlier, heading = self.headings[index - 1 : index + 1]
        is_next = heading.cell.row - earlier.cell.row <= 1 and earlier.kind != heading.kind
        return is_next and earlier.cell.page == heading.cell.page and self._is_bare(earlier)

    def _is_bare(self, heading: Heading) -> bool:
        rest = self._transcript.text[heading.name_end : heading.cell.end]
        return not _SAYS_MORE.search(rest)

    def is_in_contents(self, index: int) -> bool:
        while self.follows_in_a_list(index):
            index -= 1
        start = self.headings[index].cell.start
        above = row_span(self._transcript, max(0, start - 3))[0]
        return bool(CONTENTS.search(self._transcript.folded, above, start))

    def statement_end(self, heading: Heading) -> int:
        """Of what is said first: the rest of a row, or the sentence under a heading."""
        row_end = self._rows_end(heading, 2 if self.is_alone_on_its_row(heading) else 1)
        return max(row_end, sentence_around(self._transcript, row_end - 1, row_end - 1)[1])

    def _rows_end(self, heading: Heading, rows: int) -> int:
        page_end = self._transcript.page_spans[heading.cell.page - 1][1]
        cells = self._transcript.cells_in(
            self._transcript.cell_at(heading.cell.start).start, page_end
        )
        return max(each.end for each in cells if each.row < heading.cell.row + rows)

    def entry(self, index: int) -> Span:
        """The few lines that belong to a heading for sure."""
        heading = self.headings[index]
        if not self.is_alone_on_its_row(heading):
            rows = _ROWS_OF_AN_ENTRY
        else:
            rows = 1 if self.follows_in_a_list(index) else ROWS_OF_A_SHORT_SECTION
        end = self._rows_end(heading, rows)
        for other in self.headings[index:]:
            if other.cell.start > heading.cell.start and other.kind != heading.kind:
                return heading.name_end, max(heading.name_end, min(end, self.own_start(other)))
        return heading.name_end, end

    def own_start(self, heading: Heading) -> int:
        """A table may put the date before the survey's name."""
        opens_its_cell = self._transcript.cell_at(heading.cell.start) == heading.cell
        if opens_its_cell and not self.shares_its_row(heading):
            return row_span(self._transcript, heading.cell.start)[0]
        return heading.cell.start

    def shares_its_row(self, heading: Heading) -> bool:
        return len(self._starts_by_row[heading.cell.row]) > 1
