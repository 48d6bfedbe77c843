"""What a question demands outright: a period, a speaker, a decision, or the newest report.

No question set has enough of these to learn them from, so they move the ranker's logits by rule.
"""

from dataclasses import dataclass

import numpy as np

from slda.answering.field import unit
from slda.answering.passages import Passages
from slda.answering.periods import Periods, is_another_period, periods, subject_periods, written_on
from slda.answering.ranker import Ranked
from slda.answering.wording import has_quantity
from slda.core.arrays import FloatArray, IntArray
from slda.language.questions import Question, phrases
from slda.language.tokenizer import tokenize
from slda.scoring.focus import without_speakers

_BARRED = -20.0  # Below any sentence that is not.
_DOUBTED = -2.0  # Seven to one: "built in 1932" may still say why a bridge fell in 2024.
_FAVOURED = 3.0  # Twenty to one: a far better match by someone else still wins.
# A later report gives the same fact if it is nearly as likely an answer, or says much the same.
_NEARLY_AS_LIKELY, _MUCH_THE_SAME = 1.5, 0.45
# It must also meet this share of what the first meets of the question.
_MET_WITH_A_FIGURE, _MET_WITHOUT = 0.4, 0.75
_OPENING = 30  # Characters. A period named so early is the sentence's subject.


@dataclass(frozen=True)
class Demands:
    """`boost` adds to each sentence's logit. `listed` has a meeting's decisions, if they are all it asks."""

    boost: FloatArray
    listed: IntArray | None

    def bars(self, sentence: int) -> bool:
        return bool(self.boost[sentence] < _BARRED / 2)


def demands(passages: Passages, question: Question) -> Demands:
    collection, language = passages.collection, passages.collection.language
    subject, spoke = without_speakers(collection, question.subject)
    boost = _FAVOURED * spoke + _for_another_period(passages, question)
    acts, rest = np.zeros(len(collection), bool), subject
    for asks, does in (("asks_decisions", "decides"), ("asks_actions", "undertakes")):
        if question.kind in (None, "other") and phrases(asks, language).search(subject):
            rest, is_act = phrases(asks, language).sub(" ", rest), phrases(does, language).search
            acts |= [bool(is_act(text)) and text[-1] != "?" for text in passages.texts]
    acts &= (spoke > 0) | ~spoke.any()
    others = tokenize([phrases("about_meetings", language).sub(" ", rest)], language).content.ids
    if rest != subject and not len(others):
        return Demands(boost + 2 * _FAVOURED * acts, np.flatnonzero(acts & (boost > _BARRED / 2)))
    is_spoken = np.array([sentence.speaker is not None for sentence in collection.sentences])
    return Demands(boost + _FAVOURED * (acts & is_spoken), None)


def newest(passages: Passages, ranked: Ranked, demands: Demands, question: Question) -> int:
    """The place in `ranked` of the latest report of what its first sentence reports."""
    collection, features = passages.collection, ranked.shortlist.features
    dates = [written_on(collection.documents[owner]) for owner in collection.owners[ranked.sentences]]
    tokens, vectors = passages.own.tokens, passages.own.vectors
    spans = (tokens.ids[tokens.offsets[number] : tokens.offsets[number + 1]] for number in ranked.sentences)
    meanings = unit(np.array([vectors[span].sum(axis=0) for span in spans]))
    is_alike = (meanings @ meanings[0] >= _MUCH_THE_SAME) & (features["cosine"] >= features["cosine"][0] / 2)
    met, has_figure = features["soft_with_context"], features["gives_number"] > 0
    is_same_fact = is_alike | (ranked.logits >= ranked.logits[0] - _NEARLY_AS_LIKELY) | (met >= met[0])
    is_same_fact &= features["scattered"] <= features["scattered"][0]
    if has_figure[0] and question.kind not in ("name", "reason"):
        is_same_fact &= has_figure & (met >= _MET_WITH_A_FIGURE * met[0])
    else:
        is_same_fact &= met >= _MET_WITHOUT * met[0]
    later = [
        (date, -place)
        for place, (date, sentence) in enumerate(zip(dates, ranked.sentences.tolist(), strict=True))
        if date and is_same_fact[place] and not demands.bars(sentence)
    ]
    return -max(later)[1] if later and dates[0] else 0


def _for_another_period(passages: Passages, question: Question) -> FloatArray:
    """What a sentence loses by being about another period than the question. With a figure, it is barred."""
    asked, losses = periods(question.text), np.zeros(len(passages.texts))
    if not any(asked):
        return losses
    headings, nothing = [subject_periods(context) for context in passages.contexts], periods("")
    is_relative, sets_period = (
        phrases(name, passages.collection.language).search for name in ("relative_periods", "sets_period")
    )
    opened: dict[int, Periods] = {}
    for number, (text, paragraph) in enumerate(
        zip(passages.texts, passages.paragraphs.tolist(), strict=True)
    ):
        around = [opened.get(paragraph, nothing), headings[passages.sections[number]]]
        if is_another_period(asked, periods(text), *([] if is_relative(text[:_OPENING]) else around)):
            losses[number] = _BARRED if has_quantity(text, question) else _DOUBTED
        if sets_period(text) and any(opening := periods(text[:_OPENING])):
            opened[paragraph] = opening
    return losses
