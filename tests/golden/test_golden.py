"""The saved pages of invented documents, each beside the values that must be found in them."""

import json
from pathlib import Path

import pytest
from pydantic_core import to_json

from liasse.pages import decode_page
from liasse.understanding.findings import findings_of

DOCUMENTS = sorted(path.parent for path in Path(__file__).parent.glob("*/result.json"))


@pytest.mark.parametrize("directory", DOCUMENTS, ids=lambda path: path.name)
def test_saved_pages_give_the_golden_result(directory):
    pages = [decode_page(path.read_bytes()) for path in sorted(directory.glob("*.page"))]
    xml_files = [path.read_bytes() for path in directory.glob("*.xml")]
    found = json.loads(to_json(findings_of(pages, xml_files)))
    assert found == json.loads((directory / "result.json").read_text())
