"""No arrangement of the rows that papers are made of makes the rules fail."""

import gc
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from liasse.extraction.patterns import LazyPattern
from liasse.extraction.pipeline import extract
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from tests.support.extraction import IBAN

CELLS = """Facture n° 12|AVOIR|Total|Total TTC|TVA 20 %|TVA 0 %|Sous-total|Désignation|Qté|Prix|
Client :|
Vendu par|Gazéo SA|Monsieur|M. Roux|&|4 rue Neuve|69002 Lyon|Date :|31/12/9999|01/01/2026|0,00|0|-|
120,00 €|-20,00|100,00|20,00|1.000|999999999999,99|2 x 60,00|Gazole|Volume 3 L|Page 1/2|Acompte|
Rendu|www.gazeo.fr|SIRET 000 123 455 00016|Devise : DEM|Ancien solde|Relevé de compte|Net payé"""
cells = st.sampled_from([*CELLS.replace("\n", "").split("|"), IBAN])
rows = st.tuples(st.sampled_from("\t "), st.lists(cells, min_size=1, max_size=4))
texts = st.lists(rows.map(lambda row: row[0].join(row[1])), max_size=12).map("\n".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(texts, min_size=1, max_size=3))
def test_every_page_is_in_one_paper_and_a_sure_value_has_a_reason(texts):
    read = (TextPart(TextContent(text)).read(0, OcrOptions()) for text in texts)
    papers = extract([replace(page, number=n) for n, page in enumerate(read, 1)]).papers
    assert [page for paper in papers for page in paper.pages] == list(range(1, len(texts) + 1))
    for field in (each for paper in papers for each in paper.fields.values()):
        assert 0 <= field.confidence <= 1
        assert field.reasons or not field.sure


def test_every_pattern_compiles_though_few_papers_need_it():
    patterns = [each for each in gc.get_objects() if type(each) is LazyPattern]
    assert len(patterns) > 200
    assert all(each.compiled for each in patterns)
