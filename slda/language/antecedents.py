"""Whether a sentence leans on the one before it, through a pronoun, a connective or a bare "the"."""

import re
from collections.abc import Container

from slda.language.stopwords import stop_words

# Pronouns and connectives that point back when they open a sentence.
_OPENERS = {
    "en": """he she they it his her their its him them this that these those but and however meanwhile also
        still yet instead indeed or nor then thus therefore hence moreover furthermore nevertheless
        nonetheless besides otherwise likewise similarly consequently additionally accordingly afterward
        afterwards subsequently such neither another others other plus which both elsewhere""",
    "de": """er sie es ihr ihre sein seine dies diese dieser dieses aber und doch jedoch auch außerdem zudem
        dennoch deshalb daher dabei damit denn oder so""",
    "es": "él ella ellos ellas su sus esto eso ese esa estos estas esos esas pero y además también",
    "fr": """il elle ils elles son sa ses leur leurs cela ceci celui celle ces cette mais et cependant
        toutefois pourtant aussi""",
    "it": "egli lui lei loro essi questo questa questi ciò ma e però tuttavia inoltre anche",
    "nl": "hij zij ze haar hun dit dat deze die maar en echter ook bovendien toch",
    "pt": """ele ela eles elas seu sua seus suas isso isto esse essa esses essas mas e porém contudo
        entretanto também""",
    "ru": "он она оно они его её их это этот эта эти но и а однако также",
}
_OPENER_SETS = {language: frozenset(words.split()) for language, words in _OPENERS.items()}
_UNSPACED_OPENER = re.compile("[他她它这這但彼]|然而|例如|此外|不过|因此|同时|[こそ][れの]|しかし|また")
_WORD = re.compile(r"[^\W_]+")

_LINKING_PHRASE = re.compile(
    r"(?:in (?:addition|fact|contrast|other words|turn|response|return|the meantime|any case)(?! to)"
    r"|for (?:example|instance)|as a result(?! of)|on the other hand|at the same time|even so|of course"
    r"|since then|by contrast|after all|a (?:similar|second|third)|step \d+|the (?:same|other|latter)"
    r"|(?:later|earlier|second|third|finally|so|there|here|again|no|yes),"
    r"|\w+ (?:this|that) (?:case|light|way|sense|example|point|reason|end|regard|context|situation|time)"
    r"|(?:\w+ ){1,2}(?:them|these|those(?! who)|such(?! as)|they|that(?=,)|this(?=,))"
    r"|[^,]{1,25}, (?:they|their|it(?= ))|[^,]{1,40}, (?:however|meanwhile|though|too)(?=,))(?!\w)",
    re.IGNORECASE,
)
# "The analysis was funded...": a lone noun after "The" names something that was introduced earlier.
_BARE_SUBJECT = re.compile(
    r"The ([a-z]+) (?:is|are|was|were|ha[sd]|have|will|would|also|sa(?:id|ys)|c[ao]mes?|[a-z]+ed)\b"
)
_PRONOUN_SPEAKS = re.compile(
    r"[,'\"”] ?(?:he|she|they) (?:said|says|added|adds|told|wrote|explained|noted)\b"
)
_PERSONAL = re.compile(r" (?:he|she|his|her|him)\b")
_NO_NAME = re.compile(r"\w{3,}(?:ing|ed|ly)|two|three|four|five|six|seven|eight|nine|ten|last|next|\w+ays?")
_SOMEONE = re.compile(
    r" (?!(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|I\b)[A-Z]"
    r"|(?:man|boy|girl|wife|husband|son|one|[a-z]{3}(?:er|or|ist|ant|ent|ian|ial))\b"
    r"(?<! after)(?<! later)(?<! earlier)(?<! under)(?<!other)(?<!ever)(?<!ment)"
)


def leans_back(text: str, language: str, subjects: Container[str] | None = None) -> bool:
    """`subjects` are the words that need no introduction; None admits any, as in a document's lead."""
    first = _WORD.search(text)
    if first is None:
        return True
    opener = first[0].lower()
    if language != "en":
        return opener in _OPENER_SETS.get(language, ()) or _UNSPACED_OPENER.match(opener) is not None
    if opener in _OPENER_SETS["en"] or _LINKING_PHRASE.match(text, first.start()):
        return True
    if subjects is not None and (bare := _BARE_SUBJECT.match(text)) and bare[1] not in subjects:
        return True
    pronoun = _PERSONAL.search(text)
    opens_with_name = (
        first[0][0].isupper() and opener not in stop_words("en") and not _NO_NAME.fullmatch(opener)
    )
    if pronoun and not opens_with_name and not _SOMEONE.search(text, first.end(), pronoun.start()):
        return True
    return _PRONOUN_SPEAKS.search(text) is not None
