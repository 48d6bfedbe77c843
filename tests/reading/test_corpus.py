import datetime
import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from slda.core.errors import InputError
from slda.core.records import Cluster, Document, Skipped
from slda.reading.corpus import corpus_entries, read_corpus

STORY = """<DOC>
<DOCNO> HNS20310303.0001 </DOCNO>
<SLUG> BC-RIVER-FLOOD </SLUG>
<HEADLINE>
River floods
town </HEADLINE>
<TEXT>
   The river rose on
Monday.
   Pell &AMP; Marrow will pay.
</TEXT>
</DOC>
"""
TOPICS = "<topic>\n<num> D3101A </num>\n<title> floods </title>\n<narr>\nWhat\nhappened?\n</narr>\n</topic>"
RECORD = {
    "id": "D3101A",
    "documents": [
        {
            "id": "HNS20310303.0001",
            "text": "The river rose on Monday.\n\nPell & Marrow will pay.",
            "title": "River floods town",
            "date": "2031-03-03",
        }
    ],
    "references": ["The café flooded.\n"],
    "query": "floods. What happened?",
    "words": 250,
}
DOCUMENT = Document(**RECORD["documents"][0] | {"date": datetime.date(2031, 3, 3)})
CLUSTER = Cluster("D3101A", (DOCUMENT,), ("The café flooded.\n",), "floods. What happened?", 250)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode("latin-1"))
    return folder


def jsonl(folder, *records):
    path = folder / "corpus.jsonl"
    path.write_text("\n".join(each if isinstance(each, str) else json.dumps(each) for each in records))
    return path


@pytest.fixture
def duc(tmp_path):
    files = {
        "docs/main/D3101A/HNS20310303.0001": STORY,
        "eval/ROUGE/models/D3101.M.250.A.B": "The café flooded.\n",
        "eval/ROUGE/peers/D3101.M.250.A.15": "A system's summary.",
        "eval/BE/models/D3101.M.250.A.B": "<parsed>",
        "duc2031_topics.sgml": TOPICS,
    }
    return write(tmp_path / "duc", files)


@pytest.fixture
def folders(tmp_path):
    files = {
        "flood/a.txt": "One.",
        "flood/more/b.txt": "Two.",
        "flood/empty.txt": "",
        "flood/query.txt": "What\r\nhappened?\r\n",
        "flood/references/1.txt": "It flooded.",
        "flood/references/.DS_Store": "junk",
        "d100a/a.txt": "Three.",
        ".git/config": "junk",
        "README": "About this corpus.",
    }
    return write(tmp_path / "folders", files)


def test_a_duc_folder_equals_its_json_lines_form(duc, tmp_path):
    (cluster,) = read_corpus(duc, references=True)
    assert replace(cluster, documents=(replace(cluster.documents[0], outline=()),)) == CLUSTER
    assert list(read_corpus(jsonl(tmp_path, RECORD), references=True)) == [CLUSTER]


def test_each_subfolder_is_a_cluster(folders):
    documents = (Document("a.txt", "One."), Document("more/b.txt", "Two."))
    skipped = (Skipped("empty.txt", "it is empty"),)
    assert list(read_corpus(folders, references=True)) == [
        Cluster("d100a", (Document("a.txt", "Three."),)),
        Cluster("flood", documents, ("It flooded.",), "What happened?", skipped=skipped),
    ]


def test_references_are_not_opened_unless_asked_for(duc, folders, tmp_path, monkeypatch):
    corpora, opened, real_open = [duc, folders, jsonl(tmp_path, RECORD | {"references": 7})], [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.append(path) or real_open(path, *a, **k))
    clusters = [cluster for corpus in corpora for cluster in read_corpus(corpus, references=False)]
    assert [cluster.references for cluster in clusters] == [()] * 4
    assert clusters[0].words == 250
    assert {path.parent.name for path in opened} & {"flood", "models", "references"} == {"flood"}


def test_entries_load_after_pickling_with_the_files_gone(duc, folders, tmp_path):
    corpora = [duc, folders, jsonl(tmp_path, RECORD)]
    expected = [cluster for corpus in corpora for cluster in read_corpus(corpus, references=True)]
    sent = pickle.dumps([entry for corpus in corpora for entry in corpus_entries(corpus, references=True)])
    shutil.rmtree(tmp_path)
    assert [entry.load() for entry in pickle.loads(sent)] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n \n"])
def test_json_lines_may_be_saved_in_any_unicode_form(tmp_path, encoding, newline):
    lines = [json.dumps(RECORD | {"id": name}, ensure_ascii=False) for name in ("D3101A", "b\u2028c")]
    (tmp_path / "c.jsonl").write_bytes((newline.join(lines) + newline).encode(encoding))
    first, second = read_corpus(tmp_path / "c.jsonl", references=True)
    assert (first, second.id) == (CLUSTER, "b\u2028c")


def test_json_lines_in_a_legacy_encoding_is_refused_by_name(tmp_path):
    (tmp_path / "c.jsonl").write_bytes(json.dumps(RECORD, ensure_ascii=False).encode("cp1252"))
    with pytest.raises(InputError, match="line 1: this is not UTF-8"):
        list(read_corpus(tmp_path / "c.jsonl", references=True))


def test_loose_but_clear_fields_are_accepted(tmp_path):
    documents = [
        {"id": 1, "text": "Half \ud83d.", "title": "", "date": "2031-03-03T16:40:00Z"},
        {"id": 2, "Text": "Two.", "date": "2031-03"},
        {"id": 3, "text": None},
    ]
    record = {"id": 7, "documents": documents, "words": "50", "language": "pt-BR", "query": None, "extra": 1}
    read = (
        Document("1", "Half \ufffd.", None, datetime.date(2031, 3, 3)),
        Document("2", "Two.", None, datetime.date(2031, 3, 1)),
    )
    assert list(read_corpus(jsonl(tmp_path, record), references=True)) == [
        Cluster("7", read, words=50, language="pt", skipped=(Skipped("3", "it has no text"),))
    ]


@pytest.mark.parametrize(
    ("line", "name", "message"),
    [
        ('{"id": "cut", "documents": [', "cut", "line 2: this is not JSON"),
        ("[1, 2]", "line 2", "must be a JSON object"),
        ("[" * 100_000, "line 2", "nested too deeply"),
        ({"documents": RECORD["documents"]}, "line 2", 'needs an "id"'),
        ({"id": "x", "documents": "text"}, "x", '"documents" must be a list'),
        ({"id": "x", "documents": []}, "x", "holds no documents"),
        ({"id": "x", "documents": [{"id": "a"}]}, "x", 'needs a "text"'),
        ({"id": "x", "documents": [{"id": "a", "text": ["One."]}]}, "x", '"text" must be a string'),
        ({"id": "x", "documents": RECORD["documents"] * 2}, "x", "document id .* is used twice"),
        ({"id": "x", "documents": [{"id": "a", "text": "One.", "date": "3/4/2031"}]}, "x", "not ISO 8601"),
        (RECORD | {"id": "x", "words": 0}, "x", "whole number above 0"),
        (RECORD | {"id": "x", "words": True}, "x", "whole number above 0"),
        (RECORD | {"id": "x", "language": "elvish"}, "x", "not a language code"),
        (RECORD, "D3101A", "cluster id .* is used twice"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_fails_alone(tmp_path, line, name, message):
    first, bad, last = corpus_entries(jsonl(tmp_path, RECORD, line, RECORD | {"id": "z"}), references=True)
    assert (first.load(), bad.id, last.load().id) == (CLUSTER, name, "z")
    with pytest.raises(InputError, match=message):
        bad.load()


def test_a_cluster_folder_without_text_fails_alone(tmp_path):
    bad, good = corpus_entries(write(tmp_path, {"a/x.txt": "", "b/x.txt": "One."}), references=False)
    assert good.load().documents[0].text == "One."
    with pytest.raises(InputError, match=r"cluster a: .*x\.txt is empty"):
        bad.load()


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone", "does not exist"), ("flat", "holds no clusters"), ("a.json", "on one line")],
)
def test_what_is_no_corpus_is_refused(tmp_path, name, message):
    write(tmp_path, {"flat/a.txt": "One.", "a.json": json.dumps([RECORD], indent=2)})
    with pytest.raises(InputError, match=message):
        list(read_corpus(tmp_path / name, references=False))


@pytest.mark.parametrize("size", [1946, 1947, 1948, 7000])
def test_a_line_past_the_limit_fails_alone(tmp_path, monkeypatch, size):
    monkeypatch.setattr("slda.reading.jsonl.MAX_FILE_BYTES", 2000)
    texts = {"a": "One.", "long": "x" * size, "c": "Three."}
    lines = (
        json.dumps({"id": name, "documents": [{"id": "d", "text": text}]}) for name, text in texts.items()
    )
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    first, long, last = corpus_entries(tmp_path / "corpus.jsonl", references=False)
    assert (first.load().id, long.id, last.load().id) == tuple(texts)
    with pytest.raises(InputError, match="line 2: the line has more than the limit"):
        long.load()


def test_a_reference_is_read_whatever_its_name(tmp_path):
    write(tmp_path, {"flood/a.txt": "One.", "flood/references/D0701.M.250.A.C": "It flooded."})
    assert next(read_corpus(tmp_path, references=True)).references == ("It flooded.",)
