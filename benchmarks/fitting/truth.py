"""Whether a value agrees with a paper's truth."""

from decimal import Decimal
from typing import Any

from rapidfuzz import fuzz

from benchmarks.fitting.samples import Truth
from liasse.extraction.folding import alphanumeric
from liasse.extraction.papers import FIELDS, paper_type_named
from liasse.extraction.parties.keys import firm_of, name_key
from liasse.extraction.scoring import Candidate

_FIELD_OF_QUESTION = {"holder": "seller", "netPay": "total", "payDate": "date"}
_NUMBERS = {"amount", "quantity", "unitPrice", "rate", "taxRate"}
_LONGEST_EXTRA = 25


def agrees(name: str, found: str | None, wanted: str | None, *, exactly: bool = False) -> bool:
    """Unless `exactly`, a name may have a few more words than its truth."""
    if found is None or wanted is None:
        return found == wanted
    if FIELDS.get(name) == "amount" or name in _NUMBERS:
        return Decimal(found) == Decimal(wanted)
    if FIELDS.get(name) == "name":
        one, other = name_key(found), name_key(wanted)
        is_within = other in one and len(one) <= len(other) + _LONGEST_EXTRA
        return (
            fuzz.ratio(one, other) >= 90 if exactly else is_within or fuzz.ratio(one, other) >= 80
        )
    one, other = alphanumeric(found), alphanumeric(wanted)
    if name == "description":
        return fuzz.ratio(one, other) >= 60 or (len(one) > 3 and (one in other or other in one))
    return firm_of(one.upper()) == firm_of(other.upper()) if name.endswith("Id") else one == other


def rows_agree(found: dict[str, Any], wanted: dict[str, str]) -> bool:
    judged = wanted.keys() - {"taxRate"}
    return all(agrees(name, found.get(name), wanted[name]) for name in judged)


def type_of(truth: Truth) -> str | None:
    """Among the types that Liasse has."""
    name = truth.get("type")
    return name and ("contract" if name in {"deed", "loan-offer"} else paper_type_named(name).name)


def marks(
    question: str, candidates: list[Candidate], truth: Truth, *, exactly: bool = False
) -> list[bool] | None:
    """Whether each candidate is right, then whether "none" is. None if the truth does not say."""
    name = _FIELD_OF_QUESTION.get(question, question)
    if name == "type":
        wanted = type_of(truth)
        return [
            *(
                each.value == wanted if wanted else paper_type_named(each.value).is_bill
                for each in candidates
            ),
            False,
        ]
    if name == "start":
        is_start = int(candidates[0].value) in truth["starts"]
        return [is_start, not is_start]
    if name == "line":
        return _marks_of_row(candidates, truth["lines"]) if "lines" in truth else None
    if name not in truth:
        return None
    wanted, values = truth[name], [each.value for each in candidates]
    if wanted and FIELDS[name] == "amount":  # The sign is not the scorer's to choose.
        wanted, values = wanted.lstrip("-"), [each.lstrip("-") for each in values]
    return [*(agrees(name, each, wanted, exactly=exactly) for each in values), wanted is None]


def _marks_of_row(candidates: list[Candidate], lines: list[dict[str, str]]) -> list[bool] | None:
    same = [
        [e for e in lines if agrees("amount", each.value, e.get("amount"))] for each in candidates
    ]
    right = [
        any(agrees("description", candidate.key, line.get("description")) for line in own)
        for candidate, own in zip(candidates, same, strict=True)
    ]
    if any(same) and not any(right) and len(lines) > 1:
        return None  # Its description may have been misread.
    # A single unit's price is also the line's amount, which comes last.
    last = max((index for index, is_right in enumerate(right) if is_right), default=len(right))
    return [index == last for index in range(len(right) + 1)]
