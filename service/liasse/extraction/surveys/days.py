"""The dates on a survey: when it was made, and until when it holds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from liasse import clock
from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.paper_type import Paper
from liasse.extraction.sentences import wording
from liasse.extraction.transcript import Transcript

Meaning = Literal["made", "expiry", "bare"]

_EXPIRY = wording(
    r"\b(?:jusqu|valable|validite|valide\b|expir|echeance|limite|peremption|renouvel)"
)
_MADE = wording(
    r"""\b(?:date\b|visite|reperage|realis|etabli|effectue|redige|edite|emis|fait\b|controle
    |intervention|mission|menee?s?\b|inspect|delivre|dresse
    |(?:rapport|constat|diagnostic|etat|dossier) du)"""
)
_AFTER_A_TOWN = wording(r"[a-z], le ?\Z")
# The dates of laws, of the building and of the order are not the survey's.
_OF_SOMETHING_ELSE = wording(
    r"""\b(?:arrete|decret|loi|norme|circulaire|permis|construction|construit|commande|naissance
    |approuve|prescrit|indexes?|avant|apres|anterieur\w*|posterieur\w*|depuis|precedent|ancien
    |etalonnage|chargement|source|installee?|mise en service|entretien|vidange|compter)\b
    (?![\s-]+(?:la )?(?:vente|carrez|boutin|travaux))[^\t;]{0,40}\Z"""
)
_OF_THE_SURVEYOR = wording(r"assur(?:ance|e|eur)|\bpolice\b|\bcertifi(?!cat de su)|\brcp?\b|cofrac")
_OF_THE_SURVEY = wording(r"visite|reperage|realis|etabli|rapport|fait\b|controle|intervention")
# The official form of risks has a box for the date of each plan and decree.
_RISK_PLAN = wording(r"(?:(?:prescrit|anticipe|approuve)(?:\tdate)?|\tdu|\tmis a jour le)\t\d\Z")
_WRAPS = wording(r"\w.{25,}\b(?:jusqu'au|le|du)\Z")
_BOX_NUMBER = wording(r"\A(?:\d\d?|[a-z])[.)°] ")
_THIS_REPORT = wording(r"\b(?:rapport|etat|constat|diagnostic|dpe)\b")
_LABEL_REACH = 70
_LONGEST_HEADER = 40
_FIRST_SURVEYS = "1996"


class Day(NamedTuple):
    meaning: Meaning
    """`bare` if nothing says what it is."""
    date: Entity


def survey_days(paper: Paper) -> Iterator[Day]:
    transcript, reached = paper.transcript, 0
    for date in of_type(paper.found.entities, "date"):
        if date.value >= _FIRST_SURVEYS and (meaning := _meaning(transcript, date, reached)):
            is_ahead = date.value > clock.today().isoformat()
            yield Day("expiry" if meaning == "bare" and is_ahead else meaning, date)
        reached = date.end


def _meaning(transcript: Transcript, date: Entity, reached: int) -> Meaning | None:
    folded, cell = transcript.folded, transcript.cell_at(date.start)
    row_start, _ = row_span(transcript, date.start)
    label = folded[max(cell.start, reached, date.start - _LABEL_REACH) : date.start]
    if label.strip() == "au" and reached > cell.start:
        label = "jusqu'au"
    elif _EXPIRY.search(label) and label.endswith(" du "):
        label = "etabli le"
    elif date.start == cell.start:
        label = _label_of_cell(transcript, date)
    if _RISK_PLAN.search(folded, row_start, cell.start + 1):
        return None
    meaning: Meaning = "bare"
    if _EXPIRY.search(label):
        meaning = "expiry"
    elif _MADE.search(label) or _AFTER_A_TOWN.search(label):
        meaning = "made"
    # An insurance's or a certificate's end may stand on the line after its name.
    is_continued = meaning == "expiry" and cell.start == row_start and row_start > 1
    is_continued &= not _THIS_REPORT.search(label)
    context = row_span(transcript, row_start - 2)[0] if is_continued else row_start
    is_the_surveyors = _OF_THE_SURVEYOR.search(folded[context : date.start] + label)
    if is_the_surveyors and not (meaning == "made" and _OF_THE_SURVEY.search(label)):
        return None
    return None if _OF_SOMETHING_ELSE.search(label) else meaning


def _label_of_cell(transcript: Transcript, date: Entity) -> str:
    """The line that it ends, the cell to its left, or the head of its column."""
    cell = transcript.part(date.start, date.end)
    left, box = next(transcript.beside(cell, -1), None), transcript.box(cell)
    over = next(transcript.column(cell, -1, reach=1), None)
    if over and _WRAPS.search(line := transcript.folded[over.start : over.end]):
        return line
    page_start = transcript.page_spans[cell.page - 1][0]
    above = (
        each
        for each in reversed(transcript.cells_in(page_start, cell.start))
        if transcript.box(each).left < box.right and box.left < transcript.box(each).right
    )
    for each in (*filter(None, [left]), *above):
        words = _BOX_NUMBER.sub("", transcript.folded[each.start : each.end])
        is_label = _EXPIRY.search(words) or _MADE.match(words) or words.endswith((" le", ":"))
        if is_label and len(words) <= _LONGEST_HEADER and not any(map(str.isdigit, words)):
            return words
    return ""
