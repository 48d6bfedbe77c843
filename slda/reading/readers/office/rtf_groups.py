"""RTF's syntax: groups in braces, which hold control words, text and other groups."""

import re
from typing import NamedTuple, TypeAlias

from slda.core.errors import InputError
from slda.reading.file import File
from slda.reading.limits import MAX_LINES, check_limit

MAX_CONTROLS = 3_000_000  # control words, escapes and groups: a handbook of 872 pages has 370,000
MAX_DEPTH = 100  # of groups: far past real files, and within Python's limit on recursion
_LONGEST_STRING = 200


class Word(NamedTuple):
    name: str
    value: int | None = None


# Text is bytes in the code page of its font, or a string where the file gives Unicode.
Group: TypeAlias = list["Word | bytearray | str | Group"]

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|([^\\{}]+)|((?:\\'[0-9a-fA-F]{2})++)|\\(.)|([{}])", re.DOTALL
)
_SYMBOLS: dict[bytes, Word | str] = {
    b"~": "\u00a0",
    b"_": "-",
    b"*": Word("*"),
    b"\n": Word("par"),
    b"\r": Word("par"),
}


def parse(file: File) -> tuple[Group, bool]:
    """The outermost group, and whether it is whole, and not cut short or closed too early."""
    data = file.data
    root: Group = []
    controls = data.count(b"{") + data.count(b"\\")
    check_limit(file.name, controls, MAX_CONTROLS, "control words and escapes")
    check_limit(file.name, data.count(b"\\par") - data.count(b"\\pard"), MAX_LINES, "paragraphs")
    # After a Unicode character come `width` others that stand in for it in older programs.
    group, width, stand_ins, around = root, 1, 0, []
    place, known = data.index(b"{\\rtf") + 1, dict[bytes, Word]()
    while token := _TOKEN.match(data, place):
        place = token.end()
        name, value, plain, escaped, symbol, brace = token.groups()
        if brace == b"{":
            around.append((group, width))
            if len(around) > MAX_DEPTH:
                raise InputError(f"{file.name} is nested too deeply: save it as DOCX or text")
            group.append(group := [])
            stand_ins = 0
        elif brace:
            if not around:
                return root, b"\\par" not in data[place:]
            (group, width), stand_ins = around.pop(), 0
        elif name == b"bin":
            place += max(0, int(value or 0))
        elif name == b"uc":
            width = max(0, int(value or 0))
        elif name == b"u" and value:
            _add_character(group, int(value))
            stand_ins = width
        elif name:
            group.append(
                known.get(token[0])
                or known.setdefault(token[0], Word(name.decode(), int(value) if value else None))
            )
            stand_ins = 0
        elif symbol and symbol not in b"\\{}":
            group += [_SYMBOLS[symbol]] if symbol in _SYMBOLS and not stand_ins else []
            stand_ins = max(0, stand_ins - 1)
        else:
            text = (
                bytes.fromhex(escaped.replace(b"\\'", b"").decode())
                if escaped
                else symbol or plain.translate(None, b"\r\n\0")
            )
            text, stand_ins = text[stand_ins:], max(0, stand_ins - len(text))
            if group and isinstance(last := group[-1], bytearray):
                last += text  # A character of two bytes may be half escaped.
            elif text:
                group.append(bytearray(text))
    return root, False


def words(group: Group) -> dict[str, int | None]:
    """The control words that stand directly in a group."""
    return {each.name: each.value for each in group if isinstance(each, Word)}


def destination(group: Group) -> tuple[str, bool]:
    """The word that opens a group, and whether a reader that does not know it should skip the group."""
    names = [each.name if isinstance(each, Word) else "" for each in group[:2]] + ["", ""]
    return (names[1], True) if names[0] == "*" else (names[0], False)


def subgroups(group: Group, name: str | None = None) -> list[Group]:
    return [each for each in group if isinstance(each, list) and name in (None, destination(each)[0])]


def _add_character(group: Group, code: int) -> None:
    """Codes are UTF-16, and signed. Strings stay short, so as to grow cheaply, but keep a pair together."""
    character = chr(code if 0xFFFF < code <= 0x10FFFF else code & 0xFFFF)
    last = group[-1] if group else None
    if isinstance(last, str) and len(last) < _LONGEST_STRING + ("\udc00" <= character <= "\udfff"):
        group[-1] = last + character
    else:
        group.append(character)
