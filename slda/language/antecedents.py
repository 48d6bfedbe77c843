"""Whether a sentence leans on the one before it, through a pronoun, a connective or a bare "the"."""

import re
from collections.abc import Container

from slda.language.languages import stop_words
from slda.language.lexicon import pattern, word_list, word_set

_WORD = re.compile(r"[^\W_]+")
_UNSPACED_OPENER = pattern("<unspaced_openers>")
_LINKING_PHRASE = pattern(
    r"(?i)(?:<links>|<numbered_links> \d+)(?!\w)|(?:\w+ ){1,2}<early_links>"
    r"|[^,]{1,25}, <links_after_comma>|[^,]{1,40}, <inserted_links>,"
)
# "The analysis was funded...": a lone noun after "The" names something that was introduced earlier.
_BARE_SUBJECT = pattern(r"The ([a-z]+) (?:<after_bare_noun>|[a-z]+ed)\b")
_PRONOUN_SPEAKS = pattern(r"[,'\"”] ?<speaker_pronouns> <speech_verbs>\b")
_PERSONAL = pattern(r" <personal_pronouns>\b")
_NO_NAME = pattern(r"\w{3,}<not_name_endings>|<not_names>")
_NO_PERSON = "".join(f"(?<!{ending})" for ending in word_list("not_persons"))
_SOMEONE = pattern(r" (?!<weekdays>|I\b)[A-Z]|(?:<person_nouns>|[a-z]{3}<person_endings>)\b" + _NO_PERSON)


def leans_back(text: str, language: str, subjects: Container[str] | None = None) -> bool:
    """`subjects` are the words that need no introduction; None admits any, as in a document's lead."""
    if (first := _WORD.search(text)) is None:
        return True
    opener = first[0].lower()
    is_opener = opener in word_set("openers", language)
    if language != "en":
        return is_opener or _UNSPACED_OPENER.match(opener) is not None
    if is_opener or _LINKING_PHRASE.match(text, first.start()):
        return True
    if subjects is not None and (bare := _BARE_SUBJECT.match(text)) and bare[1] not in subjects:
        return True
    pronoun = _PERSONAL.search(text)
    is_name = first[0][0].isupper() and opener not in stop_words("en") and not _NO_NAME.fullmatch(opener)
    if pronoun and not is_name and not _SOMEONE.search(text, first.end(), pronoun.start()):
        return True
    return _PRONOUN_SPEAKS.search(text) is not None
