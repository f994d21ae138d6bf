"""What extraction gives for each golden document. Run this module to write it all anew."""

import json
from pathlib import Path

from liasse.einvoice.invoice import InvoiceXml
from liasse.extraction.pipeline import extract
from liasse.models.page import decode_page

DOCUMENTS = sorted(path.parent for path in Path(__file__).parent.glob("*/result.json"))
# These are internal, or move a little whenever the weights are fitted again.
LEFT_OUT = {"clues", "typeConfidence", "confidence", "alternatives", "reasons"}
LINE_WIDTH = 220


def found_in(directory):
    pages = [decode_page(path.read_bytes()) for path in sorted(directory.glob("*.page"))]
    xml_files = [InvoiceXml(path.read_bytes()) for path in directory.glob("*.xml")]
    found = extract(pages, xml_files).model_dump(mode="json", exclude={"fields"})
    return _stable(found)


def _stable(value):
    if isinstance(value, dict):
        return {key: _stable(each) for key, each in value.items() if key not in LEFT_OUT}
    return list(map(_stable, value)) if isinstance(value, list) else value


def _laid_out(value, indent=""):
    """One value a line, so that a diff shows what changed."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(line) <= LINE_WIDTH or isinstance(value, str):
        return line
    if isinstance(value, list):
        lines = (inner + _laid_out(each, inner) for each in value)
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    lines = (f'{inner}"{key}": {_laid_out(each, inner)}' for key, each in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


if __name__ == "__main__":
    for each in DOCUMENTS:
        (each / "result.json").write_text(_laid_out(found_in(each)) + "\n")
