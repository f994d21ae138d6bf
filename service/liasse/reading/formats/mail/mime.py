"""An e-mail as it is sent, or saved as .eml."""

import codecs
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage, Message

from asn1crypto.cms import ContentInfo

from liasse.decoding import decode
from liasse.errors import LiasseError
from liasse.reading.formats.html import text as html
from liasse.reading.formats.mail import tnef
from liasse.reading.formats.text_content import Attachment, TextContent, skipped

HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")
# Addresses are only shown, and the parser of addresses fails on many that are sent.
_AS_TEXT = HeaderRegistry(use_default_map=False)


class _Message(EmailMessage):
    def get_content_type(self) -> str:
        """A forwarded message in base64 is a file. The parser would take it for a message."""
        content_type = super().get_content_type()
        encoding = str(self.get("Content-Transfer-Encoding", "")).strip().lower()
        is_encoded = content_type.startswith("message/") and encoding in {
            "base64",
            "quoted-printable",
        }
        return "application/octet-stream" if is_encoded else content_type


def read(content: bytes) -> TextContent:
    found = TextContent()
    try:
        message = _parse(_as_sent(content))
        found.text = "\n\n".join([_heading(message), *_texts(message, found)])
    except (ValueError, LookupError, AttributeError, RecursionError) as error:
        raise LiasseError("corrupt.mail") from error
    return found


def _as_sent(content: bytes) -> bytes:
    """Without what an editor adds: a byte order mark, old Mac line ends, spaces on blank lines."""
    content = content.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    content = content if b"\n" in content else content.replace(b"\r", b"\n")
    has_blank_line = re.search(rb"\n\r?\n", content)
    return content if has_blank_line else re.sub(rb"(?<![ \t])[ \t]+(?=\r?\n)", b"", content)


def _parse(content: bytes) -> Message:
    return message_from_bytes(content, _Message, policy=policy.default)


def _heading(message: Message) -> str:
    raw = {name.title(): value for name, value in reversed(list(message.raw_items()))}
    lines = "\n".join(f"{name}: {' '.join(raw[name].split())}" for name in HEADERS if name in raw)
    text = decode(lines.encode("ascii", "surrogateescape"))
    return "\n".join(" ".join(_AS_TEXT("heading", line).split()) for line in text.split("\n"))


def _texts(message: Message, found: TextContent) -> Iterator[str]:
    """Those of the body. Everything else goes to `found`."""
    content_type, name = message.get_content_type(), message.get_filename()
    is_attached = message.get_content_disposition() == "attachment"
    if content_type == "multipart/encrypted":
        found.warnings.append(skipped("PGP", LiasseError("encrypted.mail")))
    elif content_type.startswith("multipart/") and message.is_multipart():
        children = [child for child in message.get_payload() if isinstance(child, Message)]
        if content_type == "multipart/alternative":
            yield from _richest(children, found)
        else:
            yield from (text for child in children for text in _texts(child, found))
    elif re.match("text/(plain|html)|multipart/", content_type) and not (name or is_attached):
        text = html.decode(_payload(message), message["Content-Type"])
        yield found.include(html.read(text)) if content_type == "text/html" else text
    elif content_type.endswith("pkcs7-mime"):
        yield from signed_texts(Attachment(name or content_type, _payload(message)), found)
    elif not content_type.endswith(_SIGNATURES):
        file = Attachment(name or content_type, _payload(message), inline=not is_attached)
        if file.content.startswith(tnef.SIGNATURE):
            yield found.include(tnef.read(file))
        else:
            found.attachments.append(file)


def _richest(forms: list[Message], found: TextContent) -> list[str]:
    """The last form that says anything. The files of the others are kept all the same."""
    chosen: list[str] = []
    for form in reversed(forms):
        if form.get_content_subtype() != "calendar" or len(forms) == 1:
            own = TextContent()
            texts = list(_texts(form, own))
            if any(map(str.strip, chosen)):
                found.attachments += (file for file in own.attachments if not file.inline)
            else:
                found.include(own)
                chosen = texts
    return chosen


def signed_texts(file: Attachment, found: TextContent) -> list[str]:
    """Of an S/MIME file, or of a message in MIME's form. The signature is not verified."""
    content = file.content
    if content.startswith(b"\x30"):
        try:
            envelope = ContentInfo.load(content)
            if envelope["content_type"].native != "signed_data":
                found.warnings.append(skipped(file.name, LiasseError("encrypted.mail")))
                return []
            content = envelope["content"]["encap_content_info"]["content"].native or b""
        except (ValueError, TypeError):
            found.warnings.append(skipped(file.name, LiasseError("corrupt.file")))
            return []
    if re.match(rb"[\w-]+:|\r?\n", content):
        return list(_texts(_parse(content), found))
    found.attachments.append(Attachment(file.name, content))
    return []


def _payload(leaf: Message) -> bytes:
    payload = leaf.get_payload(decode=True)
    if isinstance(payload, bytes):
        return payload
    # Headers are left as they came: folding them again fails on the odd ones.
    as_sent = policy.default.clone(refold_source="none")
    inner = (each for each in leaf.get_payload() if isinstance(each, Message))
    return b"".join(each.as_bytes(policy=as_sent) for each in inner)
