import gzip

import pytest

from tests.support.documents import pdf, zipped
from tests.support.office import compound_file, docx, paragraph
from tests.support.pdf_tools import checked_text
from tests.support.processes import address
from tests.support.reading import result_of


@pytest.mark.parametrize("stored", [True, False])
def test_each_file_of_a_zip_is_read_in_turn(server, tmp_path, stored):
    files = {
        "lettre.docx": docx(paragraph("Lettre")),
        "__MACOSX/._lettre.docx": b"\0\5",
        "pièces/autres.zip": zipped({"facture.pdf": pdf("Facture")}),
        "tool.exe": b"MZ" + bytes(99),
    }
    result = server.read(content := zipped(files, stored=stored))
    assert (result["mimeType"], result["text"]) == ("application/zip", "Lettre\n\nFacture")
    assert ["tool.exe" in each["message"] for each in result["warnings"]] == [True]
    searchable = server.http.get(f"{address(content)}/pdf").content
    assert checked_text(searchable, tmp_path).split() == ["Lettre", "Facture"]


def test_files_beyond_the_limit_are_counted_in_one_warning():
    result = result_of(zipped({f"{number}.txt": "Note" for number in range(250)}))
    [warning] = result["warnings"]
    assert (result["pageCount"], "the 49 after it" in warning["message"]) == (200, True)


@pytest.mark.parametrize(
    ("content", "code", "cure"),
    [
        (zipped({}), "empty", "holds no file"),
        (zipped({"tool.exe": b"MZ" + bytes(99)}), "unsupported", "tool.exe"),
        (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "unsupported", "as PDF"),
        (gzip.compress(b"Note", mtime=0), "unsupported", "Unpack"),
        (rb"{\rtf1 Note}", "unsupported", "as DOCX"),
        (compound_file({"WordDocument": b"Note"}), "unsupported", "as DOCX"),
        (compound_file({"EncryptedPackage": b"Note"}), "encrypted", "without a password"),
        (compound_file({"Workbook": b"Note"}), "corrupt", "workbook"),
        (compound_file({})[:8] + bytes(600), "unsupported", ".eml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_a_cure_that_fits_the_file(server, content, code, cure):
    error = server.upload(content, wait=60).json()["error"]
    assert (error["code"], cure in error["message"]) == (code, True)
