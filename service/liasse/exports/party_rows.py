"""The workbook's sheets of whom and what the papers name: parties, parcels and reports."""

from collections.abc import Callable

from liasse.documents.contents import FolderContents
from liasse.exports.cells import Columns, Rows, Sheet, columns, field_columns, typed
from liasse.exports.style import Style
from liasse.locales import label
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.papers import ResultPaper


def party_sheet(contents: FolderContents, style: Style) -> Sheet:
    def rows(paper: ResultPaper) -> Rows:
        for party in paper.parties:
            yield [
                *(party.page, label("party-role", party.role, style.lang)),
                *(party.surname, party.given_names, party.married_name),
                *(typed("date", party.birth_date), party.legal_form),
            ]

    names = columns(style, surname=24, givenNames=24, marriedName=24)
    own = [*columns(style, role=14), *names, *columns(style, birthDate=14, legalForm=14)]
    return _sheet("parties", own, rows, contents, style)


def parcel_sheet(contents: FolderContents, style: Style) -> Sheet:
    def rows(paper: ResultPaper) -> Rows:
        return ([parcel.page, parcel.value] for parcel in paper.placed_parcels)

    return _sheet("parcels", columns(style, parcel=12), rows, contents, style)


def report_sheet(contents: FolderContents, style: Style) -> Sheet:
    def rows(paper: ResultPaper) -> Rows:
        for report in paper.reports:
            finding = style.text("found" if report.is_positive else "not-found")
            yield [
                *(report.page, label("report-kind", report.kind, style.lang)),
                *(typed("date", report.date), typed("date", report.expiry_date)),
                None if report.is_positive is None else finding,
            ]

    dates = field_columns(style, "date", "expiryDate")
    own = [*columns(style, report=28), *dates, *columns(style, finding=12)]
    return _sheet("reports", own, rows, contents, style)


def _sheet(
    name: str,
    own: Columns,
    rows_of: Callable[[ResultPaper], Rows],
    contents: FolderContents,
    style: Style,
) -> Sheet:
    """Each row starts with its page, and comes after the cells that say which paper it is of."""
    headings = [
        *columns(style, exhibit=6, fileName=32, paper=8, review=12),
        *field_columns(style, DOCUMENT_TYPE),
        *columns(style, page=8),
        *own,
    ]
    rows: Rows = (
        [
            *(number, state.file_name, paper.id, style.text(paper.review)),
            *(style.type_name(paper.type), *cells),
        ]
        for number, state, result in contents.whole_results()
        for paper in result.papers
        for cells in rows_of(paper)
    )
    return Sheet(style.text(name), headings, rows)
