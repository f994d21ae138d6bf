import base64
import struct
import subprocess
from email.message import EmailMessage

import pytest

from tests.support.documents import pdf
from tests.support.office import compound_file
from tests.support.reading import result_of, text_in

BODY, ENCLOSED = "Le solde est dû.", "Facture jointe"


def mail(subject="Solde"):
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.org", subject
    message.set_content(BODY)
    message.add_attachment(pdf(ENCLOSED), "application", "pdf", filename="facture.pdf")
    return message.as_bytes()


def carrying(content, content_type):
    heading = f"MIME-Version: 1.0\nContent-Type: {content_type}\nContent-Transfer-Encoding: base64"
    return f"{heading}\n\n".encode() + base64.encodebytes(content)


def tnef():
    attributes = {0x800C: BODY.encode(), 0x9002: b"", 0x8010: b"a.pdf\0", 0x800F: pdf(ENCLOSED)}
    packed = (
        struct.pack("<BHHI", 2, key, 6, len(v)) + v + b"\0\0" for key, v in attributes.items()
    )
    return b"\x78\x9f\x3e\x22\1\0" + b"".join(packed)


def outlook(*attachments, **texts):
    streams = {
        f"__substg1.0_{key[1:]}001F": text.encode("utf-16-le") for key, text in texts.items()
    }
    return streams | {f"__attach_version1.0_#{i:08X}": each for i, each in enumerate(attachments)}


OUTLOOK = outlook(
    outlook(_3707="facture.pdf") | {"__substg1.0_37010102": pdf(ENCLOSED)},
    _0037="Solde",
    _0C1A="Compta",
    _0C1F="a@example.org",
    _1000=BODY,
)
MAILS = {
    "byte order mark": b"\xef\xbb\xbf" + mail(),
    "old Mac line ends": mail().replace(b"\n", b"\r"),
    "trailing spaces": mail().replace(b"\n", b"  \n"),
    "forwarded in base64": carrying(mail(), "message/rfc822"),
    "winmail.dat": carrying(tnef(), "application/ms-tnef"),
    "an empty group": b"To: undisclosed-recipients:;;\n" + mail(),
    "a line break in a name": b"To: =?utf-8?q?Etude=0AMorvelle?= <b@example.org>\n" + mail(),
    "outlook": compound_file(OUTLOOK),
    "forwarded by outlook": compound_file(outlook({"__substg1.0_3701000D": OUTLOOK}, _0037="Tr")),
}


@pytest.mark.parametrize("name", MAILS)
def test_the_body_and_the_attachment_are_read(name):
    result = result_of(MAILS[name])
    assert result["text"].endswith(f"{BODY}\n\n{ENCLOSED}")
    assert result["warnings"] == []


def test_an_outlook_heading_and_its_html_body(server):
    sent = struct.pack("<HH4xQ", 0x40, 0x39, 134_364_420_000_000_000)
    code_page = struct.pack("<HH4xQ", 3, 0x3FDE, 1250)
    more = {
        "__properties_version1.0": bytes(32) + sent + code_page,
        "__substg1.0_10130102": "<p>Usługa<p hidden>Non".encode("cp1250"),
    }
    result = server.read(compound_file(OUTLOOK | more))
    heading = "From: Compta <a@example.org>\nDate: Wed, 14 Oct 2026 09:00:00 +0000\nSubject: Solde"
    assert result["text"] == f"{heading}\n\nUsługa\n\n{ENCLOSED}"
    assert result["mimeType"] == "application/vnd.ms-outlook"


def test_a_subject_in_latin_1():
    assert "Échéance dépassée" in text_in(
        mail("X").replace(b": X", ": Échéance dépassée".encode("latin-1"))
    )


def test_an_empty_html_form_gives_way_to_the_plain_one():
    message = EmailMessage()
    message.set_content(BODY)
    message.add_alternative("<html><body></body></html>", subtype="html")
    assert text_in(message.as_bytes()) == BODY


def test_signed_mail_is_read_and_encrypted_mail_is_said_to_be(tmp_path):
    def openssl(*arguments, given=None):
        return subprocess.check_output(["openssl", *arguments], input=given, cwd=tmp_path)

    identity = "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Invented", "-keyout", "key"
    openssl("req", "-x509", *identity, "-out", "certificate")
    for form in ([], ["-nodetach"], ["-nodetach", "-stream"]):
        signed = openssl(
            "smime", "-sign", "-signer", "certificate", "-inkey", "key", *form, given=mail()
        )
        assert text_in(signed) == f"{BODY}\n\n{ENCLOSED}"
    [warning] = result_of(openssl("smime", "-encrypt", "certificate", given=mail()))["warnings"]
    assert "encrypted for its recipient" in warning["message"]
