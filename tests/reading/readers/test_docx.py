import datetime

import docx
import pytest

from slda.core.errors import InputError
from slda.reading.readers.office import package
from slda.reading.readers.office.blocks import EMBEDDED, SCAN
from slda.reading.readers.office.docx import OPEN_FIELD
from tests.reading.readers.office_files import outline, paragraphs, saved, unzipped, zipped

FLOOD = "The river rose two metres overnight and flooded the old town."
ITEM = "Residents should boil their water before they drink it"
RESCUE = "Rescue crews moved forty families to the school."
SPACES = {
    "w": "wordprocessingml/2006/main",
    "m": "officeDocument/2006/math",
    "r": "officeDocument/2006/relationships",
    "a": "drawingml/2006/main",
    "x": "other/2006/markup",
}
DECLARED = " ".join(f'xmlns:{key}="http://schemas.openxmlformats.org/{path}"' for key, path in SPACES.items())
WHITE, NAVY = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="1F3864"/>'
FORMATS = {
    "plain": "",
    "raised": '<w:vertAlign w:val="superscript"/>',
    "lowered": '<w:position w:val="-6"/>',
    "struck": "<w:strike/>",
    "hidden": '<w:rStyle w:val="Secret"/>',
}


def r(text, formats=""):
    return f'<w:r><w:rPr>{formats}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, layout="", style=None):
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    inside = "".join(run if run.startswith("<") else r(run) for run in runs)
    return f"<w:p><w:pPr>{named}{layout}</w:pPr>{inside}</w:p>"


def style(name, inside="", base=None):
    parent = f'<w:basedOn w:val="{base}"/>' if base else ""
    return f'<w:style w:styleId="{name}"><w:name w:val="{name}"/>{parent}{inside}</w:style>'


def row(*cells, layout=""):
    inside = "".join(f"<w:tc>{cell if cell.startswith('<') else p(cell)}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{layout}</w:trPr>{inside}</w:tr>"


def field(code, result=None):
    edge = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = code if code.startswith("<") else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return edge("begin") + code + (edge("separate") + result if result else "") + edge("end")


def box(text, fill=""):
    shape = f"<x:wsp><x:spPr>{fill}</x:spPr><x:txbx><w:txbxContent>{text}</w:txbxContent></x:txbx></x:wsp>"
    copies = f"<x:Choice>{shape}</x:Choice><x:Fallback><w:txbxContent>{text}</w:txbxContent></x:Fallback>"
    return f"<w:r><x:AlternateContent>{copies}</x:AlternateContent></w:r>"


STYLES = "".join(
    [
        style("Private", "<w:rPr><w:vanish/></w:rPr>"),
        style("Secret", base="Private"),
        style("Loop", base="Loop"),
        style("heading 2"),
        style("Chapter", base="heading 2"),
        style("Point", '<w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>'),
        style("Banded", f'<w:tblStylePr w:type="firstRow"><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr>'),
    ]
)


def word(*body, styles=STYLES, footnotes=""):
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", "styles": styles, "footnotes": footnotes}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {DECLARED}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def sample():
    file = docx.Document()
    file.core_properties.created = datetime.datetime(2031, 3, 3)
    file.add_heading("Flood report", 0)
    file.add_comment(file.add_paragraph(FLOOD).runs, "Is this right?")
    file.add_paragraph(ITEM, style="List Bullet 2")
    file.add_paragraph("The street on Monday.", style="Caption")
    cells = file.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Mill Street", RESCUE
    file.sections[0].header.paragraphs[0].text = "County of Marsh."
    return saved(file)


def test_word_gives_paragraphs_lists_and_tables_with_title_and_date(read, prose):
    document = read("standard input", sample())
    assert prose(document) == [FLOOD, ITEM, RESCUE]
    assert f"item 2: • {ITEM}" in outline(document)
    assert (document.title, document.date) == ("Flood report", datetime.date(2031, 3, 3))


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (
            "a.docm",
            {b"openxmlformats-officedocument.wordprocessingml.document": b"ms-word.document.macroEnabled"},
        ),
        ("a.dotx", {b"document.main": b"template.main"}),
        ("a.docx", {b"document.xml": b"document2.xml"}),
        (
            "strict.docx",
            {
                b"schemas.openxmlformats.org/wordprocessingml/2006": b"purl.oclc.org/ooxml/wordprocessingml",
                b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
            },
        ),
    ],
)
def test_other_kinds_of_word_file_are_not_damaged(read, name, changes):
    parts = unzipped(original := sample())
    for old, new in changes.items():
        parts = {
            key.replace(old.decode(), new.decode()): data.replace(old, new) for key, data in parts.items()
        }
    assert outline(read(name, zipped(parts))) == outline(read("a.docx", original))


def test_a_random_document_reads_as_it_is_seen(read, marked_up):
    body = [p(*(r(text, FORMATS[kind]) for text, kind in runs)) for runs in marked_up.paragraphs]
    assert paragraphs(read("a.docx", word(*body))) == marked_up.seen


@pytest.mark.parametrize(
    "unseen",
    [
        r("x", "<w:vanish/>"),
        r("x", "<w:dstrike/>"),
        r("x", WHITE),
        r("x", '<w:color w:val="fafafa"/>'),
        r("x", '<w:sz w:val="2"/>'),
        "<w:del><w:r><w:delText>x</w:delText><w:tab/></w:r></w:del>",
        f"<w:ins><w:del>{box(p('x'))}</w:del></w:ins>",
        f"<w:moveFrom>{r('x')}</w:moveFrom>",
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{r('x')}</w:sdtContent></w:sdt>",
        field("XE x"),
        field(field("MERGEFIELD name", r("x"))),
        field("NOTEREF _Ref1 \\f", r("3")),
        box(p(r("x", WHITE))),
    ],
)
def test_what_is_not_seen_is_not_read(read, unseen):
    assert read("a.docx", word(p("It rose", unseen, "."))).text == "It rose."


@pytest.mark.parametrize(
    ("run", "seen"),
    [
        (r("x", '<w:strike w:val="0"/>'), "x"),
        (r("x", '<w:rStyle w:val="Secret"/><w:vanish w:val="false"/>'), "x"),
        (r("x", '<w:rStyle w:val="Loop"/>'), "x"),
        (r("x", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "x"),
        (r("x", WHITE + '<w:highlight w:val="black"/>'), "x"),
        (r("x", '<w:highlight w:val="yellow"/>'), "x"),
        (r("6", '<w:position w:val="4pt"/>'), "⁶"),
        (r("6", '<w:position w:val="1"/>'), "6"),
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "μ"),
        ('<w:r><w:sym w:font="Wingdings" w:char="00FC"/></w:r>', "✓"),
        (r("\uf0b1\uf0b3\uf0e5"), "±≥∑"),
        (r("mW", '<w:rFonts w:ascii="Symbol"/>'), "μΩ"),
        (field('SYMBOL 176 \\f "Symbol"'), "°"),
        (field("DATE", r("3 March")), "3 March"),
        (f'<w:fldSimple w:instr="REF a">{r("x")}</w:fldSimple>', "x"),
        (f"<w:moveTo><w:hyperlink>{r('x')}</w:hyperlink></w:moveTo>", "x"),
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{r('x')}</w:sdtContent></w:sdt>", "x"),
        (f"<w:r><w:ruby><w:rt>{r('かわ')}</w:rt><w:rubyBase>{r('川')}</w:rubyBase></w:ruby></w:r>", "川"),
        (
            field("FORMDROPDOWN").replace(
                '"begin"/>',
                '"begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="yes"/>'
                '<w:listEntry w:val="no"/></w:ddList></w:ffData></w:fldChar>',
            ),
            "no",
        ),
    ],
)
def test_a_run_reads_as_it_is_seen(read, run, seen):
    assert read("a.docx", word(p("At 10", run, "."))).text == f"At 10{seen}."


def test_styles_and_defaults_hide_text(read):
    body = p("No.", style="Secret"), p(r("Hidden twice is shown.", FORMATS["hidden"]), style="Private")
    assert read("a.docx", word(*body)).text == "Hidden twice is shown."
    defaults = "<w:docDefaults><w:rPrDefault><w:rPr><w:vanish/></w:rPr></w:rPrDefault></w:docDefaults>"
    body = p("No.", r("Yes.", '<w:vanish w:val="0"/>'))
    assert read("a.docx", word(body, styles=defaults)).text == "Yes."


def test_white_is_read_on_a_dark_fill(read):
    def white(text, **options):
        return p(r(text, WHITE), **options)

    body = [
        white("Paragraph", layout=NAVY),
        f"<w:tbl>{row(f'<w:tcPr>{NAVY}</w:tcPr>' + white('Cell'))}</w:tbl>",
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Banded"/></w:tblPr>'
        f"{row(white('Style'))}{row(white('No'))}</w:tbl>",
        p(box(white("Box"), '<a:solidFill><a:srgbClr val="000080"/></a:solidFill>')),
        p('<w:r><w:drawing><x:anchor behindDoc="1"><a:blip/></x:anchor></w:drawing></w:r>'),
        white("Cover"),
        p('<w:r><w:br w:type="page"/></w:r>'),
        white("No"),
    ]
    assert read("a.docx", word(*body)).text.split() == ["Paragraph", "Cell", "Style", "Box", "Cover"]


def m(tag, *inside):
    parts = (each if each.startswith("<") else f"<m:r><m:t>{each}</m:t></m:r>" for each in inside)
    return f"<m:{tag}>{''.join(parts)}</m:{tag}>"


HALF = m("f", m("num", "1"), m("den", "2"))


@pytest.mark.parametrize(
    ("parts", "seen"),
    [
        ([m("f", m("num", "a+b"), m("den", "2c"))], "(a+b)/(2c)"),
        ([HALF, m("sSup", m("e", "mv"), m("sup", "2"))], "(1/2)mv²"),
        (["1", HALF], "1 1/2"),
        ([m("sSup", m("e", "2"), m("sup", "k+1"))], "2^(k+1)"),
        ([m("sSup", m("e", m("d", m("e", "a+b"))), m("sup", "a"))], "(a+b)^a"),
        ([m("rad", m("deg"), m("e", "2gh"))], "√(2gh)"),
        ([m("rad", m("deg", "3"), m("e", "x"))], "x^(1/3)"),
        ([m("nary", m("naryPr", '<m:chr m:val="∑"/>'), m("sub", "0"), m("sup", "9"), m("e", "x"))], "∑₀⁹ x"),
        ([m("func", m("fName", "sin"), m("e", "x"))], "sin(x)"),
        (["x", m("f", m("fPr", m("ctrlPr", "<w:del/>")), m("num"), m("den"))], "x"),
        (["p>", "<w:del><m:r><m:t>40</m:t></m:r></w:del>", "14"], "p>14"),
    ],
)
def test_an_equation_keeps_its_meaning(read, parts, seen):
    assert read("a.docx", word(p("So ", m("oMath", *parts), " holds."))).text == f"So {seen} holds."


def test_blocks_have_their_roles(read):
    gallery = '<w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
    body = [
        f"<w:sdt>{gallery}<w:sdtContent>{p('Contents')}</w:sdtContent></w:sdt>",
        p(field("TOC \\o", r("Floods 3") + "</w:p><w:p>" + r("Dams 4") + "</w:p><w:p>"), FLOOD),
        p("What did the council do about it?", style="Chapter"),
        p("Dams", layout='<w:outlineLvl w:val="2"/>'),
        p(RESCUE, style="heading 2"),
        p("Sand", style="Point", layout='<w:numPr><w:ilvl w:val="1"/></w:numPr>'),
        p("Not listed", style="Point", layout='<w:numPr><w:numId w:val="0"/></w:numPr>'),
        p("•\tTyped"),
        p("x = 1", style="Code"),
        p(m("oMathPara", m("oMath", HALF))),
        p("Before ", box(p("In a box.")), "and after."),
    ]
    assert outline(read("a.docx", word(*body))) == [
        "furniture: Contents",
        "furniture: Floods 3",
        "furniture: Dams 4",
        f"paragraph: {FLOOD}",
        "heading 2: What did the council do about it?",
        "heading 3: Dams",
        f"paragraph: {RESCUE}",
        "item 2: • Sand",
        "paragraph: Not listed",
        "item 1: • Typed",
        "code: x = 1",
        "code: 1/2",
        "paragraph: Before and after.",
        "paragraph: In a box.",
    ]


def test_paragraphs_join_at_a_deleted_mark_and_after_a_drop_cap(read):
    cap = p(r("T", FORMATS["lowered"]), layout='<w:framePr w:dropCap="drop"/>')
    body = cap, p("he school ", layout="<w:rPr><w:del/></w:rPr>"), p("will pay.")
    assert read("a.docx", word(*body)).text == "The school will pay."


def test_cells_stay_under_their_columns(read):
    rows = [
        row("Depot", "2030", "2031", layout="<w:tblHeader/>"),
        row("Gone", "1", "2", layout="<w:del/>"),
        row('<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + p("North"), "4"),
        row('<w:tcPr><w:gridSpan w:val="999999999"/></w:tcPr>' + p("Closed")),
    ]
    assert outline(read("a.docx", word(f"<w:tbl>{''.join(rows)}</w:tbl>"))) == [
        "columns: Depot | 2030 | 2031",
        "row: North |  | 4",
        "row: Closed",
    ]


def test_notes_come_last_and_leave_no_mark(read):
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    notes = "".join(f'<w:footnote w:id="{n}">{p(f"Note {n}.", mark(n))}</w:footnote>' for n in (1, 2))
    body = p("It opened in 2019", mark(1), f"<w:del>{mark(2)}</w:del>", "."), p("It grew.")
    assert outline(read("a.docx", word(*body, footnotes=notes))) == [
        "paragraph: It opened in 2019.",
        "paragraph: It grew.",
        "note: Note 1.",
    ]


@pytest.mark.parametrize(
    ("part", "clause"),
    [
        ('<w:altChunk r:id="a"/>', EMBEDDED),
        (p("<w:r><w:object><x:OLEObject/></w:object></w:r>"), EMBEDDED),
        (p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>', "Lost."), OPEN_FIELD),
    ],
)
def test_what_could_not_be_read_is_named(read, part, clause):
    assert read("a.docx", word(p(FLOOD), part)).unread == (f"a.docx: {clause}",)
    with pytest.raises(InputError, match=clause):
        read("a.docx", word(part))


ENTITY = f'<!DOCTYPE d [<!ENTITY e "x">]><w:document {DECLARED}>{p("&e;")}</w:document>'


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (word("<w:p>"), "is a damaged DOCX file: open it"),
        (zipped({"word/styles.xml": "<a/>"}), "is a damaged DOCX file"),
        (zipped({"word/document.xml": ENTITY}), "is a damaged DOCX file"),
        (word("<w:sdt>" * 300, "</w:sdt>" * 300), "is nested too deeply"),
        (word("<w:p/>" * package.MAX_XML_TAGS), "has more than the limit of .* XML tags"),
        (word(p(r("Hidden.", WHITE))), "has no text"),
    ],
    ids=["cut", "no body", "entity", "deep", "large", "blank"],
)
def test_a_bad_file_is_refused(read, data, message):
    with pytest.raises(InputError, match=rf"^a\.docx {message}"):
        read("a.docx", data)


def test_tables_may_nest_as_deep_as_the_parser_allows(read):
    assert (
        read("a.docx", word("<w:tbl><w:tr><w:tc>" * 82, p(FLOOD), "</w:tc></w:tr></w:tbl>" * 82)).text
        == FLOOD
    )


@pytest.mark.parametrize("marker", ['<w:highlight w:val="black"/>', '<w:shd w:val="solid" w:color="auto"/>'])
def test_blacked_out_words_are_one_bar(read, marker):
    assert read("a.docx", word(p("Ask ", r("Ana ", marker), r("Hale", marker), "."))).text == "Ask █."


@pytest.mark.parametrize(("height", "is_named"), [(8_000_000, True), (3_000_000, False)])
def test_a_page_sized_picture_is_named(read, height, is_named):
    picture = f'<x:inline><x:extent cx="5500000" cy="{height}"/><a:blip/></x:inline>'
    document = read("a.docx", word(p(FLOOD) + p(f"<w:r><w:drawing>{picture}</w:drawing></w:r>")))
    assert (SCAN in "".join(document.unread)) == is_named
