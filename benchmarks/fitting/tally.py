"""Counts what was read right, and what was called sure."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from benchmarks.fitting.recording import Reading, true_starts
from benchmarks.fitting.samples import Sample, Truth
from benchmarks.fitting.truth import agrees, rows_agree, type_of
from liasse.extraction.fields.field import TextField
from liasse.extraction.papers import FIELDS
from liasse.models.base import Model

FIGURES = ("fields", "sure", "sure-right", "invented", "lines", "taxes", "split")
_BANDS = (0, 0.5, 0.8, 0.9, 0.95, 0.99, 1.001)


class Tally:
    def __init__(self) -> None:
        self._hits: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._confidences: list[tuple[float, bool]] = []
        self.misses: list[str] = []

    def _count(self, figure: str, hits: int, tries: int = 1) -> None:
        self._hits[figure] += hits
        self._tries[figure] += tries

    def add(self, sample: Sample, reading: Reading) -> None:
        if len(sample.pages) > 1:
            wanted = sorted({*true_starts(sample), *sample.file_starts})
            self._count("split", reading.starts == wanted)
            if reading.starts != wanted:
                self.misses.append(f"{sample.name}: split at {reading.starts}, not {wanted}")
        for truth, (paper_type, values) in zip(sample.papers, reading.papers, strict=True):
            if wanted_type := type_of(truth):
                self._count("fields", paper_type.value == wanted_type)
            if wanted_type not in {None, paper_type.value}:
                self.misses.append(f"{sample.name}: type is {paper_type.value}, not {wanted_type}")
            for name in FIELDS.keys() & truth.keys():
                self._add_field(sample.name, name, values.fields.get(name), truth[name])
            self._add_rows(sample.name, "lines", values.lines, truth)
            self._add_rows(sample.name, "taxes", values.taxes, truth)

    def _add_field(
        self, where: str, name: str, found: TextField | None, wanted: str | None
    ) -> None:
        is_right, is_sure = (
            agrees(name, found and found.value, wanted),
            bool(found and found.is_sure),
        )
        if wanted is None:
            self._count("invented", not is_right)
        else:
            self._count("fields", is_right)
            self._count("sure", is_sure)
        self._count("sure-right", is_sure and is_right, is_sure)
        if found:
            self._confidences.append((found.confidence, is_right))
        if not is_right:
            said = (
                f"{found.value!r} ({found.confidence}{', sure' * is_sure})" if found else "missing"
            )
            self.misses.append(f"{where}: {name} is {said}, not {wanted!r}")

    def _add_rows(self, where: str, name: str, rows: Sequence[Model], truth: Truth) -> None:
        if name not in truth:
            return
        extra = [row.model_dump(exclude={"page", "box"}) for row in rows]
        missing = []
        for wanted in truth[name]:
            same = next((row for row in extra if rows_agree(row, wanted)), None)
            missing.append(wanted) if same is None else extra.remove(same)
        self._count(name, 2 * (len(rows) - len(extra)), len(rows) + len(truth[name]))
        if extra or missing:
            counts = f"{len(missing)} missing {missing[:1]}, {len(extra)} extra {extra[:1]}"
            self.misses.append(f"{where}: {name}: {counts}")

    def figures(self) -> dict[str, float]:
        """`invented` is the share of absent values for which one was given; rows have their F1."""
        return {name: self._hits[name] / self._tries[name] for name in FIGURES if self._tries[name]}

    def calibration(self) -> list[str]:
        """For each band of confidence, the share of its values that were right."""
        lines = []
        for low, high in pairwise(_BANDS):
            if band := [right for chance, right in self._confidences if low <= chance < high]:
                lines.append(f"from {low}: {sum(band) / len(band):.3f} of {len(band)}")
        return lines
