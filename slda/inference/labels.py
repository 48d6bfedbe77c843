"""Sentence labels from a posterior."""

import numpy as np

from slda.core.arrays import BoolArray, FloatArray

# A lead of one token in a sentence of n moves the share by 1 / 2n, so this absorbs float32 rounding
# and still separates a lead from a tie in a sentence of 100,000 tokens.
TIE_TOLERANCE = 1e-6


def summary_labels(sentence_topics: FloatArray, num_summary_topics: int) -> BoolArray:
    """Mark the sentences whose summary topics outweigh the rest (Celikyilmaz 2010, eq. 3); a tie is 0.

    `sentence_topics` is θ̂, shaped (sentences, topics), with the summary topics first.
    """
    summary_share = sentence_topics[:, :num_summary_topics].sum(axis=1, dtype=np.float64)
    return summary_share > 0.5 + TIE_TOLERANCE
