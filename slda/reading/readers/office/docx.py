"""Word documents as they read with all changes accepted, without headers, footers or comments."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from slda.core.records import Role
from slda.reading.content import Block, Content, Run, Style
from slda.reading.file import File
from slda.reading.readers.office import fields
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
from slda.reading.readers.office.docx_styles import VAL, Styles, W, layout_of, shading, value
from slda.reading.readers.office.drawings import PLAIN_PALETTE, shape_fill, smart_art
from slda.reading.readers.office.equations import linear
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
from slda.reading.readers.office.package import LINK, OFF, Element, Package, attributes, local, number
from slda.reading.readers.symbols import in_unicode

OPEN_FIELD = "the text after a damaged field is not read: open the file in Word and save it again"

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_INCH = 914_400
_DEEPEST_FIELD = 20  # Word's own limit on fields within fields


def read(file: File) -> list[Content]:
    package = Package(file, "DOCX")
    reader = _Reader(package)
    return [reader.found.content(file, reader.body(), *package.properties())]


@dataclass
class _Field:
    code: str = ""
    in_result: bool = False


@dataclass
class _Paragraph:
    """A paragraph as far as it has been read, with the text of the boxes that are anchored in it."""

    runs: list[Run] = field(default_factory=list)
    boxes: list[Block] = field(default_factory=list)
    is_listing: bool = False


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package, self.found = package, Findings()
        self.part = package.linked("", "officeDocument", "word/document.xml")
        self.links = package.links(self.part)
        self.styles = Styles(self._linked("styles"))
        self.notes = {
            (f"{kind}Reference", note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in self._linked(f"{kind}s")
        }
        self.fields: list[_Field] = []
        self.page = self.styles.defaults
        self.has_art_behind = False

    def body(self) -> list[Block]:
        root = self.package.xml(self.part)
        if root.tag != f"{W}document":
            raise self.package.damaged()
        for background in root.iterchildren(f"{W}background"):
            self.page = behind(self.page, UNKNOWN if len(background) else background.get(f"{W}color"))
        blocks = self._blocks(root, self.page)
        if not all(each.in_result for each in self.fields):
            self.found.unread.add(OPEN_FIELD)
        return blocks

    def _linked(self, kind: str) -> Element:
        return self.package.xml(self.package.linked(self.part, kind, f"word/{kind}.xml"))

    def _blocks(self, parent: Element, look: Look) -> list[Block]:
        blocks: list[Block] = []
        current = _Paragraph()
        for element in _within(parent, ("p", "tbl", "altChunk")):
            if element.tag == f"{W}altChunk":
                self.found.unread.add(EMBEDDED)
            elif element.tag == f"{W}tbl":
                blocks += self._table(element, look)
            elif block := self._paragraph(element, look, current):
                blocks += [block] * bool(block.runs) + current.boxes
                current = _Paragraph()
        return blocks + [Block(current.runs)] * bool(current.runs) + current.boxes

    def _paragraph(self, element: Element, look: Look, current: _Paragraph) -> Block | None:
        """Read on into `current`, and give its block unless it goes on in the next paragraph."""
        properties = next(element.iterchildren(f"{W}pPr"), None)
        style = value(properties, "pStyle") or self.styles.normal
        layout = self.styles.layouts.get(style, {}) | layout_of(properties)
        look = behind(look, UNKNOWN if self._may_lie_on_art(element) else None)
        look = behind(look | self.styles.looks.get(style, {}), layout.get("fill"))
        self._inline(element, look, current)
        if layout.get("is_drop_cap") and current.runs:
            current.runs[-1] = replace(current.runs[-1], style=current.runs[-1].style & ~Style.LOWERED)
        if (layout.get("is_drop_cap") or layout.get("is_mark_deleted")) and not _precedes_table(element):
            return None
        if element.find("{*}oMathPara") is not None and element.find(f".//{W}t") is None:
            return Block(current.runs, Role.CODE)
        if current.is_listing or _is_in_listing(element):
            return Block(current.runs, Role.FURNITURE)
        depth = layout.get("depth", 1) if layout.get("is_listed") else 0
        names = self.styles.names.get(style, [style or ""])
        return self.found.paragraph(current.runs, names, layout.get("outline", 0), depth)

    def _may_lie_on_art(self, paragraph: Element) -> bool:
        """Whether a picture or a coloured shape is anchored here, or behind the text earlier on this page."""
        is_on_art = False
        for each in paragraph.iter(f"{W}br", f"{W}lastRenderedPageBreak", "{*}anchor", "{*}wgp", "{*}wpc"):
            if not each.tag.startswith(W) and _has_art(each):
                is_on_art = True
                self.has_art_behind |= each.get("behindDoc", "0") not in OFF
            elif each.get(f"{W}type") == "page" or each.tag == f"{W}lastRenderedPageBreak":
                self.has_art_behind = False
        return is_on_art or self.has_art_behind

    def _inline(self, parent: Element, look: Look, current: _Paragraph) -> None:
        for child in parent:
            match local(child.tag):
                case "r":
                    self._run(child, look, current)
                case "pPr" | "rt" | "Fallback":
                    pass
                case "del" | "moveFrom":
                    self._inline(child, impose(look, Style.STRUCK), current)
                case "oMath" | "oMathPara":
                    current.runs.append(Run(linear(child), style_of(look)))
                case "fldSimple":
                    code = child.get(f"{W}instr", "")
                    mark = Style.NOTE_MARK if fields.is_note_mark(code) else Style.PLAIN
                    current.runs += [Run(sign, style_of(look)) for sign in fields.symbol(code)]
                    self._inline(child, impose(look, mark), current)
                case _ if len(child) and not _is_prompt(child):
                    self._inline(child, look, current)

    def _run(self, run: Element, look: Look, current: _Paragraph) -> None:
        outer = look
        for child in run:
            match tag := local(child.tag):
                case "rPr":
                    look = self.styles.of_run(child, look)
                case "t" | "delText":
                    self._write(child.text or "", look, current)
                case _ if tag in _CHARACTERS:
                    self._write(_CHARACTERS[tag], look, current)
                case "sym" | "symEx":
                    self._write(_symbol(child), look | {"font": ""}, current)
                case "fldChar":
                    self._write(self._field_edge(child), look | {"font": ""}, current)
                case "instrText" if self.fields:
                    self.fields[-1].code = (self.fields[-1].code + (child.text or ""))[:200]
                case "footnoteRef" | "endnoteRef":
                    current.runs.append(Run("*", Style.NOTE_MARK))
                case "footnoteReference" | "endnoteReference":
                    current.runs.append(Run(child.get(f"{W}id", "*"), Style.NOTE_MARK))
                    if (
                        is_shown(look)
                        and (note := self.notes.pop((tag, child.get(f"{W}id")), None)) is not None
                    ):
                        self._note(note)
                    if child.get(f"{W}customMarkFollows", "0") not in OFF:
                        look = impose(look, Style.NOTE_MARK)
                case "ruby":
                    self._inline(child, outer, current)
                case "AlternateContent" if child.find("{*}Choice/{*}symEx") is not None:
                    self._run(child[0], look, current)
                case "AlternateContent" | "drawing" | "pict" | "object" if is_shown(look):
                    current.boxes += self._drawing(child, behind(self.page, look.get("backdrop")))

    def _write(self, text: str, look: Look, current: _Paragraph) -> None:
        for each in self.fields if text else ():
            if not each.in_result:  # A field within another's code has a result that is not shown.
                return
            if fields.is_listing(each.code):
                current.is_listing = True
            elif fields.is_note_mark(each.code):
                look = impose(look, Style.NOTE_MARK)
        if text:
            current.runs.append(styled(text, look))

    def _field_edge(self, edge: Element) -> str:
        """Open, divide or close a field, and give what it shows without storing it as text."""
        match edge.get(f"{W}fldCharType"):
            case "begin" if len(self.fields) < _DEEPEST_FIELD:
                choice = _choice(edge)
                self.fields.append(_Field(in_result=bool(choice)))
                return choice
            case "separate" if self.fields:
                self.fields[-1].in_result = True
            case "end" if self.fields:
                return fields.symbol(self.fields.pop().code)
        return ""

    def _note(self, note: Element) -> None:
        # Notes and fields around this one are set aside: a note has no notes, and stands outside any field.
        around, self.notes, self.fields = (self.notes, self.fields), {}, []
        self.found.note(self._blocks(note, self.page))
        self.notes, self.fields = around

    def _drawing(self, element: Element, look: Look) -> list[Block]:
        tag = local(element.tag)
        if tag == "Fallback" or _is_hidden_shape(element):  # Word keeps a second copy for older programs.
            return []
        if tag == "txbxContent":
            return self._blocks(element, look)
        if tag == "relIds":
            return list(smart_art(self.package.xml(self.links.get(element.get(f"{LINK}dm"), "")), look))
        if tag == "OLEObject":
            self.found.unread.add(EMBEDDED)
        elif tag in ("inline", "anchor") and _may_be_scan(element):
            self.found.unread.add(SCAN)
        elif tag == "wsp":
            look = behind(look, shape_fill(element, PLAIN_PALETTE))
        elif element.find("{*}textbox") is not None and element.get("filled") not in ("f", "false"):
            fill = element.get("fillcolor", "white").partition(" ")[0]
            look = behind(look, PLAIN_PALETTE.get(fill, fill.lstrip("#")))
        return [block for child in element for block in self._drawing(child, look)]

    def _table(self, element: Element, look: Look) -> list[Block]:
        properties = element.find(f"{W}tblPr")
        fills = self.styles.fills.get(value(properties, "tblStyle"), {})
        look = behind(look, shading(element.find(f"{W}tblPr/{W}shd")) or fills.get("table"))
        rows = [row for row in _within(element, ("tr",)) if row.find(f"{W}trPr/{W}del") is None]
        grid = [
            list(self._cells(row, look, fills, _edges("Row", place, len(rows))))
            for place, row in enumerate(rows)
        ]
        repeated = sum(value(row.find(f"{W}trPr"), "tblHeader") not in (None, *OFF) for row in rows)
        has_header = attributes(element.find(f"{W}tblPr/{W}tblLook")).get("firstRow", "0") not in OFF
        blocks = table(grid, repeated or has_header)
        return recast(blocks, Role.FURNITURE) if _is_in_listing(element) else blocks

    def _cells(self, row: Element, look: Look, fills: dict[str, str], edges: list[str]) -> Iterator[Cell]:
        cells = list(_within(row, ("tc",)))
        yield from [[]] * _span(value(row.find(f"{W}trPr"), "gridBefore"))
        for place, cell in enumerate(cells):
            properties = cell.find(f"{W}tcPr")
            regions = [*edges, *_edges("Col", place, len(cells)), "band1Horz", "band1Vert"]
            is_filled = any(fills.get(region, WHITE) != WHITE for region in regions)
            fill = shading(cell.find(f"{W}tcPr/{W}shd")) or (UNKNOWN if is_filled else None)
            is_gone = value(properties, "cellDel") or value(properties, "vMerge") not in (None, "restart")
            yield [] if is_gone else self._blocks(cell, behind(look, fill))
            yield from [[]] * (_span(value(properties, "gridSpan")) - 1)


def _within(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The children with these tags, also those that content controls and the like are wrapped around."""
    for child in parent:
        if (tag := local(child.tag)) in tags:
            yield child
        elif not (tag.endswith("Pr") or tag in ("del", "moveFrom", "Fallback")):
            if not _is_prompt(child):
                yield from _within(child, tags)
            elif "tc" in tags:  # An empty control around a cell leaves the cell in its place.
                yield child.makeelement(f"{W}tc")


def _is_prompt(element: Element) -> bool:
    """Whether this is an empty content control, which shows "Click or tap here"."""
    return element.tag == f"{W}sdt" and value(element.find(f"{W}sdtPr"), "showingPlcHdr") not in (None, *OFF)


def _precedes_table(paragraph: Element) -> bool:
    """A paragraph cannot run on into a table."""
    return (following := paragraph.getnext()) is not None and following.tag == f"{W}tbl"


def _is_in_listing(element: Element) -> bool:
    galleries = (each.find(f"{W}sdtPr/*/{W}docPartGallery") for each in element.iterancestors(f"{W}sdt"))
    return any(attributes(each).get("val") in ("Table of Contents", "Bibliographies") for each in galleries)


def _has_art(drawing: Element) -> bool:
    fills = (shape_fill(shape, PLAIN_PALETTE) for shape in drawing.iter("{*}wsp"))
    return drawing.find(".//{*}blip") is not None or any(fill and fill != WHITE for fill in fills)


def _may_be_scan(drawing: Element) -> bool:
    """Whether a drawing is a page-sized picture, and not one that lies behind the text."""
    size = attributes(drawing.find("{*}extent"))
    is_large = number(size.get("cx")) * number(size.get("cy")) > PAGE_SIZED * _INCH**2
    return is_large and drawing.get("behindDoc", "0") in OFF and drawing.find(".//{*}blip") is not None


def _is_hidden_shape(element: Element) -> bool:
    is_off = attributes(element.find("{*}docPr")).get("hidden", "0") not in OFF
    return is_off or "visibility:hidden" in element.get("style", "")


def _symbol(element: Element) -> str:
    given = attributes(element)
    try:
        return in_unicode(chr(int(given.get("char", ""), 16)), given.get("font", "")).encode().decode()
    except (ValueError, OverflowError):
        return "\ufffd"


def _choice(edge: Element) -> str:
    """What a form's check box or drop-down list shows."""
    for box in edge.iterfind(f"{W}ffData/{W}checkBox"):
        return "☐" if (value(box, "checked") or value(box, "default") or "0") in OFF else "☒"
    for menu in edge.iterfind(f"{W}ffData/{W}ddList"):
        entries = dict(enumerate(entry.get(VAL, "") for entry in menu.iterchildren(f"{W}listEntry")))
        return entries.get(int(number(value(menu, "result") or value(menu, "default"))), "")
    return ""


def _edges(kind: str, place: int, count: int) -> list[str]:
    return [f"first{kind}"] * (place == 0) + [f"last{kind}"] * (place == count - 1)


def _span(columns: str | None) -> int:
    return min(int(number(columns)), MAX_COLUMNS)
