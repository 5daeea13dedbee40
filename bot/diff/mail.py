"""Takes a patch out of the mail that carries it as an attachment, or in a transfer encoding."""

import email
import re
from contextlib import suppress

_NEXT_MAIL = re.compile(rb"^(?=From \S+ +\w{3} \w{3} [ \d]\d )", re.MULTILINE)
_HEADERS = re.compile(rb"(From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
_PACKED = re.compile(rb"^content-(?:type:\s*multipart/|transfer-encoding:\s*(?:base64|quoted))", re.I | re.M)


def unpacked(data: bytes) -> bytes:
    """Returns a mail or a mailbox as plain text, and anything else as it is."""
    return b"".join(map(_unpacked_mail, _NEXT_MAIL.split(data)))


def _unpacked_mail(data: bytes) -> bytes:
    headers = _HEADERS.match(data)
    if headers and _PACKED.search(headers[0]):
        with suppress(RecursionError):  # Parts may be nested without end.
            parts = email.message_from_bytes(data).walk()
            bodies = (part.get_payload(decode=True) for part in parts if part.get_content_subtype() != "html")
            texts = (body for body in bodies if isinstance(body, bytes) and b"\0" not in body)
            return b"\n".join([headers[0], *texts, b""])
    return data
