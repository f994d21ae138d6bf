"""The two questions that a job asks of a file: how many pages, and what is on this one."""

from PIL import Image

from liasse.formats import Format
from liasse.languages import DEFAULT_LANGUAGES, find_tesseract
from liasse.pages import Page
from liasse.reading import images, neural, pdf, tesseract, text_layer
from liasse.reading.source import Source


def count_pages(source: Source) -> int:
    if source.format is Format.PDF:
        with pdf.opened(source) as document:
            return len(document)
    return images.count_frames(source)


def read_page(source: Source, number: int) -> Page:
    if source.format is not Format.PDF:
        return _recognise(images.load_frame(source, number), number, source)
    with pdf.opened(source) as document:
        page = document[number - 1]
        lines = text_layer.read(page)
        if text_layer.is_sound(lines):
            return Page(number, "text-layer", lines)
        return _recognise(pdf.render(page), number, source)


def _recognise(image: Image.Image, number: int, source: Source) -> Page:
    languages = source.lang.split("+") if source.lang else DEFAULT_LANGUAGES
    installed = find_tesseract()
    if installed and installed.languages.issuperset(languages):
        return Page(number, "tesseract", tesseract.read(image, "+".join(languages)))
    return Page(number, "neural", neural.read(image))
