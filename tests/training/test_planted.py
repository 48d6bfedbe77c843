"""Training must learn what the references reward, on a corpus where frequency points the other way."""

import json

import numpy as np
import pytest

import slda
from slda.cli.main import main
from slda.model_file import load_model

WORDS = 27  # Three sentences.


def plant(number):
    """Three documents of eight sentences. Each ends with its news, after chatter that repeats a few words."""
    rng = np.random.default_rng(number)
    words = ["".join(rng.choice(list("bdfgkmnprtvz"), 3)).join("oa") for _ in range(300)]
    chatter, rare = words[:12], iter(words[12:])

    def sentence(chosen):
        return f"Crews moved {' '.join(chosen)}."

    news, texts = [sentence([next(rare) for _ in range(7)]) for _ in range(3)], []
    for item in news:
        lines = [sentence([*rng.permutation(chatter)[:3], *(next(rare) for _ in range(4))]) for _ in range(7)]
        texts.append(" ".join([*lines, item]))
    return texts, news


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    with (folder / "corpus.jsonl").open("w") as corpus:
        for number in range(10):
            texts, news = plant(number)
            documents = [{"id": str(n), "text": text} for n, text in enumerate(texts)]
            cluster = {"id": str(number), "documents": documents, "references": [" ".join(news)]}
            print(json.dumps(cluster | {"words": WORDS}), file=corpus)
    quick = ["jobs=1", "device=cpu", "training.folds=2", "training.hidden=8"]
    assert main(["train", str(folder / "corpus.jsonl"), "-o", str(folder / "model.npz"), *quick]) == 0
    return folder / "model.npz"


@pytest.mark.parametrize("method", ["fused", "slda", "regression"])
def test_a_trained_method_finds_the_news_in_an_unseen_cluster(model, method):
    texts, news = plant(100)
    summary = slda.Summarizer(model, [f"method={method}"]).summarize(texts, words=WORDS)
    assert sorted(summary.text.splitlines()) == sorted(news)


@pytest.mark.parametrize("method", ["fused", "slda", "sumbasic"])
def test_the_shipped_model_does_not(method):
    texts, news = plant(100)
    assert slda.Summarizer(overrides=[f"method={method}"]).summarize(texts, sentences=1).text not in news


def test_the_svm_favours_the_news_and_the_fusion_trusts_it(model):
    texts, news = plant(101)
    ranking = slda.Summarizer(model, ["method=slda"]).summarize(texts).ranking
    assert {each.text for each in sorted(ranking, key=lambda each: each.parts["svm"])[-3:]} == set(news)
    assert load_model(model).card["fusion_rouge_2"] > 0.9
