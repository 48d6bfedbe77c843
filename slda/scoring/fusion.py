"""The sentence score of Celikyilmaz 2010, section 3."""

from dataclasses import dataclass
from typing import NamedTuple

from slda.core.arrays import FloatArray, scaled
from slda.index.collection import Collection
from slda.scoring.meta_features import features_for
from slda.scoring.sumbasic import score_bi, score_uni
from slda.scoring.svm import Classifier


class Parts(NamedTuple):
    """Each sentence's P(l = 1 | x), ScoreUni and ScoreBi."""

    svm: FloatArray
    unigrams: FloatArray
    bigrams: FloatArray


def score_parts(collection: Collection, classifier: Classifier) -> Parts:
    probability = classifier.probability(features_for(classifier.machine, collection))
    return Parts(probability, score_uni(collection), score_bi(collection))


@dataclass(frozen=True)
class Fusion:
    """a, b and c, and the word overlap above which greedy selection discards a sentence."""

    svm: float
    unigram: float
    bigram: float
    overlap: float

    def score(self, parts: Parts) -> FloatArray:
        """a·P(l = 1 | x) + b·ScoreUni + c·ScoreBi, with the last two scaled to the first one's range."""
        return (
            self.svm * parts.svm + self.unigram * scaled(parts.unigrams) + self.bigram * scaled(parts.bigrams)
        )
