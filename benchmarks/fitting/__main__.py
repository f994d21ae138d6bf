"""Fit the scorer's weights, and print how they do on layouts that were kept aside."""

import argparse
import gc
import json
import zlib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.fitting.recording import Examiner, Example, Teacher, read
from benchmarks.fitting.regression import Lesson, Regression
from benchmarks.fitting.samples import INVENTED, Sample, invented_sample, labelled_sample
from benchmarks.fitting.tally import FIGURES, Tally
from benchmarks.harness import documents_in
from liasse.extraction import scoring
from liasse.extraction.scoring import CONFIDENCE, Weights

_FOLDS = 5
# Real papers are few, and show what invented ones cannot.
_WEIGHT_OF_A_REAL_PAPER = 3
_LEARNT_WHOLE = frozenset({CONFIDENCE, "type"})
_DROPOUT = 0.08
_INVENTED_TO_EXAMINE = 300


def _fold(sample: Sample) -> int:
    return zlib.crc32(sample.layout.encode()) % _FOLDS


class Course:
    """The examples of each question."""

    def __init__(self) -> None:
        self._lessons: dict[str, list[Lesson]] = defaultdict(list)

    def add(self, sample: Sample, examples: list[Example]) -> None:
        weight = 1 if sample.collection == INVENTED else _WEIGHT_OF_A_REAL_PAPER
        for each in examples:
            is_thinned = sample.collection == INVENTED and each.question not in _LEARNT_WHOLE
            lesson = Lesson(each, sample.layout, weight, _DROPOUT * is_thinned)
            self._lessons[each.question].append(lesson)

    def fit(self, *kept_aside: frozenset[str]) -> list[Weights]:
        """Once without each set of layouts."""
        fitted: list[Weights] = [{} for _ in kept_aside]
        for question, lessons in sorted(self._lessons.items()):
            regression = Regression(lessons)
            for weights, without in zip(fitted, kept_aside, strict=True):
                weights[question] = regression.fit(without)
        return fitted


def fit(invented: list[Sample], real: list[Sample]) -> tuple[Weights, list[Weights]]:
    """The weights from all samples, and those from all but each fold."""
    course = Course()
    for sample in invented:
        course.add(sample, read(sample, {}, Teacher).examples)
    # Where a real paper's truth is silent, the invented ones have taught what to answer.
    [first] = course.fit(frozenset())
    for sample in real:
        course.add(sample, read(sample, first, Teacher).examples)
    examined = [*real, *invented[:_INVENTED_TO_EXAMINE]]
    folds = [frozenset(e.layout for e in examined if _fold(e) == fold) for fold in range(_FOLDS)]
    weights = course.fit(frozenset(), *folds)
    exam = Course()
    for sample in examined:
        exam.add(sample, read(sample, weights[1 + _fold(sample)], Examiner).examples)
    for each, calibration in zip(weights, exam.fit(frozenset(), *folds), strict=True):
        each[CONFIDENCE] = calibration[CONFIDENCE]
    return weights[0], weights[1:]


def report(samples: list[Sample], by_fold: list[Weights], *, misses: bool) -> None:
    tallies: dict[str, Tally] = defaultdict(Tally)
    real = Tally()
    for sample in samples:
        reading = read(sample, by_fold[_fold(sample)], Examiner)
        tallies[sample.collection].add(sample, reading)
        if sample.collection != INVENTED:
            real.add(sample, reading)
    print(f"| set | {' | '.join(FIGURES)} |\n{'|---' * (len(FIGURES) + 1)}|")
    for name, tally in tallies.items():
        figures = tally.figures()
        print(f"| {name} |", *(f"{figures[e]:.3f} |" if e in figures else "|" for e in FIGURES))
    print("Right, by confidence, in the folders:", *real.calibration(), sep="\n  ")
    for name, tally in tallies.items() if misses else ():
        print(name, *tally.misses, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fitting", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="with NAME.json beside each document")
    parser.add_argument("--invented", type=int, default=2500, help="how many documents to invent")
    parser.add_argument("--misses", action="store_true", help="list what was wrong")
    arguments = parser.parse_args()
    every = (path for folder in arguments.folders for path in documents_in(folder))
    paths = [path for path in every if path.with_suffix(".json").exists()]
    with ProcessPoolExecutor() as pool:
        real = list(pool.map(labelled_sample, paths))
        invented = list(pool.map(invented_sample, range(arguments.invented), chunksize=10))
    gc.set_threshold(200_000)  # Millions of features are kept, and none is garbage.
    weights, by_fold = fit(invented, real)
    saved = json.dumps(weights, ensure_ascii=False, indent=0, sort_keys=True)
    Path(scoring.__file__).with_name("weights.json").write_text(f"{saved}\n", encoding="utf-8")
    report([*real, *invented[:_INVENTED_TO_EXAMINE]], by_fold, misses=arguments.misses)


if __name__ == "__main__":
    main()
