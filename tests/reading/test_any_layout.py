"""Whatever a page holds, its tables are well formed and none of its words is lost."""

import random
import re

import pytest

from liasse.exports.markdown.render import markdown_of
from liasse.extraction.tables import tables_of
from liasse.reading.page_builder import build_page
from liasse.reading.runs import Run, Span

MARKS = ["-", "€", "•", "1.", "(3)", "....", ".", "a:", "$"]
TEXTS = ["12,50", "1 200", "2026", "0", "Total", "Débit", "le prix est dû par le vendeur", *MARKS]


def random_page(chance, number):
    lefts = sorted(chance.sample(range(20, 560, 15), chance.randint(1, 7)))
    runs, segments, top, fullness = [], [], 110, chance.uniform(0.3, 1)
    for _ in range(chance.randint(0, 22)):
        top += chance.choice([5, 12, 12, 16, 28])
        if chance.random() < 0.3:
            segments.append((complex(chance.choice([10, *lefts]), top - 1), complex(590, top - 1)))
        for left in (each for each in lefts if chance.random() < fullness):
            spans, reached = [], left
            for text in chance.choice([*TEXTS, f"mot{number}x{len(runs)}x"]).split():
                spans.append(
                    Span(text, (reached, top, reached + 5 * len(text), top + 10), 1, "text-layer")
                )
                reached += 5 * len(text) + 3
            runs.append(Run(spans, complex(left, top + 5), complex(reached, top + 5), 10))
    for left in lefts if chance.random() < 0.5 else ():
        segments.append((complex(left - 2, chance.choice([100, 200])), complex(left - 2, top + 20)))
    page = build_page(runs, (600, 900), "text-layer", segments)
    page.number = number
    return page


@pytest.mark.parametrize("seed", range(10))
def test_random_layouts(seed):
    chance = random.Random(seed)
    for _ in range(30):
        pages = [random_page(chance, number) for number in (1, 2)]
        for table in tables_of(pages):
            assert len({len(row) for row in table.rows}) == 1
            assert table.header_rows <= len(table.rows)
        named = [word.text for page in pages for word in page.words() if word.text[:3] == "mot"]
        assert sorted(re.findall(r"mot\dx\d+x", markdown_of(pages))) == sorted(named)
