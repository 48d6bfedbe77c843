import numpy as np
import pytest

from slda.core.errors import ConfigError, InputError
from slda.inference.labels import summary_labels
from slda.inference.observations import observe, observe_tokens, observed_words
from slda.inference.records import Topics
from slda.language.tokens import Tokens


def test_words_are_numbered_by_first_use_and_gated_by_the_summary():
    cluster = observe([["rain", "dam"], [], ["dam", "mayor"]], ["dam", "unseen"])
    assert cluster.vocabulary == ("rain", "dam", "mayor")
    assert cluster.words.tolist() == [0, 1, 1, 2]
    assert cluster.sentences.tolist() == [0, 0, 2, 2]
    assert cluster.gate.tolist() == [False, True, True, False]


@pytest.mark.parametrize(
    ("sentences", "summary_words"), [("the dam", None), (["the dam", "broke"], None), ([["dam"]], "dam")]
)
def test_a_string_is_not_taken_for_a_list_of_letters(sentences, summary_words):
    with pytest.raises(InputError, match="not a string"):
        observe(sentences, summary_words)


def test_stop_words_leave_the_vocabulary():
    vocabulary, is_stop = ("the", "dam", "of", "rain"), np.array([True, False, True, False])
    tokens = Tokens(np.array([0, 3, 2, 0, 1, 3]), np.array([0, 2, 4, 6]), vocabulary, vocabulary, is_stop)
    cluster = observe_tokens(tokens, np.array([True, True, False, False]))
    assert cluster.vocabulary == ("dam", "rain")
    assert observed_words(tokens)[cluster.words].tolist() == [3, 1, 3]
    assert cluster.sentences.tolist() == [0, 2, 2]
    assert cluster.gate.tolist() == [False, True, False]


def test_a_tie_is_zero_in_single_precision_and_a_narrow_lead_is_one():
    tie = np.array([[0.1, 0.1, 0.3, 0.5]], dtype=np.float32)
    assert tie[0, :3].sum(dtype=float) > 0.5
    assert not summary_labels(tie, 3)[0]
    assert summary_labels(np.array([[5001, 5000]]) / 10_001, 1)[0]


@pytest.mark.parametrize(
    "setting", [{"summary": -1}, {"other": 0}, {"other": 513}, {"beta": 0}, {"other_alpha": float("nan")}]
)
def test_impossible_topics_are_refused_by_name(setting):
    with pytest.raises(ConfigError, match=f"topics.{next(iter(setting))} must be between"):
        Topics(**setting)
