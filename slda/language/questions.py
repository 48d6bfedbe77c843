"""What the wording of a question shows."""

import re
from dataclasses import dataclass
from functools import cache

from slda.language.boundaries import find_sentences
from slda.language.languages import count_words
from slda.language.lexicon import pattern
from slda.language.tokenizer import tokenize

# What a question may ask for, and the lists that show it: question words, and then nouns.
KINDS = {
    "number": ("asks_number", "names_number"),
    "time": ("asks_time", "names_time"),
    "name": ("asks_name", "names_name"),
    "reason": ("asks_reason", "names_reason"),
    "other": ("asks_other",),
}
# A title and a narrative are a topic. A few words ahead of a question are not.
_FEWEST_WORDS_OF_A_TOPIC = 12


@dataclass(frozen=True)
class Question:
    """`kind` is what it asks for, if it is put as a question. It `is_pointed` if a sentence could answer it.

    `subject` is its text, less "latest" and the like.
    """

    text: str
    subject: str
    kind: str | None
    is_pointed: bool
    wants_latest: bool


def read_question(text: str, language: str) -> Question:
    """The question `text`, as it is put in `language`.

    >>> read_question("How many homes are flooded now?", "en").kind
    'number'
    """
    text = " ".join(text.split())
    account, latest = (phrases(name, language) for name in ("asks_account", "asks_latest"))
    cues = (
        kind for kind, lists in KINDS.items() if any(phrases(each, language).search(text) for each in lists)
    )
    opening = _opening_kind(text, language)
    is_long = len(find_sentences(text, language)) > 2 and count_words(text) >= _FEWEST_WORDS_OF_A_TOPIC
    # "Who wrote the summary?" asks for no summary.
    is_topic = is_long or (account.search(text) and opening not in ("number", "time", "name"))
    is_put_as_question = bool(opening or set("?？؟") & set(text))
    # Where words have no spaces between them, a phrase's match is the whole clause.
    subject = latest.sub(" ", account.sub(" ", text) if is_topic else text) if " " in text else text
    has_subject = len(tokenize([subject], language).content.ids) > 0
    kind = next(cues, opening)
    is_pointed = is_put_as_question and has_subject and not is_topic
    return Question(text, subject, kind, is_pointed, latest.search(text) is not None)


def _opening_kind(text: str, language: str) -> str | None:
    """What the question word asks for, if the text opens with one."""
    rest = phrases("asks_politely", language).sub("", text).lstrip(" ¿")
    return next((kind for kind, (words, *_) in KINDS.items() if phrases(words, language).match(rest)), None)


@cache
def phrases(name: str, language: str) -> re.Pattern[str]:
    """A pattern for a list of `data/questions.txt`, which matches nothing in a language that lacks it."""
    return pattern(rf"(?i)(?<!\w)<{name}>(?!(?<=\w)\w)", language=language)
