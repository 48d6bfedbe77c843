"""What an RTF file declares ahead of its text: code pages, fonts, colours, styles, title and date."""

import codecs
import datetime
from collections.abc import Iterator

from slda.reading.dates import first_date
from slda.reading.readers.office.formatting import ancestry
from slda.reading.readers.office.rtf_groups import Group, destination, subgroups, words
from slda.reading.readers.symbols import is_symbol_font

# The code page of each \fcharset.
_SCRIPTS: dict[int | None, int] = {128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254}
_SCRIPTS |= {163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
_SCRIPTS |= {77: 10000, 78: 932, 79: 949, 80: 936, 81: 950, 85: 10006, 86: 10081, 88: 10029, 89: 10007}
_MAC_CODECS = {10000: "mac_roman", 10006: "mac_greek", 10007: "mac_cyrillic", 10029: "mac_latin2"}
_MAC_CODECS |= {10081: "mac_turkish"}
_SYSTEMS = {"mac": 10000, "pc": 437, "pca": 850}


class Header:
    """Fonts and styles are known by their numbers, and colours by their places."""

    def __init__(self, root: Group) -> None:
        declared = words(root)
        system = next((page for name, page in _SYSTEMS.items() if name in declared), 1252)
        self.code_page, self.default_font = declared.get("ansicpg") or system, declared.get("deff")
        self.fonts: dict[int | None, str] = {}
        self._codecs: dict[int | None, str] = {None: _codec(self.code_page)}
        fonts = [font for font in _entries(_first(root, "fonttbl")) if "f" in words(font)]
        # The character set 0 is Western, but some writers give it to every font, whatever the code page.
        is_meant = self.code_page in _SYSTEMS.values() or any(
            words(font).get("fcharset") in _SCRIPTS for font in fonts
        )
        for font in fonts:
            self._add_font(font, 1252 if is_meant else self.code_page)
        self.colours = dict(enumerate(map(_colour, map(words, _entries(_first(root, "colortbl"))))))

        sheet = [each for each in subgroups(_first(root, "stylesheet")) if not destination(each)[1]]
        styles = {words(each).get("s") or 0: each for each in sheet}
        parents = {key: words(each).get("sbasedon") for key, each in styles.items()}
        names = {key: self.text(each).strip("; ") for key, each in styles.items()}
        self.styles = {key: [names[each] for each in ancestry(key, parents)] for key in styles}

        about = _first(root, "info")
        title = _first(_first(_first(about, "upr"), "ud"), "title") or _first(about, "title")
        self.title, self.date = self.text(title), _date(words(_first(about, "creatim")))

    def decode(self, text: bytearray | str, font: int | None = None) -> str:
        """What cannot be decoded becomes U+FFFD."""
        if isinstance(text, str):
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text.decode(self._codecs.get(font) or self._codecs[None], "replace")

    def text(self, group: Group, font: int | None = None) -> str:
        """The text that stands directly in a group."""
        return "".join(self.decode(each, font) for each in group if isinstance(each, bytearray | str))

    def _add_font(self, font: Group, western: int) -> None:
        given = words(font)
        self.fonts[given["f"]] = name = self.text(font).strip("; ")
        page = given.get("cpg") or (_SCRIPTS | {0: western}).get(given.get("fcharset")) or self.code_page
        self._codecs[given["f"]] = "latin-1" if is_symbol_font(name) else _codec(page)


def _first(group: Group, name: str) -> Group:
    return next(iter(subgroups(group, name)), [])


def _entries(table: Group) -> Iterator[Group]:
    """A table's entries end in semicolons, and each may have a group of its own."""
    entry: Group = []
    for each in table:
        if isinstance(each, list):
            yield from [each] if "f" in words(each) else []
        elif isinstance(each, bytearray):
            *ends, rest = each.split(b";")
            for end in ends:
                yield [*entry, end]
                entry = []
            entry.append(rest)
        else:
            entry.append(each)


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup(_MAC_CODECS.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "ascii"


def _colour(given: dict[str, int | None]) -> str | None:
    return (
        "".join(f"{given.get(part) or 0:02X}" for part in ("red", "green", "blue"))
        if "red" in given
        else None
    )


def _date(given: dict[str, int | None]) -> datetime.date | None:
    return first_date(["-".join(f"{given.get(part) or 0:02}" for part in ("yr", "mo", "dy"))])
