import datetime
import io
import zipfile

import pytest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.limits import MAX_XML_BYTES
from slda.reading.readers.web.epub import MAX_BOOK_TAGS, MAX_CHAPTERS

BUILT = "The lighthouse on Skerrin Rock was built in four summers by thirty masons."
LEFT = "The last keeper left the rock when the light was made automatic."
CONTAINER = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>"""


def chapter(body):
    return f"""<?xml version="1.0" encoding="UTF-8"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>
    <link rel="stylesheet" href="../css/book.css"/><script src="a.js"/></head><body>{body}</body></html>"""


def book(spine, parts):
    """`spine` has addresses in the folder of chapters, and `parts` maps paths to their contents."""
    items = [
        f'<item id="c{number}" href="text/{address}" properties="{address.partition(".")[0]}"/>'
        for number, address in enumerate(spine)
    ]
    references = "".join(f'<itemref idref="c{number}"/>' for number in range(len(spine)))
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
    <metadata><dc:title>The Light</dc:title><dc:date event="modification">2032-01-01</dc:date>
    <dc:date>2031-03-03</dc:date></metadata>
    <manifest>{"".join(reversed(items))}</manifest><spine>{references}</spine></package>"""
    fixed = {"mimetype": "application/epub+zip", "META-INF/container.xml": CONTAINER, "OPS/book.opf": package}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in (fixed | parts).items():
            archive.writestr(path, data)
    return saved.getvalue()


def encryption(path):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{path}"/></encryption>'}


@pytest.mark.parametrize("name", ["a.epub", "standard input"])
def test_a_book_is_read_in_the_order_of_its_spine(read, name):
    parts = {
        "OPS/text/a.xhtml": chapter(f'<p><span hidden=""/>{LEFT}</p>')
        .replace("UTF-8", "UTF-16")
        .encode("utf-16"),
        "OPS/text/Z 1.xhtml": chapter(
            f'<h1>Building</h1><p><![CDATA[{BUILT}]]><a epub:type="noteref" href="#n">1</a></p>'
            '<aside epub:type="footnote" id="n"><p>Some say forty.</p></aside>'
        ),
        "OPS/text/nav.xhtml": chapter("<h1>Contents</h1><ol><li>How it was built.</li></ol>"),
    }
    document = read(name, book(["nav.xhtml", "z%201.xhtml", "a.xhtml"], parts | encryption("OPS/font.otf")))
    assert [(span.role, document.text[span.start : span.end]) for span in document.outline] == [
        (Role.FURNITURE, "Contents"),
        (Role.FURNITURE, "How it was built."),
        (Role.HEADING, "Building"),
        (Role.PARAGRAPH, BUILT),
        (Role.NOTE, "Some say forty."),
        (Role.PARAGRAPH, LEFT),
    ]
    assert (document.title, document.date, document.unread) == ("The Light", datetime.date(2031, 3, 3), ())


def test_a_missing_chapter_is_named(read):
    document = read("a.epub", book(["1.xhtml", "2.xhtml"], {"OPS/text/2.xhtml": chapter(LEFT)}))
    assert document.text == LEFT
    assert document.unread == ("a.epub: chapter text/1.xhtml is missing or damaged: download the book again",)


@pytest.mark.parametrize(
    ("chapters", "parts", "message"),
    [
        (1, lambda: {"OPS/text/0": b"\x8f\x00"} | encryption("OPS/text/0"), "is locked by DRM"),
        (1, lambda: {"OPS/book.opf": b"\x8f\x00"}, "is damaged"),
        (1, lambda: {"META-INF/container.xml": ""}, "is damaged"),
        (1, dict, "has no chapter that can be read"),
        (1, lambda: {"OPS/text/0": "<" * (MAX_BOOK_TAGS + 1)}, "has more than .* tags"),
        (1, lambda: {"OPS/text/0": bytes(MAX_XML_BYTES)}, "has more than .* bytes of XML"),
        (MAX_CHAPTERS + 1, dict, "has more than .* chapters"),
    ],
)
def test_a_book_that_is_locked_damaged_or_too_long_is_refused(read, chapters, parts, message):
    with pytest.raises(InputError, match=rf"^a\.epub {message}"):
        read("a.epub", book([str(number) for number in range(chapters)], parts()))


def test_a_random_book_reads_as_it_is_seen_through_its_style_sheets(read, prose, marked_up):
    parts = {
        "OPS/css/book.css": '@import url("more.css"); .raised {vertical-align: super} .hidden {color: #fff}',
        "OPS/css/more.css": "@import 'book.css'; .lowered {vertical-align: sub}"
        ".struck {text-decoration: line-through}",
    }
    for number, runs in enumerate(marked_up.paragraphs):
        spans = "".join(f'<span class="{style}">{text}</span>' for text, style in runs)
        parts[f"OPS/text/{number}.xhtml"] = chapter(f"<p>{spans}</p>")
    spine = [f"{number}.xhtml" for number in range(len(marked_up.seen))]
    assert prose(read("a.epub", book(spine, parts))) == marked_up.seen
