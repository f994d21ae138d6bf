"""From a file of any format to its parts, through the files that it carries."""

import io
from dataclasses import dataclass, field
from pathlib import Path

from liasse.errors import LiasseError
from liasse.formats import ZIP_SIGNATURE, Format, identify
from liasse.pages import Notice
from liasse.reading.images import ImagePart
from liasse.reading.part import Content, Part
from liasse.reading.pdf.part import PdfPart
from liasse.reading.written import html, mail, office, plain
from liasse.reading.written.archives import Allowance, members
from liasse.reading.written.typeset import TextPart
from liasse.reading.written.writing import Enclosure, Writing

_DEEPEST_NESTING = 3
# A picture in the flow of a text that is smaller than this is an icon or a spacer.
_SMALLEST_PICTURE = 20_000


def parts_of(content: Content, kind: Format, password: str | None) -> list[Part]:
    return _Unpacking(password).parts(content, kind, depth=0)


@dataclass
class _Unpacking:
    password: str | None
    allowance: Allowance = field(default_factory=Allowance)

    def parts(self, content: Content, kind: Format, depth: int) -> list[Part]:
        if kind is Format.PDF:
            return [PdfPart(content, self.password)]
        if kind.mime_type.startswith("image/"):
            return [ImagePart(content, kind)]
        writing = self._writing(
            content.read_bytes() if isinstance(content, Path) else content, kind
        )
        text = TextPart(writing.text)
        return [text, *self._enclosed(writing.enclosures, text.warnings, depth + 1)]

    def _writing(self, content: bytes, kind: Format) -> Writing:
        match kind:
            case Format.DOCX:
                return office.read_docx(content, self.allowance)
            case Format.ODT:
                return office.read_odt(content, self.allowance)
            case Format.EMAIL:
                return mail.read(content)
            case Format.HTML:
                return Writing(html.text_of(html.decode(content)))
        return Writing(plain.decode(content))

    def _enclosed(self, files: list[Enclosure], warnings: list[Notice], depth: int) -> list[Part]:
        parts: list[Part] = []
        for file in files:
            try:
                parts += self._opened(file, warnings, depth)
            except LiasseError as error:
                message = f"The enclosed file {file.name[:200]} was not read. {error.message}"
                warnings.append(Notice("attachment-skipped", message))
        return parts

    def _opened(self, file: Enclosure, warnings: list[Notice], depth: int) -> list[Part]:
        self.allowance.take_file()
        if depth > _DEEPEST_NESTING:
            raise LiasseError("too-large", "It is nested too deeply. Send it by itself.")
        try:
            kind = identify(io.BytesIO(file.content))
        except LiasseError:
            if not file.content.startswith(ZIP_SIGNATURE):
                raise
            return self._enclosed(members(file.content, self.allowance), warnings, depth + 1)
        parts = self.parts(file.content, kind, depth)
        parts[0].count()  # A locked or broken file fails here, where it costs only a warning.
        if file.inline and isinstance(parts[0], ImagePart) and parts[0].area() < _SMALLEST_PICTURE:
            return []
        return parts
