import pytest

from tests.support.extended import extended

FAULTY_TYPES = """
import time
from liasse.extraction.paper_type import PaperType

RAISES = PaperType("raises", position=20, extract=lambda *_: 1 / 0)
HANGS = PaperType("hangs", position=21, extract=lambda *_: time.sleep(3600))
"""


@pytest.mark.parametrize(("title", "cause"), [("Erreur", "crashed"), ("Attente", "timeout")])
def test_a_faulty_rule_costs_the_values_and_not_the_text(serve, tmp_path, title, cause):
    files = {
        "extraction/papers/faulty.py": FAULTY_TYPES,
        "extraction/vocabulary/added.toml": '[terms]\nraises = "erreur"\nhangs = "attente"',
    }
    server = serve("--extract-timeout", 3, **extended(tmp_path / "copy", files))
    result = server.read(f"{title}\nLe texte reste lisible.".encode())
    assert result["text"] == f"{title}\nLe texte reste lisible."
    (warning,) = result["warnings"]
    assert (warning["code"], warning["cause"]) == ("extraction-failed", cause)
