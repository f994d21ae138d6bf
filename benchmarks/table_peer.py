"""Runs in the peers' environment: table_peer.py NAME FILE… prints each file's tables as JSON."""

import json
import re
import sys
from collections.abc import Callable
from importlib import import_module

Rows = list[list[str]]


def _in_markdown(text: str) -> list[Rows]:
    tables = []
    for found in re.finditer(r"(?m)(?:^\|.*\|[ \t]*(?:\n|\Z))+", text):
        lines = (
            line.strip() for line in re.sub(r"<br ?/?>|</?su[bp]>", " ", found[0]).splitlines()
        )
        rows = (line for line in lines if not re.fullmatch(r"[|:\s-]*---[|:\s-]*", line))
        tables.append([re.split(r"(?<!\\)\|", line[1:-1]) for line in rows])
    return tables


def _pdfplumber(path: str) -> list[Rows]:
    with import_module("pdfplumber").open(path) as pdf:
        return [table for page in pdf.pages for table in page.extract_tables()]


def _camelot(path: str) -> list[Rows]:
    return [
        table.data
        for table in import_module("camelot").read_pdf(path, pages="all", flavor="hybrid")
    ]


def _liteparse(path: str) -> list[Rows]:
    parser = import_module("liteparse").LiteParse(output_format="markdown", quiet=True)
    return _in_markdown(parser.parse(path).text)


PEERS: dict[str, Callable[[str], list[Rows]]] = {
    "pdfplumber": _pdfplumber,
    "pdf-inspector": lambda path: _in_markdown(
        import_module("pdf_inspector").process_pdf(path).markdown or ""
    ),
    "Camelot": _camelot,
    "LiteParse": _liteparse,
    "pymupdf4llm": lambda path: _in_markdown(import_module("pymupdf4llm").to_markdown(path)),
}


def _tables(name: str, path: str) -> list[Rows]:
    try:
        return list(PEERS[name](path))
    except Exception as error:
        print(f"{name} failed: {error!r}", file=sys.stderr)
        return []


if __name__ == "__main__":
    print("\n" + json.dumps([_tables(sys.argv[1], path) for path in sys.argv[2:]]))
