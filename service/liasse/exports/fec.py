"""A folder's entries in the layout of the FEC, for an accounting program to import."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import IO

from liasse.books.bills import EURO
from liasse.books.journal import Entry, journal_of
from liasse.books.postings import Posting
from liasse.documents.contents import FolderContents
from liasse.exports.cells import inert
from liasse.exports.style import Report, Style
from liasse.locales import catalogue, translate
from liasse.models.fields import format_number
from liasse.store.incoming import printable

COLUMNS = (
    *("JournalCode", "JournalLib", "EcritureNum", "EcritureDate", "CompteNum", "CompteLib"),
    *("CompAuxNum", "CompAuxLib", "PieceRef", "PieceDate", "EcritureLib", "Debit", "Credit"),
    *("EcritureLet", "DateLet", "ValidDate", "Montantdevise", "Idevise"),
)
_JOURNALS = {"purchase": "AC", "sale": "VE", None: "OD"}
_LONGEST_TEXT = 200
# The layout has no quoting: some programs part columns at a bar, and others pair quotation marks.
_HARMLESS = str.maketrans('|"', "/'")


def write_fec(contents: FolderContents, style: Style, file: IO[bytes]) -> Report:
    journal = journal_of(contents)
    file.write(_line(COLUMNS))
    for number, entry in enumerate((each for each in journal if each.postings), 1):
        file.writelines(map(_line, _rows(number, entry, style)))
    counts = Counter(entry.standing for entry in journal)
    return Report(
        {each: counts[each] for each in ("booked", "to-check", "not-booked", "left-out")},
        [_notice(entry, style) for entry in journal if entry.remarks],
    )


def _line(cells: tuple[str, ...]) -> bytes:
    return "\t".join(cells).encode() + b"\r\n"


def _rows(number: int, entry: Entry, style: Style) -> Iterator[tuple[str, ...]]:
    journal = _JOURNALS[entry.party.side if entry.party else None]
    day, bill = entry.date.isoformat().replace("-", ""), entry.bill
    foreign = ("", "")
    if bill and bill.total and bill.currency not in {EURO, ""}:
        foreign = _amount(bill.total), _text(bill.currency)
    for posting in entry.postings:
        party = entry.party if posting.purpose == "party" else None
        party_name = party and (party.name or translate("entry.sundry", style.lang))
        yield (
            *(journal, translate(f"journal.{journal}", style.lang), str(number), day),
            *(posting.account, _account_name(posting.account, style)),
            *(party.id if party else "", _text(party_name or "")),
            *(_text(_reference(entry)), day, _text(_label(entry, posting, style))),
            *(_amount(max(posting.amount, Decimal(0))), _amount(max(-posting.amount, Decimal(0)))),
            *("", "", day, *foreign),
        )


def _account_name(account: str, style: Style) -> str:
    known = catalogue(style.lang).get(f"account.{account}")
    return known or translate("account.chosen", style.lang, number=account)


def _reference(entry: Entry) -> str:
    """With no number, the start of its file's hash and its page lead back to it."""
    paper, start = entry.paper, entry.state.document.hash[:8]
    return (paper.value("number") or f"{start}-{paper.first_page}") if paper else start


def _label(entry: Entry, posting: Posting, style: Style) -> str:
    """Its mark comes first, since some programs keep only the start of a label."""
    if entry.party and entry.paper:
        name = entry.party.name or entry.state.file_name
        words = [name, style.type_name(entry.paper.type), entry.paper.value("number")]
    else:
        words = [_place(entry, style)]
    if posting.rate:
        words.append(f"{format_number(posting.rate).replace('.', ',')} %")
    if posting.purpose in {"untaxed", "taken-off"}:
        words.append(translate(f"entry.{posting.purpose}", style.lang))
    if entry.remarks:
        words = [_mark(entry, style), *words, f"({_remarks(entry, style)})"]
    return " ".join(words)


def _notice(entry: Entry, style: Style) -> str:
    return printable(f"{_mark(entry, style)} {_place(entry, style)} ({_remarks(entry, style)})")


def _mark(entry: Entry, style: Style) -> str:
    return translate(f"entry.{entry.standing}", style.lang)


def _remarks(entry: Entry, style: Style) -> str:
    return ", ".join(translate(f"remark.{code}", style.lang) for code in entry.remarks)


def _place(entry: Entry, style: Style) -> str:
    name, result = entry.state.file_name, entry.state.result
    if entry.paper and result and len(result.papers) > 1:
        return f"{name}, {translate('place.page', style.lang, page=entry.paper.first_page)}"
    return name


def _amount(amount: Decimal) -> str:
    return f"{amount + 0:.2f}".replace(".", ",")


def _text(text: str) -> str:
    return inert(printable(re.sub(r"\s+", " ", text)).translate(_HARMLESS))[:_LONGEST_TEXT]
