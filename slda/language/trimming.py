"""Dropping what a sentence can safely lose (`trim=true`)."""

import re

from slda.language.lexicon import pattern, word_list
from slda.language.speech import TRANSCRIPTION_MARK

# Only an aside that renames, describes or points elsewhere: any other may qualify the claim.
_ASIDE = pattern(r" \(<aside_openings>\b[^()]*\)(?=[ ,.;:]|$)")
# An aside stays if it has a number, a quotation, a qualifier, or a name that could be a source.
_MUST_STAY = pattern(r"[\d?\"“”A-Z]|\b(?i:<qualifiers>|<numbers>)\b")
_LEADING_CONNECTIVE = pattern(r"^(?:<droppable_links> ?,|<conjunctions>)(?: ?,)? (?=\w)")
_DAY = pattern("<weekdays>")
# Not where the day is the point ("until Monday"), is set against another, or belongs to a name or date.
_NOT_NEEDED = "".join(f"(?<!{word})" for word in word_list("day_needed_after"))
_ON_DAY = pattern(_NOT_NEEDED + r" on <weekdays>(?: <times_of_day>)?(?=\.$| <after_day>\b)")
_FILLER = pattern(r"^(?=[A-Z][a-z]+\b)(?i:<fillers>)(?: ?,|(?= [a-z]))|(?: ?,)?(?:^| )<fillers>(?: ?,)?(?= )")
_PRESENT_OR_FUTURE = pattern(r"\b<present_verbs>\b|['’]<present_contractions>\b")
_PAST = pattern(r"\b(?:[a-z]{2,}ed|<past_verbs>)\b")


def trim_sentence(text: str, language: str) -> str:
    """The sentence less its asides, leading connective, weekday and fillers.

    Only English words are dropped, since only there can a hedge or a negation be told from an aside.
    """
    trimmed = " ".join(TRANSCRIPTION_MARK.sub(" ", text).split())
    if language == "en" and not re.search(r"[\"“”]|``|''", trimmed):  # A quotation stays as it was said.
        trimmed = _ASIDE.sub(lambda aside: aside[0] if _MUST_STAY.search(aside[0]) else "", trimmed)
        trimmed = _FILLER.sub("", trimmed).strip()
        # In a plan or a timetable, the day is the news.
        is_past = _PAST.search(trimmed) and not _PRESENT_OR_FUTURE.search(trimmed)
        if is_past and len(_DAY.findall(trimmed)) == 1:
            trimmed = _ON_DAY.sub("", trimmed)
        trimmed = _LEADING_CONNECTIVE.sub("", trimmed)
        if text[0].isupper() and trimmed.partition(" ")[0].islower():
            trimmed = trimmed[0].upper() + trimmed[1:]
    return trimmed or text
