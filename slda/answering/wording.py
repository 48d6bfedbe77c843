"""How a shortlisted sentence is put: where it has the question's words, and what it offers beside them."""

import re
from itertools import pairwise

import numpy as np

from slda.answering.passages import Passages
from slda.core.arrays import FloatArray, IntArray
from slda.language.antecedents import leans_back
from slda.language.lexicon import pattern
from slda.language.questions import Question, phrases
from slda.language.statements import figures, is_negated
from slda.language.tokens import Tokens

_CLAUSE, _PHRASE = 10, 3  # In words.
_TIME = pattern(r"\b(?:1\d{3}|20\d\d|<month_names>|<weekdays>)\b|\d ?[年月世]|\d(?:th|st|nd|rd) century")
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-ÞА-Я]\w+")


def wording(passages: Passages, question: Question, asked: Tokens, best: IntArray) -> dict[str, FloatArray]:
    """A column for each feature, over the sentences `best`. `asked` is the question, tokenized."""
    tokens, language = passages.own.tokens, passages.collection.language
    rows = []
    for number in best.tolist():
        ids = tokens.ids[tokens.offsets[number] : tokens.offsets[number + 1]].tolist()
        words = [tokens.vocabulary[word] for word in ids]
        rows.append(_placing(words, asked, question) | _offers(passages.texts[number], question, language))
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def has_quantity(text: str, question: Question) -> bool:
    """Whether it has a figure that is no date, and that the question lacks."""
    return bool(figures(_TIME.sub("", text)) - figures(question.text))


def _placing(words: list[str], asked: Tokens, question: Question) -> dict[str, float]:
    """Whether the question's words are side by side, in its order, in one clause, early, and by a number."""
    wanted, content = ([asked.vocabulary[word] for word in each.ids] for each in (asked, asked.content))
    found = {place: word for place, word in enumerate(words) if word in content}
    clauses = ({word for place, word in found.items() if 0 <= place - start < _CLAUSE} for start in found)
    together = max(map(len, clauses), default=0)
    beside = (word for place in found for word in words[max(place - _PHRASE, 0) : place + _PHRASE + 1])
    return {
        "pairs": len(set(pairwise(wanted)) & set(pairwise(words))) / max(len(wanted) - 1, 1),
        "in_order": len(set(pairwise(content)) & set(pairwise(found.values()))) / max(len(content) - 1, 1),
        "together": together / max(len(content), 1),
        "scattered": 1 - together / len(set(found.values())) if found else 0,
        "opens": 1 / (1 + min(found) / _PHRASE) if found else 0,
        "trails": min(found) / len(words) if found else 0,
        "number_beside": question.kind == "number" and bool(figures(" ".join(beside)) - set(wanted)),
    }


def _offers(text: str, question: Question, language: str) -> dict[str, float]:
    """What the sentence has that the question lacks, and whether that is the kind of thing asked for."""

    def count_new(found: list[str]) -> int:
        return sum(each.lower() not in question.text.lower() for each in found)

    offers = {
        "number": has_quantity(text, question),
        "time": count_new(_TIME.findall(text)) > 0,
        "name": min(count_new(_NAME.findall(text)), 3) / 3,
        "reason": phrases("gives_reason", language).search(text) is not None,
        "other": phrases("defines", language).search(text) is not None,
    }
    return {
        **{f"gives_{kind}": value for kind, value in offers.items()},
        **{f"gives_asked_{kind}": value * (question.kind == kind) for kind, value in offers.items()},
        "asks": bool(set("?？") & set(text[-3:])),
        "negates": is_negated(text) and not is_negated(question.text),
        "leans": leans_back(text, language),
    }
