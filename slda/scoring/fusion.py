"""The sentence score of Celikyilmaz 2010, section 3."""

from dataclasses import dataclass

from slda.core.arrays import FloatArray, scaled


@dataclass(frozen=True)
class Fusion:
    """a, b and c, and the word overlap above which greedy selection discards a sentence."""

    svm: float
    unigram: float
    bigram: float
    overlap: float

    def score(self, probability: FloatArray, score_uni: FloatArray, score_bi: FloatArray) -> FloatArray:
        """a·P(l = 1 | x) + b·ScoreUni + c·ScoreBi, with the last two scaled to the first one's range."""
        return self.svm * probability + self.unigram * scaled(score_uni) + self.bigram * scaled(score_bi)
