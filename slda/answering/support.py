"""Which sentences go with an answer: those that it needs, and those that qualify it."""

from itertools import count, takewhile

import numpy as np

from slda.answering.passages import Passages
from slda.core.budget import Budget
from slda.core.records import Role
from slda.language.antecedents import leans_back
from slda.language.questions import phrases
from slda.language.statements import denies, figures
from slda.selection.candidates import REPEAT_SHARE


def with_support(
    passages: Passages, answers: list[int], most: int, budget: Budget, helped: bool = True
) -> list[int]:
    """Up to `most` of the `answers` that fit and do not repeat each other, each followed by its support."""
    chosen: list[int] = []
    taken: list[int] = []
    for answer in answers:
        group = [each for each in _inseparable(passages, answer) if each not in chosen]
        if (
            answer in chosen
            or _cost(passages, chosen + group, budget) > budget.capacity
            or any(_repeats(passages, answer, each) for each in taken)
        ):
            continue
        chosen += group
        taken.append(answer)
        for each in _helpful(passages, answer) if helped else ():
            if each not in chosen and _cost(passages, [*chosen, each], budget) <= budget.capacity:
                chosen.append(each)
        if len(taken) == most:
            break
    return chosen


def those_that_fit(passages: Passages, answers: list[int], budget: Budget) -> list[int]:
    """The `answers` that fit the budget with what they need, in order. There must be one."""
    costs = [_cost(passages, _inseparable(passages, each), budget) for each in answers]
    if min(costs) > budget.capacity:
        raise budget.too_small(min(costs))
    return [each for each, cost in zip(answers, costs, strict=True) if cost <= budget.capacity]


def _cost(passages: Passages, sentences: list[int], budget: Budget) -> int:
    collection = passages.collection
    return int(
        budget.costs([collection.texts[each] for each in sentences], collection.words[sentences]).sum()
    )


def _inseparable(passages: Passages, answer: int) -> list[int]:
    """The answer amid what it would mislead without: a list's lead-in before it, and a denial after."""
    collection = passages.collection
    owner, index = collection.owners[answer], collection.sentences[answer].index
    lead_ins = (passages.numbers.get(id(each)) for each in collection.needs[owner].get(index, ()))
    is_denied = _follows(passages, answer + 1) and denies(collection.texts[answer + 1])
    return [*(each for each in lead_ins if each is not None), answer, *([answer + 1] if is_denied else [])]


def _helpful(passages: Passages, answer: int) -> list[int]:
    """A row's column names, what the answer leans on, what limits or replies to it, and a list it opens."""
    collection, after = passages.collection, answer + 1
    text, language = collection.texts[answer], collection.language
    helpful = [passages.headers[answer]] if answer in passages.headers else []
    if _follows(passages, answer) and leans_back(text, language):
        helpful.append(answer - 1)
    if not _follows(passages, after):
        return helpful
    if text[-1] in "?？:：" or phrases("qualifies", language).search(collection.texts[after]):
        helpful.append(after)
    if text[-1] in ":：":
        helpful += takewhile(
            lambda each: _follows(passages, each) and collection.sentences[each].role is Role.ITEM,
            count(after),
        )
    return helpful


def _follows(passages: Passages, number: int) -> bool:
    """Whether a sentence stands right after the one before it in the collection."""
    sentences, owners = passages.collection.sentences, passages.collection.owners
    is_within = 0 < number < len(sentences) and owners[number] == owners[number - 1]
    return is_within and sentences[number].index == sentences[number - 1].index + 1


def _repeats(passages: Passages, one: int, other: int) -> bool:
    """Whether most of a sentence's content words are in the other, and it has no figure of its own."""
    content, texts = passages.own.tokens.content, passages.texts
    mine, theirs = (np.unique(content.ids[content.offsets[n] : content.offsets[n + 1]]) for n in (one, other))
    is_alike = np.isin(mine, theirs).sum() >= REPEAT_SHARE * min(len(mine), len(theirs))
    return bool(is_alike) and figures(texts[one]) <= figures(texts[other])
