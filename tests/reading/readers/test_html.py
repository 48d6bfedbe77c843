import datetime
import random

import pytest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.content import Content
from slda.reading.limits import MAX_TAGS
from slda.reading.readers.web import css
from slda.reading.readers.web.markup import markup_blocks
from slda.reading.readers.web.style_sheets import MAX_STYLE_CHARACTERS
from slda.reading.text import to_document

FLOOD = "The Orlen River flooded the lower streets of Tarnwick on Monday after three days of rain."
RESCUE = "Rescue crews moved about 400 residents from the flooded streets to a school on higher ground."
BRIDGE = "The town council closed the Orlen River bridge until engineers can inspect its supports."
ITEM = "Delivery vans must use the east ramp until June"
OTHER = "We and our partners would like to store details on your device, and you may say no at any time."


def page(body, sheet=""):
    return f"<!DOCTYPE html><html><head><style>{sheet}</style></head><body>{body}</body></html>"


def outline(document):
    return [(span.role, span.level, document.text[span.start : span.end]) for span in document.outline]


def whole(markup, **options):
    return to_document("a", Content(markup_blocks("a", markup, **options)))


def words(markup):
    return " ".join(whole(markup).text.split())


PAGE = f"""<!DOCTYPE html><html><head><meta charset="windows-1252"><title>Flood at the café</title>
<meta property="article:published_time" content="2031-03-03T16:40:00Z"><script>alert("Hello there.")</script>
</head><body><nav><a href="/">Home is where the news is.</a></nav>
<article><h1>Flood at the café</h1><p>{FLOOD.replace("Orlen", "<b>Or</b>len")}<sup>[1]</sup></p>
<h2>Is the town safe?</h2><p>{RESCUE.replace(" from", "<br>from")}</p><ul><li>{ITEM}</li></ul>
<p>{BRIDGE}</p></article>
<div id="comments"><p>A reader writes that the council is to blame for everything.</p></div>
<footer><p>Our privacy policy has changed this year.</p></footer></body></html>"""


@pytest.mark.parametrize("name", ["a.html", "standard input"])
def test_a_web_page_gives_only_its_article(read, prose, name):
    document = read(name, PAGE.encode("cp1252"))
    assert prose(document) == [FLOOD, RESCUE, ITEM, BRIDGE]
    assert (document.title, document.date) == ("Flood at the café", datetime.date(2031, 3, 3))


@pytest.mark.parametrize(
    "markup", ["<p>{}</p><p>{}</p>", "{}<br><br>{}", "<div>{}</div><p>{}", "<form>{}<p>{}"]
)
def test_a_fragment_of_html_is_read(read, prose, markup):
    assert prose(read("a.htm", markup.format(FLOOD, RESCUE))) == [FLOOD, RESCUE]


@pytest.mark.parametrize(
    "body",
    [
        "<script>draw()</script>",
        f"<p hidden>{FLOOD}</p>",
        f'<script type="application/ld+json">{{"@type": "Article", "articleBody": "{FLOOD * 9}"}}</script>',
    ],
)
def test_a_page_without_an_article_is_refused(read, body):
    with pytest.raises(InputError, match=r"^a\.html holds no article"):
        read("a.html", page(body))


@pytest.mark.parametrize("article", [[FLOOD], [FLOOD, RESCUE, BRIDGE]])
@pytest.mark.parametrize(
    "frame",
    [
        "<div role=dialog><p>{0}</p><p>{0}</p><button>Accept</button></div>",
        "<div class=cookie-bar><p>{0}</p><button>Accept</button></div>",
        "<div style='position: fixed'><p>{0}</p><p>{0}</p><button>Accept</button></div>",
        "<section class=reader-comments><p>{0}</p></section>",
        "<nav><p>{0}</p></nav>",
        "<aside><p>{0}</p></aside>",
        "<div class=sidebar><p>{0}</p></div>",
        "<div id=footer><p>{0}</p></div>",
        "<footer>{0}</footer>",
    ],
)
def test_a_short_page_loses_its_frame_and_nothing_else(read, prose, article, frame):
    body = f"<div><h1>Flood</h1><p>{'<p>'.join(article)}</div>"
    assert prose(read("a.html", page(frame.format(OTHER) + body))) == article


@pytest.mark.parametrize(
    "middle",
    [
        "<section id=related-work><h2>Related work</h2><p>{}</p></section>",
        "<p><a href=/a>{}</a><a href=/b></a></p>",
        "<div>{}</div>",
        "{}",
        "<blockquote>{}</blockquote>",
        "<details><summary>More</summary><p>{}</p></details>",
        "<dl><dt>Bridge<dd>{}</dl>",
        "<table><tr><td>Mill<td>{}</table>",
    ],
)
def test_no_sentence_is_lost_from_within_an_article(read, prose, middle):
    body = f"<article><p>{FLOOD} {RESCUE} {FLOOD}</p>{middle.format(BRIDGE)}<p>{RESCUE} {FLOOD}</p></article>"
    assert BRIDGE in prose(read("a.html", page(body)))


def test_a_wrapper_that_is_named_like_a_banner_keeps_its_article(read, prose):
    body = f"<div class=consent-given><a href=/>Home</a><article><p>{FLOOD}<p>{RESCUE}</article></div>Gazette"
    assert prose(read("a.html", page(body))) == [FLOOD, RESCUE]


def test_a_short_page_keeps_its_list(read, prose):
    body = f"<h1>Flood</h1><p>{FLOOD}</p><ul><li>{ITEM}<ul><li>{BRIDGE}</ul></ul><p>{RESCUE}</p>"
    assert prose(read("a.html", page(body))) == [FLOOD, ITEM, BRIDGE, RESCUE]


def test_blocks_have_their_roles_and_levels(read):
    body = f"""<article><h1>Flood</h1><p>{FLOOD}<a href="#n"><sup>1</sup></a></p><h3>Streets</h3>
    <ul><li>Mill<ol><li><p>East end</p></li></ol></li></ul>
    <table><caption>Depths</caption><tr><th>Street<th>Metres<tr><th>Mill<td>2</table>
    <figure><img alt="A street."><figcaption>Mill Street.</figcaption></figure><pre>if deep:\n  leave()</pre>
    <p>{RESCUE} {BRIDGE}</p><aside role="doc-footnote" id="n">By the gauge.</aside></article>"""
    assert outline(read("a.html", page(body))) == [
        (Role.HEADING, 1, "Flood"),
        (Role.PARAGRAPH, 0, FLOOD),
        (Role.HEADING, 3, "Streets"),
        (Role.ITEM, 1, "• Mill"),
        (Role.ITEM, 2, "• East end"),
        (Role.CAPTION, 0, "Depths"),
        (Role.COLUMNS, 0, "Street | Metres"),
        (Role.ROW, 0, "Mill | 2"),
        (Role.CAPTION, 0, "Mill Street."),
        (Role.CODE, 0, "if deep:\n  leave()"),
        (Role.PARAGRAPH, 0, f"{RESCUE} {BRIDGE}"),
        (Role.NOTE, 0, "By the gauge."),
    ]


def test_prose_in_a_blockquote_takes_the_role_that_is_asked_for():
    markup = "Yes.<blockquote>Is it?<ul><li>Or not?</ul><table><tr><td>Say.</table></blockquote>"
    assert [span.role for span in whole(markup, quotes=Role.QUOTED).outline] == ["paragraph"] + ["quoted"] * 3


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("on <time datetime=2031-03-04>4 March</time>", "on 4 March"),
        ("<del>40</del><ins>14</ins> <abbr title=people>ppl</abbr>", "14 ppl"),
        ("<ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>", "川"),
        ("<span class='share author'>Ana</span> <button>Hale</button> <label>x</label>", "Ana Hale x"),
        ("<img class=latex alt=x^2> <img alt='A street.'>is", "x^2 is"),
        ("<span style='display:block;float:left'>T</span>arnwick", "Tarnwick"),
        ("<q>no</q> re&shy;pairs a[1]", "“no” repairs a[1]"),
        ("10<sup>−6</sup> H<sub>2</sub>O 2<sup>2<sup>n</sup></sup>", "10⁻⁶ H₂O 2^(2^(n))"),
        ("10<span style='position:relative;top:-4pt;font-size:8pt'>6</span>", "10⁶"),
        ("40 <span style='vertical-align:top'>12</span>", "40 12"),
        (
            "40<sup><a href=#n>2</a></sup> 41<a href=n.html#n><sup>b</sup></a> 42<a href=#n>[3]</a>",
            "40 41 42",
        ),
        ("40<sup>[<i>citation needed</i>]</sup> 41<sup><a href=/source>7</a></sup>", "40 41"),
        ("<a href=#n>10<sup>6</sup></a> and <a href=#n>3</a>", "10⁶ and 3"),
        ("<span aria-hidden=true>4 Mar</span><span class=sr-only>4 March</span>", "4 Mar"),
    ],
)
def test_inline_elements_stay_in_their_sentence(read, markup, seen):
    document = read("a.html", page(f"<article><p>{FLOOD}<p>The council's notice said {markup} that day."))
    assert document.text.split() == f"{FLOOD} The council's notice said {seen} that day.".split()


X, TWO, SUM = "<mi>x</mi>", "<mn>2</mn>", "<mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow>"
SQUARE = f"<math><semantics><msup>{X}{TWO}</msup><annotation>x^2</annotation></semantics></math>"


@pytest.mark.parametrize(
    ("formula", "seen"),
    [
        (f"<mi>E</mi><mo>=</mo><mi>m</mi><msup><mi>c</mi>{TWO}</msup>", "E = mc²"),
        (f"<mfrac>{SUM}{TWO}</mfrac>", "(a+b)/2"),
        (f"<mfrac><mn>1</mn>{TWO}</mfrac>{X}", "(1/2)x"),
        (f"<mn>3</mn><mfrac><mn>1</mn>{TWO}</mfrac>", "3 1/2"),
        (f"<mfrac><mn>1</mn><mrow>{TWO}{X}</mrow></mfrac>", "1/(2x)"),
        (f"<mfrac><mn>1</mn><mrow><mi>a</mi><mi>b</mi>{X}</mrow></mfrac>", "1/(abx)"),
        (f"<msup>{X}<mi>a</mi></msup><mi>y</mi>", "x^a y"),
        (f"<msup>{TWO}{SUM}</msup>", "2^(a+b)"),
        (f"<msqrt>{SUM}</msqrt>", "√(a+b)"),
        (f"<msubsup>{X}<mi>i</mi>{TWO}</msubsup>", "x_i²"),
    ],
)
def test_mathml_is_one_true_line(formula, seen):
    assert words(f"So <math>{formula}</math> holds.") == f"So {seen} holds."


@pytest.mark.parametrize(
    "markup",
    [
        SQUARE,
        f"<span><span class=katex-mathml>{SQUARE}</span><span aria-hidden=true>x2</span></span>",
        f"<span><span style='display:none'>{SQUARE}</span><img aria-hidden=true alt=x^2></span>",
    ],
)
def test_a_formula_is_read_once(markup):
    assert words(f"So {markup} holds.") == "So x² holds."


HIDING = [
    "display: NONE !important",
    "visibility: hidden",
    "opacity: 0",
    "font-size: 0",
    "font: 0/0 a",
    "font-size: 1px",
    "max-height: 0; overflow: hidden",
    "position: absolute; left: -9999px",
    "position: absolute; clip: rect(1px, 1px, 1px, 1px)",
    "clip-path: inset(50%)",
    "text-indent: -100em",
    "transform: scale(0)",
    "color: #FEFEFE",
    "color: transparent",
    "color: rgba(0, 0, 0, 0)",
    "--ink: white; color: var(--ink)",
    "text-decoration: red line-through",
]


@pytest.mark.parametrize("style", HIDING)
def test_a_style_hides_text_wherever_it_is_set(style):
    assert words(f"<p>A <span style='{style}'>b <i>c</i></span> d") == "A d"
    assert words(page("<p>A<div class='y x'><p>b</div>d", f"p {{}} body > div.x.y {{ {style} }}")) == "A d"


@pytest.mark.parametrize(
    "markup",
    [
        "<p hidden>b",
        "<template><p>b</template>",
        "<noscript><p>b</p></noscript>",
        "<dialog>b</dialog>",
        "<!-- <p>b -->",
        "<font color=FFFFFF>b</font>",
        "<table bgcolor=black><tr><td>b</table>",
        "<s><p>b</p><p>c</p></s>",
        "<div style='display:none'><p style='display:block'>b</div>",
    ],
)
def test_markup_hides_text(markup):
    assert words(f"<p>A</p>{markup}") == "A"


@pytest.mark.parametrize(
    ("sheet", "shows"),
    [
        (".x {display:none} .x {display:block}", True),
        ("#y {display:block} .x {display:none}", True),
        ("#y {display:block} .x {display:none !important}", False),
        ("@media print { .x {display:none} }", True),
        ("@media screen, print { .x {display:none} }", False),
        ("@media not print { .x {display:none} }", False),
        ("@media (max-width: 600px) { .x {display:none} }", True),
        (".x {display:none} @media (min-width: 40em) { .x {display:block} }", True),
        (".x:hover, .x::before, .absent .x {display:none}", True),
        (".absent, p:unknown, div:not(.absent) > [id=y] {display:none}", False),
        ("div { .x {display:none} }", False),
        ("/* .x {display:none} */ .absent {content:'}'} .z {color:red", True),
        ("@layer a { #y {display:block} } p {display:none}", False),
        ("div {background:#123} .x {color:white}", True),
        ("div {background:url(band.png)} .x {color:white}", True),
        ("body {background:#000} p {color:#111}", False),
        (".x {background:black; background-color:white}", True),
        (".x {color:transparent; background:linear-gradient(red, blue); background-clip:text}", True),
        ("div {visibility:hidden} .x {visibility:visible}", True),
        ("div {font-size:0} .x {font-size:1rem}", True),
        ("div {font-size:0} .x {font-size:2em}", False),
        ("body {opacity:0; display:none}", True),
        (".x {height:0; left:-9999px; margin-left:-100%}", True),
        (":root {--a:var(--b); --b:var(--a)} .x {color:var(--a)}", True),
    ],
)
def test_the_cascade_decides_what_shows(sheet, shows):
    assert words(page("<div><p class=x id=y>Seen</p></div>", sheet)) == "Seen" * shows


def test_hidden_text_does_not_become_the_title(read):
    body = f"""<h1 class=x>Secret</h1><h1>Flood<span hidden> secret</span></h1><p>{FLOOD}</p>
    <script type="application/ld+json">{{"@type": "NewsArticle", "headline": "Secret"}}</script>"""
    assert read("a.html", page(body, ".x {color: white}")).title == "Flood"


@pytest.mark.parametrize(
    "opening", ["<div>", "<span>", "<font size=2><p>", "<font color=#{:06}><p>", "<ul><li>"]
)
def test_what_follows_unclosed_tags_is_read(read, opening):
    days = [f"The gauge was read on day {day}." for day in range(400)]
    body = "".join(opening.format(day) + text for day, text in enumerate(days))
    text = read("a.html", page(f"{body}<p hidden><b>Secret</b></p><p>{BRIDGE}")).text
    assert all(day in text for day in days)
    assert text.endswith(BRIDGE)
    assert "Secret" not in text


def test_thousands_of_unclosed_tags_are_not_opened_again_in_every_paragraph():
    assert words("".join(f"<p><b id={number}>a" for number in range(3000))) == " ".join("a" * 3000)


@pytest.mark.parametrize(
    ("declaration", "encoding", "text"),
    [
        ("<meta charset=iso-8859-15>", "iso8859-15", "The repairs will cost €40."),
        ("<meta http-equiv=Content-Type content='text/html; charset=KOI8-R'>", "koi8-r", "It is called Дон."),
        ("<meta charset=latin1>", "cp1252", "It’s closed."),
        ("<meta charset=gb2312>", "utf-8", "The café closed."),
        ("<meta charset=windows-1252>", "utf-16", "The café closed."),
    ],
)
def test_the_declared_charset_counts_unless_the_bytes_prove_it_stale(read, declaration, encoding, text):
    assert read("a.html", f"<html>{declaration}<p>{text}".encode(encoding)).text == text


def test_utf8_with_a_stray_byte_is_not_garbled_by_a_stale_charset(read):
    with pytest.raises(InputError, match="encoding"):
        read("a.html", f"<meta charset=latin1><p>The café’s owner left. {FLOOD}".encode() + b"\x92")


def test_control_characters_do_not_stop_a_page(read):
    assert FLOOD in read("a.html", f"<div class='a\x01'>⟦7⟧\x0b<style></style><p>{FLOOD}").text


def test_a_page_past_a_limit_is_refused(read):
    with pytest.raises(InputError, match=r"^a\.html has more than the limit of [\d,]+ tags"):
        read("a.html", "<b>" * (MAX_TAGS + 1))
    with pytest.raises(InputError, match="characters of styles"):
        read("a.html", page(FLOOD, f"p {{{' ' * MAX_STYLE_CHARACTERS}}}"))


def test_selectors_that_backtrack_without_end_are_refused(read, monkeypatch):
    monkeypatch.setattr(css, "MAX_MATCHING_STEPS", 10_000)
    with pytest.raises(InputError, match=r"^a\.html has styles too intricate"):
        read("a.html", page("<div>" * 99 + FLOOD, "h1" + " div" * 9 + " {color: red}"))


SHEET = ".up {vertical-align: super} p > .down {vertical-align: sub} .old {text-decoration: line-through}"
FORMS = {
    "plain": ["{}", "<em>{}</em>", "<time>{}</time>", "<ins>{}</ins>"],
    "raised": ["<sup>{}</sup>", "<span class=up>{}</span>"],
    "lowered": ["<sub>{}</sub>", "<span class=down>{}</span>"],
    "struck": ["<del>{}</del>", "<s>{}</s>", "<strike>{}</strike>", "<span class=old>{}</span>"],
    "hidden": ["<span hidden>{}</span>", *(f"<span style='{style}'>{{}}</span>" for style in HIDING)],
}


def test_a_random_page_reads_as_it_is_seen(read, prose, marked_up):
    rng = random.Random(str(marked_up.seen))
    paragraphs = (
        "".join(rng.choice(FORMS[style]).format(text) for text, style in runs)
        for runs in marked_up.paragraphs
    )
    assert prose(read("a.html", page("<p>" + "<p>".join(paragraphs), SHEET))) == marked_up.seen


@pytest.mark.parametrize("style", ["background: black", "color: navy; background: no-repeat rgb(0 0 128)"])
def test_blacked_out_words_are_one_bar_in_a_line_that_shows(style):
    assert words(f"<p>A <span style='{style}'>b <i>c</i> </span>d") == "A █ d"
    assert words(f"<p>A<p style='{style}'>b<p><span style='{style}'>c</span><p>d") == "A d"


@pytest.mark.parametrize(
    ("attribute", "unit"),
    [
        ('face="Symbol, serif"', "μg"),
        ("style=\"font-family: 'Symbol'\"", "μg"),
        ('style="font: bold 12pt/1.2 Symbol"', "μg"),
        ('face="Arial, Symbol"', "mg"),
    ],
)
def test_the_symbol_font_reads_as_its_signs(attribute, unit):
    assert words(f"50 <font {attribute}><b>m</b></font>g") == f"50 {unit}"


def test_a_task_keeps_its_box():
    assert words("<p><input type=checkbox>Signed<p><input type=checkbox checked> Paid") == "☐ Signed ☒ Paid"


@pytest.mark.parametrize(
    ("inset", "is_read"),
    [
        ("<aside><p>{}</p></aside>", True),
        ("<div class=share-price><p>{}</p></div>", True),
        ("<section id=comments><h2>Comments</h2><p>{}</p></section>", True),
        ("<section id=comments><h2>Comments</h2><div><b>Ana</b><p>{}</p></div></section>", False),
        ("<aside><p>{}</p><a href=/more>More</a></aside>", False),
        ("<aside class=promo><p>{}</p></aside>", False),
    ],
)
def test_plain_prose_inside_an_article_is_kept_whatever_its_box_is_called(read, inset, is_read):
    note = "Correction: the bridge was closed on Tuesday."
    body = f"<article><p>{FLOOD}</p><p>{RESCUE}</p>{inset.format(note)}<p>{BRIDGE}</p></article>"
    assert (note in read("a.html", page(body)).text) == is_read
