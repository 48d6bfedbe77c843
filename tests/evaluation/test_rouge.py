import random
import unicodedata

import pytest
from rouge_score.rouge_scorer import RougeScorer

from slda.core.errors import InputError
from slda.evaluation.protocol import Protocol
from slda.evaluation.rouge import References, Score


def score(summary, references, **protocol):
    return References(references, Protocol(**protocol)).score(summary, rouge_l=True)


def test_references_are_pooled_and_each_clips_its_own_hits():
    scores = score("a a a b", ["a b c", "a a d e f"])
    assert scores.rouge_1 == Score(recall=(2 + 2) / 8, precision=(2 + 2) / (4 * 2))
    assert scores.rouge_2 == Score(recall=(1 + 1) / 6, precision=(1 + 1) / (3 * 2))
    assert scores.rouge_2.f1 == pytest.approx(1 / 3)
    assert scores.rouge_l == Score(recall=(2 + 2) / 8, precision=(2 + 2) / (4 * 2))


def test_su4_skips_at_most_four_words_and_leaves_out_the_last_unigram():
    # The reference has two grams: "a" and "a b".
    assert score("a 1 2 3 4 b", ["a b"]).rouge_su4 == Score(recall=1, precision=2 / (5 + 15))
    assert score("a 1 2 3 4 5 b", ["a b"]).rouge_su4.recall == 1 / 2


def test_one_reference_scores_as_rouge_score_does():
    words = ["Rivers", "river", "flooded", "flooding", "homes,", "the", "U.S.", "low-lying", "3.5", "of"]
    draw, theirs = random.Random(0), RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    for _ in range(20):
        reference, summary = (" ".join(draw.choices(words, k=size)) for size in (30, 20))
        ours, expected = score(summary, [reference]), theirs.score(reference, summary).values()
        for mine, other in zip((ours.rouge_1, ours.rouge_2, ours.rouge_l), expected, strict=True):
            assert (mine.precision, mine.recall, mine.f1) == pytest.approx(tuple(other))


def test_a_word_limit_cuts_the_references_only_if_asked():
    assert score("a b\nc d", ["a b c d"], words=2).rouge_1.recall == 1
    assert score("a b\nc d", ["a b c d"], words=2, cut_references=False).rouge_1.recall == 1 / 2


def test_a_byte_limit_counts_no_line_ends_and_splits_no_character():
    assert Protocol(bytes=6).cut("ab c\ndefg\nh").split() == ["ab", "c", "de"]
    assert Protocol(bytes=3).cut("ééé") == "é"


def test_a_word_limit_cuts_chinese_as_a_budget_counts_it():
    assert Protocol(words=2, language="zh").cut("河水上涨淹没农田") == "河水上涨"


def test_stop_words_can_be_removed():
    assert score("the of and levee", ["levee"]).rouge_1.precision == 1 / 4
    assert score("the of and levee", ["levee"], keep_stop_words=False).rouge_1.precision == 1


@pytest.mark.parametrize(
    ("language", "reference", "half"),
    [
        ("ru", "Река вышла из берегов", "река ВЫШЛА"),
        ("hi", "नदी में बाढ़ आई", "नदी बाढ़"),
        ("zh", "河水上涨", "河水"),
        ("ar", "فاض النهر يوم الثلاثاء", "فاض النهر"),
        ("pt", "inundação ação", unicodedata.normalize("NFD", "ação")),
    ],
)
def test_any_script_scores(language, reference, half):
    scores = score(half, [reference], language=language)
    assert scores.rouge_1 == scores.rouge_l == Score(recall=1 / 2, precision=1)


def test_wordnets_lists_join_irregular_forms(tmp_path):
    for name, entries in {"adj": "", "adv": "", "noun": "geese goose\n", "verb": "went go\n"}.items():
        (tmp_path / f"{name}.exc").write_text(entries)
    assert score("went", ["go"]).rouge_1.recall == 0
    assert score("went", ["go"], wordnet=tmp_path).rouge_1.recall == 1


def test_a_folder_without_wordnets_lists_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"has no adj\.exc"):
        score("went", ["go"], wordnet=tmp_path)


def test_an_empty_summary_scores_nothing():
    scores = score("", ["a b"])
    assert scores.rouge_1.f1 == scores.rouge_su4.f1 == scores.rouge_l.f1 == 0
