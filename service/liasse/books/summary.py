"""What a folder's entries come to, before they are exported."""

from collections import Counter

from liasse.books.bills import bills_in
from liasse.books.journal import journal_of
from liasse.books.vat import vat_by_rate
from liasse.documents.contents import FolderContents
from liasse.models.books import BooksSummary, EntryNotice


def summary_of(contents: FolderContents) -> BooksSummary:
    journal = journal_of(contents)
    notices = [
        EntryNotice(
            file_hash=entry.state.document.hash,
            file_name=entry.state.file_name,
            page=entry.paper.first_page if entry.paper else None,
            standing=entry.standing,
            remarks=entry.remarks,
        )
        for entry in journal
        if entry.remarks
    ]
    counts = Counter(entry.standing for entry in journal)
    return BooksSummary(
        vat=vat_by_rate(bills_in(contents)), booked_count=counts["booked"], notices=notices
    )
