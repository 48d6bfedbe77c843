"""What the characters of a PDF file say: raised, struck, hidden, accented, or read from the right."""

import pytest

from tests.reading.readers.pdf_files import SCAN, column, mapped_font, pdf_bytes, stream, text, typed

LAYERS = {
    "catalog": "/OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [3 0 R] >> >>",
    "extra": ["<< /Type /OCG /Name (off) >>", "<< /Type /OCG /Name (on) >>"],
    "resources": "/Properties << /Off 3 0 R /On 4 0 R >> "
    "/ExtGState << /Clear << /ca 0 >> /Half << /ca .4 >> /Multiply << /BM /Multiply >> >>",
}
WITH, WITHOUT = "The officer Ana Hale came at noon.", "The officer came at noon."
BARRED = "The officer █ came at noon."


def officer(style):
    return typed([("The officer ", "plain"), ("Ana Hale", style), (" came at noon.", "plain")])


def test_a_random_document_reads_back_as_it_is_seen(read, marked_up):
    page = [
        item for row, runs in enumerate(marked_up.paragraphs) for item in typed(runs, 10, 700 - 30 * row, 6)
    ]
    assert read("a.pdf", pdf_bytes([page])).text.split("\n\n") == [
        " ".join(seen.split()) for seen in marked_up.seen
    ]


@pytest.mark.parametrize(
    "style",
    [
        "1 g {text}",
        ".99 .99 .98 rg {text}",
        "1 g {text} 0 g {x} 698 60 .5 re f",  # and underlined in black
        "{text} 1 g {box} f",
        "0 0 1 1 re W n {text}",
        "1 0 0 1 900 0 cm {text}",
        ".1 0 0 .1 130 630 cm {text}",
        "3 Tr {text}",
        "7 Tr {text}",
        "/Clear gs {text}",
        "/OC /Off BDC {text} EMC",
        "{text} {line} f",
        "{text} 1 0 0 RG {x} 703 m {end} 703 l S",
        "{text} {x} 703 m {end} 703 l 72 300 m 500 300 l S",
    ],
)
def test_hidden_and_struck_words_are_not_read(read, style):
    assert read("a.pdf", pdf_bytes([officer(style)], **LAYERS)).text == WITHOUT


@pytest.mark.parametrize(
    "style",
    [
        "{box} f 1 g {text}",
        "1 1 0 rg {box} f 0 g {text}",
        "{text} /Multiply gs 1 1 0 rg {box} f",
        "{text} /Half gs {box} f",
        "{text} {box} S",
        ".75 g {text}",
        "1 0 0 rg {box} f 0 .5 0 rg {text}",  # as light as its background
        "1 g 1 Tr .4 w {text}",
        "/OC /On BDC {text} EMC",
        "{text} /OC /Off BDC {box} f EMC",
        "{text} {x} 698.5 48 .5 re f",  # an underline
        "{text} 0 703 612 .3 re f",  # ruled paper
        "{text} 1 g {line} f",
    ],
)
def test_words_that_show_are_read(read, style):
    assert read("a.pdf", pdf_bytes([officer(style)], **LAYERS)).text == WITH


@pytest.mark.parametrize(
    ("annotation", "seen"),
    [
        ("/Redact", BARRED),
        ("/Square /IC [0 0 0]", BARRED),
        ("/StrikeOut /QuadPoints [144 709 192 709 144 697 192 697]", WITHOUT),
        ("/Highlight /C [0 0 0] /QuadPoints [144 709 192 709 144 697 192 697]", BARRED),
        ("/Highlight /C [1 1 0] /QuadPoints [144 709 192 709 144 697 192 697]", WITH),
        ("/Underline /QuadPoints [144 709 192 709 144 697 192 697]", WITH),
        ("/Square /C [1 0 0]", WITH),
        ("/Square /IC [0 0 0] /F 2", WITH),
    ],
)
@pytest.mark.parametrize("is_scan", [False, True])
def test_an_annotation_may_cover_or_strike_words(read, annotation, seen, is_scan):
    annotations = f"/Annots [<< /Type /Annot /Rect [143 696 193 710] /Subtype {annotation} >>]"
    page = [SCAN, "3 Tr"] * is_scan + officer("plain")
    assert read("a.pdf", pdf_bytes([page], page=annotations)).text == seen


def test_a_box_hides_only_the_part_of_a_line_that_it_covers(read):
    line, box = text(72, 700, 10, WITH, font="C"), "144 699 48 8 re f"
    form = stream(f"{line} {box}", "/Subtype /Form /BBox [0 0 612 792] /Matrix [1 0 0 1 0 -99]")
    assert read("a.pdf", pdf_bytes([[line, box]])).text == BARRED
    assert read("a.pdf", pdf_bytes([["/Form Do"]], extra=[form])).text == BARRED
    assert read("a.pdf", pdf_bytes([[line, box]], page="/CropBox [50 600 400 750]")).text == BARRED


def test_what_is_typed_over_a_covered_figure_replaces_it(read):
    page = [text(72, 700, 10, "The toll was 40 people.", font="C"), "1 g 149 697 14 12 re f 0 g"]
    page += [(72, 600, 10, "It fell."), text(150, 700, 10, "14", font="C")]
    assert read("a.pdf", pdf_bytes([page])).text == "The toll was 14 people.\n\nIt fell."


def test_the_unseen_text_of_a_scan_is_read_unless_it_is_blacked_out(read):
    for page in [SCAN, "3 Tr", *officer("plain")], [*officer("plain"), SCAN]:
        document = read("a.pdf", pdf_bytes([page]))
        assert (document.text, document.unread) == (WITH, ())
        assert read("a.pdf", pdf_bytes([[*page, "143 696 50 14 re f"]])).text == BARRED


@pytest.mark.parametrize(
    ("before", "mark", "seen"),
    [
        ("It holds 10", "6", "It holds 10⁶"),
        ("It holds 10", "2", "It holds 10²"),
        ("It covers 25 m", "2", "It covers 25 m²"),
        ("It cost 1,200", "2", "It cost 1,200"),
        ("It cost 1,200", "7", "It cost 1,200⁷"),
        ("The gauge", "2", "The gauge"),
        ("It rose,", "4,5", "It rose,"),
    ],
)
def test_a_power_keeps_its_meaning_and_a_note_mark_is_no_digit(read, before, mark, seen):
    page = typed([(before, "plain"), (mark, "raised"), (" in all, or so they say.", "plain")])
    note = typed([("2", "raised"), (" By the gauge.", "plain")], y=60, size=8)
    assert (
        read("a.pdf", pdf_bytes([page + note])).text == f"{seen} in all, or so they say.\n\n² By the gauge."
    )


def test_an_accent_joins_the_letter_under_it_and_no_other(read):
    line = r"BT /C 10 Tf 72 700 Td [(\264) 600 (Ecole `) 600 (a c) 600 (\270a, x^2 `y`)] TJ ET"
    assert read("a.pdf", pdf_bytes([[line]])).text == "École à ça, x^2 `y`"


@pytest.mark.parametrize(
    ("name", "stored"), [("SymbolMT", "\uf06d"), ("SymbolMT", "m"), ("Symbol", "μ"), ("OpenSymbol", "\uf06d")]
)
def test_the_symbol_font_is_greek(read, name, stored):
    font = mapped_font([stored])
    font["fonts"] = font["fonts"].replace("Courier", f"ABCDEF+{name} /FirstChar 33 /Widths [600]")
    line = "BT 72 700 Td /F 11 Tf (It holds 50 ) Tj /M 11 Tf (!) Tj /F 11 Tf (g of lead.) Tj ET"
    assert read("a.pdf", pdf_bytes([[line]], **font)).text == "It holds 50 μg of lead."


def test_ligatures_and_characters_in_two_halves_are_spelled_out(read):
    font = mapped_font(["ﬁ", "x", "𝛼"])
    assert read("a.pdf", pdf_bytes([[text(72, 700, 11, b'!"#"', font="M")]], **font)).text == "fix𝛼x"


@pytest.mark.parametrize(
    ("printed", "seen"),
    [
        # Glyphs from the left. A tuple is one ligature.
        ([*".م", ("لا",), *"سلا 1,250 عفد"], "دفع 1,250 السلام."),
        ([*".م", ("\ufefc",), *"سلا 10-20 عفد"], "دفع 20-10 السلام."),
        ([*".مويلا Google Maps عم (%15 وحن) تلاق"], "قالت (نحو 15%) مع Google Maps اليوم."),
        ([*".םימי 10-ב )15% לש( היילע ,2031 תנשב"], "בשנת 2031, עלייה (של 15%) ב-10 ימים."),
        ([*"The sign said םלוע םולש in 2031."], "The sign said שלום עולם in 2031."),
    ],
)
def test_arabic_and_hebrew_are_read_from_the_right(read, printed, seen):
    signs = sorted({"".join(glyph) for glyph in printed} - {" "})
    codes = bytes(32 if glyph == " " else 33 + signs.index("".join(glyph)) for glyph in printed)
    assert read("a.pdf", pdf_bytes([[text(72, 700, 11, codes, font="M")]], **mapped_font(signs))).text == seen


def test_japanese_that_is_written_downwards_is_read_from_the_right(read):
    seen = "川の水が増えたので町の橋は月曜日から閉じられた。"
    signs = sorted(set(seen))
    page = [
        text(400 - 18 * (place // 12), 700 - 12 * (place % 12), 12, bytes([33 + signs.index(sign)]), font="M")
        for place, sign in enumerate(seen)
    ]
    assert read("a.pdf", pdf_bytes([page], **mapped_font(signs))).text == seen


def test_the_right_column_of_a_hebrew_page_comes_first(read):
    signs = [chr(code) for code in range(ord("א"), ord("ת") + 1)]
    lines = [f"העירייה פתחה ספרייה חדשה {letter}" for letter in "אבגדהוזח"]
    codes = [bytes(32 if sign == " " else 33 + signs.index(sign) for sign in line[::-1]) for line in lines]
    places = column("\n".join("1234"), x=320) + column("\n".join("5678"))
    page = [text(x, y, size, own, font="M") for (x, y, size, _), own in zip(places, codes, strict=True)]
    assert read("a.pdf", pdf_bytes([page], **mapped_font(signs))).text == " ".join(lines)


@pytest.mark.parametrize(
    "style",
    [
        ".2 .4 .7 rg {box} f {text}",
        "{box} f {text}",
        "{text} {box} f",
        "{text} 12 w {x} 703 m {end} 703 l S",
        "{text} 48 0 0 12 {x} 697 cm /Scan Do",
    ],
)
def test_blacked_out_words_are_one_bar(read, style):
    assert read("a.pdf", pdf_bytes([officer(style)])).text == BARRED


@pytest.mark.parametrize("header", ["1/4/31, 1:13 PM", "1 April 2031"])
def test_a_date_in_the_header_makes_no_raised_figure_a_note_mark(read, header):
    line = typed([("The level rose by 25", "plain"), ("1", "raised"), (" in the first week.", "plain")])
    assert "25¹ in" in read("a.pdf", pdf_bytes([[(24, 770, 8, header), *line]])).text


@pytest.mark.parametrize(
    ("before", "above", "seen"),
    [("Give ", "3", "3/4"), ("Give 1", "3", "1 3/4"), ("Give ", "a+b", "(a+b)/4")],
)
def test_a_stacked_fraction_keeps_its_bar(read, before, above, seen):
    x, width = 73 + 6 * len(before), 4.2 * len(above)
    page = [
        text(72, 700, 10, before, font="C"),
        text(x, 704, 7, above, font="C"),
        f"{x} 702.3 {width} .5 re f",
    ]
    page += [
        text(x + width / 2 - 2.1, 696.5, 7, "4", font="C"),
        text(x + width, 700, 10, " tablets.", font="C"),
    ]
    assert read("a.pdf", pdf_bytes([page])).text == f"Give {seen} tablets."


def test_a_letter_in_the_font_that_libreoffice_puts_for_symbol_is_greek(read):
    font = "/S << /Type /Font /Subtype /TrueType /BaseFont /AAAAAA+OpenSymbol /Encoding /WinAnsiEncoding "
    font += "/FirstChar 109 /LastChar 109 /Widths [576] >>"
    line = "BT 72 700 Td /F 10 Tf (Give 50 ) Tj /S 10 Tf (m) Tj /F 10 Tf (g daily.) Tj ET"
    assert read("a.pdf", pdf_bytes([[line]], fonts=font)).text == "Give 50 μg daily."


@pytest.mark.parametrize("words", [[["प", "रि", "ष", "द"], ["ने"]], [["เ", "มื", "อ", "ง"], ["ห้", "อ", "ง"]]])
def test_syllables_that_are_drawn_in_several_glyphs_are_read_once(read, words):
    page, x = [], 72
    for word in words:
        for syllable in word:
            glyphs = " ".join(text(x + 6 * n, 700, 10, "MW"[n], font="C") for n in range(len(syllable)))
            page.append(
                f"/Span << /ActualText <feff{syllable.encode('utf-16-be').hex()}> >> BDC {glyphs} EMC"
            )
            x += 6 * len(syllable)
        x += 4
    assert read("a.pdf", pdf_bytes([page])).text == " ".join(map("".join, words))


def test_a_page_of_hindi_in_the_order_of_its_glyphs_is_named_and_not_read(read):
    pages = [officer("plain"), [text(72, 700, 10, bytes(range(33, 37)), font="M")]]
    document = read("a.pdf", pdf_bytes(pages, **mapped_font("िदया")))
    assert document.text == WITH
    assert "page 2 has letters that are stored out of order" in document.unread[0]
