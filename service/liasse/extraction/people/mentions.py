"""Every person whom a passage names: after a title, at the head of a line, or in a form."""

from collections.abc import Iterator

from msgspec.structs import replace

from liasse.extraction.people.firms import firms_in
from liasse.extraction.people.forms import people_in_forms
from liasse.extraction.people.names import (
    NameWord,
    joined,
    listed_given_names,
    name_words,
    person_named,
)
from liasse.extraction.people.passages import Passage
from liasse.extraction.people.person import Person, Sex
from liasse.extraction.sentences import wording

MAN = r"monsieur|mr\b\.?|m\b\.?"
WOMAN = r"madame|mademoiselle|(?:mme|mlle|melle|mrs|miss)\b\.?"
_TITLE = wording(
    rf"""(?<![\w'./-])(?:(?P<couple>(?:{MAN}|{WOMAN}) ?(?:et ?/ ?ou|et|ou|&|/|,)? ?(?:{MAN}
    |{WOMAN}))|(?P<man>{MAN})|(?P<woman>{WOMAN}))(?![\w'-])"""
)
_MAY_START_A_NAME = wording(
    r"""(?:\A|[\n\t:;•·*]|\d[.)/°]|\b[a-z]\)|\s[-/&]|\.\.|\bsoussign[\w()]+,?
    |\b(?:et|ou|par|a|entre|proprietaire|indivis|usufruiti\w+))\x20*(?=[^\W\d])"""
)
_ENDS_AN_UNTITLED_NAME = wording(r"\x20*(?:[,;(/&\t\n-]|\.|\Z|(?:et|ou|nee?|ep\w*|veuve)\b)")
_IS_BORN = wording(
    r"[^.;]{0,140}?\b(?:ne\(?e?\)? (?:le|a)\b|(?<=\w\s)nee |\d\d/\d\d/19\d\d|date de naissance)"
)
_IS_BORN_NEXT = wording(r"[\s,(-]*ne\(?e?\)? (?:le|a)\b")
_OTHER_NAME = wording(
    r"""(?:,[^,.\d\n]{3,40},)?[\s,(-]*(?:(?P<born>nee\b(?! a\b
    | le (?:\d|premier|[a-z-]+ [a-z]+ (?:\d|mil|deux)))|nom de (?:naissance|jeune fille))|epouse
    |ep\b\.?|epse|veuve|vve\b\.?|divorcee|nom d'usage|usage|nom d'epouse|nom marital)[\s:]*"""
)
_WIDOW = wording(r" (?:veuve|vve\.?)")
_BRACKET = wording(r" ?\(")
_SECOND_GIVEN_NAME = wording(r" (?:et|ou|&) ")
_CITED_SPOUSE = wording(
    r"""\b(?:(?:veuf|veuve|epoux|epouse|divorcee?|separee?|conjointe?
    |partenaire)\b[^.;:,]{0,45}?\bde|(?:mariee?|pacsee?|liee?|unie?|pacte civil
    |pacs)\b[^.;:]{0,110}?\bavec|(?:mariee?|pacsee?) a)[\s,]*(?:feue? )?\Z"""
)
_THIRD_PARTY_BEFORE = wording(
    r"""\b(?:represent\w+\b[^.;:]{0,50}?\bpar(?: s(?:on|a|es)\b[^.;:]{0,40})?(?::? [^.;:]{0,60} et)?
    |assistee?s? (?:de|par)|(?:fil(?:s|le)|herit\w+|succession|deces|procuration|pouvoir|tutelle
    |curatelle|concours|entremise|intermediaire|presence|ayants? droit|mandataire|legataires?
    |personne)\b[^.;:,]{0,40}?\b(?:de|a|par)(?: (?:leur|son|sa) \w+)?
    |(?:co-?)?gerante?s?|presidente?|representant(?: legal)?|mandataire|negociat\w+|conseill\w+
    |agent\w*(?: \w+)?|clerc|notaire|caution|temoins?|contact|interlocut\w+|suivi par|feue?
    |maitre|me|(?:leur|sa|son|ma|mon) (?:mere|pere|niece|neveu|tante|oncle|cousine?)
    |tut(?:eur|rice)|curat(?:eur|rice)|directeur|directrice|comptable|locataires?|rue|avenue)
    [\s,:]*\Z"""
)
_THIRD_PARTY_AFTER = wording(
    r"""[\s,(]*(?:clerc|notaire (?:a|associe|assistant)|negociat|agent commercial|collaborat
    |(?:son|sa) (?:gerant|president)|(?:nee? [^.;]{0,60}?, )?decedee?
    |(?:agissant )?en (?:sa )?qualite de (?:gerant|mandat))"""
)
_HIS_WIFE = wording(r"[^.;]{0,80}?\bson epouse\b")
_REACH = 200


def people_in(passage: Passage, *, is_prose: bool, surname_first: bool = False) -> list[Person]:
    """In order. Outside prose, a line that holds just a name needs no title."""
    found: list[Person] = []
    for person in (
        *(_with_other_name(passage, each) for each in people_in_forms(passage)),
        *firms_in(passage),
        *_titled(passage, is_prose=is_prose, surname_first=surname_first),
        *_untitled(passage, is_prose=is_prose, surname_first=surname_first),
    ):
        if not any(_overlap(each, person) for each in found):
            found.append(person)
    found.sort(key=lambda person: person.start)
    for index, person in enumerate(found):
        _set_standing(passage, person, found[index - 1] if index else None)
    return found


def _overlap(one: Person, other: Person) -> bool:
    if one.start == other.start and one.sex != other.sex and one.sex and other.sex:
        return False  # "M. et Mme Paul et Anne Roux"
    if one.given_span and other.start < one.given_span[1] and one.given_span[0] < other.end:
        return True
    return one.start <= other.surname_span[0] < one.end or other.start <= one.start < other.end


def _titled(passage: Passage, *, is_prose: bool, surname_first: bool) -> Iterator[Person]:
    for title in _TITLE.finditer(passage.folded):
        if title[0].rstrip(".") == "m" and passage.text[title.start()] != "M":
            continue
        widow = _WIDOW.match(passage.folded, title.end())
        words = name_words(passage.text, (widow or title).end(), wraps=is_prose)
        if not words:
            continue
        sex: Sex = "woman" if title["woman"] else "man"
        person = replace(person_named(words, surname_first=surname_first), sex=sex)
        person.start = title.start()
        if title["couple"]:
            yield from _couple(passage, person, words)
        else:
            yield _with_other_name(passage, _with_bracketed_names(passage, person))


def _with_bracketed_names(passage: Passage, person: Person) -> Person:
    """As in "Monsieur ROUX (Paul, Émile)"."""
    bracket = None if person.given_names else _BRACKET.match(passage.text, person.end)
    words = listed_given_names(passage.text, bracket.end()) if bracket else []
    if not any(each.is_a_given_name for each in words):
        return person
    return replace(person, given_names=joined(words), end=words[-1].end + 1)


def _couple(passage: Passage, husband: Person, words: list[NameWord]) -> list[Person]:
    """The wife is named only where her given name is."""
    link = _SECOND_GIVEN_NAME.match(passage.folded, husband.end)
    hers = name_words(passage.text, link.end(), wraps=False) if link else []
    if not hers or not hers[0].is_a_given_name:
        return [husband]
    if husband.given_names:
        wife = replace(husband, given_names=joined(hers)) if len(hers) == 1 else person_named(hers)
    else:
        wife = person_named(hers)
        husband = replace(wife, given_names=joined(words), sex="man")
    return [replace(husband, end=hers[-1].end), replace(wife, start=husband.start, sex="woman")]


def _untitled(passage: Passage, *, is_prose: bool, surname_first: bool) -> Iterator[Person]:
    for place in _MAY_START_A_NAME.finditer(passage.folded):
        if not passage.text[place.end()].isupper():
            continue
        words = name_words(passage.text, place.end(), wraps=False)
        if len(words) < 2 or not _ENDS_AN_UNTITLED_NAME.match(passage.folded, words[-1].end):
            continue
        has_two_cases = len({each.is_in_capitals for each in words if not each.is_particle}) > 1
        has_a_given_name = any(each.is_a_given_name for each in words)
        is_born = _IS_BORN if has_two_cases or has_a_given_name else _IS_BORN_NEXT
        is_plain = has_a_given_name and (has_two_cases or not is_prose)
        if is_plain or is_born.match(passage.folded, words[-1].end):
            yield _with_other_name(passage, person_named(words, surname_first=surname_first))


def _with_other_name(passage: Passage, person: Person) -> Person:
    """As in "Anne ROUX née MOREL", or "Anne MOREL épouse ROUX"."""
    link = _OTHER_NAME.match(passage.folded, person.end)
    words = name_words(passage.text, link.end()) if link and person.sex != "man" else []
    if not link or not words:
        return person
    is_a_husband = words[0].text == "de" and len(words) > 2 and words[1].is_a_given_name
    other = person_named(
        words[is_a_husband:], surname_first=not (person.given_names or link["born"])
    )
    if is_a_husband:
        other.given_names = ""
    elif person.given_names and len({each.is_in_capitals for each in words}) == 1:
        span = words[0].start, words[-1].end
        other = replace(other, surname=joined(words), surname_span=span, given_names="")
    born, married = (other, person) if link["born"] else (person, other)
    return replace(
        born,
        start=person.start,
        end=other.end,
        given_span=person.given_span,
        given_names=max(person.given_names, other.given_names, key=len),
        married_name=married.surname,
        sex="woman",
    )


def _set_standing(passage: Passage, person: Person, previous: Person | None) -> None:
    folded = passage.folded
    start = max(0, person.start - _REACH)
    since_previous = max(start, previous.end) if previous else start
    if _CITED_SPOUSE.search(folded, since_previous, person.start):
        person.standing = "spouse"
        is_her_husband = previous and previous.sex == "woman" and person.sex == "man"
        if previous and is_her_husband:
            previous.married_name = previous.married_name or person.surname
    elif _THIRD_PARTY_BEFORE.search(folded, start, person.start) or _THIRD_PARTY_AFTER.match(
        folded, person.end
    ):
        person.standing = "third-party"
    elif previous and (previous.sex, person.sex) == ("man", "woman") and not person.married_name:
        is_his_wife = _HIS_WIFE.match(folded, person.end) and previous.surname != person.surname
        person.married_name = previous.surname if is_his_wife else ""
