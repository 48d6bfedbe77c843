import datetime
import io

import pptx
import pytest
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE

from slda.core.errors import InputError
from slda.reading.limits import MAX_PAGES
from slda.reading.readers.office.pptx import NOTES, PARTLY_COVERED
from tests.reading.readers.office_files import outline, paragraphs, saved, unzipped, zipped

TITLE_SLIDE, POINTS, BLANK = 0, 1, 6
INCH = 914_400
WHITE, NAVY = RGBColor(255, 255, 255), RGBColor(0, 0, 128)
FORMATS = {
    "raised": ("baseline", "30000"),
    "lowered": ("baseline", "-25%"),
    "struck": ("strike", "dblStrike"),
}


@pytest.fixture
def deck():
    return pptx.Presentation()


def add_slide(deck, title=None, layout=POINTS):
    slide = deck.slides.add_slide(deck.slide_layouts[layout if title else BLANK])
    if title:
        slide.shapes.title.text = title
    return slide


def add_text(holder, text, colour=None, left=INCH):
    shape = holder.shapes.add_textbox(left, INCH, INCH, INCH)
    shape.text = text
    if colour:
        shape.text_frame.paragraphs[0].runs[0].font.color.rgb = colour
    return shape


def paint(thing, colour):
    thing.fill.solid()
    thing.fill.fore_color.rgb = colour


def test_a_random_deck_reads_as_it_is_seen(read, deck, marked_up):
    frame = add_text(add_slide(deck), "").text_frame
    for runs in marked_up.paragraphs:
        paragraph = frame.add_paragraph()
        for text, kind in runs:
            (run := paragraph.add_run()).text = text
            if kind == "hidden":
                run.font.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
            elif kind in FORMATS:
                run.font._rPr.set(*FORMATS[kind])
    assert paragraphs(read("a.pptx", saved(deck))) == [f"• {each}" for each in marked_up.seen]


def test_slides_are_pages_in_their_shown_order(read, deck):
    deck.core_properties.created = datetime.datetime(2031, 3, 3)
    add_slide(deck, "Hidden")._element.set("show", "0")
    add_slide(deck, "Last")
    add_slide(deck, "Review", TITLE_SLIDE).placeholders[1].text = "Spring"
    order = deck.slides._sldIdLst
    order.insert(0, order[-1])
    document = read("a.pptx", saved(deck))
    assert outline(document) == ["heading 1: Review", "heading 2: Spring", "heading 1: Last"]
    assert [mark.page for mark in document.marks] == [1, 3]
    assert (document.title, document.date, document.unread) == ("Review", datetime.date(2031, 3, 3), ())


def test_a_slide_gives_its_title_points_groups_and_tables(read, deck):
    slide = add_slide(deck, "Results")
    slide.placeholders[1].text = "Sales rose\nBy 50 \uf06dg"
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    add_text(slide.shapes.add_group_shape().shapes.add_group_shape(), "Grouped")
    grid = slide.shapes.add_table(2, 3, 0, 0, INCH, INCH).table
    for cell, text in zip(grid.iter_cells(), ["Depot", "2030", "2031", "North", "", "4"], strict=True):
        cell.text = text
    grid.cell(1, 0).merge(grid.cell(1, 1))
    slide.shapes._spTree.append(slide.shapes.title._element)
    assert outline(read("a.pptx", saved(deck))) == [
        "heading 1: Results",
        "item 1: • Sales rose",
        "item 2: • By 50 μg",
        "item 1: • Grouped",
        "columns: Depot | 2030 | 2031",
        "row: North |  | 4",
    ]


def test_footers_hidden_shapes_and_notes_are_left_out(read, deck):
    slide = add_slide(deck, "Results")
    for footer in list(slide.slide_layout.placeholders)[2:]:
        slide.shapes.clone_placeholder(footer)
        slide.shapes[-1].text = "Footer"
    add_text(slide, "Parked beside the slide", left=-3 * INCH)
    add_text(group := slide.shapes.add_group_shape(), "Hidden")
    group._element.find("*/{*}cNvPr").set("hidden", "1")
    slide.notes_slide.notes_text_frame.text = "Do not mention the strike."
    document = read("a.pptx", saved(deck))
    assert (document.text, document.unread) == ("Results", (f"a.pptx: {NOTES}",))


def test_colours_count_against_what_lies_beneath(read, deck):
    add_text(slide := add_slide(deck), "No", WHITE)
    paint(add_text(slide, "Fill", WHITE), NAVY)
    paint((slide := add_slide(deck)).shapes.add_shape(MSO_SHAPE.RECTANGLE, 0, 0, 3 * INCH, 3 * INCH), NAVY)
    add_text(slide, "Shape", WHITE)
    add_text(slide, "No", NAVY)
    add_text(slide, "No", WHITE, left=5 * INCH)
    pixel = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
    (slide := add_slide(deck)).shapes.add_picture(io.BytesIO(pixel), 0, 0, 3 * INCH, 3 * INCH)
    add_text(slide, "Picture", WHITE)
    paint((slide := add_slide(deck, "No")).slide_layout.background, RGBColor(0, 0, 0))
    add_text(slide, "Layout", WHITE)
    assert read("a.pptx", saved(deck)).text.split()[1::2] == ["Fill", "Shape", "Picture", "Layout"]


def test_smart_art_is_read(read, deck):
    slide = add_slide(deck, "Steps")
    link = slide.part.relate_to("../diagram.xml", "diagramData", is_external=True)
    graphic = slide.shapes.add_table(1, 1, 0, 0, INCH, INCH)._element.find(".//{*}graphicData")
    graphic[:] = [etree.Element("relIds", {f"{{{graphic.nsmap['r']}}}dm": link})]
    diagram = "<dataModel><ptLst><pt><t><p><r><t>Plan</t></r></p></t></pt></ptLst></dataModel>"
    data = zipped(unzipped(saved(deck)) | {"ppt/diagram.xml": diagram})
    assert outline(read("a.pptx", data)) == ["heading 1: Steps", "item 1: • Plan"]


def test_a_bad_deck_is_refused(read, deck):
    add_slide(deck, "Results")
    parts = unzipped(saved(deck))
    with pytest.raises(InputError, match=r"^a\.pptx is a damaged PPTX file"):
        read(
            "a.pptx", zipped({name: data for name, data in parts.items() if name != "ppt/slides/slide1.xml"})
        )
    order = deck.slides._sldIdLst
    order.extend(order.makeelement(order[0].tag, order[0].attrib) for _ in range(MAX_PAGES))
    with pytest.raises(InputError, match="limit of 5,000 slides"):
        read("a.pptx", saved(deck))


@pytest.mark.parametrize(
    ("left", "width", "alpha", "is_read", "is_named"),
    [
        (0.9, 8.2, None, False, False),
        (2, 1, None, False, True),
        (7, 1, None, True, False),  # in the box, but clear of its words
        (0.9, 8.2, "30000", True, False),
    ],
)
def test_text_under_an_opaque_shape_is_not_read(read, deck, left, width, alpha, is_read, is_named):
    slide = add_slide(deck, "Deal", layout=5)
    slide.shapes.add_textbox(INCH, 3 * INCH, 8 * INCH, INCH).text = "The buyer is Globex."
    cover = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, int(left * INCH), 3 * INCH, int(width * INCH), INCH)
    paint(cover, NAVY)
    if alpha:
        colour = cover._element.find(".//{*}srgbClr")
        etree.SubElement(colour, colour.tag.replace("srgbClr", "alpha"), val=alpha)
    document = read("a.pptx", saved(deck))
    assert ("Globex" in document.text) == is_read
    assert (PARTLY_COVERED.format(1) in "".join(document.unread)) == is_named
