import datetime
import io

import openpyxl
import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock
from openpyxl.styles import Font, PatternFill

from liasse.reading.formats.office.cell_formats import shown
from tests.support.documents import encoded, picture
from tests.support.office import WORD, docx, opendocument, paragraph
from tests.support.reading import result_of, text_in, warnings_of

TOTAL, SECRET = "Total 1 200,00 €", "Total 9 900,00 €"
STYLES = WORD.format(
    '<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Small"><w:basedOn w:val="Note"/></w:style>'
    '<w:style w:styleId="Article"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


def links(**targets):
    each = "".join(f'<Relationship Id="{key}" Target="{name}"/>' for key, name in targets.items())
    return {"word/_rels/document.xml.rels": f"<Relationships>{each}</Relationships>"}


def odt_style(**properties):
    written = " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in properties.items())
    return f'<style name="S"><text-properties {written}/></style>'


HIDING = {
    "vanish": docx(paragraph(TOTAL) + paragraph(SECRET, "<w:vanish/>")),
    "white": docx(paragraph(TOTAL) + paragraph(SECRET, '<w:color w:val="FFFFFF"/>')),
    "blacked out": docx(paragraph(TOTAL) + paragraph(SECRET, '<w:highlight w:val="black"/>')),
    "by a style": docx(
        paragraph(TOTAL, '<w:vanish w:val="0"/>', '<w:pStyle w:val="Note"/>')
        + paragraph(SECRET, '<w:rStyle w:val="Small"/>'),
        **{"word/styles.xml": STYLES},
    ),
    "a header that is off": docx(
        paragraph(TOTAL) + '<w:sectPr><w:headerReference w:type="first" r:id="a"/></w:sectPr>',
        **links(a="header2.xml"),
        **{"word/header2.xml": WORD.format(paragraph(SECRET))},
    ),
    "odt": opendocument(
        f'<p>{TOTAL}<span style-name="S">{SECRET}</span></p>', odt_style(display="none")
    ),
    "odt white": opendocument(
        f'<p>{TOTAL}</p><p style-name="S">{SECRET}</p>', odt_style(color="#ffffff")
    ),
    "odt section": opendocument(f'<p>{TOTAL}</p><section display="none"><p>{SECRET}</p></section>'),
}


@pytest.mark.parametrize("name", HIDING)
def test_hidden_text_is_left_out_with_a_warning(name):
    result = result_of(HIDING[name])
    assert (result["text"], warnings_of(result)) == (TOTAL, ["hidden-text"])


def test_white_text_on_a_shade_shows():
    cell = '<w:tcPr><w:shd w:fill="203040"/></w:tcPr>' + paragraph(
        TOTAL, '<w:color w:val="FFFFFF"/>'
    )
    assert text_in(docx(f"<w:tbl><w:tr><w:tc>{cell}</w:tc></w:tr></w:tbl>")) == TOTAL


def test_a_text_box_and_raised_cents_run_into_no_number():
    box = f"<w:r><w:txbxContent>{paragraph('25 rue Haute')}</w:txbxContent></w:r>"
    cents = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>90</w:t></w:r>'
    body = f"<w:p><w:r><w:t>€ 49</w:t></w:r>{box}{cents}</w:p>"
    assert text_in(docx(body)) == "€ 49,90\n25 rue Haute"


@pytest.mark.parametrize(
    ("name", "chunk"),
    [("a.html", "<b>Le prix</b> est dû."), ("a.docx", docx(paragraph("Le prix est dû.")))],
    ids=["html", "docx"],
)
def test_an_alt_chunk_is_read_in_its_place(name, chunk):
    body = paragraph("Avant") + '<w:altChunk r:id="a"/>' + paragraph("Après")
    text = text_in(docx(body, **links(a=f"/word/{name}"), **{f"word/{name}": chunk}))
    assert text.split() == ["Avant", "Le", "prix", "est", "dû.", "Après"]


def test_an_alt_chunk_that_cannot_be_read_is_named():
    content = docx('<w:altChunk r:id="a"/>', **links(a="a.rtf"), **{"word/a.rtf": r"{\rtf1 x}"})
    assert "a.rtf" in result_of(content)["warnings"][0]["message"]


ARTICLES = "Article I Objet\nArticle II Prix\nII.a) Acompte\nII.b) Solde\nArticle III Fin"


def test_word_articles_have_their_numbers():
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for level, form, text in [(0, "upperRoman", "Article %1"), (1, "lowerLetter", "%1.%2)")]
    )
    numbering = WORD.format(
        f'<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    )
    article = '<w:pStyle w:val="Article"/>'
    clause = f'{article}<w:numPr><w:ilvl w:val="1"/></w:numPr>'
    titles = {"Objet": article, "Prix": article, "Acompte": clause, "Solde": clause, "Fin": article}
    body = "".join(paragraph(text, own=own) for text, own in titles.items())
    more = {"word/numbering.xml": numbering, "word/styles.xml": STYLES}
    assert text_in(docx(body, **more)) == ARTICLES


def test_opendocument_articles_have_their_numbers():
    style = (
        '<list-style name="L"><level level="1" num-format="I" num-prefix="Article "/>'
        '<level level="2" num-format="a" num-suffix=")" display-levels="2"/></list-style>'
    )
    item = "<list-item><p>{}</p>{}</list-item>".format
    clauses = f"<list>{item('Acompte', '')}{item('Solde', '')}</list>"
    body = (
        f'<list style-name="L">{item("Objet", "")}{item("Prix", clauses)}{item("Fin", "")}</list>'
    )
    assert text_in(opendocument(body, style)) == ARTICLES


def test_a_first_pages_header_and_a_footnote():
    note = "<note><note-citation>1</note-citation><note-body><p>Hors frais</p></note-body></note>"
    master = "<header-first><p>Ateliers Verlune</p></header-first>"
    result = result_of(opendocument(f"<p>Prix : EUR 1500{note}, dû</p>", master=master))
    assert result["text"] == "Ateliers Verlune\n\nPrix : EUR 1500¹, dû\n\n¹ Hors frais"
    assert [each["value"] for each in result["entities"] if each["type"] == "amount"] == ["1500.00"]


ROWS = [
    ("Date", datetime.date(2026, 3, 4), "dd/mm/yyyy"),
    ("Taux", 0.055, "0.0%"),
    ("Marge", 9900, "0.00"),
    ("Total", 1200.5, '#,##0.00 "€"'),
]


def saved(book):
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def xlsx():
    book = openpyxl.Workbook()
    for number, (label, value, number_format) in enumerate(ROWS, 1):
        book.active.append([label, value, "Secret"])
        book.active.cell(number, 2).number_format = number_format
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    book.active["XFD1048576"].number_format = "0.00"
    sheet = book.create_sheet()
    sheet["A1"], sheet.sheet_state = "Secret", "hidden"
    return saved(book)


def xls():
    book = xlwt.Workbook()
    sheet, other = book.add_sheet("Facture"), book.add_sheet("Calculs")
    for number, (label, value, number_format) in enumerate(ROWS):
        sheet.write(number, 0, label)
        sheet.write(number, 1, value, xlwt.easyxf(num_format_str=number_format))
        sheet.write(number, 2, "Secret")
    sheet.row(2).hidden = sheet.col(2).hidden = other.visibility = 1
    other.write(0, 0, "Secret")
    return saved(book)


def ods():
    def row(*texts, more=""):
        cells = "".join(f"<table-cell><p>{text}</p></table-cell>" for text in (*texts, "Secret"))
        return f'<table-row {more}>{cells}<table-cell number-columns-repeated="16000"/></table-row>'

    table = (
        '<table-column number-columns-repeated="2"/><table-column visibility="collapse"/>'
        + row("Date", "2026-03-04")
        + row("Taux", "5.5%")
        + row("Marge", "9900.00", more='visibility="collapse"')
        + row("Total", "1200.50 €")
        + '<table-row number-rows-repeated="1048000"><table-cell/></table-row>'
    )
    body = f'<table>{table}</table><table style-name="S">{row("Secret")}</table>'
    return opendocument(body, odt_style(display="false"), kind="spreadsheet")


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_workbook_gives_its_cells_as_they_are_shown(server, make):
    result = server.read(make())
    lines = list(filter(None, result["text"].splitlines()))
    assert lines == ["Date\t2026-03-04", "Taux\t5.5%", "Total\t1200.50 €"]
    assert warnings_of(result) == ["hidden-text"]


def test_formulas_with_no_result_get_a_warning_and_a_pasted_scan_is_read():
    book = openpyxl.Workbook()
    book.active.append(["Total", "=1+2"])
    book.active.add_image(
        openpyxl.drawing.image.Image(io.BytesIO(encoded(picture("Paid in full"))))
    )
    result = result_of(saved(book))
    assert (result["text"], warnings_of(result)) == ("Total\n\nPaid in full", ["formulas-unread"])


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (99912345800013, "General", "99912345800013"),
        (2.675, "0.00", "2.68"),
        (1400, "00000", "01400"),
        (612345678, r"0#\ ##\ ##\ ##\ ##", "0612345678"),
        (-12, r"#,##0.00\ [$€-40C];[Red]#,##0.00", "-12.00 €"),
        (12, r'_("$"* #,##0.00_)', "$12.00"),
        (12.5, "0.###", "12.5"),
        (1e20, "0.00E+00", "100000000000000000000"),
        (12, ";;;", ""),
    ],
)
def test_number_formats(value, number_format, text):
    assert shown(value, number_format) == text


def test_a_workbooks_colours_raised_cents_and_footer():
    book = openpyxl.Workbook()
    sheet, cents = book.active, TextBlock(InlineFont(vertAlign="superscript"), "90")
    for value in (CellRichText("Total 49", cents, " €"), "Band", SECRET):
        sheet.append([value])
    sheet["A2"].font = sheet["A3"].font = Font(color="FFFFFF")
    sheet["A2"].fill = PatternFill("solid", "203040")
    sheet.oddFooter.left.text, sheet.oddFooter.right.text = "SIREN 999 123 458", "Page &P"
    result = result_of(saved(book))
    assert result["text"] == "Total 49,90 €\nBand\n\nSIREN 999 123 458"
    assert warnings_of(result) == ["hidden-text"]
