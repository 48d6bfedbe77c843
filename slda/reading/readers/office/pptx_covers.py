"""Shapes that are drawn over a slide's text. The file does not say where words fall, so that is estimated."""

import math
from collections.abc import Iterator

from slda.reading.readers.office.package import Element, attributes, number
from slda.reading.readers.office.pptx_themes import Box, Design, box, placeholder, shapes

_POINT = 12_700
_USUAL_SIZE = 18  # points
_LETTER_WIDTH, _LINE_HEIGHT = 0.5, 1.3  # as shares of the type's size
_ROOM_BEFORE = {"ctr": 0.5, "b": 1.0, "r": 1.0}  # the share of a box's spare room, by anchor or alignment


def find_covers(slide: Element, design: Design) -> Iterator[tuple[int, Box]]:
    """The turn and place of each opaque, upright rectangle. One that is animated may come and go."""
    animated = {each.get("spid") for each in slide.iterfind("{*}timing//{*}spTgt")}
    for turn, shape in enumerate(shapes(slide)):
        outline = attributes(shape.find("{*}spPr/{*}prstGeom")).get("prst", "")
        is_upright = not number(attributes(shape.find("{*}spPr/{*}xfrm")).get("rot")) % (180 * 60_000)
        alphas = shape.xpath(
            "*[local-name()='spPr']/*[contains(local-name(), 'Fill')]//*[local-name()='alpha']"
        )
        is_opaque = design.fill([shape]) and all(each.get("val") in ("100000", "100%") for each in alphas)
        is_fixed = attributes(shape.find("*/{*}cNvPr")).get("id") not in animated
        # A picture may have clear parts.
        is_plain = "rect" in outline.lower() and shape.find(".//{*}blip") is None
        if is_plain and is_upright and is_opaque and is_fixed and (place := box([shape])):
            yield turn, place


def text_box(lineage: list[Element], place: Box, design: Design) -> Box | None:
    """Roughly where a shape's words lie, less a rim that a neighbour may touch without hiding any."""
    shape, width, height = lineage[0], place.right - place.left, place.bottom - place.top
    texts = ["".join(each.itertext("{*}t")) for each in shape.iterfind("{*}txBody/{*}p")]
    if not any(texts) or width <= 0:
        return None
    sizes = [number(each.get("sz")) / 100 for each in shape.iterfind(".//{*}rPr[@sz]")]
    size = _POINT * max(sizes or [design.look(lineage, 1).get("size", _USUAL_SIZE)])
    lengths = [len(text) * _LETTER_WIDTH * size for text in texts]
    across = min(max(lengths), width)
    down = min(sum(math.ceil(length / width) or 1 for length in lengths) * _LINE_HEIGHT * size, height)

    def given(path: str, name: str) -> str:
        found = (each.get(name) for own in lineage for each in own.iterfind(f"{{*}}txBody/{path}[@{name}]"))
        return next(found, "")

    is_title = "title" in (placeholder(shape) or ("",))[0].lower()
    styled = attributes(design.master.find("{*}txStyles/{*}titleStyle/{*}lvl1pPr") if is_title else None)
    alignment = given("*/{*}pPr", "algn") or given("*/{*}lvl1pPr", "algn") or styled.get("algn", "")
    left = place.left + (width - across) * _ROOM_BEFORE.get(alignment, 0)
    top = place.top + (height - down) * _ROOM_BEFORE.get(given("{*}bodyPr", "anchor"), 0)
    return Box(left + size / 2, top + size / 2, left + across - size / 2, top + down - size / 2)
