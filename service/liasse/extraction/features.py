"""The little that the folder's checks need of a document, so that they never load its text."""

import re
import zlib
from itertools import combinations

from liasse.extraction.entities.accounts import is_iban
from liasse.extraction.entities.entity import of_type
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.paper_type import PageValues, Paper, Totals
from liasse.extraction.xml_comparison import XmlValue
from liasse.models.fields import format_amount
from liasse.models.papers import Features

_SKETCH_SIZE = 48
_FEWEST_MARKS = 10
# Below this, a number that fails is more likely misread than miswritten.
_SURE = 0.8
_MOST_LISTED = 20
_MOST_ALLOWANCES = 8
_ALLOWED_FOR = frozenset({"fee", "discount", "tip", "rounding", "deposit", "previous", "paid"})


def features_of(
    paper: Paper, page_values: PageValues, xml_values: dict[str, XmlValue], xml_accounts: list[str]
) -> Features:
    transcript, entities = paper.transcript, paper.found.entities
    accounts = {each.value for each in page_values.accounts if each.check != "invalid"}
    invalid = dict.fromkeys(
        (each.type, each.value)
        for each in entities
        if each.check == "invalid" and transcript.confidence(each.start, each.end) >= _SURE
    )
    accounts |= set(filter(is_iban, xml_accounts))
    invalid |= dict.fromkeys(("iban", each) for each in xml_accounts if not is_iban(each))
    facts = of_type(entities, "date", "amount", "iban", "mrz", "nir", "person")
    return Features(
        accounts=sorted(accounts)[:_MOST_LISTED],
        invalid=list(invalid)[:_MOST_LISTED],
        expiry=page_values.expiry_date,
        allowances=[] if "total" in xml_values else _allowances(paper, page_values.totals),
        page_says={name: each.page_says for name, each in xml_values.items() if each.page_says},
        facts=_hash(" ".join(sorted({alphanumeric(each.value) for each in facts}))),
        sketch=sketch_of(transcript.text),
        length=len(transcript.text),
        ledger=page_values.ledger,
        sale=page_values.sale,
    )


def _allowances(paper: Paper, totals: Totals) -> list[str] | None:
    """What may rightly stand between net plus tax and the total; None if there is no telling."""
    three = [each for each in (totals.net, totals.tax, totals.total) if each]
    confidences = (paper.transcript.confidence(each.start, each.end) for each in three)
    if not totals.should_add_up or min(confidences) < _SURE:
        return None
    first, last = min(three).start, max(three).start
    between = [
        each for each in paper.found.figures if first < each.start < last and each not in three
    ]
    named = [each.figure for each in paper.amounts if each.role in _ALLOWED_FOR]
    values = sorted({abs(each.value) for each in [*between, *named] if not each.is_whole})
    values = values[:_MOST_ALLOWANCES]
    pairs = [each for a, b in combinations(values, 2) for each in (b + a, b - a)]
    all_together = [sum(values[1:], values[0])] if values else []
    return [format_amount(value) for value in {*values, *pairs, *all_together}]


def _hash(text: str) -> str:
    return f"{zlib.crc32(text.encode()) >> 8:06x}"


def sketch_of(text: str) -> str:
    """The smallest hashes of the names and numbers: they tell two copies of one form apart."""
    words = set(re.findall(r"[^\W_]{2,}", " ".join(set(text.split()))))
    marks = {word for word in words if not word.islower()}
    hashes = {_hash(fold(word)) for word in (marks if len(marks) >= _FEWEST_MARKS else words)}
    return " ".join(sorted(hashes)[:_SKETCH_SIZE])
