"""OpenDocument texts as they read with all changes accepted, without headers, footers or comments."""

import re
from collections.abc import Iterator

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.content import Block, Content, Run, Style
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import check_limit
from slda.reading.readers import mathml
from slda.reading.readers.office.blocks import (
    EMBEDDED,
    MAX_COLUMNS,
    PAGE_SIZED,
    SCAN,
    Cell,
    Findings,
    recast,
    table,
)
from slda.reading.readers.office.formatting import (
    UNKNOWN,
    WHITE,
    Look,
    behind,
    impose,
    is_shown,
    style_of,
    styled,
)
from slda.reading.readers.office.odt_styles import Styles
from slda.reading.readers.office.package import Element, Package, attributes, local, number
from slda.reading.text import visible

MAX_REPEATS = 100_000  # cells that a file stores only as a count, and so has for nothing

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_UNSHOWN = {"annotation", "tracked-changes", "placeholder", "ruby-text", "number", "script", "forms"}
_UNSHOWN |= {"title", "desc", "binary-data"}  # of a picture
_LISTINGS = ("table-of-content", "bibliography", "-index")
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_LONGEST_REPEATED = 100  # characters in a cell that is stored once for several columns


def read(file: File) -> list[Content]:
    package = Package(file, "ODT")
    if package.xml("META-INF/manifest.xml").find("*/{*}encryption-data") is not None:
        raise InputError(f"{file.name} is encrypted: save it without a password")
    content, meta = package.xml("content.xml"), package.xml("meta.xml")
    if (body := content.find("{*}body/{*}text")) is None:
        raise package.damaged()
    reader = _Reader(file.name, package, Styles(package.xml("styles.xml"), content), body)
    blocks = list(reader.blocks(body, reader.page))
    date = first_date([meta.findtext("*/{*}creation-date", "")])
    return [reader.found.content(file, blocks, meta.findtext("*/{*}title"), date)]


class _Reader:
    def __init__(self, name: str, package: Package, styles: Styles, body: Element) -> None:
        self.name, self.package, self.styles, self.found = name, package, styles, Findings()
        self.page, self.repeats = behind({}, styles.page), 0
        # Deleted text is usually moved to the list of changes, but may be left between two marks.
        changes = body.iterfind("{*}tracked-changes/*/{*}deletion/..")
        self.deletions = {attributes(change).get("id") for change in changes}
        self.open_deletions: set[str | None] = set()

    def blocks(self, parent: Element, look: Look, depth: int = 0) -> Iterator[Block]:
        """`depth` counts the lists around them."""
        for child in parent:
            tag, given = local(child.tag), attributes(child)
            if tag in _UNSHOWN or tag.endswith("-source") or _is_hidden(given):
                continue
            if tag in ("p", "h"):
                yield from self._paragraph(child, look, depth)
            elif tag == "table":
                yield from self._table(child, self._within("table", given, look))
            elif tag.endswith(_LISTINGS):
                yield from recast(self.blocks(child, look), Role.FURNITURE)
            elif tag == "image" and _square_inches(child.getparent()) > PAGE_SIZED:
                self.found.unread.add(SCAN)
            elif tag in ("object", "object-ole"):
                self.found.unread.update([EMBEDDED] * (self._object(child).find(".//{*}chart") is None))
            else:
                self._track(tag, given)
                family = "graphic" if child.tag.startswith(_DRAWING) else tag
                is_shape = family == "graphic" and tag not in ("frame", "text-box", "a")
                inner = self._within(family, given, behind(look, UNKNOWN if is_shape else None))
                is_list = tag in ("list", "numbered-paragraph")
                yield from self.blocks(child, inner, depth + is_list)

    def _within(self, family: str, given: dict[str, str], look: Look) -> Look:
        own = self.styles.looks.get((family, given.get("style-name")), {})
        if family != "paragraph":
            return behind(look, own.get("backdrop"))
        own = own or self.styles.looks.get((family, None), {})
        return behind(look | own, own.get("backdrop") or look.get("backdrop", WHITE))

    def _paragraph(self, element: Element, look: Look, depth: int) -> Iterator[Block]:
        given, boxes = attributes(element), list[Block]()
        if any(_is_hidden(attributes(each)) for each in element.iter("{*}hidden-paragraph")):
            return
        look = self._within(
            "paragraph", given, behind(look, UNKNOWN if self._has_floating_art(element) else None)
        )
        runs = list(self._runs(element, look, boxes))
        outline = int(number(given.get("outline-level"), 1)) if local(element.tag) == "h" else 0
        if len(runs) == len(element) == 1 and element.find("{*}frame/{*}object") is not None:
            yield Block(runs, Role.CODE)  # a formula on a line of its own
        elif runs:
            names = self.styles.names.get(("paragraph", given.get("style-name")))
            yield self.found.paragraph(
                runs, names or [given.get("style-name", "").replace("_20_", " ")], outline, depth
            )
        yield from boxes

    def _runs(self, parent: Element, look: Look, boxes: list[Block]) -> Iterator[Run]:
        yield from self._text(parent.text, look)
        for child in parent:
            tag, given = local(child.tag), attributes(child)
            self._track(tag, given)
            if tag in _CHARACTERS:
                yield Run(_CHARACTERS[tag], style_of(self._tracked(look)))
            elif tag == "note":
                yield Run(child.findtext("{*}note-citation") or "*", Style.NOTE_MARK)
                if is_shown(self._tracked(look)):
                    self.found.note(list(self.blocks(child.findall("{*}note-body"), self.page)))
            elif (
                tag == "note-ref"
                and given.get("reference-format") == "text"
                and style_of(look) & Style.RAISED
            ):
                yield Run(child.text or "*", Style.NOTE_MARK)
            elif tag == "frame" and (formula := self._formula(child)) is not None:
                yield Run(formula, style_of(self._tracked(look)))
            elif child.tag.startswith(_DRAWING):
                if is_shown(self._tracked(look)):
                    boxes += self.blocks([child], behind(self.page, look.get("backdrop")))
            elif (tag not in _UNSHOWN or child.tag == f"{_TEXT}title") and not _is_hidden(given):
                own = self.styles.looks.get(("text", given.get("style-name")), {})
                yield from self._runs(child, look | own, boxes)
            yield from self._text(child.tail, look)

    def _text(self, text: str | None, look: Look) -> Iterator[Run]:
        if text:
            yield styled(_WHITE_SPACE.sub(" ", text), self._tracked(look))

    def _track(self, tag: str, given: dict[str, str]) -> None:
        if tag == "change-start" and given.get("change-id") in self.deletions:
            self.open_deletions.add(given.get("change-id"))
        elif tag == "change-end":
            self.open_deletions.discard(given.get("change-id"))

    def _tracked(self, look: Look) -> Look:
        return impose(look, Style.STRUCK) if self.open_deletions else look

    def _object(self, element: Element) -> Element:
        """An embedded object lies in a folder of its own, or else in its element."""
        folder = attributes(element).get("href", "").removeprefix("./").rstrip("/")
        return self.package.xml(f"{folder}/content.xml") if folder else element

    def _formula(self, frame: Element) -> str | None:
        for embedded in frame.iterfind("{*}object"):
            for formula in self._object(embedded).iter("{*}math"):
                for each in formula.iter("{*}*"):
                    each.tag = local(each.tag)
                return mathml.linear(formula)
        return None

    def _has_floating_art(self, paragraph: Element) -> bool:
        """Whether a picture or a coloured shape is anchored here, so that white text may lie on it."""
        return any(
            shape.find("{*}image") is not None
            or self._within("graphic", given, {}).get("backdrop", WHITE).upper() != WHITE
            for shape in paragraph.iterchildren(f"{_DRAWING}*")
            if (given := attributes(shape)).get("anchor-type") != "as-char"
        )

    def _table(self, element: Element, look: Look) -> list[Block]:
        rows = list(_rows(element))
        headers = sum(local(row.getparent().tag) == "table-header-rows" for row in rows)
        if rows and not headers:
            keys = (("paragraph", attributes(each).get("style-name")) for each in rows[0].iterfind("*/{*}p"))
            headers = any("Table Heading" in self.styles.names.get(key, ()) for key in keys)
        return table(
            [self._cells(row, self._within("table-row", attributes(row), look)) for row in rows], headers
        )

    def _cells(self, row: Element, look: Look) -> list[Cell]:
        cells: list[Cell] = []
        for each in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
            given, is_covered = attributes(each), local(each.tag) == "covered-table-cell"
            cell = [] if is_covered else list(self.blocks(each, self._within("table-cell", given, look)))
            copies = min(int(number(given.get("number-columns-repeated"), 1)), MAX_COLUMNS - len(cells)) - 1
            self.repeats += max(0, copies)
            check_limit(self.name, self.repeats, MAX_REPEATS, "repeated cells")
            is_short = copies > 0 and len(cell) == 1 and 0 < len(visible(cell[0].runs)) < _LONGEST_REPEATED
            cells += [cell] + [cell if is_short else []] * copies
        return cells


def _rows(parent: Element) -> Iterator[Element]:
    """Rows may be grouped. One that is repeated says nothing new, and is read once."""
    for child in parent:
        if not _is_hidden(attributes(child)):
            yield from [child] if local(child.tag) == "table-row" else _rows(child)


def _square_inches(frame: Element) -> float:
    sides = (attributes(frame).get(side, "") for side in ("width", "height"))
    width, height = (number(side) / _PER_INCH.get(side[-2:], 96) for side in sides)
    return width * height


def _is_hidden(given: dict[str, str]) -> bool:
    """A condition is not worked out, unless it always holds: the file says what came of it."""
    return (
        "true" in (given.get("is-hidden"), given.get("showing-place-holder"))
        or given.get("display") == "none"
        or given.get("visibility") in ("collapse", "filter")
        or (
            "string-value-if-true" not in given
            and given.get("condition", "").removeprefix("ooow:").lower() in ("1", "true")
        )
    )
