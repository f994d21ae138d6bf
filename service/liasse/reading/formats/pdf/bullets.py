"""The bullets of a list, which browsers draw as shapes."""

from collections.abc import Sequence

import numpy as np

from liasse.reading.runs import Run, Sides, Span

_MOST_DOTS = 200


def add_bullets(runs: Sequence[Run], dots: list[Sides]) -> None:
    """To each run that has a dot just before it. Many dots are a chart's."""
    if not 0 < len(dots) <= _MOST_DOTS:
        return
    centres = np.array(
        [complex(left + right, top + bottom) / 2 for left, top, right, bottom in dots]
    )
    for run in runs:
        if run.end == run.start or run.height <= 0:
            continue
        along = (run.end - run.start) / abs(run.end - run.start)
        offsets = (run.start - centres) / along / run.height
        near = np.flatnonzero((abs(offsets.imag) < 0.25) & (abs(offsets.real - 1) < 0.6))
        if len(near) == 1 and any(map(str.isalpha, run.spans[0].text)):
            run.spans.insert(0, Span("•", dots[near[0]], 1.0, "text-layer"))
            run.start -= along * run.height * offsets[near[0]].real
