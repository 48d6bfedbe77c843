import pytest
from huggingface_hub import try_to_load_from_cache

import slda
from slda.term_model import encoder


def test_the_encoder_answers_a_question_worded_unlike_the_text(stand_in_encoder):
    texts = ["Tarnwick rowers won a county race.", "Hospital doctors found a cure for marsh fever."]
    summary = slda.Summarizer(overrides=["encoder=minilm"]).summarize(texts, "physicians remedy", sentences=1)
    assert summary.text == texts[1]


def test_offline_the_encoder_says_that_it_needs_a_download():
    encoder._load.cache_clear()
    with pytest.raises(slda.ConfigError, match="run it once online"):
        encoder.embed(["A sentence."])


def test_the_real_encoder_puts_a_paraphrase_closest(pretrained):
    if not try_to_load_from_cache(encoder.REPOSITORY, "onnx/model_quantized.onnx", revision=encoder.REVISION):
        pytest.skip("needs a run with encoder=minilm")
    doctors, physicians, rowers = encoder.embed(
        ["Doctors found a cure.", "Physicians discovered a remedy.", "Rowers found a boat."]
    )
    assert doctors @ physicians > 0.6 > doctors @ rowers
