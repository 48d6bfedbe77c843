"""The same documents and seed give the same summary, however they arrive."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import slda
from slda.brief.ordering import reading_order
from slda.cli.main import main
from slda.config.compose import choices
from slda.core.cores import one_blas_thread
from slda.core.records import Cluster
from slda.index.collection import collect


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"]}


def said(summary):
    return [(sentence.text, sentence.score) for sentence in summary.sentences]


@pytest.mark.parametrize("method", choices("method"))
def test_texts_in_any_order_give_the_same_summary(method, flood):
    summarizer = slda.Summarizer(overrides=[f"method={method}"])
    texts = [file.read_text("utf-8") for file in sorted(flood.iterdir())]
    expected = said(summarizer.summarize(texts, words=150))
    for seed in range(3):
        assert (
            said(summarizer.summarize(random.Random(seed).sample(texts, len(texts)), words=150)) == expected
        )


def test_the_command_a_corpus_and_the_api_agree_on_reversed_files(summarizer, flood, tmp_path, capsys):
    files = sorted(flood.iterdir(), reverse=True)
    documents = [{"id": file.name, "text": file.read_text("utf-8")} for file in files]
    (tmp_path / "corpus.jsonl").write_text(json.dumps({"id": "flood", "documents": documents}))
    expected = summarizer.summarize(flood).text
    for arguments in ([*files, "--format", "json"], ["--corpus", tmp_path / "corpus.jsonl"]):
        assert main(["summarize", *map(str, arguments)]) == 0
        assert json.loads(capsys.readouterr().out)["summary"] == expected


def test_undated_documents_are_told_in_the_order_of_their_names():
    texts = {
        "part 10": "Rain spoiled the harvest.",
        "part 9": "Crews cut barley.",
        "part 1": "It was a long hard year.",
    }
    documents = [slda.Document(name, text) for name, text in texts.items()]
    collection = collect(Cluster("c", tuple(documents)), stemmer="snowball")
    order = reading_order(
        collection,
        np.arange(3),
        np.array([9.0 * (each.id == "part 1") for each in collection.documents]),
        None,
    )
    assert [collection.documents[owner].id for owner in collection.owners[order]] == [
        "part 1",
        "part 9",
        "part 10",
    ]


def test_lead_starts_with_the_first_files_by_name(flood):
    summary = slda.Summarizer(overrides=["method=lead"]).summarize(flood, sentences=2)
    assert {Path(each.document).name[:10] for each in summary.sentences} == {"2031-03-04", "2031-03-05"}


def test_scores_are_computed_on_one_blas_thread_and_the_hosts_count_comes_back(flood, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "slda.term_model.network.sigmoid", lambda x: seen.append(blas_threads()) or x * 0 + 0.5
    )
    with threadpool_limits(2):
        slda.summarize(flood)
        assert (seen, blas_threads()) == ([{1}], {2})


def test_the_limit_holds_until_the_last_caller_leaves():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() == {1}
        second.__exit__(None, None, None)
        assert blas_threads() == {2}
