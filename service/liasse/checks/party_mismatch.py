"""The papers of a sale differ on a party's name or date of birth."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails
from liasse.sale.differences import differences_among
from liasse.sale.file import sale_in


class _Details(CheckDetails):
    person: str
    person_id: str
    expected: str
    found: list[str]


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    sale = sale_in(papers, today)
    for difference in differences_among(sale.parties if sale else []):
        person, versions = difference.person, difference.versions
        firsts = [version[0] for version in versions]
        readings = firsts + [each for version in versions for each in version[1:]]
        details = _Details(
            field=difference.attribute,
            value=firsts[1].written,
            person=person.name,
            person_id=person.id,
            expected=firsts[0].written,
            found=[each.written for each in firsts[1:]],
            places=[each.place for each in readings],
        )
        yield Alarm(
            list(dict.fromkeys(each.naming.filed for each in readings)),
            details,
            marked=[each.filed for each in difference.at_fault],
            facts=[f"{person.id} {each.key}" for each in firsts],
        )


CHECK = CheckRule("party-mismatch", 2, _find)
