"""The parcels of the land register that a paper is about, from a sentence or a table."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from liasse.extraction.entities.spelled import NUMBER_WORD
from liasse.extraction.fields.field import Span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import lead_in, wording
from liasse.extraction.transcript import Cell, Transcript

_CUE = wording(r"\b(?:cadastr\w*|parcelles?|sections?)\b")
_NOT_A_PARCEL = (
    r"(?:ha|a|ca|ares?|centiares?|hectares?|m2?|bis|rue|chemin|avenue|route|impasse|allée)\b"
)
_TOKEN = LazyPattern(
    r"(?P<other>(?i:\b(?:lots?|volumes?|articles?|appartement|dossier|rapport|permis|bâtiment)\b)"
    r"|\b[Tt]ype [TF] ?\d\b)"
    r"|(?P<number_sign>(?i:\bn\s?[°ºo]s?(?![a-z])|\bnum[ée]ros?\b|\bparcelles?\b))"
    r"|(?P<section_sign>(?i:\bsections?\b))|(?P<register>(?i:\bcadastr\w*))"
    r"|(?<![\w'’°.])(?:\d{3} ?)?0?(?P<section>[A-Z]{1,2})(?![^\W\d]|['’°])"
    rf"|(?<![\d.a-z])(?P<number>\d{{1,4}})(?![,./]?\d| \d{{4}} "
    rf"|[^\W\dp]|\s*(?:{_NOT_A_PARCEL}|[%€]))"
)
_LINK = wording(
    rf"(?:[\s:,(«»\"…-]|\.(?=\.)|(?<=\.)\.|{NUMBER_WORD}|cadastr\w*|de plan|du plan|sous les?|s\))*"
)
_LIST = wording(
    r"""(?:,? (?:pour|de|d'une)\b[^;]{1,60}?(?:ares?|\bca|m2|m²))?(?: ?\([^)]*\))? ?(?:,|et|, ?et|&
    |/|-|;) ?"""
)
_BEFORE_ANOTHER_NUMBER = wording(r"(?:\A|[,;:.)-]|\b(?:et|les?|la|sous))[\s,]*\Z")
_LIST_ITEM = wording(r"(?:[;•]|\n-|\bet) \Z")
_SHORT_WORDS = frozenset({"LE", "LA", "DE", "DU", "ET", "UN", "EN", "AU", "RN", "RD", "BP", "CS"})
_SENTENCE_END = LazyPattern(r"(?<![A-Z])\.(?:\s|\Z)")
_ANOTHERS = wording(
    r"""\b(?:voisin\w*|servitudes?|fonds (?:dominant|servant)|contigu\w*|limitrophes?|riverain\w*
    |jouxt\w+|confront\w*|attenante? a|mitoyen\w*|born[ea]\w*|issue?s? d|provien\w+|provenant
    |anciennement|autrefois|originairement|conserv\w+|exclue?s?|non comprise?s?|pas partie
    |droit de passage|appartenant a|restant|surplus|confin\w+|tenant a|alors cadastr)"""
)
_IS_ANOTHERS = wording(
    r"""[^.;\d]{0,25}?\b(?:appartenant a(?!u vendeur|u promettant)|propriete de|voisine|conserv\w+
    |n'est pas|exclue|rest\w+ (?:la|a|appart))"""
)
_SECTION_HEADING = wording(r"(?:prefixe ?/? ?)?sect(?:ion|\.)?s?(?: cadastrale)?")
_PARCEL_HEADING = wording(r"parcelles?|ref\w*\.? cadastr\w+|section ?(?:et|/|-)? ?(?:n°|numero)")
_TABLE_CUE = LazyPattern(r"\bsect|\bparcelle|\bref\w*\.? cadastr")
_TABLE_ROW = LazyPattern(
    r"(?:(?<=[\n\t])|(?<=\d{3} ))0?(?P<section>[A-Z]{1,2})[ \t-]{0,2}(?:n° ?)?"
    r"(?P<number>\d{1,4})(?=[\t\n]| (?!\d{4})|\Z)"
)
_LINE = LazyPattern(r"[^\n]+")
_MOST_ROWS = 30
# In characters.
_REFERENCE = 8
_NEAR, _LONGEST_SENTENCE, _SAME_DESCRIPTION = 120, 400, 1500


_Token = re.Match[str]


class Parcel(NamedTuple):
    span: Span
    name: str


def find_parcels(transcript: Transcript) -> dict[str, Span]:
    """Those of the first description of the property: later clauses cite the neighbours'."""
    cues = [each.start() for each in _CUE.finditer(transcript.folded)]
    found = [parcel for cue in cues for parcel in _in_sentence(transcript, cue)]
    found += [
        parcel for cell in _table_headings(transcript) for parcel in _in_table(transcript, cell)
    ]
    parcels: dict[str, Span] = {}
    reached = None
    for span, name in sorted(set(found)):
        if reached and span[0] - reached > _SAME_DESCRIPTION:
            break
        if not _is_anothers(transcript, span):
            parcels.setdefault(name, span)
            reached = span[1]
    return parcels


def _is_anothers(transcript: Transcript, span: Span) -> bool:
    # A line that starts with a section's letter looks like a new sentence.
    lead = lead_in(transcript, max(0, span[0] - _REFERENCE)) + lead_in(transcript, span[0])
    return bool(_ANOTHERS.search(lead) or _IS_ANOTHERS.match(transcript.folded, span[1]))


def _named(section: str, number: str) -> str:
    return f"{section} {int(number)}"


def _in_sentence(transcript: Transcript, cue: int) -> Iterator[Parcel]:
    """Numbers belong to the last section named, or to the first if they come before it."""
    stop = _SENTENCE_END.search(transcript.text, cue, cue + _LONGEST_SENTENCE)
    tokens = list(
        _TOKEN.finditer(transcript.text, cue, stop.start() if stop else cue + _LONGEST_SENTENCE)
    )
    kept, section, numbers = tokens[:1], "", list[_Token]()
    for token, following in zip_longest(tokens[1:], tokens[2:]):
        if token["other"] and (section or numbers):
            return
        if not _belongs(transcript.folded, kept, token, following, section):
            continue
        if token["section"] and not kept[-1]["section_sign"]:
            numbers = []
        kept.append(token)
        section = token["section"] or section
        numbers += [token] if token["number"] else []
        if section:
            yield from (Parcel(each.span(), _named(section, each["number"])) for each in numbers)
            numbers = []


def _belongs(
    folded: str, kept: list[_Token], token: _Token, following: _Token | None, section: str
) -> bool:
    """Whether it is part of a reference, and not of an address or an area."""
    last = kept[-1]
    is_linked = bool(_LINK.fullmatch(folded, last.end(), token.start()))
    if token["number"]:
        if last["number"]:
            return bool(_LIST.fullmatch(folded, last.end(), token.start()))
        return is_linked and bool(last["section"] or last["number_sign"])
    if token["number_sign"]:
        return not (section or last["number"]) or bool(
            _BEFORE_ANOTHER_NUMBER.search(folded[last.end() : token.start()])
        )
    if not token["section"] or (is_linked and last["section_sign"]):
        return not token["register"] or not is_linked or not last["section_sign"]
    if not (following and (following["number"] or following["number_sign"])):
        return False
    letters, is_near = token["section"], section or token.start() - kept[0].start() < _NEAR
    is_listed = section and _LIST_ITEM.search(folded, last.end(), token.start())
    is_no_word = (
        letters == section or is_listed or (len(letters) > 1 and letters not in _SHORT_WORDS)
    )
    is_numbered = _LINK.fullmatch(folded, token.end(), following.start())
    return bool(is_near and is_numbered and (is_no_word or is_linked))


def _table_headings(transcript: Transcript) -> Iterator[Cell]:
    for cue in _TABLE_CUE.finditer(transcript.folded):
        cell = transcript.cell_at(cue.start())
        words = transcript.folded[cell.start : cell.end]
        if _SECTION_HEADING.fullmatch(words) or _PARCEL_HEADING.fullmatch(words):
            yield cell


def _in_table(transcript: Transcript, heading: Cell) -> Iterator[Parcel]:
    """Each row gives a section, then a number, whether or not they came out as two cells."""
    headings = transcript.row_of(heading)
    if len(headings) < 2:
        return
    page_end = transcript.page_end(heading.start)
    lines = _LINE.finditer(transcript.text, headings[-1].end, page_end)
    misses = 0
    for line in islice(lines, _MOST_ROWS):
        if row := _TABLE_ROW.search(transcript.text, *line.span()):
            misses = 0
            yield Parcel((row.start("section"), row.end()), _named(row["section"], row["number"]))
        elif (misses := misses + 1) > 1:
            return
