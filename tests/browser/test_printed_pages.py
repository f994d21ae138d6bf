"""PDFs as a browser prints them: a text for each glyph, forms, masks and ligatures."""

import subprocess

from tests.support.documents import FONT
from tests.support.reading import result_of, warnings_of

COVERED = '<span style="position:absolute">Total TTC : 1 200,00 €</span>'
SHOWN = {
    "<p>Total TTC : 49<sup>99</sup> €": "Total TTC : 49,99 €",
    "<p>Loyer de 1 250<sup>1</sup> € pour 85 m<sup>2</sup>": "Loyer de 1 250¹ € pour 85 m²",
    '<p style="opacity:.9">Un office fiscal': "Un office fiscal",
    '<p style="letter-spacing:.15em">TOTAL AVANT TAXE': "TOTAL AVANT TAXE",
    '<p style="letter-spacing:.4em">Net : 1 000,00': "Net : 1 000,00",
    '<p style="background:#235;color:#fff;border-radius:9px">Sur un bandeau': "Sur un bandeau",
    "<p>Une affaire dif&shy;ficile": "Une affaire difficile",
    "<ul><li>Un garage</ul>": "• Un garage",
    '<p style="text-shadow:1px 1px #999">Avec une ombre': "Avec une ombre",
    f'<p>{COVERED}<span style="position:relative;background:#fff">Total TTC : 1 700,00 €</span>': (
        "Total TTC : 1 700,00 €"
    ),
}


def test_a_printed_page_gives_what_it_shows(tmp_path):
    font = f"@font-face{{font-family:Vera;src:url({FONT.as_uri()})}}body{{font:14px Vera}}"
    font += "*{print-color-adjust:exact}"
    (tmp_path / "page.html").write_text(
        f"<meta charset=utf-8><style>{font}</style>{''.join(SHOWN)}"
    )
    flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={tmp_path}"]
    command = ["chromium", *flags, "--print-to-pdf=page.pdf", "page.html"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    result = result_of((tmp_path / "page.pdf").read_bytes())
    assert list(filter(None, result["text"].splitlines())) == list(SHOWN.values())
    assert warnings_of(result) == ["hidden-text"]
