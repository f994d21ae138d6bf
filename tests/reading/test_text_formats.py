import io
from email.message import EmailMessage

import pytest
from PIL import Image

from liasse.errors import LiasseError
from tests.support.documents import ENGLISH, FRENCH, encoded, pdf, picture, zipped
from tests.support.office import WORD, docx, paragraph
from tests.support.processes import address
from tests.support.reading import pages_in, text_in


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman", "cp850"]
)
def test_plain_text_in_the_usual_encodings(encoding):
    assert text_in(FRENCH.replace("\n", "\r\n").encode(encoding)) == FRENCH


@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2"])
def test_polish_keeps_its_letters(encoding):
    text = "Faktura za usługę księgową. Należność proszę wpłacić w ciągu dwóch tygodni."
    assert text_in(text.encode(encoding)) == text


def test_a_page_that_says_latin_1_has_its_euro_sign():
    assert text_in(b"<meta charset=iso-8859-1><p>120 \x80") == "120 €"


def test_any_script_survives_and_long_texts_are_paged():
    assert text_in("договор 契約 %PDF- عقد".encode()) == "договор 契約 %PDF- عقد"
    assert len(pages_in(b"line\n" * 120)) == 3


def test_html_gives_what_a_reader_sees():
    markup = (
        "<html><meta charset=iso-8859-1><style>p{}</style><script>let a = 1 < 2</script>"
        "<p>Dé<b>jà</b>\n payé &amp; reçu<table><tr><td>Total<td>12 €<tr><td>Net<td>10 €</table>"
    )
    assert text_in(markup.encode("cp1252")) == "Déjà payé & reçu\n\nTotal\t12 €\nNet\t10 €"


def test_docx_with_a_table_a_deletion_a_footer_and_a_pasted_scan():
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Total", "12 €"))
    body = (
        f"{paragraph('Bail')}<w:del>{paragraph('Gone')}</w:del><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    )
    more = {
        "word/footer1.xml": WORD.format(paragraph("Footer")),
        "word/media/image1.png": encoded(picture(ENGLISH)),
        "word/media/icon.png": encoded(Image.new("L", (16, 16))),
    }
    pages = pages_in(content := docx(body, **more))
    assert len(pages) == 2
    assert text_in(content) == f"Bail\nTotal\t12 €\n\nFooter\n\n{ENGLISH}"


def test_odt():
    body = '<d xmlns="x"><body><h>Bail</h><p>Trois<s/><span>mois</span> dus</p></body></d>'
    files = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": body}
    assert text_in(zipped(files)) == "Bail\nTrois mois dus"


def test_an_e_mail_with_its_attachments(server):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Pièces demandées"
    mail.set_content("Bonjour")
    mail.add_alternative("<p>Bonjour</p>", subtype="html")
    for name, content in {
        "acte.pdf": pdf(FRENCH),
        "more.zip": zipped({"note.txt": ENGLISH}),
        "locked.pdf": pdf(FRENCH, encrypt="secret"),
        "program.exe": b"MZ" + bytes(99),
    }.items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    result = server.read(content := mail.as_bytes())
    heading = "From: a@example.org\nSubject: Pièces demandées"
    assert result["text"] == "\n\n".join([heading, "Bonjour", FRENCH, ENGLISH])
    assert [warning["message"].split()[3] for warning in result["warnings"]] == [
        "locked.pdf",
        "program.exe",
    ]
    for number in (1, 2):
        image = server.http.get(f"{address(content)}/pages/{number}/image").content
        assert Image.open(io.BytesIO(image)).convert("L").getextrema()[0] < 50


def test_uploaded_html_is_never_served_as_a_page(server):
    server.read(content := b"<html><script>alert(1)</script>Hello")
    headers = server.http.get(f"{address(content)}/original").headers
    assert headers["Content-Disposition"].startswith("attachment")
    assert "sandbox" in headers["Content-Security-Policy"]


def test_xml_cannot_reach_a_file(tmp_path):
    (tmp_path / "private").write_text("private")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    content = zipped({"word/document.xml": doctype + WORD.format(paragraph("Open &e;"))})
    assert text_in(content) == "Open"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: docx("", **{"word/media/a.png": bytes(201 * 2**20)}), "too-large"),
        (lambda: docx("<unclosed>"), "corrupt"),
        (lambda: docx(paragraph("Cut"))[:-30], "corrupt"),
        (lambda: zipped({"xl/workbook.xml": ""}), "corrupt"),
    ],
)
def test_archives_that_cannot_be_read(make, code):
    with pytest.raises(LiasseError) as raised:
        pages_in(make())
    assert raised.value.code == code
