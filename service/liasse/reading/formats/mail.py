"""An e-mail: its heading and its body, then the files that it carries."""

from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, Message

from liasse.errors import LiasseError
from liasse.reading.formats import html
from liasse.reading.formats.text_content import Attachment, TextContent

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")


def read(content: bytes) -> TextContent:
    try:
        message = message_from_bytes(content, EmailMessage, policy=policy.default)
        texts = ["\n".join(f"{name}: {message[name]}" for name in _HEADERS if name in message)]
        attachments = []
        for leaf in _leaves(message):
            name, attached = leaf.get_filename(), leaf.get_content_disposition() == "attachment"
            if leaf.get_content_type() in {"text/plain", "text/html"} and not (name or attached):
                text = html.decode(_payload(leaf), leaf["Content-Type"])
                texts.append(html.text_of(text) if leaf.get_content_subtype() == "html" else text)
            elif not leaf.get_content_type().endswith(_SIGNATURES):
                name = name or leaf.get_content_type()
                attachments.append(Attachment(name, _payload(leaf), inline=not attached))
    except (ValueError, LookupError, AttributeError, RecursionError) as error:
        raise LiasseError("corrupt.mail") from error
    return TextContent("\n\n".join(texts), attachments)


def _leaves(message: Message) -> Iterator[Message]:
    if message.get_content_maintype() != "multipart" or not message.is_multipart():
        yield message
        return
    children = [child for child in message.get_payload() if isinstance(child, Message)]
    if message.get_content_subtype() == "alternative":
        # The same words, with the richest form last. A calendar entry is not one of the forms.
        forms = [child for child in children if child.get_content_subtype() != "calendar"]
        children = forms[-1:] or children
    for child in children:
        yield from _leaves(child)


def _payload(leaf: Message) -> bytes:
    payload = leaf.get_payload(decode=True)
    if isinstance(payload, bytes):
        return payload
    return b"".join(each.as_bytes() for each in leaf.get_payload() if isinstance(each, Message))
