import datetime
import io
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from slda.core.errors import InputError
from slda.language.sentences import locate, split_sentences
from slda.reading import limits
from slda.reading.formats import read_bytes

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."
RESCUE = "Rescue crews moved about 400 residents from the flooded streets to a school on higher ground."
BRIDGE = "The town council closed the Orlen River bridge until engineers can inspect its supports."
ITEM = "Delivery vans must use the east ramp until June"
MARCH_3 = datetime.date(2031, 3, 3)


def sentences(document, language="en"):
    return [sentence for sentence in split_sentences(document, language) if sentence.is_prose]


def prose(document, language="en"):
    return [sentence.text for sentence in sentences(document, language)]


def placed(document, field):
    return [(getattr(locate(document, each.start), field), each.text) for each in sentences(document)]


def test_plain_text_loads_no_readers_library():
    code = (
        "import sys, slda.reading.corpus, slda.reading.formats as formats;"
        "formats.read_bytes('a', 'é'.encode());"
        "print({'chardet', 'docx', 'markdown_it', 'pypdfium2', 'trafilatura', 'webvtt'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


MARKDOWN = f"""---
title: "Flood report"
date: 2031-03-03
---
# Is the town safe?
The **Orlen River** flooded the [lower streets](https://example.org) of ~~Oswick~~Tarnwick on `Monday`
after three days of rain.[^1] ![A flooded street.](a.png)

<!-- Check this figure. -->

> {RESCUE}

1. {ITEM}

    print("This is code.")

| Street | Depth in metres at the peak of the flood on Monday |
|---|---|
| Mill | {BRIDGE} |

```
This is code too.
```
""".replace("\n    print", "\n       print")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_is_read_as_it_renders(newline):
    document = read_bytes("a.MD", MARKDOWN.replace("\n", newline).encode())
    assert prose(document) == [FLOOD, RESCUE, ITEM, BRIDGE]
    assert (document.title, document.date) == ("Flood report", MARCH_3)


def test_a_heading_that_opens_markdown_is_its_title():
    assert read_bytes("a.md", f"# The *flood*\n{FLOOD}".encode()).title == "The flood"


PAGE = f"""<!DOCTYPE html><html><head><meta charset="windows-1252"><title>Flood at the café</title>
<meta property="article:published_time" content="2031-03-03T16:40:00Z"><script>alert("Hello there.")</script>
</head><body><nav><a href="/">Home is where the news is.</a></nav>
<article><h1>Flood at the café</h1><p>{FLOOD.replace("Orlen", "<b>Or</b>len")}<sup>[1]</sup></p>
<h2>Is the town safe?</h2><p>{RESCUE.replace(" from", "<br>from")}</p><ul><li>{ITEM}</li></ul>
<p>{BRIDGE}</p></article>
<div id="comments"><p>A reader writes that the council is to blame for everything.</p></div>
<footer><p>Our privacy policy has changed this year.</p></footer></body></html>"""


@pytest.mark.parametrize("name", ["a.html", "standard input"])
def test_a_web_page_gives_only_its_article(name):
    document = read_bytes(name, PAGE.encode("cp1252"))
    assert prose(document) == [FLOOD, RESCUE, ITEM, BRIDGE]
    assert (document.title, document.date) == ("Flood at the café", MARCH_3)


def test_a_fragment_of_html_is_read():
    assert prose(read_bytes("a.htm", f"<p>{FLOOD}</p><p>{RESCUE}</p>".encode())) == [FLOOD, RESCUE]


def test_a_page_without_an_article_is_refused():
    with pytest.raises(InputError, match="holds no article"):
        read_bytes("a.html", b"<html><body><script>draw()</script></body></html>")


def test_sgml_gives_its_text_headline_and_date():
    story = (
        "<DOC>\n<DOCNO> HNS1 </DOCNO>\n<DATE_TIME> 2031-03-03 16:40 </DATE_TIME>\n"
        "<HEADLINE>\nFlood\n</HEADLINE>\n"
        f"<TEXT>\n<P>\n   {FLOOD}\n</P>\n<P>\nPell &AMP; Marrow\nwill pay.\n</P>\n</TEXT>\n</DOC>"
    )
    document = read_bytes("story", story.replace("\n", "\r\n").encode())
    assert document.text == f"{FLOOD}\n\nPell & Marrow will pay."
    assert (document.title, document.date) == ("Flood", MARCH_3)


def srt(*cues):
    times = (f"00:00:{3 * number:02},500 --> 00:00:{3 * number + 3:02},000" for number in range(len(cues)))
    blocks = (
        f"{number}\n{time}\n{cue}" for number, (time, cue) in enumerate(zip(times, cues, strict=True), 1)
    )
    return "\n\n".join(blocks)


@pytest.mark.parametrize("name", ["a.srt", "standard input"])
def test_sentences_span_cues_and_know_their_time(name):
    source = srt(
        "(wind blowing)", "{\\an8}<i>The river rose</i>", "on Monday. Pell &amp; Marrow", "will pay. [music]"
    )
    document = read_bytes(name, ("\ufeff\n" + source).replace("\n", "\r\n").encode())
    assert placed(document, "time") == [(3.5, "The river rose on Monday."), (6.5, "Pell & Marrow will pay.")]


def test_subtitle_dashes_and_labels_open_turns():
    source = srt("- Who pays\n- The county does.", "ANA: We have one", "problem: the berth.")
    assert [(each.speaker, each.text) for each in sentences(read_bytes("a.srt", source.encode()))] == [
        (None, "Who pays"),
        (None, "The county does."),
        ("ANA", "We have one problem: the berth."),
    ]


def test_webvtt_voices_are_speakers_and_rolling_lines_come_once():
    source = """WEBVTT

NOTE This is no speech.

01:00:01.000 --> 01:00:02.000 align:start
<v Ana Hale>The river rose

01:00:02.000 --> 01:00:03.000
<v Ana Hale>The river rose
on Monday.

01:00:03.000 --> 01:00:04.000
<v Tom>It did.</v>
"""
    document = read_bytes("a.vtt", source.encode())
    assert placed(document, "time") == [(3601, "The river rose on Monday."), (3603, "It did.")]
    assert [each.speaker for each in sentences(document)] == ["Ana Hale", "Tom"]


def test_subtitles_in_two_scripts_are_read_in_the_first():
    source = srt("河水上涨了。\nThe river rose.", "大桥关闭了。\nThe bridge closed.")
    assert prose(read_bytes("a.srt", source.encode()), "zh") == ["河水上涨了。", "大桥关闭了。"]


def test_broken_subtitles_are_refused():
    with pytest.raises(InputError, match="not valid SRT"):
        read_bytes("a.srt", b"Just words.")


def test_word_gives_paragraphs_lists_and_tables_with_changes_accepted():
    file = docx.Document()
    file.core_properties.created = datetime.datetime(2031, 3, 3)
    file.add_heading("Flood report", 0)
    file.add_paragraph(FLOOD)
    file.add_paragraph(ITEM, style="List Bullet")
    file.add_paragraph("The street on Monday.", style="Caption")
    cells = file.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Mill Street", RESCUE
    paragraph = file.add_paragraph(BRIDGE[:-9])
    paragraph.add_run("secret ").font.hidden = True
    for change in (
        "<w:del {}><w:r><w:delText>old</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>supports.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    file.save(saved := io.BytesIO())
    document = read_bytes("standard input", saved.getvalue())
    assert prose(document) == [FLOOD, ITEM, RESCUE, BRIDGE]
    assert (document.title, document.date) == ("Flood report", MARCH_3)


@pytest.mark.parametrize(
    ("part", "size", "message"),
    [("word/document.xml", limits.MAX_XML_BYTES + 1, "bytes of XML unpacked"), ("xl/a.xml", 1, "not a DOCX")],
)
def test_a_zip_bomb_or_another_archive_is_refused(part, size, message):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(part, bytes(size))
    with pytest.raises(InputError, match=message):
        read_bytes("a.docx", saved.getvalue())


def column(text, x=72, top=700, size=11):
    return [(x, top - 14 * row, size, line) for row, line in enumerate(text.split("\n")) if line]


BULLETIN = [
    "The Orlen River flooded the lower streets of Tarnwick on Monday after\n"
    "three days of rain. Rescue crews moved about 400 resi-\n"
    "dents from the flooded streets to a school on higher ground. The town council closed the",
    "Orlen River bridge until engineers can inspect its supports.",
    "What happens next\n\nThe long-term plan is new. Nobody has costed the long-\nterm plan.",
]
BULLETIN_SENTENCES = [
    (1, FLOOD),
    (1, RESCUE),
    (1, BRIDGE),
    (3, "The long-term plan is new."),
    (3, "Nobody has costed the long-term plan."),
]


@pytest.fixture
def bulletin():
    return [
        [(72, 760, 11, "Water Board Bulletin"), *column(text), (280, 40, 11, f"Page {page} of 3")]
        for page, text in enumerate(BULLETIN, 1)
    ]


def test_a_pdf_loses_its_running_lines_and_hyphens_and_keeps_its_pages(make_pdf, bulletin):
    document = read_bytes("a.pdf", make_pdf(bulletin))
    assert placed(document, "page") == BULLETIN_SENTENCES
    assert "Bulletin" not in document.text
    assert "Page" not in document.text


@pytest.mark.parametrize("rotation", [90, 270])
def test_a_turned_page_reads_the_same(make_pdf, bulletin, rotation):
    pages = [
        [
            (600 - 0.7 * y, x, 0.7 * size, text, "0 1 -1 0")
            if rotation == 90
            else (0.7 * y, 780 - x, 0.7 * size, text, "0 -1 1 0")
            for x, y, size, text in page
        ]
        for page in bulletin
    ]
    assert placed(read_bytes("a.pdf", make_pdf(pages, rotation=rotation)), "page") == BULLETIN_SENTENCES


def test_a_sentence_crosses_columns_past_a_footnote_and_a_stamp(make_pdf):
    page = [
        (72, 740, 18, "Flood report"),
        *column("The Orlen River flooded the lower streets\nof Tarnwick on Monday after three days"),
        *column("of rain. Rescue crews moved about 400", top=672),
        (72, 60, 8, "1 The gauge failed at noon."),
        (30, 300, 11, "Draft of 3 March", "0 1 -1 0"),
        *column("residents from the flooded streets to a\nschool on higher ground.", x=330),
    ]
    document = read_bytes("a.pdf", make_pdf([page]))
    assert prose(document) == [FLOOD, RESCUE]
    assert document.title == "Flood report"


def test_sentences_that_differ_in_a_figure_are_not_running_lines(make_pdf):
    lines = [f"The river stood at {metres} metres." for metres in (3, 4, 5)]
    assert (
        prose(
            read_bytes(
                "a.pdf",
                make_pdf([column(f"{line}\nOn day {'abc'[n]} it rained.") for n, line in enumerate(lines)]),
            )
        )[::2]
        == lines
    )


def test_pdfs_can_be_read_from_several_threads(make_pdf, bulletin):
    data = make_pdf(bulletin)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: read_bytes("a.pdf", data), range(40))) == {read_bytes("a.pdf", data)}


def test_a_pdf_that_is_scanned_locked_or_too_long_is_refused(make_pdf):
    lock = (
        f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    )
    with pytest.raises(InputError, match=r"scan\.pdf has no text layer: run OCR"):
        read_bytes("scan.pdf", make_pdf([[]]))
    with pytest.raises(InputError, match="is encrypted"):
        read_bytes("a.pdf", make_pdf([column(FLOOD)], lock))
    with pytest.raises(InputError, match="limit of 5,000 pages"):
        read_bytes("a.pdf", make_pdf([[]] * (limits.MAX_PAGES + 1)))
