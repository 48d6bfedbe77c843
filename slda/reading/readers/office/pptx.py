"""PowerPoint slides in the order of their showing. A slide's number is its page."""

from collections.abc import Iterator
from functools import cache

from slda.core.records import Role
from slda.reading.content import Block, Content
from slda.reading.file import File
from slda.reading.limits import MAX_PAGES, check_limit
from slda.reading.readers.office.blocks import EMBEDDED, Findings, table
from slda.reading.readers.office.drawings import fill, smart_art, text_runs
from slda.reading.readers.office.formatting import UNKNOWN, Look, behind
from slda.reading.readers.office.package import LINK, OFF, Element, Package, attributes, number
from slda.reading.readers.office.pptx_covers import find_covers, text_box
from slda.reading.readers.office.pptx_themes import Box, Design, box, colour_map, placeholder, shapes
from slda.reading.text import visible

NOTES = "speaker notes are left out, as they are not on the slides: export them as text to have them read"
PARTLY_COVERED = "a text on slide {} is left out, as a shape lies over part of it: move the shape"

_FOOTERS = ("dt", "ftr", "hdr", "sldNum")
_TITLES = ("title", "ctrTitle")
_MOST_LAYERS = 200  # beneath a text: past this, its backdrop is not worked out


def read(file: File) -> list[Content]:
    package, found = Package(file, "PPTX"), Findings()
    main = package.linked("", "officeDocument", "ppt/presentation.xml")
    presentation, links = package.xml(main), package.links(main)
    parts = [links.get(each.get(f"{LINK}id"), "") for each in presentation.iterfind("{*}sldIdLst/{*}sldId")]
    if main not in package or not all(part in package for part in parts):
        raise package.damaged()
    check_limit(file.name, len(parts), MAX_PAGES, "slides")
    size = attributes(presentation.find("{*}sldSz"))
    screen = Box(0, 0, number(size.get("cx"), float("inf")), number(size.get("cy"), float("inf")))

    shared = cache(package.xml)

    @cache
    def design_of(layout: str, renamed: tuple[tuple[str, str], ...]) -> Design:
        master = package.linked(layout, "slideMaster")
        return Design(shared(layout), shared(master), shared(package.linked(master, "theme")), dict(renamed))

    blocks: list[Block] = []
    for page, part in enumerate(parts, 1):
        if (slide := package.xml(part)).get("show") in OFF:
            continue
        design = design_of(package.linked(part, "slideLayout"), tuple(colour_map(slide).items()))
        blocks += _Slide(package, part, design, found, page).blocks(slide, screen)
        if _has_text(package.xml(package.linked(part, "notesSlide"))):
            found.unread.add(NOTES)
    return [found.content(file, blocks, *package.properties())]


class _Slide:
    def __init__(self, package: Package, part: str, design: Design, found: Findings, page: int) -> None:
        self.package, self.links, self.design = package, package.links(part), design
        self.found, self.page = found, page

    def blocks(self, slide: Element, screen: Box) -> list[Block]:
        """The title comes first, wherever it is in the stack of shapes."""
        design, titles, points = self.design, list[Block](), list[Block]()
        layers = [] if slide.get("showMasterSp") in OFF else design.artwork[: _MOST_LAYERS + 1]
        background = design.background(slide)
        covers = list(find_covers(slide, design))[-_MOST_LAYERS:]
        for turn, shape in enumerate(shapes(slide)):
            lineage, (kind, _) = design.lineage(shape), placeholder(shape) or ("", "")
            place, own = box(lineage), design.fill(lineage)
            above = [cover for later, cover in covers if later > turn]
            is_shown = place is None or (
                screen.overlaps(place) and not self._is_covered(lineage, place, above)
            )
            if kind not in _FOOTERS and is_shown:
                backdrop = own or _backdrop(place, layers, background)
                (titles if kind in _TITLES else points).extend(self._shape(lineage, kind, backdrop))
            if own:
                layers.append((place, own))
        if self.page == 1 and titles:
            self.found.title = visible(titles[0].runs)
        return titles + points

    def _is_covered(self, lineage: list[Element], place: Box, covers: list[Box]) -> bool:
        """Which words a cover hides cannot be told, so a text that it touches is left out whole."""
        covers = [cover for cover in covers if cover.overlaps(place)]
        words = text_box(lineage, place, self.design) if covers else None
        if any(cover.holds(words or place) for cover in covers):
            return True
        if is_touched := bool(words and any(cover.overlaps(words) for cover in covers)):
            self.found.unread.add(PARTLY_COVERED.format(self.page))
        return is_touched

    def _shape(self, lineage: list[Element], kind: str, backdrop: str) -> Iterator[Block]:
        for paragraph in lineage[0].iterfind("{*}txBody/{*}p"):
            depth = int(number(attributes(paragraph.find("{*}pPr")).get("lvl"))) + 1
            look = behind(self.design.look(lineage, max(1, min(depth, 9))), backdrop)
            runs = list(text_runs(paragraph, look, self.design.palette, self.page))
            if kind in _TITLES:
                yield Block(runs, Role.HEADING, 1)
            elif kind == "subTitle":
                yield self.found.paragraph(runs, outline=2, depth=depth)
            elif not _is_slide_number(paragraph):
                yield self.found.paragraph(runs, depth=depth)
        for graphic in lineage[0].iterfind("{*}graphic/{*}graphicData"):
            yield from self._graphic(graphic)

    def _graphic(self, graphic: Element) -> Iterator[Block]:
        for each in graphic.iterfind("{*}tbl"):
            rows = [list(map(self._cell, row.iterfind("{*}tc"))) for row in each.iterfind("{*}tr")]
            yield from table(rows, attributes(each.find("{*}tblPr")).get("firstRow", "0") not in OFF)
        for each in graphic.iterfind("{*}relIds"):
            yield from smart_art(self.package.xml(self.links.get(each.get(f"{LINK}dm"), "")), {}, self.page)
        if graphic.find(".//{*}oleObj") is not None:
            self.found.unread.add(EMBEDDED)

    def _cell(self, cell: Element) -> list[Block]:
        if any(cell.get(merge, "0") not in OFF for merge in ("hMerge", "vMerge")):
            return []
        palette = self.design.palette
        look: Look = {
            "backdrop": fill(cell.find("{*}tcPr"), palette) or UNKNOWN
        }  # The table's style fills it.
        return [
            Block(list(text_runs(each, look, palette, self.page))) for each in cell.iterfind("{*}txBody/{*}p")
        ]


def _backdrop(place: Box | None, layers: list[tuple[Box | None, str]], background: str) -> str:
    """The one colour that lies beneath the whole of a box, if there is one."""
    if len(layers) > _MOST_LAYERS:
        return UNKNOWN
    beneath = {background}
    for layer, colour in layers:
        if place and layer and layer.holds(place):
            beneath = {colour}
        elif not (place and layer) or layer.overlaps(place):
            beneath.add(colour)
    return beneath.pop() if len(beneath) == 1 else UNKNOWN


def _is_slide_number(paragraph: Element) -> bool:
    return paragraph.find("{*}fld[@type='slidenum']") is not None and len("".join(paragraph.itertext())) < 16


def _has_text(notes: Element) -> bool:
    bodies = (each for each in shapes(notes) if (placeholder(each) or ("",))[0] == "body")
    return any((text.text or "").strip() for body in bodies for text in body.iter("{*}t"))
