"""A PDF file as a whole: its pages, what cannot be read, and its limits."""

import datetime
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from slda.core.errors import InputError
from slda.language.sentences import locate
from slda.reading import limits
from slda.reading.readers import pdf
from tests.reading.readers.pdf_files import SCAN, column, mapped_font, pdf_bytes, stream, text

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."
RESCUE = "Rescue crews moved about 400 residents from the flooded streets to a school on higher ground."
BRIDGE = "The town council closed the Orlen River bridge until engineers can inspect its supports."
BULLETIN = [
    [(72, 760, 11, "Water Board Bulletin"), *column(lines), (280, 40, 11, f"Page {page} of 3")]
    for page, lines in enumerate(
        [
            "The Orlen River flooded the lower streets of Tarnwick on Monday after\n"
            "three days of rain. Rescue crews moved about 400 resi-\n"
            "dents from the flooded streets to a school on higher ground. The town council closed the",
            "Orlen River bridge until engineers can inspect its supports.",
            "What happens next\n\nThe long-term plan is new. Nobody has costed the long-\nterm plan.",
        ],
        1,
    )
]
BULLETIN_TEXT = (
    f"{FLOOD} {RESCUE} {BRIDGE}\n\nWhat happens next\n\n"
    "The long-term plan is new. Nobody has costed the long-term plan."
)
UNMAPPED = {
    "fonts": "/U << /Type /Font /Subtype /Type0 /BaseFont /Lost /Encoding /Identity-H /DescendantFonts "
    "[<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Lost /DW 500 >>] >>"
}


def glyph_numbers(words):
    return text(72, 600, 11, b"".join((ord(letter) - 29).to_bytes(2) for letter in words), font="U")


def test_a_pdf_loses_its_running_lines_and_hyphens_and_keeps_its_pages(read):
    document = read(
        "a.pdf", pdf_bytes(BULLETIN, "/Info 3 0 R", extra=["<< /CreationDate (D:20310303120000) >>"])
    )
    assert (document.text, document.date, document.unread) == (BULLETIN_TEXT, datetime.date(2031, 3, 3), ())
    places = [document.text.index(words) for words in ("The town", "Orlen River bridge", "The long")]
    assert [locate(document, place).page for place in places] == [1, 2, 3]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 .7 -.7 0 600 0", "0 -.7 .7 0 0 780", "-1 0 0 -1 612 792"])
def test_a_turned_page_reads_the_same(read, turn, rotation):
    band = "0 0 612 792 re f 1 g"  # so that the page must be drawn, too
    pages = [[band, f"{turn} cm", *page] for page in BULLETIN[:1]]
    document = read("a.pdf", pdf_bytes(pages + BULLETIN[1:], rotation=rotation))
    assert f"{FLOOD} {RESCUE}" in document.text
    pages = [[f"{turn} cm", *page] for page in BULLETIN]
    assert read("a.pdf", pdf_bytes(pages, rotation=rotation)).text == BULLETIN_TEXT


def test_pdfs_can_be_read_from_several_threads(read):
    data = pdf_bytes(BULLETIN)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: read("a.pdf", data), range(20))) == {read("a.pdf", data)}


def test_scans_among_typed_pages_are_named_and_blank_pages_and_slides_are_not(read):
    stamped, slide = [SCAN, (280, 20, 9, "Exhibit 12")], [SCAN, (200, 400, 11, "Thank you.")]
    document = read("a.pdf", pdf_bytes([column(FLOOD), [SCAN], stamped, [], slide, [SCAN]]))
    assert document.unread == ("a.pdf: pages 2-3, 6 are scans: run OCR on them",)
    assert read("a.pdf", pdf_bytes([column(FLOOD), [SCAN]])).unread == (
        "a.pdf: page 2 is a scan: run OCR on it",
    )


def test_text_in_a_font_that_maps_to_no_characters_is_named_and_never_garbled(read):
    pages = [[*column(FLOOD), glyph_numbers(RESCUE)], [glyph_numbers(BRIDGE)]]
    document = read("a.pdf", pdf_bytes(pages, **UNMAPPED))
    assert document.text == FLOOD
    assert document.unread[0].startswith("a.pdf: pages 1-2 have text in a font that maps to no characters")
    with pytest.raises(InputError, match=r"^a\.pdf .*maps to no characters: run OCR"):
        read("a.pdf", pdf_bytes(pages[1:], **UNMAPPED))


def test_private_codes_are_no_characters(read):
    font = mapped_font([chr(0xE000 + n) for n in range(40)])
    pages = [column(FLOOD), [text(72, 700, 11, bytes(range(33, 73)), font="M")]]
    document = read("a.pdf", pdf_bytes(pages, **font))
    assert document.text == FLOOD
    assert "page 2 has text in a font" in document.unread[0]


def test_much_text_across_the_rest_is_named(read):
    across = [(300 + 14 * row, 60, 10, BRIDGE, "0 1 -1 0") for row in range(3)]
    document = read("a.pdf", pdf_bytes([column("\n".join([FLOOD] * 4)) + across]))
    assert document.unread == ("a.pdf: page 1 has text that runs across the rest: export it upright",)


def test_what_was_entered_in_a_form_stands_where_it_shows(read):
    fields = [
        "/FT /Tx /T (a) /V (Ana Hale) /Rect [150 696 300 712]",
        "/FT /Tx /T (b) /V (The levee broke\\rat dawn.) /Ff 4096 /Rect [72 560 500 640]",
        "/FT /Tx /T (c) /V (password) /Ff 8192 /Rect [72 500 300 520]",
        "/FT /Tx /T (d) /V (unshown) /F 2 /Rect [72 470 300 490]",
        "/FT /Ch /T (e) /V (N) /Ff 131072 /Opt [[(S) (South)] [(N) (North)]] /Rect [150 676 300 692]",
        "/FT /Btn /T (f) /V /Yes /AS /Yes /AP << /N << /Yes 9 0 R >> >> /Rect [72 398 82 408]",
    ]
    extra = [*(f"<< /Type /Annot /Subtype /Widget {field} >>" for field in fields), stream("")]
    listed = " ".join(f"{3 + number} 0 R" for number in range(len(fields)))
    page = [*column("Name\nBank", leading=20), (72, 650, 11, "What happened?"), (88, 400, 11, "I agree.")]
    form = {"page": f"/Annots [{listed}]", "catalog": f"/AcroForm << /Fields [{listed}] >>", "extra": extra}
    assert read("a.pdf", pdf_bytes([page], **form)).text.split("\n\n") == [
        "Name | Ana Hale",
        "Bank | North",
        "What happened?",
        "The levee broke at dawn.",
        "☒ I agree.",
    ]


def test_a_pdf_that_is_scanned_locked_or_too_long_is_refused(read):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<1> <1>]"
    for page in [], [SCAN]:
        with pytest.raises(InputError, match=r"^scan\.pdf has no text layer: run OCR"):
            read("scan.pdf", pdf_bytes([page]))
    with pytest.raises(InputError, match=r"^a\.pdf is encrypted"):
        read("a.pdf", pdf_bytes([column(FLOOD)], lock))
    with pytest.raises(InputError, match="limit of 5,000 pages"):
        read("a.pdf", pdf_bytes([[]] * (limits.MAX_PAGES + 1)))


@pytest.mark.parametrize("limit", ["MAX_OBJECTS", "MAX_CHARACTERS", "MAX_LINES"])
def test_a_pdf_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(pdf, limit, 8)
    with pytest.raises(InputError, match=r"^a\.pdf has more than the limit of 8 "):
        read("a.pdf", pdf_bytes(BULLETIN))


def test_a_page_past_its_limit_is_named_and_the_rest_is_read(read):
    document = read("a.pdf", pdf_bytes([column(FLOOD), ["0 0 1 1 re f\n" * 100_001]]))
    assert document.text == FLOOD
    assert document.unread[0].startswith("a.pdf: page 2 has more than the limit of 100,000")


def test_a_page_that_does_not_load_is_named(read):
    document = read("a.pdf", pdf_bytes([column(FLOOD), []]).replace(b"7 0 R]", b"0 0 R]"))
    assert (document.text, document.unread[0][:24]) == (FLOOD, "a.pdf: page 2 is damaged")


def test_a_damaged_pdf_is_read_or_refused(read):
    rng, data = random.Random(0), pdf_bytes(BULLETIN[1:])
    for place in rng.sample(range(len(data)), 40):
        with suppress(InputError):
            read("a.pdf", data[:place] + rng.randbytes(rng.randrange(8)) + data[place + rng.randrange(50) :])


def test_any_lines_and_shapes_anywhere_are_read_or_refused(read):
    rng = random.Random(0)
    words = ["1", "2", "3", "-", "•", "a-", "\xa0", "´", "e", "[1]", "References", "Contents", ".", FLOOD]
    paints = ["", "", "", "1 g", "0 g", "3 Tr", "0 Tr", "90 650 200 1 re f", "99 600 1 99 re f", SCAN]
    for _ in range(25):
        page = []
        for _ in range(rng.randrange(1, 25)):
            x, y = 25 * rng.randrange(8), 600 + 6 * rng.randrange(15)
            page += [rng.choice(paints), (x, y, rng.choice([0, 7, 11, 11, 11, 40]), rng.choice(words))]
        with suppress(InputError):
            read("a.pdf", pdf_bytes([page]))
