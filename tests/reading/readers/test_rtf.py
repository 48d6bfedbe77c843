import datetime

import pytest

from slda.core.errors import InputError
from slda.reading.limits import MAX_LINES
from slda.reading.readers.office.blocks import EMBEDDED
from slda.reading.readers.office.rtf import CUT_SHORT, UNDECODED
from slda.reading.readers.office.rtf_groups import MAX_CONTROLS, MAX_DEPTH
from tests.reading.readers.office_files import outline, paragraphs

HEADER = (
    r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0{\*\panose 0202}Plainface;}{\f1\fcharset2 Symbol;}"
    r"{\f2\fcharset204 Arial;}{\f3\fcharset128 Mincho;}}"
    r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    r"{\stylesheet{Normal;}{\s1 heading 2;}{\s2 caption;}{\s3\sbasedon1 Chapter;}{\*\cs4 Title;}}"
)
FORMATS = {"plain": "", "raised": r"\super ", "lowered": r"\dn6 ", "struck": r"\strike ", "hidden": r"\v "}


def rtf(*body):
    return (HEADER + "".join(body) + "}").encode("cp1252")


def test_a_random_document_reads_as_it_is_seen(read, marked_up):
    body = [
        "".join(f"{{{FORMATS[kind]}{text}}}" for text, kind in runs) + "\\par\r\n"
        for runs in marked_up.paragraphs
    ]
    assert paragraphs(read("a.rtf", rtf(*body))) == marked_up.seen


@pytest.mark.parametrize(
    ("inside", "seen"),
    [
        (r"\'e9\~\{\\\}\emdash\-", "é\u00a0{\\}—"),
        (r"{\f2 \'e2\'ee\'e4\'e0}", "вода"),
        (r"{\f3 \'95\\\'83A}", "表ア"),
        (r"\u8805?5\u-10179?\u-8704?", "≥5😀"),
        (r"{\uc2\u27827\'89\'cd}{\uc0\u233 x}\u233\'e9", "河éxé"),
        (r"{\upr{?}{\*\ud{\uc0\u937 }}}", "Ω"),
        (r"{\f1 m\'b3\u-3987?}", "μ≥μ"),
        (r'{\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f1}}', "μ"),
        (r'{\field{\*\fldinst{HYPERLINK "a"}}{\fldrslt{ here}}}', " here"),
        (r"\super 6\nosupersub 5\up 4\up0 3\up1 2\sub 1\plain 0", "⁶5⁴32₁0"),
        (r"\strike 4\strike0 1\striked1 4\striked0 \v x\v0 2", "12"),
        (r"{\deleted 4\par}{\revised 1}", "1"),
        (r"{\cf2 x}{\highlight1 x}{\cf1\chcbpat1 x}{\cf2\highlight1 y}{\cb2 z}", "█yz"),
        (r"{\pict\bin3 }{}ff}{\*\unknown x}{\header x}{\*\annotation x}{\xe x}", ""),
        (
            r"{\mmath{\*\moMath{\mr +}{\mf{\mfPr\f0}{\mnum{\mr a+b}}{\mden{\mr 2}}}}{\mmathPict x}}",
            "+(a+b)/2",
        ),
    ],
)
def test_a_run_reads_as_it_is_seen(read, inside, seen):
    assert read("a.rtf", rtf("At 10", inside, ".")).text == f"At 10{seen}."


@pytest.mark.parametrize(
    ("data", "seen"),
    [
        (r"{\rtf1\ansi\ansicpg1251{\fonttbl\f0\fcharset0 Arial;}\f0 \'e2\'ee\'e4\'e0}", "вода"),
        (r"{\rtf1\ansicpg1251{\fonttbl\f0\fcharset204 A;\f1\fcharset0 B;}\f0 \'e2 \f1 caf\'e9}", "в café"),
        (r"{\rtf1\mac caf\'8e}", "café"),
        (r"{\rtf1\ansicpg65001 café}", "café"),
    ],
)
def test_code_pages_are_followed(read, data, seen):
    assert read("letter.doc", data).text == seen


def test_a_shape_is_read_against_its_fill(read):
    shapes = [
        r"{\shptxt\cf2 No}",
        r"{\sp{\sn fillColor}{\sv 8388608}}{\shptxt\cf2 Navy}",
        r"{\sp{\sn gtextUNICODE}{\sv Art}}",
        r"{\shp{\*\shpinst{\shptxt Grouped}}}",
    ]
    body = (rf"{{\shp{{\*\shpinst{shape}}}}}" for shape in shapes)
    assert read("a.rtf", rtf(*body)).text.split() == ["Navy", "Art", "Grouped"]


def test_blocks_have_their_roles(read):
    three, two = r"\cellx100\cellx200\cellx300\pard\intbl ", r"\cellx200\cellx300\pard\intbl "
    document = read(
        "a.rtf",
        rtf(
            r"{\info{\title Floods}{\author Ana}{\creatim\yr2031\mo3\dy3}}",
            r"{\field{\*\fldinst TOC \\o}{\fldrslt Dams 3\par}}",
            r"\pard\s3 Dams\par\pard\outlinelevel2 Weirs\par",
            r"\pard It opened in 2019{\super\chftn{\footnote\pard\plain\chftn A note.}}",
            r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt In a box.\par}}{\shprslt In a box.}}.\par",
            r"{\listtext 1.\tab}\pard\ls1\ilvl1 Sand\par\pard\bullet\tab Bags\par",
            rf"\trowd\trhdr\clcbpat1{three}{{\cf2 Depot}}\cell 2030\cell 2031\cell\row",
            rf"\trowd{two}North\cell 4\cell\row",
            rf"\trowd{two}It is shut.\cell\itap2 a\nestcell b\nestcell"
            r"{\*\nesttableprops\nestrow}\itap1\cell\row",
            r"\pard\s2\cbpat1\cf2 The depots.",
        ),
    )
    assert outline(document) == [
        "furniture: Dams 3",
        "heading 2: Dams",
        "heading 3: Weirs",
        "paragraph: It opened in 2019.",
        "paragraph: In a box.",
        "item 2: • Sand",
        "item 1: • Bags",
        "columns: Depot | 2030 | 2031",
        "row: North |  | 4",
        "paragraph: It is shut.",
        "row: a | b",
        "caption: The depots.",
        "note: A note.",
    ]
    assert (document.title, document.date) == ("Floods", datetime.date(2031, 3, 3))


@pytest.mark.parametrize(
    ("data", "clause"),
    [
        (rtf("It rose.")[:-1], CUT_SHORT),
        (rtf(r"It rose.} It fell.\par"), CUT_SHORT),
        (rtf(r"It rose.{\object{\*\objdata 01}{\result{\pict 01}}}"), EMBEDDED),
        (rb"{\rtf1\ansicpg9 It rose \'e9.}", UNDECODED),
    ],
)
def test_what_could_not_be_read_is_named(read, data, clause):
    assert read("a.rtf", data).unread == (f"a.rtf: {clause}",)


@pytest.mark.parametrize(
    ("piece", "count", "message"),
    [
        ("{", MAX_DEPTH + 1, "is nested too deeply"),
        (r"\b", MAX_CONTROLS, "has more .* control words"),
        (r"\par", MAX_LINES + 1, "has more .* paragraphs"),
    ],
)
def test_a_file_past_a_limit_is_refused(read, piece, count, message):
    with pytest.raises(InputError, match=rf"^a\.rtf {message}"):
        read("a.rtf", rtf(piece * count))
