"""A PDF file: opening it, and what it holds besides its pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

import pypdfium2 as pdfium
from pypdfium2 import raw

from liasse.errors import LiasseError
from liasse.reading.formats.archive import UnpackLimits
from liasse.reading.formats.text_content import Attachment
from liasse.reading.part import Content

if TYPE_CHECKING:
    import pikepdf

_USES_OF_ONE_OPENING = 50
# PDFium looks this far for the header; a longer preamble is cut off.
_HEADER_REACH = 1000


@dataclass
class PdfFile:
    content: Content
    password: str | None = field(default=None, repr=False)
    _open_document: list[pdfium.PdfDocument] = field(default_factory=list)
    """The open document, once for each use that it has left: finding a late page anew is slow."""

    @contextmanager
    def opened(self) -> Iterator[pdfium.PdfDocument]:
        try:
            if not self._open_document:
                document = pdfium.PdfDocument(self._from_header(), self.password)
                if document.get_formtype() != raw.FORMTYPE_XFA_FULL:
                    document.init_forms()
                self._open_document.extend([document] * _USES_OF_ONE_OPENING)
            document = self._open_document.pop()
            try:
                yield document
            finally:
                if not self._open_document:
                    document.close()
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                raise LiasseError("encrypted.certificate") from None
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise LiasseError("corrupt.pdf") from error
            cause = "wrong-password" if self.password else "no-password"
            raise LiasseError(f"encrypted.{cause}") from None

    def close_after_use(self) -> None:
        """An open document keeps every image that it has decoded, so whoever draws calls this."""
        self._open_document.clear()

    def editable(self) -> "pikepdf.Pdf":
        import pikepdf  # Most PDFs are read without it.

        content = self._from_header()
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        try:
            return pikepdf.open(file)
        except pikepdf.PasswordError:
            return pikepdf.open(file, password=self.password or "")

    @cached_property
    def _catalogue_keys(self) -> frozenset[str]:
        import pikepdf

        with suppress(pikepdf.PdfError, pikepdf.PasswordError), self.editable() as pdf:
            return frozenset(pdf.Root.keys())
        return frozenset()

    def has_layers(self) -> bool:
        return "/OCProperties" in self._catalogue_keys

    def is_portfolio(self) -> bool:
        return "/Collection" in self._catalogue_keys

    def is_dynamic_form(self) -> bool:
        """An XFA form, which Adobe Reader alone lays out. Its page only asks for that program."""
        with self.opened() as document:
            return bool(document.get_formtype() == raw.FORMTYPE_XFA_FULL)

    def attachments(self, limits: UnpackLimits) -> list[Attachment]:
        found = []
        with self.opened() as document:
            for index in range(min(document.count_attachments(), limits.files + 1)):
                with suppress(pdfium.PdfiumError, UnicodeError):
                    attachment = document.get_attachment(index)
                    limits.take_bytes(len(content := attachment.get_data()))
                    found.append(Attachment(attachment.get_name(), bytes(content)))
        return found

    def _from_header(self) -> Content:
        file: BinaryIO
        file = (
            io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")
        )
        with file:
            start = file.read(8192).find(b"%PDF-")
            if start <= _HEADER_REACH:
                return self.content
            file.seek(start)
            return file.read()
