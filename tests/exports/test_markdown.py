import io

import openpyxl
import pytest
from markdown_it import MarkdownIt

from liasse.exports.markdown.render import markdown_of
from tests.support.documents import drawn_pdf, pdf, write
from tests.support.office import docx, opendocument, paragraph
from tests.support.processes import address, run
from tests.support.reading import pages_in
from tests.support.tables import STATEMENT, draw_table


def markdown_in(content):
    pages = pages_in(content)
    for number, page in enumerate(pages, 1):
        page.number = number
    return markdown_of(pages)


def text_at(canvas, top, text, font="Helvetica", size=10, left=60):
    canvas.setFont(font, size)
    write(canvas, text, left=left, top=top)


def first_page(canvas):
    text_at(canvas, 810, "Étude Morvelle - confidentiel")
    text_at(canvas, 720, "Compte rendu", "Helvetica-Bold", 20)
    text_at(canvas, 680, "1. Objet", "Helvetica-Bold", 14)
    text_at(
        canvas,
        655,
        "Le présent acte est reçu par le notaire soussigné, et les par-\n"
        "ties déclarent avoir lu chaque page ainsi que la pièce ci-\njointe.",
    )
    text_at(canvas, 600, "1.1 Pièces", "Helvetica-Bold")
    text_at(canvas, 575, "- le titre")
    text_at(canvas, 563, "- sa copie", left=80)
    text_at(canvas, 551, "- le plan")
    text_at(canvas, 510, "Octave Brunel\nRue Basse")
    text_at(canvas, 510, "Ateliers Verlune\nRue Haute", left=380)
    draw_table(canvas, STATEMENT[:4], 180, lines=True)
    text_at(canvas, 30, "Page 1 sur 2")


def second_page(canvas):
    text_at(canvas, 810, "Étude Morvelle - confidentiel")
    draw_table(canvas, [STATEMENT[0], *STATEMENT[4:]], 730, lines=True)
    text_at(canvas, 30, "Page 2 sur 2")


REPORT = drawn_pdf(first_page, second_page)
MARKDOWN = """\
# Compte rendu

## 1. Objet

Le présent acte est reçu par le notaire soussigné, et les parties déclarent avoir lu chaque page \
ainsi que la pièce ci-jointe.

### 1.1 Pièces

- le titre
  - sa copie
- le plan

Octave Brunel\x20\x20
Rue Basse

Ateliers Verlune\x20\x20
Rue Haute

| Date | Libellé | Débit | Crédit |
| --- | --- | --- | --- |
| 02/11/2026 | Virement reçu |  | 2 841,60 |
| 03/11/2026 | Loyer de novembre quittance 2026-11 | 1 884,00 |  |
| 05/11/2026 | Frais de tenue | 12,50 |  |
| 09/11/2026 | Remise de chèque |  | 430,00 |
| 12/11/2026 | Prélèvement | 96,10 |  |
"""


def test_the_route_and_the_command_give_the_same_markdown(server, tmp_path):
    assert "confidentiel" in server.read(REPORT)["text"]
    reply = server.http.get(f"{address(REPORT)}/markdown")
    assert (reply.text, reply.headers["content-type"]) == (MARKDOWN, "text/markdown; charset=utf-8")
    (tmp_path / "report.pdf").write_bytes(REPORT)
    assert run("extract", "--markdown", tmp_path / "report.pdf").stdout == MARKDOWN


@pytest.mark.parametrize(
    "content",
    [
        b"<h2>Prix</h2><p>Il est d\xc3\xbb.<ol><li>Acompte<li>Solde</ol>",
        docx(
            paragraph("Prix", own='<w:outlineLvl w:val="1"/>')
            + "".join(map(paragraph, ("Il est dû.", "1. Acompte", "2. Solde")))
        ),
        opendocument(
            '<h outline-level="2">Prix</h><p>Il est dû.</p><p>1. Acompte</p><p>2. Solde</p>'
        ),
    ],
    ids=["html", "docx", "odt"],
)
def test_a_files_own_headings(content):
    assert markdown_in(content) == "## Prix\n\nIl est dû.\n\n1. Acompte\n2. Solde\n"


@pytest.mark.parametrize(
    "text",
    [
        "# Not a heading",
        "> not quoted, *nor* **bold**, `nor code`, ~~nor struck~~, _nor_ snake_case",
        "<script>alert(1)</script> &amp; [a](https://a.example) ![b](c) \\*",
        "Title\n=====",
        "Title\n-----",
        "a | b\n--- | ---",
        "```\n+ 12,00",
        "- 12,00 €",
        "2026. A good year",
    ],
)
def test_the_documents_text_never_becomes_markup(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    opening, inline, _ = parser.parse(markdown_in(pdf(text)))
    assert opening.type == "paragraph_open"
    assert {child.type for child in inline.children} <= {"text", "hardbreak"}
    assert " ".join(child.content for child in inline.children).split() == text.split()


def test_a_cell_never_becomes_markup():
    markup = b"<table><tr><td>a|b<td>&lt;b&gt;<tr><td>*c*<td>\\"
    assert markdown_in(markup) == "| a\\|b | \\<b> |\n| --- | --- |\n| \\*c\\* | \\\\ |\n"


def test_a_table_downloads_whole_as_a_sheet_with_no_formula(server):
    server.read(REPORT)
    sheet = server.http.get(f"{address(REPORT)}/tables/1.xlsx").content
    rows = list(openpyxl.load_workbook(io.BytesIO(sheet)).active.values)
    assert (len(rows), rows[1]) == (6, ("02/11/2026", "Virement reçu", None, 2841.6))
    assert server.http.get(f"{address(REPORT)}/tables/3.xlsx").status_code == 404

    server.read(content := b"<table><tr><td>Nom<td>Code<tr><td>=1+1<td>007")
    book = openpyxl.load_workbook(
        io.BytesIO(server.http.get(f"{address(content)}/tables/1.xlsx").content)
    )
    assert [(cell.value, cell.data_type) for cell in book.active[2]] == [
        ("=1+1", "s"),
        ("007", "s"),
    ]
