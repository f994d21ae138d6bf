import io

import openpyxl
import pytest
from PIL import Image

from tests.support.documents import ENGLISH, FRENCH, drawn_pdf, encoded, write
from tests.support.office import docx, opendocument, paragraph
from tests.support.pdf_tools import edited
from tests.support.reading import pages_in, result_of
from tests.support.tables import STATEMENT, draw_table, flat, rendered

STYLES = {
    "grid": {"grid": True},
    "lines": {"lines": True},
    "stripes": {"stripes": True},
    "bare": {},
}


def tables_in(content):
    return [table["rows"] for table in result_of(content)["tables"]]


def statement(rows=STATEMENT, **style):
    def paint(canvas):
        write(canvas, "Banque Armandine\n4 rue Haute\n44000 Nantes", top=810)
        write(canvas, "Octave Brunel\n9 rue Basse\n37000 Tours", left=380, top=810)
        draw_table(canvas, rows, **style)
        write(canvas, FRENCH, top=540)

    return drawn_pdf(paint)


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("style", STYLES)
def test_a_debit_stays_a_debit(style, rotation):
    content = edited(statement(**STYLES[style]), lambda page: page.rotate(rotation, relative=False))
    [table] = result_of(content)["tables"]
    assert (table["rows"], table["headerRows"], table["page"]) == (flat(STATEMENT), 1, 1)
    assert table["box"] == pytest.approx([0.09, 0.15, 0.88, 0.3], abs=0.01)


@pytest.mark.parametrize("angle", [0, 3, 268])
@pytest.mark.parametrize("style", STYLES)
def test_on_a_scan_however_it_lay(style, angle):
    page = rendered(statement(**STYLES[style])).crop((0, 0, 1654, 1000))
    scan = page.rotate(angle, Image.BICUBIC, expand=True, fillcolor=255)
    assert tables_in(encoded(scan, "JPEG")) == [flat(STATEMENT)]


@pytest.mark.parametrize("style", STYLES)
def test_a_column_with_nothing_but_its_title(style):
    debits = [row for row in STATEMENT if row[2]]
    assert tables_in(statement(debits, **STYLES[style])) == [flat(debits)]


def test_spanning_cells_have_their_text_in_the_first():
    def paint(canvas):
        for left, top, width, height, text in [
            (50, 700, 100, 40, "Lot"),
            (150, 700, 200, 20, "Surface"),
            *((150, 680, 100, 20, "Carrez"), (250, 680, 100, 20, "Au sol")),
            (50, 660, 100, 40, "Maison"),
            *((150, 660, 100, 20, "81,5"), (250, 660, 100, 20, "90,0")),
            *((150, 640, 100, 20, "12,0"), (250, 640, 100, 20, "14,5")),
        ]:
            canvas.rect(left, top - height, width, height)
            canvas.drawCentredString(left + width / 2, top - height / 2 - 4, text)

    [table] = result_of(drawn_pdf(paint))["tables"]
    titles = [["Lot", "Surface", ""], ["", "Carrez", "Au sol"]]
    assert table["rows"] == [*titles, ["Maison", "81,5", "90,0"], ["", "12,0", "14,5"]]
    assert table["headerRows"] == 2


def two_columns(canvas):
    canvas.setFont("Helvetica", 9)
    write(canvas, f"{FRENCH}\n{FRENCH}")
    write(canvas, f"{ENGLISH}\n{ENGLISH}", left=310)


def three_addresses(canvas):
    for left in (50, 230, 410):
        write(canvas, "Ateliers Verlune\nService achats\n4 rue Haute\n44000 Nantes", left=left)


def a_chart(canvas):
    canvas.rect(100, 500, 300, 200)
    for step in range(5):
        canvas.line(100, 500 + 40 * step, 400, 500 + 40 * step)
        canvas.drawString(70, 497 + 40 * step, str(100 * step))
        canvas.drawString(410, 497 + 40 * step, f"{5 * step}%")
        canvas.rect(110 + 58 * step, 500, 30, 30 + 35 * step, fill=1)
        canvas.drawString(110 + 58 * step, 485, ["Jan", "Feb", "Mar", "Apr", "May"][step])


def a_list(canvas):
    write(canvas, "1.\n2.\n3.", left=40)
    write(canvas, FRENCH, left=80)


@pytest.mark.parametrize("paint", [two_columns, three_addresses, a_chart, a_list])
def test_what_is_no_table(paint):
    assert tables_in(drawn_pdf(paint)) == []


@pytest.mark.parametrize("repeats_titles", [True, False])
def test_a_table_that_goes_on_is_known_to(repeats_titles):
    later = STATEMENT if repeats_titles else STATEMENT[1:]
    other = [["Lot", "Nature", "Surface", "Prix"], *STATEMENT[1:]]
    painters = (
        lambda canvas, rows=rows, top=top: draw_table(canvas, rows, top, lines=True)
        for rows, top in ((STATEMENT, 200), (later, 800), (other, 800))
    )
    tables = result_of(drawn_pdf(*painters))["tables"]
    assert [table["continues"] for table in tables] == [False, True, False]


def workbook():
    book = openpyxl.Workbook()
    for row in [["Relevé"], *STATEMENT[:3], [], *STATEMENT[3:]]:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def marked_up(table, row, cell):
    rows = (row.format("".join(map(cell, cells))) for cells in STATEMENT)
    return table.format("".join(rows))


DECLARED = {
    "docx": docx(
        marked_up("<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", lambda e: f"<w:tc>{paragraph(e)}</w:tc>")
    ),
    "odt": opendocument(
        marked_up(
            "<table>{}</table>",
            "<table-row>{}</table-row>",
            "<table-cell><p>{}</p></table-cell>".format,
        )
    ),
    "html inside a layout": marked_up(
        "<table><tr><td>Menu<td>Titre<tr><td>Aide<td><table>{}</table></table>",
        "<tr>{}",
        "<td>{}".format,
    ).encode(),
    "xlsx": workbook(),
}


@pytest.mark.parametrize("name", DECLARED)
def test_a_files_own_table_is_taken_as_it_is(name):
    [table] = result_of(DECLARED[name])["tables"]
    assert (table["rows"], table["headerRows"]) == (flat(STATEMENT), 1)


def test_spans_in_html_and_word():
    markup = "<table><tr><th rowspan=2>Lot<th colspan=2>Aire<tr><th>A<th>B<tr><td>Cave<td><td>4"
    assert tables_in(markup.encode()) == [[["Lot", "Aire", ""], ["", "A", "B"], ["Cave", "", "4"]]]
    cell = "<w:tc><w:tcPr><w:gridSpan w:val='{}'/></w:tcPr>{}</w:tc>".format
    first = "".join(cell(1, paragraph(text)) for text in "ABC")
    body = (
        f"<w:tr>{first}</w:tr><w:tr>{cell(2, paragraph('Total'))}{cell(1, paragraph('4'))}</w:tr>"
    )
    assert tables_in(docx(f"<w:tbl>{body}</w:tbl>")) == [[["A", "B", "C"], ["Total", "", "4"]]]


def test_a_long_table_of_a_file_keeps_every_row_once():
    rows = [[f"Ligne {n}", "mot " * (n % 40) + "fin", str(n)] for n in range(400)]
    markup = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows)
    first, *rest = result_of(markup.encode())["tables"]
    assert [row for table in (first, *rest) for row in table["rows"]] == rows
    assert rest
    assert all(table["continues"] for table in rest)


def test_a_page_of_debits_with_no_titles_keeps_its_empty_column():
    debits = [row for row in STATEMENT[1:] if row[2]]
    content = drawn_pdf(
        lambda c: draw_table(c, STATEMENT, 200), lambda c: draw_table(c, debits, 800)
    )
    assert tables_in(content) == [flat(STATEMENT), flat(debits)]


def test_a_files_own_table_is_set_in_its_columns():
    lefts = {word.text: word.box.left for word in pages_in(DECLARED["xlsx"])[0].words()}
    assert (lefts["430,00"], lefts["12,50"]) == (lefts["Crédit"], lefts["Débit"])


def test_a_page_of_nothing_but_figures():
    rows = [[str(n), f"05/0{n}/2029", f"69{n},44", f"38{n},56"] for n in range(1, 7)]
    assert tables_in(drawn_pdf(lambda canvas: draw_table(canvas, rows, stripes=True))) == [rows]


def test_a_sum_with_no_label_takes_none_from_the_next_row():
    rows = [
        ["Poste", "Note", "2026", "2025"],
        ["Stocks", "4", "14 300", "11 870"],
        ["Clients", "5", "52 114", "48 902"],
        ["", "", "66 414", "60 772"],
        ["Dettes", "", "", ""],
        ["Banque", "7", "41 006", "39 550"],
    ]
    assert tables_in(drawn_pdf(lambda canvas: draw_table(canvas, rows))) == [rows]
