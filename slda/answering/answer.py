"""From a question to its answer, what supports that answer, and the verdict."""

from dataclasses import dataclass, replace

import numpy as np

from slda.answering.features import shortlist
from slda.answering.passages import Passages
from slda.answering.ranker import AnswerModel, Ranked, rank
from slda.answering.reranker import Rerank
from slda.answering.rules import Demands, demands, newest
from slda.answering.support import those_that_fit, with_support
from slda.core.arrays import FloatArray
from slda.core.budget import Budget
from slda.core.summary import Answer, Verdict
from slda.index.collection import Collection
from slda.language.questions import Question

# Both were chosen by cross-validation on the training questions. A wrong refusal is the worse fault.
FOUND_FROM = 0.6
OFF_TOPIC_BELOW = 0.4
_CLOSE = 0.8  # In logits: about half as likely.
_MOST_ANSWERS = 3  # Past these, a reader is better served by a new question.
_FEW_OF_THE_WORDS = 0.4  # Under this share, most of a topic is about something else.


@dataclass(frozen=True)
class Reply:
    """`sentences` are in reading order, and `scores` has every sentence's share of the ranker's belief."""

    answer: Answer
    collection: Collection
    sentences: list[int]
    scores: FloatArray
    warnings: tuple[str, ...] = ()

    @property
    def is_final(self) -> bool:
        """Whether this is the whole brief. If not, the question is a topic to be covered."""
        return self.answer.pointed or self.answer.verdict == "none"


def answer_question(
    passages: Passages, question: Question, budget: Budget, model: AnswerModel, rerank: Rerank | None
) -> Reply:
    """The best answer first. A topic gets no sentences here, but only its verdict or a refusal."""
    demanded, judge = demands(passages, question), model.plain
    ranked = rank(judge.ranker, shortlist(passages, question, demanded.boost), demanded.boost)
    scores = np.zeros(len(passages.texts))
    if rerank and model.reranked:
        judge, texts = model.reranked, ranked.for_reranker(passages)
        ranked = rank(judge.ranker, ranked.reranked(rerank(question.subject, texts)), demanded.boost)
    scores[ranked.sentences] = np.exp(ranked.logits)
    confidence, on_topic = judge.chances(ranked)

    def reply(verdict: Verdict, confidence: float, sentences: list[int], is_pointed: bool = True) -> Reply:
        encoder = None if judge is model.plain else "minilm"
        answer = Answer(verdict, round(confidence, 3), ranked.shortlist.missing, is_pointed, encoder)
        return Reply(answer, passages.collection, sentences, scores)

    if demanded.listed is not None and (listed := demanded.listed.tolist()):
        listed = those_that_fit(passages, listed, budget)
        return reply("unsure", confidence, with_support(passages, listed, len(listed), budget, helped=False))
    if not question.is_pointed:
        return reply(_verdict_on_topic(ranked, on_topic), on_topic, [], is_pointed=False)
    if demanded.bars(ranked.sentences[0]):
        return reply("none", 0.0, [])
    if on_topic < OFF_TOPIC_BELOW:
        return reply("none", confidence, [])

    first = newest(passages, ranked, demanded, question) if question.wants_latest else 0
    if ranked.logits[first] < ranked.logits[0] - _CLOSE:
        confidence /= 2  # It was judged of the first, and only a rule says that this is the same fact.
    is_found = confidence >= FOUND_FROM and demanded.listed is None
    if not is_found and _is_talked_over(passages, question, demanded):
        return reply("unsure", on_topic, [], is_pointed=False)
    best = int(ranked.sentences[first])
    allowed = [each for each in ranked.sentences.tolist() if not demanded.bars(each)]
    if (fitting := those_that_fit(passages, [best, *allowed], budget)[0]) != best:
        stand_in = reply("unsure", 0.0, with_support(passages, [fitting], 1, budget))
        return replace(stand_in, warnings=("the likeliest answer does not fit: raise the budget",))
    # Beside the latest report, older ones would mislead.
    answers = [best] if question.wants_latest else _nearly_as_likely(ranked, demanded, is_found)
    return reply(
        "found" if is_found else "unsure", confidence, with_support(passages, answers, _MOST_ANSWERS, budget)
    )


def _is_talked_over(passages: Passages, question: Question, demanded: Demands) -> bool:
    """In a conversation, a what, how or why that no one sentence answers is answered over many turns."""
    is_open = question.kind in ("reason", "other") and not question.wants_latest
    return is_open and demanded.listed is None and demanded.boost.min() >= 0 and passages.is_conversation


def _nearly_as_likely(ranked: Ranked, demanded: Demands, is_found: bool) -> list[int]:
    """The first, and others that stand alone: a doubtful answer is not worth a second sentence."""
    is_near = ranked.logits >= ranked.logits[0] - (_CLOSE if is_found else 2 * _CLOSE)
    is_near[1:] &= ranked.shortlist.features["leans"][1:] == 0
    return [each for each in ranked.sentences[is_near].tolist() if not demanded.bars(each)]


def _verdict_on_topic(ranked: Ranked, on_topic: float) -> Verdict:
    """The verdict was learned from pointed questions, so a topic is declined only if its words agree."""
    overall = ranked.shortlist.overall
    if not ranked.shortlist.missing or on_topic >= OFF_TOPIC_BELOW:
        return "found"
    return "none" if overall["present_evenly"] < _FEW_OF_THE_WORDS else "unsure"
