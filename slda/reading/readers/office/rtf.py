"""Rich Text as it reads with all changes accepted, without headers, footers or comments."""

from dataclasses import dataclass, field, replace

from lxml import etree

from slda.core.records import Role
from slda.reading.content import Block, Content, Run, Style
from slda.reading.file import File
from slda.reading.readers.office import fields
from slda.reading.readers.office.blocks import EMBEDDED, Findings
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
from slda.reading.readers.office.package import Element, number
from slda.reading.readers.office.rtf_groups import Group, Word, destination, parse, subgroups, words
from slda.reading.readers.office.rtf_header import Header
from slda.reading.readers.office.rtf_tables import Tables

CUT_SHORT = "its end is missing or damaged: export or download it again"
UNDECODED = "some characters fit no known code page, and are shown as \ufffd: save the file as DOCX"

_CHARACTERS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘"}
_CHARACTERS |= {"rquote": "’", "ldblquote": "“", "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c"}
_CHARACTERS |= dict.fromkeys(["emspace", "enspace", "qmspace"], " ")
_SHIFTS = {"super": Style.RAISED, "sub": Style.LOWERED, "nosupersub": Style.PLAIN}
_DEFAULTS = {"up": 6, "dn": 6}  # Any other word without a value is a switch turned on.
# Groups that are not text, beside those that open with \*, of which only a few are.
_SKIPPED = {"fonttbl", "colortbl", "stylesheet", "info", "pict", "nonshppict", "xe", "tc", "tcn", "revtbl"}
_SKIPPED |= {"listtext", "pntext", "nonesttables", "shprslt", "mmathPict", "annotation", "fldinst"}
_SKIPPED |= {"listtable", "listoverridetable", "filetbl", "ftnsep", "ftnsepc", "aftnsep", "aftnsepc"}
_SKIPPED |= {margin + pages for margin in ("header", "footer") for pages in ("", "l", "r", "f")}
_READ = {"ud", "nesttableprops", "do", "cs"}


def read(file: File) -> list[Content]:
    root, is_whole = parse(file)
    header = Header(root)
    found = Findings(unread=set() if is_whole else {CUT_SHORT})
    page = behind({}, UNKNOWN if subgroups(root, "background") else None)
    blocks = _Story(header, found).read(root, _State(header.default_font, page.copy(), outer=page))
    return [found.content(file, blocks, header.title, header.date)]


@dataclass(slots=True)
class _State:
    """What control words have set. It holds to the end of their group."""

    font: int | None
    look: Look = field(default_factory=Look)
    layout: dict[str, int] = field(default_factory=dict)  # the paragraph's, by control word
    is_deleted: bool = False
    is_listing: bool = False
    outer: Look = field(default_factory=Look)  # what \plain goes back to

    def copy(self) -> "_State":
        return _State(
            self.font, self.look.copy(), self.layout.copy(), self.is_deleted, self.is_listing, self.outer
        )

    @property
    def depth(self) -> int:
        """In tables."""
        return max(self.layout.get("itap", 0), "intbl" in self.layout)


class _Story:
    """The body, a note or a text box."""

    def __init__(self, header: Header, found: Findings) -> None:
        self.header, self.found, self.tables = header, found, Tables()
        self.runs: list[Run] = []
        self.boxes: list[Block] = []
        self.is_listing = self.is_header_row = False
        self.fills: list[str | None] = [None]  # of the row's cells
        self.edges: list[int] = []

    def read(self, group: Group, state: _State) -> list[Block]:
        self._walk(group, state)
        self._end_paragraph(state, 0)
        return self.tables.finish()

    def _walk(self, group: Group, state: _State) -> None:
        for each in group:
            if isinstance(each, Word):
                self._word(
                    each.name, _DEFAULTS.get(each.name, 1) if each.value is None else each.value, state
                )
            elif isinstance(each, list):
                self._group(each, state)
            else:
                self._write(self.header.decode(each, state.font), state)

    def _group(self, group: Group, state: _State) -> None:
        name, is_optional = destination(group)
        match name:
            case "footnote":
                self.found.note(self._aside(group, state, WHITE))
            case "shpinst":
                self._shape(group, state)
            case "dptxbxtext":  # a text box of Word 95
                self.boxes += self._aside(group, state, UNKNOWN)
            case "field":
                self._field(group, state.copy())
            case "moMath" | "moMathPara":
                self.runs.append(Run(linear(self._equation(group, state.font)), style_of(self._look(state))))
            case "upr":  # The same text twice, the second time in Unicode.
                self._walk([*subgroups(group, "ud")], state.copy())
            case "object":
                self.found.unread.add(EMBEDDED)
                self._walk([*subgroups(group, "result")], state.copy())
            case "pn":
                state.layout["ls"] = "pnlvlcont" not in words(group)
            case _ if name not in _SKIPPED and (not is_optional or name in _READ):
                self._walk(group, state.copy())

    def _word(self, name: str, value: int, state: _State) -> None:
        match name:
            case "par" | "sect" | "page" if not state.is_deleted:
                if name != "page" or self.runs:
                    self._end_paragraph(state, state.depth)
            case "pard":
                state.layout = {}
            case "s" | "ls" | "ilvl" | "outlinelevel" | "intbl" | "itap" | "cbpat" | "shading":
                state.layout[name] = value
            case "cell" | "nestcell":
                depth = 1 if name == "cell" else max(2, state.depth)
                self._end_paragraph(state, depth)
                self.tables.end_cell(depth)
            case "row" | "nestrow":
                self.tables.end_row(
                    1 if name == "row" else max(2, state.depth), self.is_header_row, self.edges
                )
            case "trowd":
                self.fills, self.edges, self.is_header_row = [None], [], False
            case "trhdr":
                self.is_header_row = True
            case "clcbpat" | "clshdng" if value:
                self.fills[-1] = self.header.colours.get(value) if name == "clcbpat" else UNKNOWN
            case "cellx":
                self.fills.append(None)
                self.edges.append(value)
            case "chftn":
                self.runs.append(Run("*", Style.NOTE_MARK))
            case _ if name in _CHARACTERS:
                self._write(_CHARACTERS[name], state)
            case _:
                self._format(name, value, state)

    def _format(self, name: str, value: int, state: _State) -> None:
        match name:
            case "plain":
                state.font, state.look, state.is_deleted = self.header.default_font, state.outer.copy(), False
            case "f":
                state.font = value
            case "fs":
                state.look["size"] = value / 2
            case "cf":
                state.look["colour"] = self.header.colours.get(value) if value else None
            case "highlight":
                state.look["highlight"] = self.header.colours.get(value) if value else None
            case "cb" | "chcbpat":
                state.look["shading"] = self.header.colours.get(value) if value else None
            case "super" | "sub" | "nosupersub":
                state.look["shift"] = _SHIFTS[name] if value else Style.PLAIN
            case "up" | "dn":
                state.look["rise"] = (value if name == "up" else -value) / 2
            case "strike":
                state.look["struck"] = bool(value)
            case "striked":
                state.look["double_struck"] = bool(value)
            case "v":
                state.look["hidden"] = bool(value)
            case "deleted" | "mvf":
                state.is_deleted = bool(value)

    def _look(self, state: _State) -> Look:
        look = state.look | {"font": self.header.fonts.get(state.font, "")}
        if state.depth:
            column = min(self.tables.column, len(self.fills) - 1)
            # A nested table gives its fills only after its text.
            look = behind(look, self.fills[column] if state.depth == 1 else UNKNOWN)
        fill = self.header.colours.get(state.layout.get("cbpat") or -1)
        look = behind(look, UNKNOWN if state.layout.get("shading") else fill)
        return impose(look, Style.STRUCK) if state.is_deleted else look

    def _write(self, text: str, state: _State) -> None:
        if "\ufffd" in text:
            self.found.unread.add(UNDECODED)
        self.is_listing |= state.is_listing
        self.runs.append(styled(text, self._look(state)))

    def _end_paragraph(self, state: _State, depth: int) -> None:
        layout, blocks = state.layout, []
        if self.is_listing:
            blocks = [Block(self.runs, Role.FURNITURE)]
        elif self.runs:
            outline = (layout.get("outlinelevel", -1) + 1) % 10  # Level 9 is body text.
            level = layout.get("ilvl", 0) + 1 if layout.get("ls") else 0
            blocks = [
                self.found.paragraph(
                    self.runs, self.header.styles.get(layout.get("s", 0), ()), outline, level
                )
            ]
        self.tables.add(blocks + self.boxes, depth)
        self.runs, self.boxes, self.is_listing = [], [], False

    def _aside(self, group: Group, state: _State, backdrop: str) -> list[Block]:
        """A note or a box, which is there only if the place of its anchor shows."""
        if not is_shown(self._look(state)):
            return []
        outer: Look = {"backdrop": backdrop}
        return _Story(self.header, self.found).read(
            group, _State(self.header.default_font, outer.copy(), outer=outer)
        )

    def _shape(self, group: Group, state: _State) -> None:
        pairs = (subgroups(each) for each in subgroups(group, "sp"))
        given = {self.header.text(pair[0]): self.header.text(pair[1]) for pair in pairs if len(pair) > 1}
        if given.get("fHidden") == "1":
            return
        is_plain = given.get("fFilled") != "0" and not number(given.get("fillType"))
        blue_first = f"{int(number(given.get('fillColor'), 0xFFFFFF)):06X}"
        backdrop = blue_first[4:] + blue_first[2:4] + blue_first[:2] if is_plain else UNKNOWN
        # WordArt, and LibreOffice's shapes, have their text as a property.
        for text in subgroups(group, "shptxt") or [[given.get("gtextUNICODE", "")]]:
            self.boxes += self._aside(text, state, backdrop)
        self._walk([*subgroups(group, "shp"), *subgroups(group, "shpgrp")], state.copy())

    def _field(self, group: Group, state: _State) -> None:
        code = "".join(self._all_text(each, None) for each in subgroups(group, "fldinst"))
        if sign := fields.symbol(code):
            self.runs.append(Run(sign, style_of(self._look(state))))
        elif not fields.is_note_mark(code):
            self._walk(group, replace(state, is_listing=state.is_listing or fields.is_listing(code)))

    def _all_text(self, group: Group, font: int | None) -> str:
        parts = (each for each in group if not isinstance(each, Word))
        return "".join(
            self._all_text(each, font) if isinstance(each, list) else self.header.decode(each, font)
            for each in parts
        )

    def _equation(self, group: Group, font: int | None) -> Element:
        """RTF spells Office's equations with a group for each element, and an "m" before its name."""
        name = destination(group)[0]
        tag = name[1:] if name.startswith("m") and name[1:] else "group"
        element = etree.Element("t" if tag == "r" else tag)
        if element.tag == "t" or not subgroups(group):
            text = "".join(filter(str.isprintable, self._all_text(group, font)))
            element.text = text
            element.set("val", text.strip())
        else:
            element.extend(self._equation(each, font) for each in subgroups(group))
        return element
