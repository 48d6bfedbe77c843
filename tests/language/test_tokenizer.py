import unicodedata

import numpy as np
import pytest

from slda.core.errors import ConfigError
from slda.language.languages import stop_words
from slda.language.lexicon import LISTS, word_list
from slda.language.statements import figures
from slda.language.tokenizer import tokenize


def stems(text, language="en", **options):
    tokens = tokenize([text], language, **options)
    return [tokens.vocabulary[token] for token in tokens.ids]


def content(text, language="en"):
    tokens = tokenize([text], language).content
    return [tokens.spellings[token] for token in tokens.ids]


def test_texts_keep_their_own_tokens_even_when_empty():
    tokens = tokenize(["Floods closed X.", "", "?!", "Flooding"], "en")
    assert tokens.vocabulary == ("flood", "close", "x")
    assert tokens.spellings == ("floods", "closed", "x")
    assert tokens.ids.tolist() == [0, 1, 2, 0]
    assert tokens.offsets.tolist() == [0, 3, 3, 3, 4]
    assert (tokens.ids.dtype, tokens.offsets.dtype) == (np.int32, np.int64)
    assert len(tokenize([], "en")) == 0


def test_hyphens_apostrophes_and_points_split_words_as_rouge_does():
    assert stems("The town’s well-known 3.7") == ["the", "town", "s", "well", "known", "3", "7"]


def test_fillers_are_stop_words_but_content_words_are_not():
    assert content("Um, yeah, they didn't fire a million, uh, bill") == ["fire", "million", "bill"]


def test_a_stem_does_not_depend_on_its_company():
    words = ["willing", "will", "being", "beings", "have", "having", "mining"]
    together = tokenize(words, "en")
    for word, token in zip(words, together.ids, strict=True):
        alone = tokenize([word], "en")
        assert (alone.vocabulary[0], alone.is_stop[0]) == (
            together.vocabulary[token],
            together.is_stop[token],
        )


@pytest.mark.parametrize(
    "spelling", [unicodedata.normalize("NFD", "CAFÉ fire"), "ca\xadfé ﬁre", "ｃａｆé™ fire"]
)
def test_other_encodings_of_a_word_give_the_same_stem(spelling):
    assert stems(spelling) == stems("café fire")


def test_transcription_marks_and_emoji_yield_no_token():
    assert stems("boat {disfmarker} [Laughter] ❤️ {river}") == ["boat", "river"]


def test_porter_is_nltks_and_differs_from_snowball():
    assert stems("generously", stemmer="porter") == ["gener"]
    assert stems("generously") == ["generous"]
    with pytest.raises(ConfigError, match="snowball or porter"):
        stems("a", stemmer="lancaster")


def test_other_languages_have_their_own_stems_and_stop_words():
    assert len(set(stems("Brücke Brücken", "de"))) == 1
    assert content("die Brücke und der Fluss", "de") == ["brücke", "fluss"]
    assert stems("madaraja", "sw") == ["madaraja"]


def test_combining_marks_stay_inside_a_word():
    assert len(stems("किताब पुस्तकालय", "hi")) == 2


def test_chinese_and_japanese_become_pairs_and_runs():
    assert content("青岚市的地铁B线", "zh") == ["青岚", "岚市", "地铁", "b", "线"]
    assert content("フェリーが欠航しました", "ja") == ["フェリー", "欠航"]


@pytest.mark.parametrize(
    ("text", "typed"),
    [("10⁶", "10 6"), ("2019¹", "2019 1"), ("1½", "1 1/2"), ("floods³", "floods 3"), ("CO₂ km²", "CO2 km2")],
)
def test_raised_digits_join_no_figure(text, typed):
    assert stems(text) == stems(typed)


def test_figures_keep_their_exponents_but_not_a_note_on_a_year():
    assert figures("10⁶, 10⁴, 10⁻⁴ and 2^(k+1) in 2019¹") == {"10⁶", "10⁴", "10⁻⁴", "2^(k+1)", "2019"}


@pytest.mark.parametrize(
    ("language", "question", "topics"),
    [
        ("ru", "Какая была вода и где эта тема?", "вода тема"),
        ("es", "¿Cómo está el empleo y el paro en el estado?", "empleo paro estado"),
        ("pt", "Como está o trabalho no sistema?", "trabalho sistema"),
        ("de", "Was ist mit der Zeit und der Ware?", "zeit ware"),
        ("fr", "Quel est l'état de l'or ?", "état or"),
        ("it", "Che cosa è il lavoro del governo?", "cosa lavoro governo"),
        ("hi", "घर में क्या है?", "घर"),
        ("sr", "Где је вода?", "вода"),
    ],
)
def test_no_noun_is_a_stop_word_even_by_its_stem(language, question, topics):
    assert content(question, language) == topics.split()


def test_every_detected_language_has_a_list_of_our_own():
    detected = {pair.split("=")[1] for pair in word_list("language_of_script")}
    assert detected.union(*(LISTS[name] for name in LISTS if name.isupper())) == set(LISTS["stop_words"])


@pytest.mark.parametrize("language", sorted(LISTS["stop_words"].keys() - {"km", "lo", "my"}))
def test_stop_words_are_spelled_as_the_tokenizer_spells_them(language):
    assert content(" ".join(stop_words(language)), language) == []
