"""Mail: a message, a mailbox, or a message or thread that was saved as text."""

import binascii
import contextlib
import email
import email.errors
import email.header
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message

from slda.core.errors import InputError
from slda.reading.content import Block, Content
from slda.reading.decoding import clean, decode
from slda.reading.file import File
from slda.reading.limits import MAX_LINES, MAX_TAGS, check_limit
from slda.reading.readers.mail.body import body_blocks, html_lines, text_lines
from slda.reading.readers.mail.headers import day_of, find_opening, next_filled, person

MAX_MESSAGES = 10_000  # Years of one person's mail, and at 25 sentences each a whole cluster.
MAX_MAIL_LINES = 4 * MAX_LINES  # The parser keeps each line of an attachment too: this is about 150 MB.
MAX_MAIL_TAGS = 10 * MAX_TAGS  # in all the HTML of a mailbox, which takes longest to read
MAX_HEADER_BYTES = 10_000  # one that describes a part, with its file name

_CONTENT_HEADER = re.compile(rb"(?im)^Content-[\w-]+:.*(?:\n[ \t].*)*+")
_POSTMARK = re.compile(rb"(?m)^From (?=.*\d:\d\d).*\n(?=[\w-]+:)")
_HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*+")
_TRANSPORT = re.compile(
    rb"(?im)^(?:MIME-Version|Content-Type|Content-Transfer-Encoding|Message-ID|Received):"
)
_SEALS = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")


def read(file: File) -> list[Content]:
    is_wide = b"\0" in file.data[:100]  # as Notepad saves "Unicode"
    data = (file.text.encode() if is_wide else file.data).removeprefix(b"\xef\xbb\xbf").lstrip()
    check_limit(file.name, max(data.count(b"\n"), data.count(b"\r")), MAX_MAIL_LINES, "lines")
    # A line of spaces would not end the headers.
    data = re.sub(rb"\n[ \t]+(?=\n)", b"\n", data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    if _POSTMARK.match(data):
        messages = _POSTMARK.split(data, maxsplit=MAX_MESSAGES + 1)[1:]
        check_limit(file.name, len(messages), MAX_MESSAGES, "messages")
        return _mailbox(file.name, [re.sub(rb"\n>(>*From )", rb"\n\1", each) for each in messages])
    headers = match[0] if (match := _HEADERS.match(data)) else b""
    if re.search(rb"(?im)^(?:From|Subject):", headers) and (
        file.suffix in (".eml", ".mbox") or _TRANSPORT.search(headers)
    ):
        return [_message(file.name, data)]
    return _saved_as_text(file.text)


def _saved_as_text(text: str) -> list[Content]:
    """Nothing, if no line shows that it is mail: a memo is read whole, as plain text."""
    lines = text_lines(text)
    first = next_filled(lines, 0)
    openings = (find_opening(lines, place) for place, line in enumerate(lines) if line.text.strip())
    if not any(opening and opening.is_certain for opening in openings):
        return []
    top = find_opening(lines, first)
    if not top or len(top.fields) < 2 or lines[first].depth:
        return [Content(body_blocks(lines, None))]
    day = day_of(top.fields.get("sent") or top.fields.get("date", ""))
    return [Content(body_blocks(lines[top.end :], top.author), top.fields.get("subject"), day)]


def _mailbox(name: str, messages: list[bytes]) -> list[Content]:
    """A message that cannot be read is named in the first that can."""
    check_limit(name, sum(each.count(b"<") for each in messages), MAX_MAIL_TAGS, "tags")
    contents, faults = [], []
    for number, message in enumerate(messages, 1):
        try:
            content = _message(part := f"message {number}", message)
            unread = [f"in {part}, {clause}" for clause in content.unread]
            contents.append(replace(content, part=part, unread=unread))
        except InputError as fault:
            faults.append(str(fault))
    if not contents:
        raise InputError(f"{name} has no message that can be read: {faults[0]}")
    return [replace(contents[0], unread=[*contents[0].unread, *faults]), *contents[1:]]


def _message(name: str, data: bytes) -> Content:
    # The standard library takes quadratic time over a header's parameters.
    longest = max(map(len, _CONTENT_HEADER.findall(data)), default=0)
    check_limit(name, longest, MAX_HEADER_BYTES, "bytes in a header")
    unread: list[str] = []
    try:
        message = email.message_from_bytes(data)
        blocks = list(_blocks(name, message, person(_header(message, "from")), False, unread))
    except RecursionError as error:
        raise InputError(f"{name} has parts nested too deeply: save its text on its own") from error
    if not blocks:
        raise InputError("; ".join([f"{name} has no text", *unread]))
    return Content(blocks, _header(message, "subject"), day_of(_header(message, "date")), unread=unread)


def _blocks(
    name: str, part: Message, sender: str | None, is_quoted: bool, unread: list[str]
) -> Iterator[Block]:
    """The text of a part. What it leaves out is added to `unread`."""
    kind = part.get_content_type()
    children: list[Message] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
        raise InputError(f"{name} is encrypted or sealed: open it in a mail program and save it as text")
    if kind == "message/rfc822":
        for child in children:
            yield from _blocks(name, child, person(_header(child, "from")), True, unread)
    elif kind == "multipart/alternative":
        # The richest comes last. Only that shows what is struck out or raised.
        bodies = (each for each in children[::-1] if each.is_multipart() or _is_body(each))
        yield from next(
            filter(None, (list(_blocks(name, each, sender, is_quoted, unread)) for each in bodies)), []
        )
    elif kind.startswith("multipart/"):
        if not children:
            raise InputError(f"{name} is damaged, and its parts cannot be told apart: export it again")
        for child in children:
            yield from _blocks(name, child, sender, is_quoted, unread)
    elif _is_body(part):
        text = _decoded(name, _payload(name, part), part.get_content_charset())
        check_limit(name, text.count("\n"), MAX_LINES, "lines")
        is_flowed = str(part.get_param("format")).lower() == "flowed"
        deletes_space = str(part.get_param("delsp")).lower() == "yes"
        if kind == "text/html":
            lines = html_lines(name, text)
        else:
            lines = text_lines(text, is_flowed=is_flowed, deletes_space=deletes_space)
        yield from body_blocks(lines, sender, is_quoted=is_quoted)
    elif kind not in _SEALS and not (kind.startswith("image/") and "content-id" in part):  # a logo
        label = _words(part.get_filename("")) or kind
        unread.append(f'the attachment "{label}" was not read: save it as a file')


def _payload(name: str, part: Message) -> bytes:
    """The standard library is misled by spaces at the ends of lines, and hands back bad base64 as it is."""
    coding = _header(part, "content-transfer-encoding").lower()
    del part["content-transfer-encoding"]
    raw: bytes = part.get_payload(decode=True)  # type: ignore[assignment]
    if coding == "quoted-printable":
        return binascii.a2b_qp(re.sub(rb"=[ \t]+\n", b"=\n", raw))
    try:
        return binascii.a2b_base64(raw + b"==") if coding == "base64" else raw
    except binascii.Error as error:
        raise InputError(f"{name} is damaged or cut short: export it again") from error


def _is_body(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_attached


def _header(message: Message, name: str) -> str:
    return _words(next((value for key, value in message.raw_items() if key.lower() == name), ""))


def _words(header: str) -> str:
    """A header decoded, or nothing if it would be garbled."""
    raw = b" ".join(header.encode("utf-8", "surrogateescape").split())[:2_000]
    try:
        if b"=?" not in raw:
            return decode("", raw)
        pieces = email.header.decode_header(raw.decode("latin-1"))
        return "".join(
            _decoded("", piece.encode("latin-1") if isinstance(piece, str) else piece, charset)
            for piece, charset in pieces
        )
    except (InputError, email.errors.HeaderParseError):
        return ""


def _decoded(name: str, data: bytes, charset: str | None) -> str:
    """By the declared charset, as a browser reads its name. Valid UTF-8 is never anything else."""
    if charset and not charset.startswith(("utf-8", "us-ascii")):
        import webencodings

        known = webencodings.lookup(charset)
        codec = known.codec_info.name if known and not charset.startswith("utf-") else charset
        for each in [codec] if data.isascii() else ["utf-8", codec]:
            with contextlib.suppress(UnicodeError, LookupError):
                return clean(data.decode(each))
    return decode(name, data)
