"""The saved pages of invented documents, each beside the values that must be found in them."""

import json
from pathlib import Path

import pytest
from pydantic_core import to_json

from liasse.einvoice.invoice import InvoiceXml
from liasse.extraction.pipeline import extract
from liasse.models.page import decode_page

DOCUMENTS = sorted(path.parent for path in Path(__file__).parent.glob("*/result.json"))


@pytest.mark.parametrize("directory", DOCUMENTS, ids=lambda path: path.name)
def test_saved_pages_give_the_golden_result(directory):
    pages = [decode_page(path.read_bytes()) for path in sorted(directory.glob("*.page"))]
    xml_files = [InvoiceXml(path.read_bytes()) for path in directory.glob("*.xml")]
    found = json.loads(to_json(extract(pages, xml_files)))
    assert found.pop("papers")[0]["fields"] == found["fields"]
    assert found.pop("tables") == []
    assert found == json.loads((directory / "result.json").read_text())
