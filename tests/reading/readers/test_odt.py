import datetime

import pytest

from slda.core.errors import InputError
from slda.reading.readers.office.blocks import EMBEDDED, SCAN
from tests.reading.readers.office_files import outline, paragraphs, zipped

DECLARED = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{"drawing" if name == "draw" else name}:1.0"'
    for name in ("office", "text", "style", "table", "draw", "x")
)
FORMATS = {
    "plain": "",
    "raised": 'style:text-position="super 58%"',
    "lowered": 'style:text-position="-33% 58%"',
    "struck": 'style:text-line-through-style="solid"',
    "private": 'text:display="none"',
    "white": 'x:color="#ffffff"',
    "blacked": 'x:background-color="#000000"',
    "greek": 'style:font-name="Symbol1"',
}


def style(name, family, inside="", base=None):
    parent = f'style:parent-style-name="{base}"' if base else ""
    return f'<style:style style:name="{name}" style:family="{family}" {parent}>{inside}</style:style>'


STYLES = "".join(
    [
        *(
            style(name, family, f"<style:text-properties {formats}/>")
            for name, formats in FORMATS.items()
            for family in ("text", "paragraph")
        ),
        '<style:default-style style:family="graphic"><style:graphic-properties draw:fill-color="#729fcf"/>',
        "</style:default-style>",
        style("Frame", "graphic"),
        style("hidden", "text", base="private"),
        style("Figure", "paragraph", base="Caption"),
        style("Caption", "paragraph"),
        style("navy", "table-cell", '<style:table-cell-properties x:background-color="#000080"/>'),
        style("navy", "graphic", '<style:graphic-properties draw:fill="solid" draw:fill-color="#000080"/>'),
    ]
)
SYMBOL = '<style:font-face style:name="Symbol1" x:font-family="Symbol"/>'
FONTS = f"<office:font-face-decls>{SYMBOL}</office:font-face-decls>"


def tag(name, *inside, **given):
    prefix = name.partition(":")[0]
    attributes = "".join(f' {prefix}:{key.replace("_", "-")}="{value}"' for key, value in given.items())
    return f"<{name}{attributes}>{''.join(inside)}</{name}>"


def p(*inside, style="plain"):
    return tag("text:p", *inside, style_name=style)


def span(text, style):
    return tag("text:span", text, style_name=style)


def row(*cells, **given):
    inside = (cell if cell.startswith("<") else tag("table:table-cell", p(cell)) for cell in cells)
    return tag("table:table-row", *inside, **given)


def odt(*body, parts=None):
    deletion = tag("text:changed-region", tag("text:deletion", p("Deleted.")), id="gone")
    text = tag("office:body", tag("office:text", tag("text:tracked-changes", deletion), *body))
    roots = {"content.xml": text, "styles.xml": FONTS + tag("office:styles", STYLES)} | (parts or {})
    wrapped = {name: f"<office:document {DECLARED}>{xml}</office:document>" for name, xml in roots.items()}
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text"} | wrapped)


def test_a_random_document_reads_as_it_is_seen(read, marked_up):
    body = [p(*(span(*run) for run in runs)) for runs in marked_up.paragraphs]
    assert paragraphs(read("a.odt", odt(*body))) == marked_up.seen


@pytest.mark.parametrize(
    ("inside", "seen"),
    [
        (span("x", "white"), ""),
        (span("x", "blacked"), "█"),
        (span(span("x", "white"), "blacked"), "x"),
        (span("m", "greek"), "μ"),
        (tag("office:annotation", p("x")), ""),
        (tag("text:placeholder", "x"), ""),
        (tag("x:content-control", "x", showing_place_holder="true"), ""),
        (tag("text:hidden-text", "x", is_hidden="true"), ""),
        (tag("text:change-start", change_id="gone") + "x" + tag("text:change-end", change_id="gone"), ""),
        (tag("text:change-start", change_id="new") + "x" + tag("text:change-end", change_id="new"), "x"),
        (tag("text:s", c=10**12) + tag("text:date", "3\n   March"), " 3 March"),
        (tag("draw:frame", tag("draw:image"), tag("x:desc", "x")), ""),
    ],
)
def test_a_run_reads_as_it_is_seen(read, inside, seen):
    assert read("a.odt", odt(p("At 10", inside, "."))).text == f"At 10{seen}."


def test_hidden_sections_and_paragraphs_are_left_out(read):
    body = [
        tag("text:section", p("No"), display="none"),
        tag("text:section", p("No"), display="condition", condition="ooow:draft", is_hidden="true"),
        tag("text:section", p("Section"), display="condition", condition="ooow:draft"),
        p("No", style="private"),
        p(tag("draw:frame", tag("draw:text-box", p("No", style="white")), style_name="Frame")),
        p("No", tag("text:hidden-paragraph", condition="ooow:1")),
        tag("table:table", row(tag("table:table-cell", p("Cell", style="white"), style_name="navy"))),
        p(tag("draw:custom-shape", p("Shape", style="white"), style_name="navy")),
    ]
    assert read("a.odt", odt(*body)).text.split() == ["Section", "Cell", "Shape"]


def test_blocks_have_their_roles(read):
    note = tag("text:note", tag("text:note-citation", "1"), tag("text:note-body", p("A note.")))
    nested = tag("text:list", tag("text:list-item", p("Sand")))
    rows = [
        tag("table:table-header-rows", row("Depot", "2030", "2031")),
        row("North", tag("table:covered-table-cell"), "4", number_rows_repeated=10**9),
        row("South", tag("table:table-cell", p("5"), number_columns_repeated=2)),
        row("East", tag("table:table-cell", number_columns_repeated=10**9)),
    ]
    body = [
        tag("text:table-of-content", tag("text:index-body", p("Dams 3"))),
        tag("text:h", "Dams", outline_level=2),
        p(
            "It opened in 2019",
            note,
            tag("draw:frame", tag("draw:text-box", p("A dam.", style="Figure"))),
            ".",
        ),
        tag("text:list", tag("text:list-item", p("Bags"), nested)),
        tag("table:table", *rows),
        p("x = 1", style="Preformatted_20_Text"),
    ]
    meta = tag("office:meta", tag("x:title", "Floods"), tag("x:creation-date", "2031-03-03T09:00:00"))
    document = read("a.odt", odt(*body, parts={"meta.xml": meta}))
    assert outline(document) == [
        "furniture: Dams 3",
        "heading 2: Dams",
        "paragraph: It opened in 2019.",
        "caption: A dam.",
        "item 1: • Bags",
        "item 2: • Sand",
        "columns: Depot | 2030 | 2031",
        "row: North |  | 4",
        "row: South | 5 | 5",
        "row: East",
        "code: x = 1",
        "note: A note.",
    ]
    assert (document.title, document.date) == ("Floods", datetime.date(2031, 3, 3))


def test_a_formula_is_read_and_another_object_is_named(read):
    formula = '<math xmlns="http://www.w3.org/1998/Math/MathML"><msup><mn>10</mn><mn>6</mn></msup></math>'
    first, second = (tag("draw:frame", tag("draw:object", href=f"./Object {n}")) for n in (1, 2))
    document = read(
        "a.odt", odt(p("It holds ", first, " litres.", second), parts={"Object 1/content.xml": formula})
    )
    assert (document.text, document.unread) == ("It holds 10⁶ litres.", (f"a.odt: {EMBEDDED}",))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"META-INF/manifest.xml": tag("x:file-entry", tag("x:encryption-data"))}, "is encrypted: save it"),
        ({"content.xml": "<"}, "is a damaged ODT file"),
        ({"content.xml": ""}, "is a damaged ODT file"),
        ({"content.xml": "<text:list>" * 300 + "</text:list>" * 300}, "is nested too deeply"),
    ],
)
def test_a_bad_file_is_refused(read, parts, message):
    with pytest.raises(InputError, match=rf"^a\.odt {message}"):
        read("a.odt", odt(p("Text."), parts=parts))


def test_repeated_cells_have_a_limit(read):
    wide = row(tag("table:table-cell", p("5"), number_columns_repeated=10**9))
    with pytest.raises(InputError, match="repeated cells"):
        read("a.odt", odt(tag("table:table", wide * 2_000)))


def test_a_page_sized_picture_is_named(read):
    picture = tag("draw:frame", tag("draw:image"), width="17cm", height="24cm")
    assert SCAN in read("a.odt", odt(p("It rose."), p(picture))).unread[0]
