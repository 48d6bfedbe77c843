import shutil

import numpy as np
import pytest
from huggingface_hub import constants

import slda
from slda.answering.fetching import SHA_256, fetch, find_reranker
from slda.answering.reranker import Reranker
from slda.cli.main import main

QUESTION = "Who stepped down?"


@pytest.fixture
def elsewhere(pretrained, tmp_path, monkeypatch):
    """A copy of the reranker in a user's folder, on a machine whose cache is empty."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    (tmp_path / "copy").mkdir()
    for name in SHA_256:
        shutil.copy(pretrained / name, tmp_path / "copy")
    return tmp_path / "copy"


def test_the_logits_are_those_of_the_models_own_card(pretrained):
    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    scores = Reranker(pretrained).scores("How many people live in Berlin?", texts)
    assert scores == pytest.approx([8.607, -4.320], abs=0.01)


def test_the_question_of_the_readme_is_answered_first(pretrained, flood):
    first = slda.summarize([flood], "Why did the levee fail?", words=100).sentences[0]
    assert any(cause in first.text for cause in ("leaking", "from underneath", "heavy rain"))


def test_the_number_of_threads_changes_nothing(pretrained):
    reranker, texts = (
        Reranker(pretrained),
        [f"The wall is {n} metres high{' indeed' * n}." for n in range(20)],
    )
    np.testing.assert_array_equal(*(reranker.scores("How high?", texts, jobs) for jobs in (1, 2)))


@pytest.mark.parametrize(("encoder", "used"), [("auto", "minilm"), ("minilm", "minilm"), ("null", None)])
def test_the_answer_says_which_encoder_was_used(pretrained, flood, encoder, used):
    answer = slda.Summarizer(overrides=[f"encoder={encoder}"]).summarize([flood], QUESTION).answer
    assert (answer.encoder, answer.could_rerank) == (used, False)


def test_without_the_reranker_the_default_goes_on_and_downloads_nothing(flood, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("a download"))
    answer = slda.summarize([flood], QUESTION).answer
    assert (answer.encoder, answer.could_rerank) == (None, True)


def test_offline_a_demand_for_the_reranker_says_what_to_do(flood, capsys):
    with pytest.raises(slda.ModelError, match="slda fetch"):
        slda.Summarizer(overrides=["encoder=minilm"]).summarize([flood], QUESTION)
    assert main(["fetch"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_folder_is_taken_instead_of_a_download(elsewhere, flood):
    assert find_reranker() is None
    assert main(["fetch", str(elsewhere)]) == 0
    shutil.rmtree(elsewhere)
    assert slda.summarize([flood], QUESTION).answer.encoder == "minilm"


def test_other_weights_are_refused(elsewhere):
    (elsewhere / "model.safetensors").write_bytes(b"other")
    with pytest.raises(slda.ModelError, match=r"is not the model\.safetensors"):
        fetch(elsewhere)
    assert find_reranker() is None


def test_a_damaged_copy_is_named_and_fetching_mends_it(elsewhere, flood):
    (fetch(elsewhere) / "model.safetensors").write_bytes(b"torn")
    with pytest.raises(slda.ModelError, match="damaged: run `slda fetch`"):
        slda.summarize([flood], QUESTION)
    fetch(elsewhere)
    assert slda.summarize([flood], QUESTION).answer.encoder == "minilm"
