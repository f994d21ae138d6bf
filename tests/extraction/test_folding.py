"""A long text is folded by a quicker way than a short one, to the same effect."""

import pytest

from liasse.extraction.folding import fold


@pytest.mark.parametrize(
    "line",
    ["Échéance : 1\u00a0200 € – N° 4² ", "\u1ffd and ´ ", "".join(map(chr, range(0x370, 0x400)))],
    ids=["french", "one fold gives another's start", "many letters"],
)
def test_a_long_text_folds_as_its_parts_do(line):
    assert fold(line * 50) == fold(line) * 50
