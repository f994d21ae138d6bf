"""The one scorer. Rules propose candidates with named features, and learnt weights rank them.

`weights.json` is written by `python -m benchmarks.fitting`.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from liasse.extraction.fields.field import Span, TextField
from liasse.extraction.transcript import Transcript
from liasse.models.fields import Reason

Weights = dict[str, dict[str, dict[str, float]]]
"""By question, then by layout, then by feature."""

ANY_LAYOUT = "any"
CONFIDENCE = "confidence"
"""The question whose weights turn a share of the votes into the chance of being right."""

# A likely value is worth showing, as not sure, even if the paper more likely has none.
_WORTH_SHOWING = 0.5
# The least share of answers that are wrong when one that they rest on is.
_FALLS_WITH_ITS_PREMISE = 0.2
_LEAST_ALTERNATIVE = 0.01
_MOST_ALTERNATIVES = 3
_MOST_LOG_ODDS = 8
_OCR_CONFIDENCES = (0.7, 0.9, 0.97)
# Values that OCR itself holds more likely wrong than right are too few to be given a weight.
_ILLEGIBLE, _MOST_IF_ILLEGIBLE = 0.5, 0.9


class Candidate(Struct):
    value: str
    span: Span
    features: list[str]
    reasons: list[Reason] = field(default_factory=list)
    """Why it may be called sure, if it wins clearly."""
    key: str = ""
    """Candidates with one key are one answer, printed in several places. By default, the value."""


class Question(Struct, frozen=True):
    name: str
    layout: str
    candidates: Sequence[Candidate]
    absence: Sequence[str] = ()
    """The features of the answer that the paper gives no such value."""
    premises: Sequence[TextField | None] = ()
    """Earlier answers on which the features rest."""
    can_be_absent: bool = True

    def options(self) -> list[Sequence[str]]:
        """The features of each candidate, then those of there being none."""
        absence = ["none", *(f"none, {each}" for each in self.absence)]
        return [*(each.features for each in self.candidates), absence]


class Answer(NamedTuple):
    share: float
    candidate: Candidate
    """The likeliest place that gives it."""
    reasons: tuple[Reason, ...]


class Scorer:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def shares(self, question: Question) -> list[float]:
        """For each of the question's options. They add up to 1."""
        general, special = (
            self.weights.get(question.name, {}).get(layout, {})
            for layout in (ANY_LAYOUT, question.layout)
        )
        scores = [
            sum([general.get(each, 0) + special.get(each, 0) for each in features])
            for features in question.options()
        ]
        if question.candidates and not question.can_be_absent:
            scores[-1] = -math.inf
        highest = max(scores)
        odds = [math.exp(score - highest) for score in scores]
        total = sum(odds)
        return [each / total for each in odds]

    def answers(self, question: Question) -> list[Answer]:
        """The likeliest first. Empty if the paper does not seem to give the value."""
        *shares, absent = self.shares(question)
        places: dict[str, list[tuple[float, Candidate]]] = {}
        for pair in sorted(zip(shares, question.candidates, strict=True), key=lambda p: -p[0]):
            places.setdefault(pair[1].key or pair[1].value, []).append(pair)
        answers = sorted(map(_as_one, places.values()), key=lambda answer: -answer.share)
        return answers if answers and answers[0].share > _WORTH_SHOWING * absent else []

    def choose(self, question: Question, transcript: Transcript) -> TextField | None:
        if not (answers := self.answers(question)):
            return None
        best, *others = answers
        legibility = _legibility(best, transcript)
        confidence = self.confidence(question, best, dict(_evidence(question, best, legibility)))
        doubt = max((1 - each.confidence for each in question.premises if each), default=0)
        confidence = min(confidence, 1 - _FALLS_WITH_ITS_PREMISE * doubt)
        if legibility < _ILLEGIBLE:
            confidence = min(confidence, _MOST_IF_ILLEGIBLE)
        rest = min(confidence, 1 - confidence)
        runners_up = tuple(
            TextField(each.candidate.value, each.candidate.span, round(min(each.share, rest), 3))
            for each in others[:_MOST_ALTERNATIVES]
            if each.share >= _LEAST_ALTERNATIVE
        )
        value, span = best.candidate.value, best.candidate.span
        return TextField(value, span, round(confidence, 3), best.reasons, runners_up)

    def confidence(
        self, _question: Question, _best: Answer, evidence: Mapping[str, float]
    ) -> float:
        weights = self.weights.get(CONFIDENCE, {}).get(ANY_LAYOUT, {})
        log_odds = sum(weights.get(name, 0) * amount for name, amount in evidence.items())
        return 1 / (1 + math.exp(-log_odds))


@cache
def shipped_scorer() -> Scorer:
    return Scorer(msgspec.json.decode((files("liasse.extraction") / "weights.json").read_bytes()))


def _as_one(places: list[tuple[float, Candidate]]) -> Answer:
    reasons = dict.fromkeys(reason for _, each in places for reason in each.reasons)
    return Answer(sum(share for share, _ in places), places[0][1], tuple(reasons))


def _evidence(question: Question, best: Answer, legibility: float) -> Iterator[tuple[str, float]]:
    """What bears on being right, beside winning: the right value may have been misread."""
    odds = max(best.share, 1e-9) / max(1 - best.share, 1e-9)
    log_odds = min(math.log(odds), _MOST_LOG_ODDS)
    yield from (("log-odds", log_odds), (f"log-odds, {question.name}", log_odds / _MOST_LOG_ODDS))
    yield "doubtful premise", max((1 - p.confidence for p in question.premises if p), default=0)
    flags = ["always", question.name, question.layout, *(best.reasons or ["no reason"])]
    if legibility < 1:
        flags += ["read once by OCR", f"read once by OCR, {question.name}"]
        flags += [f"OCR under {limit}" for limit in _OCR_CONFIDENCES if legibility < limit]
    yield from ((flag, 1) for flag in flags)


def _legibility(answer: Answer, text: Transcript) -> float:
    """OCR's confidence in it, unless something else on the paper confirms it."""
    is_confirmed = {"adds-up", "check-digits", "repeated"}.intersection(answer.reasons)
    return 1 if is_confirmed else text.confidence(*answer.candidate.span)


def holding(**features: object) -> list[str]:
    """The names of those that hold."""
    return [name.replace("_", " ") for name, holds in features.items() if holds]


def graded(name: str, amount: float, *limits: float) -> str:
    """A feature that says under which of these rising limits the amount is."""
    limit = next((each for each in limits if amount < each), None)
    return f"{name} >= {limits[-1]}" if limit is None else f"{name} < {limit}"
