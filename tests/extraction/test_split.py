"""Where the papers of one file start. All papers are invented."""

from dataclasses import replace

import pytest

from liasse.extraction.pipeline import extract
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from tests.support.extraction import invoice

OTHER = invoice("2026-114", "02/04/2025").replace("Toitures Quillard SAS", "Gazéo SA")
FIRST_HALF = invoice().partition("Total HT")[0] + "À reporter\t1 000,00 €\nPage 1/2"
SECOND_HALF = (
    "Toitures Quillard SAS\nFacture n° F-2031-07\nReport\t1 000,00 €\n"
    "Total HT\t1 000,00 €\nTVA 20 %\t200,00 €\nTotal TTC\t1 200,00 €\nPage 2/2"
)
TERMS = "CONDITIONS GÉNÉRALES DE VENTE\nToute facture est payable à trente jours.\n" * 3
PROSE = "Le vent tomba vers le soir, et la mer devint plus calme qu'un étang.\n" * 20

FILES = {
    "two suppliers": ([invoice(), OTHER], [[1], [2]]),
    "one supplier twice": ([invoice(), invoice("F-2031-08", "20/03/2025")], [[1], [2]]),
    "blank backs": ([invoice(), "", OTHER, ""], [[1, 2], [3, 4]]),
    "two pages and terms of sale": ([FIRST_HALF, SECOND_HALF, TERMS], [[1, 2, 3]]),
    "terms of sale, then another invoice": ([invoice(), TERMS, OTHER], [[1, 2], [3]]),
    "a book": ([PROSE] * 3, [[1, 2, 3]]),
}


@pytest.mark.parametrize("name", FILES)
def test_papers(name):
    texts, wanted = FILES[name]
    read = (TextPart(TextContent(text)).read(0, OcrOptions()) for text in texts)
    pages = [replace(page, number=number) for number, page in enumerate(read, 1)]
    assert [list(paper.pages) for paper in extract(pages).papers] == wanted


def test_a_long_report_whose_amounts_have_no_label_is_no_bill():
    table = "".join(f"P{n}\tEntretien des locaux\t{n}12,40\t{n}98,10\n" for n in range(1, 9))
    page = TextPart(TextContent(PROSE + table)).read(0, OcrOptions())
    [paper] = extract([replace(page, number=number) for number in range(1, 13)]).papers
    assert (paper.lines, "total" in paper.fields) == ([], False)
