"""The steps of OCR, each with the real engines."""

import numpy as np
import openvino
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from liasse.reading.ocr import graphs, networks, neural, second_opinion
from liasse.reading.ocr.detection import find_strips
from tests.support.documents import FONT, FRENCH, encoded, picture
from tests.support.reading import pages_in, text_in

LINE = "Le vendeur remet les 42 clés de la maison"
PROSE = picture("\n".join([FRENCH] * 4), (1300, 860))


def answer_of(model, pixels):
    compiled = openvino.Core().compile_model(model, "CPU", networks.OPTIONS)
    return compiled([networks.as_input(pixels)])[0][0]


def first_reading(text):
    page = np.asarray(picture(text))
    [strip] = find_strips(page)
    return page, strip, neural.read_line(page, strip)


def test_the_rearranged_detector_in_integers_marks_what_the_published_one_does():
    pixels = np.asarray(picture(FRENCH, (640, 192), 16))
    published = answer_of(graphs.load("PP-OCRv6_det_small.onnx"), pixels)[0] > 0.3
    ours = networks.detector()(pixels) > 0.3
    assert (published & ours).sum() > 0.9 * (published | ours).sum() > 0


def test_the_rearranged_recogniser_gives_the_published_ones_chances():
    pixels = np.asarray(picture(LINE).crop((50, 60, 690, 108)))
    published = answer_of(graphs.load("PP-OCRv6_rec_small.onnx"), pixels)
    model, alphabet = graphs.recogniser()
    odds = np.exp(answer_of(model, pixels).T @ alphabet.weights + alphabet.biases)
    assert np.abs(odds / odds.sum(1, keepdims=True) - published).max() < 0.001


@pytest.mark.parametrize(
    "line",
    [
        "L'acquéreur déclare être informé où sont gardées les clés, à côté du château",
        "The quick brown fox jumps over the lazy dog; Zoë and François do not",
        "Der Verkäufer übergibt große Schlüssel an den Käufer und Señor Muñoz",
    ],
)
def test_the_distilled_recogniser_reads_clean_prose(line):
    page = np.asarray(picture(line, (1800, 200)))
    [strip] = find_strips(page)
    assert " ".join(each.text for each in neural.read(page, strip, view=neural.PROSE)) == line


@pytest.mark.parametrize(("line", "view"), [(LINE, "QUICK"), (LINE.replace("42 ", ""), "PROSE")])
def test_in_prose_a_line_with_a_figure_is_read_by_the_whole_recogniser(line, view):
    page, strip, _ = first_reading(line)
    readings = {
        name: neural.read(page, strip, view=getattr(neural, name)) for name in ("QUICK", "PROSE")
    }
    assert readings["QUICK"] != readings["PROSE"]
    assert neural.read_line(page, strip, neural.PROSE) == readings[view]


@pytest.mark.parametrize("program", [False, True])
def test_tesseract_corrects_doubtful_words_but_no_figure_and_no_sure_word(program):
    page, strip, tokens = first_reading(LINE)
    misread = {"vendeur": ("veudeur", 0.7), "42": ("47", 0.7), "maison": ("raison", 1.0)}
    for index, token in enumerate(tokens):
        text, confidence = misread.get(token.text, (token.text, 1.0))
        tokens[index] = token._replace(text=text, confidence=confidence)
    [corrected] = second_opinion.corrected(page, [strip], [tokens], "fra", program=program)
    assert " ".join(each.text for each in corrected) == "Le vendeur remet les 47 clés de la raison"
    assert [each.text for each in corrected if each.method == "tesseract"] == ["vendeur"]


@pytest.mark.parametrize(
    ("image", "wanted"),
    [
        (PROSE, True),
        (PROSE.point(lambda level: 150 + level // 4), False),
        (picture("Total 12,50\n" * 12, (1300, 860)), False),
    ],
    ids=["prose", "faded", "figures"],
)
def test_only_clean_prose_gets_a_second_opinion(image, wanted):
    page = np.asarray(image)
    assert second_opinion.is_clean_prose(page, find_strips(page)) is wanted


def test_a_window_leaves_out_the_words_that_are_seen_around_it():
    page, strip, tokens = first_reading(LINE)
    window = strip.windows_around(tokens)[2]
    [token] = neural.read(page, strip, window, neural.SECOND_LOOK, 4 * strip.thickness)
    assert token.text == "remet"


def test_no_zero_is_lost_in_the_small_print():
    line = "EURL au capital de 10 000 euros - SIRET 992 000 734 00014 - compte 40000001"
    image = picture(line, (900, 160), 16).filter(ImageFilter.GaussianBlur(0.7))
    assert text_in(encoded(image)) == line


def test_no_space_is_lost_beside_a_long_number():
    line = "Facture 20250314/502 du 14.03.2025 payée le 02.04.2025"
    image = picture(line, (1000, 160), 14).filter(ImageFilter.GaussianBlur(0.5))
    assert text_in(encoded(image)) == line


def test_amounts_set_with_no_space_between_their_lines_are_each_read():
    amounts = ["16.98", "80.63", "47.61", "52.04"]
    image, font = picture("Thank you for visiting", (700, 400), 30), ImageFont.truetype(FONT, 18)
    for row, amount in enumerate(amounts):
        ImageDraw.Draw(image).text((300, 160 + 18 * row), amount, 0, font)
    [page] = pages_in(encoded(image.filter(ImageFilter.GaussianBlur(0.8))))
    assert [line.text for line in page.lines][1:] == amounts


def test_a_page_taller_than_a_band_of_the_detector_loses_no_line_at_the_seams():
    lines = [f"Ligne {number} du registre des actes de la commune" for number in range(10, 100)]
    page = picture("\n".join(lines), (800, 2300), 16)
    assert text_in(encoded(page)).splitlines() == lines


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [("Total14.20", "Total 14.20"), ("TotalRM14.20", "Total RM14.20"), ("AB14.20", "AB14.20")],
)
def test_a_sum_is_parted_from_its_label(printed, wanted):
    assert text_in(encoded(picture(f"Grand {printed}"))) == f"Grand {wanted}"


def test_the_cells_of_a_grid_do_not_pass_for_the_size_of_its_letters():
    image, font = Image.new("L", (1000, 900), "white"), ImageFont.truetype(FONT, 16)
    pen = ImageDraw.Draw(image)
    for number in range(50):
        left, top = 40 + 180 * (number % 5), 40 + 80 * (number // 5)
        pen.rectangle((left, top, left + 180, top + 80), outline=0, width=2)
        pen.text((left + 60, top + 30), str(number + 10), 0, font)
    assert text_in(encoded(image)).split() == [str(number + 10) for number in range(50)]
