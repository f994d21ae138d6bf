"""A paper's currency: by the signs that it prints, or else by its country."""

from collections import Counter

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import Candidate, graded, holding

_CODE = LazyPattern(r"[ :\t]{1,4}([A-Z]{3})(?=[\t\n]|\Z)")
_EURO_AREA = "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC MT NL PT SI SK"
_CURRENCIES = dict.fromkeys(_EURO_AREA.split(), "EUR") | {
    "US": "USD",
    "CA": "CAD",
    "AU": "AUD",
    "NZ": "NZD",
    "SG": "SGD",
    "GB": "GBP",
    "CH": "CHF",
    "IN": "INR",
    "MY": "MYR",
}


def find_currency(paper: Paper, total: Figure | None) -> TextField | None:
    text, found = paper.transcript.text, paper.found
    on_amounts = Counter(figure.currency for figure in found.figures if figure.currency)
    implied = _CURRENCIES.get(found.country.code) if found.country else None
    signs: dict[str, list[tuple[int, int]]] = {}
    for start, end, code in found.currency_signs:
        # Away from any amount, "Rm" and "mad" are only words.
        is_a_word = text[start:end].isalpha() and not (text[start:end].isupper() or code == "EUR")
        if on_amounts[code] or not is_a_word:
            signs.setdefault(code, []).append((start, end))
    for label in paper.transcript.terms("currency")[:1] if not signs else ():
        if stated := _CODE.match(text, label.end):  # One that the vocabulary does not list.
            signs[stated[1]], implied = [stated.span(1)], None
    candidates = []
    for code, spans in signs.items():
        written = {text[start:end] for start, end in spans}
        is_totals = bool(total and total.currency == code)
        is_dollar = written == {"$"}
        features = [
            graded("amounts", on_amounts[code], 1, 2, 4),
            graded("share", on_amounts[code] / max(1, on_amounts.total()), 0.2, 0.6, 1),
            *holding(
                on_the_total=is_totals,
                another_on_the_total=total and total.currency and not is_totals,
                the_only_one=len(signs) == 1,
                of_the_country=code == implied,
                foreign=implied and code != implied,
                bare_dollar=is_dollar,
                lower_case=all(each.islower() for each in written),
                two_letters=all(len(each) == 2 and each.isalpha() for each in written),
            ),
        ]
        candidate = Candidate(code, total[:2] if total and is_totals else spans[0], features)
        if not is_dollar and (is_totals or len(signs) == 1):
            candidate.reasons.append("labelled" if is_totals else "only-one")
        candidates.append(candidate)
    for each in candidates:
        each.reasons += ["country"] if each.value == implied and not each.reasons else []
    if found.country and implied and implied not in signs:
        features = ["implied", f"implied by {found.country.clue}", *holding(no_sign=not on_amounts)]
        candidates.append(Candidate(implied, found.country.span, features, ["country"]))
    return paper.choose("currency", candidates, can_be_absent=not (on_amounts or implied))
