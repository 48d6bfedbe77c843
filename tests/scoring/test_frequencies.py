import numpy as np
import pytest

from slda.scoring.meta_features import feature_names, meta_features
from slda.scoring.sumbasic import score_bi, score_uni, sumbasic_order
from slda.term_model.background import CELLS, Background, cells

TEXTS = "Rivers flood towns. Rivers flood farms.", "Rivers rise. Crews work."


def test_terms_are_words_and_adjacent_pairs_within_a_sentence(collection_of):
    collection = collection_of(*TEXTS)
    terms, stems = collection.terms, collection.tokens.vocabulary
    pairs = zip(terms.left, terms.right, terms.counts, strict=True)
    counts = {(stems[left], stems[right]): count for left, right, count in list(pairs)[terms.num_words :]}
    assert counts == {
        ("river", "flood"): 2,
        ("flood", "town"): 1,
        ("flood", "farm"): 1,
        ("river", "rise"): 1,
        ("crew", "work"): 1,
    }
    held = collection.terms_of(["rivers flood, rivers flood", "rivers often flood"], times=1)
    assert held[terms.is_bigram].sum() == 1
    assert held[stems.index("river")] == 2


def test_score_uni_and_score_bi_are_mean_probabilities(collection_of):
    collection = collection_of(" ".join(TEXTS))
    np.testing.assert_allclose(score_uni(collection), [6 / 30, 6 / 30, 4 / 20, 2 / 20])
    np.testing.assert_allclose(score_bi(collection), [3 / 12, 3 / 12, 1 / 6, 1 / 6])


def test_one_repetitive_document_does_not_outweigh_two_that_agree(collection_of):
    scores = score_uni(collection_of("Cats, cats, cats, cats.", "Rivers flood.", "Floods swell rivers."))
    assert scores[1] > scores[0]


def test_sumbasic_moves_on_once_a_word_is_used(collection_of):
    collection = collection_of("Rivers flood. Rivers flood rivers. Crews work. Crews rest, sleep, eat.")
    assert score_uni(collection)[1] > score_uni(collection)[2]
    assert list(sumbasic_order(collection.terms, np.ones(4), np.ones(4, bool)))[:2] == [0, 2]


def test_a_meta_feature_is_the_documents_share_of_a_common_word(collection_of):
    features = dict(zip(feature_names(2), meta_features(collection_of(*TEXTS), 2).T, strict=True))
    assert features["unigram_1"] == pytest.approx([2 / 3, 2 / 3, 1 / 3, 0])
    assert features["bigram_1"] == pytest.approx([1, 1, 0, 0])
    assert features["rank_in_document"] == pytest.approx([1, 0.5, 1, 0.5])


def test_the_background_finds_a_term_from_another_cluster(collection_of):
    counts = np.zeros(CELLS, int)
    counts[cells(collection_of("Rivers flood."))] = 25
    background = Background.from_counts(counts, 100, "en")
    # The terms: crew, watch, river, flood, and then the three pairs.
    shares = background.shares(collection_of("Crews watched rivers flooding."))
    assert shares == pytest.approx([0, 0, 0.25, 0.25, 0, 0, 0.25], abs=0.01)
    assert background.shares(collection_of("Flüsse steigen.", language="de")) is None
