import sys

import pytest

import slda
from slda.term_model import encoder


def test_the_encoder_answers_a_question_worded_unlike_the_text(stand_in_encoder):
    texts = ["Tarnwick rowers won a county race.", "Hospital doctors found a cure for marsh fever."]
    summary = slda.Summarizer(overrides=["encoder=minilm"]).summarize(texts, "physicians remedy", sentences=1)
    assert summary.text == texts[1]


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(slda.ConfigError, match=r"\[encoder\]"):
        encoder.embed(["A sentence."])
