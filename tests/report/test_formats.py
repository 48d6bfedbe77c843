import json
import os
import re
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from slda.core.errors import ConfigError
from slda.core.records import Document
from slda.core.summary import Citation
from slda.report.formats import FORMATS, render

LAYOUTS = [(format, False) for format in FORMATS] + [("text", True)]
CONTROLS = "a\x1b[2J\x1b]0;title\x07\x08\x00\x7f\x9b\u202e\u2066" + os.fsdecode(b"\xff") + "z"


def test_a_pipe_gets_one_sentence_a_line_with_its_source(summary):
    assert render(summary, "text") == (
        "The levee failed on Tuesday.\t[report.pdf, p. 3]\n"
        "Repairs start in May.\t[briefing.srt, 1:02:05, Mayor, trimmed]\n"
    )


def test_tabs_and_line_breaks_in_a_name_add_no_row_or_column(saturated):
    [line] = render(saturated("a\tb\nc\rd\u2028e\x0cf\x85g"), "text").splitlines()
    assert line.count("\t") == 1


def test_a_terminal_gets_wrapped_sentences_and_numbered_sources(summary, monkeypatch):
    monkeypatch.setenv("COLUMNS", "44")
    assert render(summary, "text", terminal=True).splitlines() == [
        "Question: Why did it fail?",
        "",
        "- The levee failed on Tuesday. [1, p. 3;",
        "  also 3]",
        "- Repairs start in May. [2, 1:02:05, Mayor,",
        "  trimmed]",
        "",
        "Sources (3 of 4)",
        "[1] report.pdf (Levee report, 2031-03-04)",
        "[2] briefing.srt",
        "[3] wire.txt",
    ]


def test_chinese_is_wrapped_to_the_terminals_columns(saturated, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    lines = render(saturated("河水上涨" * 30), "text", terminal=True).splitlines()
    assert max(sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line) for line in lines) <= 40


def test_markdown_numbers_its_citations(summary):
    assert render(summary, "markdown") == (
        "# Why did it fail?\n\n"
        "> Warning: the search was cut short\n\n"
        "- The levee failed on Tuesday. [1, p. 3; also 3]\n"
        "- Repairs start in May. [2, 1:02:05, Mayor, trimmed]\n\n"
        "## Sources\n\n"
        "1. report.pdf (Levee report, 2031-03-04)\n2. briefing.srt\n3. wire.txt\n\n"
        "## Skipped\n\n"
        "- scan.pdf: it has no text layer\n\n<!-- Written by slda. -->\n"
    )


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.text("\\`*_[](){}<>&#|~!+-=.:;/\"' 1a", min_size=1).map(str.strip).filter(bool))
@example("<script>alert(1)</script> ![x](y.png) &amp; **b**")
@example("1. one")
@example("--- | ---")
def test_markdown_shows_users_text_as_it_is(saturated, text):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens, plain = (parser.parse(render(saturated(t), "markdown", ranking=True)) for t in (text, "WORD"))
    assert [token.type for token in tokens] == [token.type for token in plain]
    for token, expected in zip(tokens, plain, strict=True):
        if token.type == "inline":
            shown = expected.children[0].content.replace("WORD", text)
            assert [(child.type, child.content) for child in token.children] == [("text", shown)]


def test_json_has_the_spans_agreement_and_parts(summary):
    record = json.loads(render(summary, "json"))
    assert record["summary"] == "The levee failed on Tuesday.\nRepairs start in May."
    first, second = record["sentences"]
    assert summary.documents[3].text[first["start"] : first["end"]] == first["text"]
    assert (first["document"], first["index"], first["page"], first["score"]) == ("report.pdf", 60, 3, 0.75)
    assert first["parts"] == {"svm": 0.5, "graph": 0.25}
    assert [other["document"] for other in first["also_in"]] == ["wire.txt"]
    assert (second["time"], second["speaker"], second["trimmed"]) == (3725.5, "Mayor", True)
    assert record["themes"][second["theme"]] == {"words": ["repairs"], "share": 0.125}
    assert record["skipped"] == [{"document": "scan.pdf", "reason": "it has no text layer"}]
    assert record["warnings"] == ["the search was cut short"]


def test_json_keeps_every_character_of_a_name(saturated):
    assert json.loads(render(saturated(CONTROLS), "json"))["sentences"][0]["document"] == CONTROLS


@pytest.mark.parametrize(("format", "terminal"), LAYOUTS)
def test_no_control_character_is_written(saturated, format, terminal):
    output = render(saturated(CONTROLS), format, ranking=True, terminal=terminal)
    assert {c for c in output if unicodedata.category(c) in ("Cc", "Cf", "Cs")} <= {"\n", "\t"}


@pytest.mark.parametrize(("format", "terminal"), LAYOUTS)
def test_only_trimmed_sentences_are_marked(summary, format, terminal):
    mark = '"trimmed": true' if format == "json" else "trimmed"
    assert mark in render(summary, format, terminal=terminal)
    assert mark not in render(replace(summary, sentences=summary.sentences[:1]), format, terminal=terminal)


@pytest.mark.parametrize(("format", "terminal"), LAYOUTS)
def test_the_ranking_is_there_only_when_asked_for(summary, format, terminal):
    assert "Nothing of note" in render(summary, format, ranking=True, terminal=terminal)
    assert "Nothing of note" not in render(summary, format, terminal=terminal)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_long_list_of_agreeing_documents_is_counted(summary, format):
    copies = tuple(Document(f"copy{n}.txt", "The levee failed.") for n in range(30))
    also_in = tuple(Citation(copy.id, 0, 0, 17, None, None, None) for copy in copies)
    sentences = (replace(summary.sentences[0], also_in=also_in),)
    assert "and 22 more" in render(
        replace(summary, sentences=sentences, documents=summary.documents + copies), format
    )


def test_the_page_holds_a_long_source_only_near_its_passage(summary):
    report, sentence = summary.documents[3], summary.sentences[0]
    padding = "far away " * 100_000
    book = replace(report, text=padding + report.text + padding)
    moved = replace(
        sentence, start=sentence.start + len(padding), end=sentence.end + len(padding), also_in=()
    )
    page = render(replace(summary, sentences=(moved,), documents=(book,)), "html")
    assert re.findall("<mark [^>]*>(.*?)</mark>", page) == [sentence.text]
    assert page.count("[…]") == 2
    assert len(page) < 30_000


def test_an_unknown_format_is_named(summary):
    with pytest.raises(ConfigError, match="'pdf'"):
        render(summary, "pdf")


def test_only_the_page_needs_jinja():
    check = "import sys, slda.report.formats; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
