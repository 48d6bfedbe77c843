import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import hydra
import numpy as np
import pytest

import slda
import slda.api

WATER = (
    "Floodwater damaged the Tarnwick pumping station and left half of the town without drinking water. "
    "Tankers will deliver drinking water to the market square twice a day during the repairs. "
    "Engineers expect drinking water to return to every home within ten days."
)
FOOTBALL = [
    "The Tarnwick football club won the county cup final on Saturday. "
    "Supporters of the football club celebrated the cup win all night.",
    "The football club will parade the county cup on Sunday. "
    "Two late goals gave the football club its first cup in forty years.",
    "The county cup final drew the largest football crowd in club history. "
    "A local bakery has made cakes in the colours of the football club.",
]
STEERED = ["fused", "slda", "slda_ilp", "graph", "icsi", "regression", "sumbasic"]


def test_every_sentence_leads_back_to_its_source(summarizer, flood):
    summary = summarizer.summarize([flood], words=120)
    texts = {document.id: document.text for document in summary.documents}
    assert 80 < len(summary.text.split()) <= 120
    for sentence in [*summary.sentences, *summary.ranking]:
        assert " ".join(texts[sentence.document][sentence.start : sentence.end].split()) == sentence.text


def test_the_ranking_has_every_sentence_once_and_best_first(summarizer, flood):
    ranking = summarizer.summarize(flood).ranking
    scores = [sentence.score for sentence in ranking]
    assert scores == sorted(scores, reverse=True)
    for document in {sentence.document for sentence in ranking}:
        indices = sorted(sentence.index for sentence in ranking if sentence.document == document)
        assert indices == list(range(len(indices)))


@pytest.mark.parametrize("method", STEERED)
def test_a_question_outweighs_a_larger_story(method):
    summarizer = slda.Summarizer(overrides=[f"method={method}"])
    assert "football" in summarizer.summarize([*FOOTBALL, WATER], words=32).text
    answer = summarizer.summarize([*FOOTBALL, WATER], "When will the drinking water return?", words=32)
    assert all("drinking water" in sentence.text for sentence in answer.sentences)


def test_a_question_that_names_a_speaker_gets_what_they_said(summarizer):
    turns = [
        "Ana Velmor: The harbour budget covers two new ferries for the winter.",
        "Tom Brindle: The harbour budget leaves nothing for dredging the berth.",
        "Ana Velmor: Thank you, Tom Brindle, we will vote on the harbour budget soon.",
        "Tom Brindle: My crews have waited three years for a deeper berth.",
    ]
    summary = summarizer.summarize("\n".join(turns), "What did Tom Brindle say?", sentences=1)
    assert summary.sentences[0].speaker == "Tom Brindle"


@pytest.mark.parametrize("query", ["What happened to imports?", "Maine", "the talks"])
def test_a_subject_that_shares_a_stem_with_an_instruction_still_steers(summarizer, query):
    trade = "Talks on lobster imports from Maine broke down in the spring."
    assert summarizer.summarize([*FOOTBALL, trade], query).text == trade


def test_a_model_that_never_met_a_question_is_still_steered_by_one():
    summarizer = slda.Summarizer()
    terms = summarizer.model.term_model
    heeds = np.tile(["query" not in name for name in terms.names], 2)[:, None]
    deaf = replace(terms, hidden_weights=terms.hidden_weights * heeds)
    summarizer.model = replace(summarizer.model, term_model=deaf, knows_queries=False)
    assert "Tankers" in summarizer.summarize(" ".join([*FOOTBALL, WATER]), "tankers", sentences=1).text


@pytest.mark.parametrize(
    ("query", "answer"), [("Which mill is closed?", "mill"), ("Who resigned?", "resigned")]
)
def test_the_sentence_that_answers_is_chosen_at_any_budget(summarizer, flood, query, answer):
    assert answer in summarizer.summarize(flood, query, sentences=1).text
    assert answer in summarizer.summarize(flood, query, words=50).text


def test_the_answer_opens_the_summary_whatever_the_stop_list_of_its_language(summarizer):
    text = "El puente sobre el río cerrará en marzo. El empleo cayó un diez por ciento en la comarca."
    assert summarizer.summarize(text, "¿Cómo está el empleo?").sentences[0].text.startswith("El empleo")


def test_a_method_without_a_verdict_reports_a_question_that_nothing_touches():
    summarizer = slda.Summarizer(overrides=["method=slda"])
    summary = summarizer.summarize(FOOTBALL, "Describe the volcanic eruptions")
    assert "touches the query" in summary.warnings[0]
    assert summary.text == summarizer.summarize(FOOTBALL).text


@pytest.mark.parametrize("override", ["method=lead", "experiment=slda_duc2007"])
def test_a_question_is_never_ignored_in_silence(override):
    summary = slda.Summarizer(overrides=[override]).summarize(FOOTBALL, "Who baked cakes?")
    assert "the query was not used" in summary.warnings[0]


def test_syndicated_copies_count_once_and_are_cited(summarizer):
    alone = summarizer.summarize([*FOOTBALL, WATER], words=100)
    copied = summarizer.summarize([*FOOTBALL, WATER, WATER.replace(" the ", "\nthe "), WATER], words=100)
    assert copied.text == alone.text
    water = next(sentence for sentence in copied.sentences if sentence.document == "text-4")
    assert [citation.document for citation in water.also_in] == ["text-5", "text-6"]


def test_a_second_question_does_not_split_again_until_a_file_changes(tmp_path, monkeypatch):
    calls, collect = [], slda.api.collect
    monkeypatch.setattr(slda.api, "collect", lambda *a, **k: calls.append(1) or collect(*a, **k))
    (tmp_path / "a.txt").write_text(WATER)
    summarizer = slda.Summarizer()
    summarizer.summarize([tmp_path], "tankers")
    summarizer.summarize([tmp_path], "engineers")
    assert len(calls) == 1
    (tmp_path / "a.txt").write_text(FOOTBALL[0])
    assert "football" in summarizer.summarize([tmp_path]).text


def test_a_blank_text_or_folder_among_good_ones_does_not_stop_the_run(summarizer, tmp_path):
    (tmp_path / "empty.txt").touch()
    summary = summarizer.summarize([" ", WATER, tmp_path])
    assert {skipped.document for skipped in summary.skipped} == {"text-1", str(tmp_path / "empty.txt")}
    assert {sentence.document for sentence in summary.sentences} == {"text-2"}


def test_threads_share_one_summarizer(summarizer, flood):
    jobs = [([flood], "levee"), (FOOTBALL, None), ([flood], None), ([WATER], "tankers")] * 4
    expected = [summarizer.summarize(*job) for job in jobs]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: summarizer.summarize(*job), jobs)) == expected


def test_it_works_inside_a_hydra_app_and_prints_nothing(capfd):
    with hydra.initialize(version_base=None):
        summary = slda.Summarizer(overrides=["method=graph", "seed=417"]).summarize(FOOTBALL)
        assert hydra.compose(overrides=["+mine=1"]) == {"mine": 1}
    assert summary.method == "graph"
    assert capfd.readouterr() == ("", "")


def test_a_summary_can_be_pickled(summarizer):
    summary = summarizer.summarize(FOOTBALL)
    assert pickle.loads(pickle.dumps(summary)) == summary


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sources": []}, "no text"),
        ({"sources": [b"bytes"]}, "not bytes"),
        ({"sources": [slda.Document("a", None)]}, "text must be a str"),
        ({"sources": [slda.Document("a", WATER, date="2031-03-04")]}, "date must be a date"),
        ({"sources": {"a": WATER}}, "not dict"),
        ({"sources": [__file__]}, "pass Path"),
        ({"sources": [WATER], "language": 3}, "language must be text"),
        ({"sources": [slda.Document("a", WATER)] * 2}, "2 documents have the id"),
        ({"sources": [WATER], "words": 0}, "above 0"),
        ({"sources": [WATER], "words": 3}, "no sentence fits a budget of 3 words"),
        ({"sources": [WATER], "words": 9, "bytes": 90}, "one budget"),
        ({"sources": [WATER], "query": 7}, "query must be text"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(arguments, message):
    with pytest.raises(slda.InputError, match=message):
        slda.summarize(**arguments)


def test_fit_topics_puts_summary_topics_first_and_none_gives_plain_lda():
    sentences = [["river", "flood", "town"], ["cup", "town", "river"]]
    gated = slda.fit_topics(sentences, {"river"}, overrides=["topics.summary=1", "topics.other=2"])
    assert gated.topic_words.shape == (3, 4)
    assert gated.vocabulary[gated.topic_words[0].argmax()] == "river"
    plain = slda.fit_topics(sentences, None, overrides=["topics.other=5"])
    assert plain.sentence_topics.shape == (2, 5)
    np.testing.assert_allclose(plain.sentence_topics.sum(axis=1), 1, rtol=1e-5)


def test_a_default_run_imports_nothing_heavy(flood):
    script = "import slda, sys, pathlib; slda.summarize(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script, flood], capture_output=True, text=True, check=True)
    assert not {"torch", "pyro", "sklearn", "nltk", "highspy", "jinja2"} & set(run.stdout.split())
