"""When a building went up, which decides the surveys that it needs."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from liasse import clock
from liasse.extraction import vocabulary
from liasse.extraction.paper_type import Paper
from liasse.extraction.sentences import TICKED, UNTICKED, is_asserted, lead_in, wording
from liasse.extraction.transcript import Transcript
from liasse.models.sale import Built

_YEAR = r"(?:1[2-9]|20)\d\d(?!\d)"
_MONTH = rf"(?:{vocabulary.any_of('months')})\.?"
_DAY = rf"(?:(?:(?:[\dil]\d? ?(?:er|°)?|premier) )?{_MONTH} |(?:\d\d?[./-]){{1,2}})?"
_PERIOD = wording(
    rf"""(?:(?:entre|de|apres|posterieure?(?:ment)? (?:au|a)) )?(?:le )?{_DAY}(?P<first>{_YEAR})
    (?: ?[-/] ?| (?:a|au|et(?: avant| anterieure?(?:ment)? (?:au|a))?) (?:le )?){_DAY}
    (?P<last>{_YEAR})
    |(?:(?P<before>avant|anterieure?(?:ment)? (?:au|a)|<)
    |(?P<after>apres|posterieure?(?:ment)? (?:au|a)|>)|(?P<since>depuis|a partir d[eu])
    |(?P<about>vers|environ|env\.|circa|aux alentours de|autour de|~)
    |(?P<decade>(?:(?:dans |au cours |au debut |a la fin )?[ld]es )?annees)
    |en date du|en|courant|au cours de|de|du)? ?(?:le |l'annee )?(?P<day>{_DAY})
    (?P<year>{_YEAR}|(?(decade)[2-9]0\b|(?!)))
    |(?:(?:au|du|fin|debut|a la|milieu) ){{0,3}}(?P<century>xvi{{1,3}}|xix|1[6-9]) ?(?:eme|e)\b"""
)
_CENTURIES = {"xvi": 16, "xvii": 17, "xviii": 18, "xix": 19}
_NEW_YEAR = wording(r"(?:[1il] ?(?:er|°)? |premier )?janv|0?1[./-]0?1[./-]")
_LABEL = wording(
    r"""\b(?:(?:annee|date|periode|epoque) (?:de (?:la )?|d'|du )?(?:constr\w*\.?|achevement
    |edification|(?:delivrance du )?permis(?: de construire)?)|(?:construction|bati)(?= ?[:\t])
    |permis de construire(?= ?[:\t])|year (?:built|of construction)
    |(?:bati|construite?) en(?=[\t\n]))
    (?: (?:du|de l') ?(?:bien|batiment|immeuble|logement))?(?: estimee| declaree)?
    (?: ?\([^()]{1,30}\))?[\s:.]*"""
)
_VERB = wording(
    r"""\b(?:(?:edifi|achev|erig)ee?s?|construite?s?|batie?s?|built|constructed
    |(?:construction|maison|immeuble|batiment|pavillon|batisse|bien|logement)(?: [\w']+){0,2}?,?
     (?:date|datant|remonte|est(?= (?:anter|poster)))|(?:maison|immeuble|construction|pavillon)
    (?= (?:de|des|anter\w+|poster\w+) )
    |permis de construire[^.;]{0,70}?(?:delivre|accorde|obtenu|(?=anter|poster|en date du)))
     ?(?:in )?"""
)
_NOT_THE_BUILDING = wording(
    r"""(?:(?<!avec\s)(?<!et\s)\b(?:garage|piscine|extension|veranda|abri|annexe|cloture|mur
    |terrasse|dependance|agrandissement|surelevation|toiture|fosse|installation|travaux)\b
    (?:(?!maison|immeuble|construction)[^,]){0,45}|\b(?:pas|non) (?:ete )?)\Z"""
)
_BOX, _TICK = wording(f"{TICKED}|{UNTICKED}"), wording(f"(?:{TICKED}) ?")
_BOXES_REACH = 150
_ABOUT_YEARS = 2


class _Years(NamedTuple):
    earliest: int | None
    latest: int | None
    start: int
    end: int


def built(paper: Paper) -> Built | None:
    """A year that a bound cuts in two is left out: "before July 1997" ends with 1996."""
    transcript = paper.transcript
    periods = [*_labelled(transcript), *_in_prose(transcript)]
    found = [each for each in map(_years, periods) if (each.earliest or 0) <= clock.today().year]
    if not found:
        return None
    best = found[0]
    for other in found[1:]:
        earliest = max(filter(None, (best.earliest, other.earliest)), default=None)
        latest = min(filter(None, (best.latest, other.latest)), default=None)
        is_consistent = not (earliest and latest) or earliest <= latest
        if is_consistent and (earliest, latest) != best[:2]:
            best = other._replace(earliest=earliest, latest=latest)
    page, box = transcript.locate(best.start, best.end)
    return Built(earliest=best.earliest, latest=best.latest, page=page, box=box)


def _labelled(transcript: Transcript) -> Iterator[re.Match[str]]:
    folded = transcript.folded
    for label in _LABEL.finditer(folded):
        below = transcript.column(transcript.part(label.start(), label.start() + 1), 1)
        starts = [label.end(), *(cell.start for cell in islice(below, 1))]
        if _BOX.match(folded, label.end()):
            tick = _TICK.search(folded, label.end(), label.end() + _BOXES_REACH)
            starts = [tick.end()] if tick else []
        period = next(filter(None, (_PERIOD.match(folded, start) for start in starts)), None)
        if period and _is_of_this_building(transcript, label):
            yield period


def _in_prose(transcript: Transcript) -> Iterator[re.Match[str]]:
    for verb in _VERB.finditer(transcript.folded):
        period = _PERIOD.match(transcript.folded, verb.end())
        if period and _is_of_this_building(transcript, verb):
            yield period


def _is_of_this_building(transcript: Transcript, cue: re.Match[str]) -> bool:
    before = lead_in(transcript, cue.start())
    is_of_a_part = _NOT_THE_BUILDING.search(before) and not cue[0].startswith(("maison", "annee"))
    return is_asserted(transcript, *cue.span()) and not is_of_a_part


def _years(period: re.Match[str]) -> _Years:
    return _Years(*_bounds(period), *period.span())


def _bounds(period: re.Match[str]) -> tuple[int | None, int | None]:
    if period["first"]:
        first, last = sorted((int(period["first"]), int(period["last"])))
        ends_before = re.search("entre|avant|anter", period[0]) and "juil" in period[0]
        return first, last - bool(ends_before)
    if century := period["century"]:
        last = 100 * (_CENTURIES.get(century) or int(century))
        return last - 99, last
    year = int(period["year"])
    if period["before"]:
        return None, year - 1
    if period["after"] or period["since"]:
        is_whole = _NEW_YEAR.match(period["day"]) or (period["since"] and not period["day"])
        return year + (not is_whole), None
    if period["decade"]:
        year += 1900 if year < 100 else 0
        return year, year + 9
    margin = _ABOUT_YEARS if period["about"] else 0
    return year - margin, year + margin
