"""From a file of any format to its parts, through the files that it carries."""

import io
from dataclasses import dataclass, field
from pathlib import Path

from liasse.decoding import decode
from liasse.errors import LiasseError
from liasse.file_format import ZIP_SIGNATURE, Format, identify
from liasse.models.problems import DocumentWarning
from liasse.reading.formats import html, mail, office
from liasse.reading.formats.archive import UnpackLimits, members
from liasse.reading.formats.image import ImagePart
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.formats.text_content import Attachment, TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.part import Content, Part

_DEEPEST_NESTING = 3
# A picture in the flow of a text that is smaller than this is an icon or a spacer.
_SMALLEST_PICTURE = 20_000


def unpack(content: Content, file_format: Format, password: str | None) -> list[Part]:
    return _Unpacker(password).parts(content, file_format, depth=0)


@dataclass
class _Unpacker:
    password: str | None
    limits: UnpackLimits = field(default_factory=UnpackLimits)

    def parts(self, content: Content, file_format: Format, depth: int) -> list[Part]:
        if file_format is Format.PDF:
            return [PdfPart(content, self.password)]
        if file_format.mime_type.startswith("image/"):
            return [ImagePart(content, file_format)]
        text_content = self._text_content(
            content.read_bytes() if isinstance(content, Path) else content, file_format
        )
        text = TextPart(text_content.text)
        return [text, *self._attached(text_content.attachments, text.warnings, depth + 1)]

    def _text_content(self, content: bytes, file_format: Format) -> TextContent:
        match file_format:
            case Format.DOCX:
                return office.read_docx(content, self.limits)
            case Format.ODT:
                return office.read_odt(content, self.limits)
            case Format.EMAIL:
                return mail.read(content)
            case Format.HTML:
                return TextContent(html.text_of(html.decode(content)))
        return TextContent(decode(content))

    def _attached(
        self, files: list[Attachment], warnings: list[DocumentWarning], depth: int
    ) -> list[Part]:
        parts: list[Part] = []
        for file in files:
            try:
                parts += self._opened(file, warnings, depth)
            except LiasseError as error:
                details = {"name": file.name[:200], "reason": str(error)}
                warnings.append(DocumentWarning.of("attachment-skipped", None, **details))
        return parts

    def _opened(self, file: Attachment, warnings: list[DocumentWarning], depth: int) -> list[Part]:
        self.limits.take_file()
        if depth > _DEEPEST_NESTING:
            raise LiasseError("too-large.nesting")
        try:
            file_format = identify(io.BytesIO(file.content))
        except LiasseError:
            if not file.content.startswith(ZIP_SIGNATURE):
                raise
            return self._attached(members(file.content, self.limits), warnings, depth + 1)
        parts = self.parts(file.content, file_format, depth)
        parts[0].count()  # A locked or broken file fails here, where it costs only a warning.
        if file.inline and isinstance(parts[0], ImagePart) and parts[0].area() < _SMALLEST_PICTURE:
            return []
        return parts
