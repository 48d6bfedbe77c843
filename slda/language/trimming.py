"""Dropping what a sentence can safely lose (`trim=true`)."""

import re

from slda.language.speech import TRANSCRIPTION_MARK

# Only an aside that renames, describes or points elsewhere: any other may qualify the claim.
_ASIDE = re.compile(
    r" \((?:an?|the|see|pictured|pronounced|also (?:called|known as)|or)\b[^()]*\)(?=[ ,.;:]|$)"
)
_LEADING_CONNECTIVE = re.compile(
    r"^(?:(?:However|Meanwhile|Also|Still|Yet|Indeed|Moreover|Furthermore|In addition|In fact|Nevertheless"
    r"|Nonetheless|Additionally) ?,|But(?! for\b)|And)(?: ?,)? (?=\w)"
)
# Not where the day is the point ("until Monday"), is set against another, or belongs to a name or date.
_DAY = "(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_ON_DAY = re.compile(
    rf"(?<!early)(?<!late)(?<!,)(?<! and)(?<! or) on {_DAY}(?: (?:morning|afternoon|evening|night))?"
    r"(?=\.$| (?:that|to|after|in|at|with|for|as|when|by)\b)"
)
_FILLER = re.compile(r"^(?:Uh|Um|Erm)(?: ?,|(?= [a-z]))|(?: ?,)?(?:^| )(?:uh|um|erm)(?: ?,)?(?= )")
_PRESENT_OR_FUTURE = re.compile(r"\b(?:is|are|am|be|will|shall|must|should|can|may|due)\b|['’](?:ll|re)\b")
_PAST = re.compile(r"\b(?:[a-z]{2,}ed|said|told|was|were|had|broke|rose|fell|won|lost|met|began|took|made)\b")
# An aside stays if it has a number, a negation, a hedge, an attribution, or a name that could be a source.
_MUST_STAY = re.compile(
    r"\d|[?\"“”]|n['’]t\b|\b(?i:no|not|non|never|none|nor|neither|nothing|nobody|without|except|unless|if|only|but"
    r"|although|though|yet|un\w+|cannot|deni\w+|deny|disput\w+|false\w*|wrong\w*|sic"
    r"|may|might|could|would|should|perhaps|maybe|possibl\w+|probabl\w+|likely|about|around|roughly|nearly|almost"
    r"|approximate\w*|estimat\w+|apparent\w*|seem\w*|appear\w*|alleg\w+|suppos\w+|presum\w+|suspect\w*|pending"
    r"|provisional\w*|preliminary|tentative\w*|rumou?r\w*|subject|least|most|some|expect\w*"
    r"|said|says?|told|tells?|wrote|writes?|accord\w+|per|via|source\w*|cit\w+|report\w*|claim\w*|argu\w+|believ\w+"
    r"|thinks?|thought|stat\w+|view|opinion|insist\w*|suggest\w*"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty"
    r"|seventy|eighty|ninety|hundreds?|thousands?|\w+illions?|dozens?|half|twice|double|first|second|third|quarter)\b"
    r"|[A-Z]"
)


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
        if is_past and len(re.findall(_DAY, trimmed)) == 1:
            trimmed = _ON_DAY.sub("", trimmed)
        trimmed = _LEADING_CONNECTIVE.sub("", trimmed)
        if text[0].isupper() and trimmed.partition(" ")[0].islower():
            trimmed = trimmed[0].upper() + trimmed[1:]
    return trimmed or text
