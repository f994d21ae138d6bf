"""What lies on a scan besides its text."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont

from liasse.reading.ocr.detection import find_strips
from tests.support.documents import FONT, encoded, picture
from tests.support.extraction import fields
from tests.support.reading import result_of, text_in

BILL = """\
Facture n° F-2031-07 du 14/03/2025
Réfection du faîtage et des gouttières
Total HT 1 000,00 €
TVA 20 % 200,00 €
Total TTC 1 200,00 €
Merci de régler sous trente jours."""
ZONE = """\
IDFRAX4RT9PLW20<<<<<<<<<<<<<<<
8503127F3201015FRA<<<<<<<<<<<0
CARVENNE<<HELENE<ZOE<<<<<<<<<<"""


@pytest.mark.parametrize(("angle", "grey"), [(20, 170), (35, 200), (-25, 150), (0, 185)])
def test_a_watermark_swallows_no_total(angle, grey):
    page, mark = picture(BILL, (1100, 560), 28), Image.new("L", (1100, 560), "white")
    font = ImageFont.truetype(FONT.with_name("VeraBd.ttf"), 110)
    ImageDraw.Draw(mark).text((330, 235), "ORIGINAL", grey, font, anchor="mm")
    mark = mark.rotate(angle, Image.BICUBIC, center=(330, 235), fillcolor=255)
    found = fields(result_of(encoded(ImageChops.darker(page, mark))))
    assert [found.get(name) for name in ("net", "tax", "total")] == ["1000.00", "200.00", "1200.00"]


@pytest.mark.parametrize("place", [(60, 600), (900, 40)], ids=["below", "beside"])
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_both_sides_of_a_card(angle, place):
    front = picture(
        "SPECIMEN - CARTE D'IDENTITE\nNom : CARVENNE\nPrénom : HELENE\nSexe : F\nN° X4RT9PLW2",
        (800, 400),
        30,
    )
    sheet = Image.new("L", (1800, 1500), "white")
    sheet.paste(front, (40, 40))
    sheet.paste(
        picture(f"Adresse : 9 rue des Lilas\n\n{ZONE}", (860, 400), 30).rotate(angle, expand=True),
        place,
    )
    result = result_of(encoded(sheet))
    [zone] = (entity for entity in result["entities"] if entity["type"] == "mrz")
    assert (zone["value"], zone["check"], zone["surname"]) == ("X4RT9PLW2", "valid", "CARVENNE")
    assert "Nom : CARVENNE" in result["text"]
    assert "9 rue des Lilas" in result["text"]


def test_logos_and_bullets_are_no_digits_and_digits_stay():
    image = picture(
        "Élargir le chemin\nRéparer le mur\nPoser la grille\n0 pièce\n10 clous", (800, 420)
    )
    image = ImageChops.offset(image, 50, 0)
    draw = ImageDraw.Draw(image)
    draw.ellipse((62, 68, 92, 98), outline=0, width=3)
    draw.ellipse((62, 126, 92, 156), fill=0)
    draw.rectangle((25, 184, 55, 214), fill=0)
    draw.ellipse((62, 184, 92, 214), fill=0)
    digits = [word for word in text_in(encoded(image)).split() if word[0].isdigit()]
    assert digits == ["0", "10"]


@pytest.mark.parametrize(
    ("units", "small", "text"),
    [("249", "90", "249,90"), ("1250", "1", "1250¹"), ("24990", "", "24990")],
)
def test_raised_digits(units, small, text):
    image = picture(f"Total TTC {units}", (800, 160))
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(FONT, 40)
    left = 60 + font.getlength(f"Total TTC {units}")
    draw.text((left, 56), small, 0, font.font_variant(size=26))
    draw.text((left + 17 * len(small), 60), " €", 0, font)
    assert text_in(encoded(image)) == f"Total TTC {text} €"


def test_a_crowded_page_is_searched_in_parts_and_loses_no_line_at_their_seams():
    page = Image.new("L", (2400, 2000), "white")
    for row in range(60):
        ImageDraw.Draw(page).text(
            (20, 20 + 32 * row), "mesure " * 28, "black", ImageFont.truetype(FONT, 20)
        )
    strips = find_strips(np.asarray(page))
    assert len(strips) == 60
    assert min(each.length for each in strips) > 0.97 * max(each.length for each in strips)


def test_a_long_line_keeps_every_zero_of_its_numbers():
    line = "Société au capital de 1000000 euros - SIRET 90244698800021 - compte 00000157841"
    assert text_in(encoded(picture(line, (1300, 160), 24))) == line
