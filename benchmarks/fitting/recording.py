"""Runs the extraction on a sample, and notes each question with its right answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import structs

from benchmarks.fitting.samples import Sample, Truth
from benchmarks.fitting.truth import marks, type_of
from liasse.extraction.classify import classify
from liasse.extraction.fields.field import TextField
from liasse.extraction.paper_type import PageValues, Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.scoring import ANY_LAYOUT, CONFIDENCE, Answer, Question, Scorer, Weights
from liasse.extraction.split import paper_starts


class Example(NamedTuple):
    question: str
    layout: str
    options: list[Any]
    """For each, the names of its features, or a mapping from those to their amounts."""
    right: list[bool]


class Teacher(Scorer):
    """Answers by the truth where that can, so that later questions rest on right answers."""

    def __init__(self, weights: Weights, truth: Truth) -> None:
        super().__init__(weights)
        self.truth = truth
        self.examples: list[Example] = []

    def shares(self, question: Question) -> list[float]:
        candidates, shares = list(question.candidates), super().shares(question)
        right = marks(question.name, candidates, self.truth, exactly=True)
        if right and not any(right):
            right = marks(question.name, candidates, self.truth)
        if not (candidates and right and any(right)):
            return shares
        self.examples.append(Example(question.name, question.layout, question.options(), right))
        kept = [(share + 1e-12) * is_right for share, is_right in zip(shares, right, strict=True)]
        return [share / sum(kept) for share in kept]


class Examiner(Scorer):
    """Answers by its weights, and notes whether it was right."""

    def __init__(self, weights: Weights, truth: Truth) -> None:
        super().__init__(weights)
        self.truth = truth
        self.examples: list[Example] = []

    def confidence(self, question: Question, best: Answer, evidence: Mapping[str, float]) -> float:
        if right := marks(question.name, [best.candidate], self.truth):
            options = [dict(evidence), {}]
            self.examples.append(Example(CONFIDENCE, ANY_LAYOUT, options, [right[0], not right[0]]))
        return super().confidence(question, best, evidence)


@dataclass
class Reading:
    starts: list[int]
    papers: list[tuple[TextField, PageValues]] = field(default_factory=list)
    """One for each true paper, read from its true pages."""
    examples: list[Example] = field(default_factory=list)


def true_starts(sample: Sample) -> list[int]:
    """Without pages in its truth, a mail or an archive has a paper in each of its last files."""
    if all("pages" in each for each in sample.papers):
        return [each["pages"][0] for each in sample.papers]
    return sample.file_starts[-len(sample.papers) :]


def read(sample: Sample, weights: Weights, kind: type[Teacher | Examiner]) -> Reading:
    splitter = kind(weights, {"starts": true_starts(sample)})
    whole = structs.replace(Paper.of(sample.pages), scorer=splitter)
    reading = Reading(paper_starts(whole, sample.file_starts), examples=splitter.examples)
    for truth, paper in _true_papers(sample, whole):
        scorer = kind(weights, truth)
        paper = structs.replace(paper, scorer=scorer)
        found = classify(paper)
        paper_type = paper_type_named((kind is Teacher and type_of(truth)) or found.value)
        values = (
            paper_type.extract(paper, paper_type.name) if paper.transcript.cells else PageValues()
        )
        reading.papers.append((found, values))
        reading.examples += scorer.examples
    return reading


def _true_papers(sample: Sample, whole: Paper) -> Iterator[tuple[Truth, Paper]]:
    bounds = pairwise([*true_starts(sample), len(sample.pages) + 1])
    for truth, (first, end) in zip(sample.papers, bounds, strict=True):
        pages = sample.pages[first - 1 : end - 1]
        yield truth, whole if len(pages) == len(sample.pages) else Paper.of(pages)
