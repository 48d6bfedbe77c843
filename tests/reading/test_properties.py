"""Arbitrary input: no crash, and every span leads back to its sentence."""

import io
import json
from itertools import pairwise

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slda.core.errors import InputError
from slda.core.records import Document
from slda.language.languages import count_words, detect_language
from slda.language.sentences import locate, split_sentences
from slda.language.tokenizer import tokenize
from slda.reading.documents import read_file
from slda.reading.file import File
from slda.reading.jsonl import LineEntry

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

WORDS = [
    "The",
    "river",
    "rose",
    "Dr.",
    "U.S.",
    "no.",
    "5",
    "p.m.",
    "河水",
    "é",
    "😀",
    "x" * 50,
    "so we go " * 12,
]
SIGNS = [
    *".!?。,:\"'“”«»()[]-•#|*<>\t\r\x00\x0c\x85\xa0\ufeff",
    "``",
    "''",
    ". ",
    "\n",
    "\n\n",
    "\n- ",
    *" " * 8,
]
MARKUP = ["\nAna: ", "{gap}", "&QL;", "OSLO (AP) -- ", "\n```\n", "<p>", "</p>", "<li>", "<TEXT>", "&amp;"]
CUE = "\n\n2\n00:00:01.000 --> 00:00:02.000\n"
pieces = st.sampled_from([*WORDS, *SIGNS, *MARKUP, CUE])
awkward = st.lists(pieces | pieces | st.text(max_size=3), max_size=60).map("".join)


def check(document, language=None):
    language = language or detect_language([document])
    sentences = split_sentences(document, language)
    for index, sentence in enumerate(sentences):
        assert 0 <= sentence.start < sentence.end <= len(document.text)
        assert sentence.text == " ".join(document.text[sentence.start : sentence.end].split()) != ""
        assert sentence.index == index
        assert count_words(sentence.text) >= len(sentence.text.split())
        assert (locate(document, sentence.start) is not None) == bool(document.marks)
    assert all(first.end <= second.start for first, second in pairwise(sentences))
    assert len(tokenize([sentence.text for sentence in sentences], language)) == len(sentences)
    return sentences


def check_file(name, data):
    try:
        document = read_file(File(name, data))[0]
    except InputError as error:
        assert str(error).startswith(f"{name} ")
        assert "\n" not in str(error)
    else:
        check(document)


@settings(seeded, max_examples=400)
@given(awkward | st.text(st.characters()), st.sampled_from(["en", "de", "zh", "el", "yo"]))
def test_every_span_leads_back_to_its_sentence(text, language):
    check(Document("a", text), language)


@seeded
@given(
    st.lists(
        st.sampled_from(["river", "Town", "rose.", "why?", '"so"', "(and", "\n", "\n\n", "we,"]), max_size=200
    )
)
def test_ordinary_words_are_never_lost(words):
    text = " ".join(words)
    assert " ".join(sentence.text for sentence in check(Document("a", text))).split() == text.split()


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.md", ""), ("a.html", "<p>"), ("a", "<DOC><TEXT>"), ("a.srt", CUE), ("a.vtt", "WEBVTT" + CUE)],
)
@seeded
@given(text=awkward)
def test_a_text_reader_takes_any_text(name, opening, text):
    check_file(name, (opening + text).encode())


@seeded
@given(st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(data):
    check_file("a", data)


printable = awkward.map(lambda text: text.encode("cp1252", "ignore").decode("cp1252")[:80])
printed_lines = st.tuples(
    st.integers(0, 400), st.integers(600, 700), st.sampled_from([0, 8, 11, 18]), printable
)


@settings(seeded, max_examples=25)
@given(
    st.lists(awkward.map(lambda text: "".join(c for c in text if c.isprintable() or c in "\n\t")), max_size=5)
)
def test_a_word_file_takes_any_paragraphs(paragraphs):
    file = docx.Document()
    for paragraph in paragraphs:
        file.add_paragraph(paragraph)
    file.save(saved := io.BytesIO())
    check_file("a.docx", saved.getvalue())


values = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=10) | st.lists(st.integers())
)
documents = st.fixed_dictionaries(
    {"id": values, "text": awkward | values}, optional={"title": values, "date": values}
)
options = dict.fromkeys(["query", "words", "language", "references"], values)


@seeded
@given(
    st.fixed_dictionaries(
        {"id": values, "documents": st.lists(documents, max_size=2) | values}, optional=options
    )
)
def test_any_json_is_a_cluster_or_an_error_that_names_its_line(record):
    try:
        cluster = LineEntry("a", "line 1", json.dumps(record).encode(), references=True).load()
    except InputError as error:
        assert str(error).startswith("line 1: ")
    else:
        for document in cluster.documents:
            check(document)
