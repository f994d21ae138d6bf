"""A firm that is a party, such as a family's SCI."""

import re
from collections.abc import Iterator

from liasse.extraction.entities.proper_names import CAPITAL
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.people.passages import Passage
from liasse.extraction.people.person import Person
from liasse.extraction.sentences import wording

_FORMS = r"SCI|SCCV|SARL|SASU?|EURL|SNC|SCEA|GFA"
_SPELLED_FORMS = {
    "SCI": wording("societe civile immobiliere"),
    "SARL": wording("societe a responsabilite limitee"),
    "SAS": wording("societe par actions simplifiee"),
}
_WORD = rf"(?:{CAPITAL}|\d)[\w'’&-]*"
_NAME = rf"{_WORD}(?:[ \t](?:(?:de|du|des|la|les?|et|&) |[dl]['’]){{0,2}}{_WORD}){{0,6}}"
_FIRM = LazyPattern(
    rf"(?:(?i:\bla\s+soci[ée]t[ée](?:\s+civile(?:\s+immobili[èe]re)?)?\s+(?:d[ée]nomm[ée]e\s+)?"
    rf"|(?:d[ée]nomination(?:\s+sociale)?|raison\s+sociale)\s*[:\t]\s*)|\b(?=(?:{_FORMS})\s))"
    r"(?!\w+\s+(?:IBAN|BIC|RIB|RCS|SIRE[NT])\b)"
    rf"[«\"“]?\s*(?P<name>(?:(?:{_FORMS})\s+[«\"“]?\s*)?(?:(?:de|du|des|la) ){{0,2}}{_NAME})"
)
_REACH = 120


def firms_in(passage: Passage) -> Iterator[Person]:
    for match in _FIRM.finditer(passage.text):
        name = " ".join(re.sub('[«"“]', "", match["name"]).split())
        around = match.start(), match.end() + _REACH
        short = re.compile(rf"\b(?:{_FORMS})\b").search(passage.text, *around)
        spelled = (
            form
            for form, as_words in _SPELLED_FORMS.items()
            if as_words.search(passage.folded, *around)
        )
        form = short[0] if short else next(spelled, "")
        if form and name != form:
            yield Person(*match.span(), name, match.span("name"), legal_form=form)
