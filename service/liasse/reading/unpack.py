"""From a file of any format to its parts, through the files that it carries.

Each reader but PDF's is loaded when it is first needed: together, they are slow to load.
"""

import io
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from liasse.decoding import decode
from liasse.einvoice.invoice import InvoiceXml
from liasse.errors import LiasseError
from liasse.file_format import Format, identify
from liasse.models.enclosures import EnclosedFile, shifted
from liasse.models.problems import DocumentWarning
from liasse.reading.formats.archive import UnpackLimits, members
from liasse.reading.formats.pdf.file import PdfFile
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.formats.text_content import Attachment, TextContent, skipped
from liasse.reading.part import Content, Part

_DEEPEST_NESTING = 3
# A picture in the flow of a text that is smaller than this is an icon or a spacer.
_SMALLEST_PICTURE = 20_000
_STANDARD_XML_NAMES = frozenset({"factur-x.xml", "zugferd-invoice.xml", "xrechnung.xml"})


@dataclass
class Unpacked:
    pages: list[tuple[Part, int]] = field(default_factory=list)
    """For each page, its part and its index there."""
    warnings: list[DocumentWarning] = field(default_factory=list)
    """Of what was left out."""
    invoices: list[InvoiceXml] = field(default_factory=list)
    files: list[EnclosedFile] = field(default_factory=list)
    """Those of a mail, an archive or a portfolio, and each mail itself."""

    @classmethod
    def of(cls, part: Part) -> "Unpacked":
        return cls([(part, index) for index in range(part.count())])

    @classmethod
    def of_text(cls, text: TextContent) -> "Unpacked":
        from liasse.reading.formats.typeset import TextPart

        return cls.of(TextPart(text))

    def extend(self, other: "Unpacked") -> None:
        before = len(self.pages)
        self.pages += other.pages
        self.warnings += other.warnings
        self.invoices += (
            InvoiceXml(content, shifted(pages, before), shifted(typeset, before))
            for content, pages, typeset in other.invoices
        )
        self.files += (
            EnclosedFile(first_page + before, shifted(attached, before))
            for first_page, attached in other.files
        )


def unpack(content: Content, file_format: Format, password: str | None) -> Unpacked:
    return _Unpacker(password).unpack(content, file_format, depth=0)


@dataclass
class _Unpacker:
    password: str | None
    limits: UnpackLimits = field(default_factory=UnpackLimits)

    def unpack(self, content: Content, file_format: Format, depth: int) -> Unpacked:
        if file_format is Format.PDF:
            return self._pdf(PdfFile(content, self.password), depth)
        if file_format.mime_type.startswith("image/"):
            from liasse.reading.formats.image import ImagePart

            return Unpacked.of(ImagePart(content, file_format))
        content = content.read_bytes() if isinstance(content, Path) else content
        if file_format is Format.ZIP:
            return self._archive(content, depth)
        text = self._text_content(content, file_format, depth)
        unpacked, enclosed = Unpacked.of_text(text), self._enclosed(text.attachments, depth)
        unpacked.warnings += text.warnings
        own = range(1, len(unpacked.pages) + 1)
        attached = range(own.stop, own.stop + len(enclosed.pages))
        if file_format is Format.E_INVOICE:
            unpacked.invoices.append(InvoiceXml(content, attached, own))
        if file_format in {Format.EMAIL, Format.OUTLOOK}:
            unpacked.files.append(EnclosedFile(1, attached))
        else:  # A text's pictures and an invoice's annexes are part of it.
            enclosed.files.clear()
        unpacked.extend(enclosed)
        return unpacked

    def _pdf(self, file: PdfFile, depth: int) -> Unpacked:
        unpacked, files = Unpacked.of(PdfPart(file)), file.attachments(self.limits)
        if file.is_dynamic_form():
            unpacked.warnings.append(DocumentWarning.of("form-unread"))
        if files and file.is_portfolio():
            unpacked.extend(self._enclosed(files, depth))
            return unpacked
        # Under any other name, it may be an earlier invoice that this one cites.
        files.sort(key=lambda each: each.name.lower() not in _STANDARD_XML_NAMES)
        for each in files:
            if each.name.lower().endswith(".xml"):
                unpacked.invoices.append(
                    InvoiceXml(each.content, range(1, len(unpacked.pages) + 1))
                )
            elif _is_a_document(each):
                unpacked.warnings.append(skipped(each.name, LiasseError("unsupported.enclosed")))
        return unpacked

    def _archive(self, content: bytes, depth: int) -> Unpacked:
        unpacked = self._enclosed(members(content, self.limits, self.password), depth)
        if unpacked.pages or (depth and unpacked.warnings):
            return unpacked
        if unpacked.warnings:
            raise LiasseError("unsupported.archive-content", first=unpacked.warnings[0].message)
        raise LiasseError("empty.archive")

    def _text_content(self, content: bytes, file_format: Format, depth: int) -> TextContent:
        match file_format:
            case Format.DOCX:
                from liasse.reading.formats.office import docx, package

                files = package.Package(content, self.limits)
                return docx.read(files, lambda file: self._included(file, depth + 1))
            case Format.ODT | Format.ODS:
                from liasse.reading.formats.office import opendocument, package

                return opendocument.read(package.Package(content, self.limits))
            case Format.XLSX | Format.XLS:
                from liasse.reading.formats.office import excel, package

                if file_format is Format.XLS:
                    return excel.read_xls(content)
                return excel.read_xlsx(content, package.Package(content, self.limits))
            case Format.EMAIL:
                from liasse.reading.formats.mail import mime

                return mime.read(content)
            case Format.OUTLOOK:
                from liasse.reading.formats.mail import outlook

                return outlook.read(content, self.limits)
            case Format.E_INVOICE:
                from liasse.reading.formats import einvoice

                return einvoice.read(content)
            case Format.HTML:
                from liasse.reading.formats.html import text as html

                return html.read(html.decode(content))
            case Format.TEXT:
                return TextContent(decode(content))
        raise LiasseError("unsupported.enclosed")

    def _included(self, file: Attachment, depth: int) -> TextContent:
        try:
            file_format = self._admit(file, depth)
            if file_format is Format.TEXT and file.name.endswith(("htm", "html")):
                file_format = Format.HTML  # A fragment may start with any tag, or none.
            return self._text_content(file.content, file_format, depth)
        except LiasseError as error:
            return TextContent(warnings=[skipped(file.name, error)])

    def _enclosed(self, files: list[Attachment], depth: int) -> Unpacked:
        """A locked or broken file costs only a warning."""
        unpacked = Unpacked()
        for position, file in enumerate(files):
            try:
                found = self.unpack(file.content, self._admit(file, depth + 1), depth + 1)
                if not (file.inline and _is_an_icon(found)):
                    found.files.append(EnclosedFile(1))
                    unpacked.extend(found)
            except LiasseError as error:
                if self.limits.files < 0:
                    too_many = LiasseError("too-large.file-count", others=len(files) - position - 1)
                    unpacked.warnings.append(skipped(file.name, too_many))
                    break
                unpacked.warnings.append(skipped(file.name, error))
        return unpacked

    def _admit(self, file: Attachment, depth: int) -> Format:
        self.limits.take_file()
        if depth > _DEEPEST_NESTING:
            raise LiasseError("too-large.nesting")
        return identify(io.BytesIO(file.content))


def _is_an_icon(found: Unpacked) -> bool:
    from liasse.reading.formats.image import ImagePart

    return any(
        isinstance(p, ImagePart) and p.area() < _SMALLEST_PICTURE for p, _ in found.pages[:1]
    )


def _is_a_document(file: Attachment) -> bool:
    """Programs attach their own settings and sources to a PDF, which concern nobody."""
    with suppress(LiasseError):
        return identify(io.BytesIO(file.content)) is not Format.TEXT
    return False
