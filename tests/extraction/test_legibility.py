"""What OCR's own doubt does to a value's."""

from dataclasses import replace

import pytest
from msgspec import structs

from liasse.extraction.pipeline import extract
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions

TICKET = "Corner Cafe\nDate: 02/27/2019\nSubtotal\t6.64\nTax\t0.63\nTotal\t7.27\nCash\t7.27"


@pytest.mark.parametrize(
    ("word", "confidence", "field", "is_sure"),
    [
        ("02/27/2019", 0.6, "date", True),
        ("02/27/2019", 0.45, "date", False),
        ("7.27", 0.45, "total", True),
    ],
)
def test_an_illegible_value_is_sure_only_if_the_paper_confirms_it(word, confidence, field, is_sure):
    page = TextPart(TextContent(TICKET)).read(0, OcrOptions())
    for line in page.lines:
        line.words[:] = [
            structs.replace(each, confidence=confidence if each.text == word else 0.99)
            for each in line.words
        ]
    [paper] = extract([replace(page, number=1, method="neural")]).papers
    assert paper.fields[field].sure is is_sure
