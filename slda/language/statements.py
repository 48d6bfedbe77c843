"""What a sentence's words show: a verb, a negation, a figure, a denial or an instruction."""

from slda.language.lexicon import pattern

_VERB = pattern(r"\b(?:[a-z]+<verb_endings>|<verbs>)\b|\w['’]\w")
_NEGATION = pattern(r"(?i)\b<negations>\b")
_FIGURE = pattern(r"(?i)(?<!\w)-?\d+(?:[.,]\d+)*|\d+|\b<numbers>\b")
_DENIAL = pattern(
    r"(?:<before_denial> )?(?i:<denied_subjects>|<claims>)\b.{0,40}\b<falsehoods>\b"
    r"|.{1,60} <denying_verbs> (?:<denied_objects>|<claims>)"
)
_INSTRUCTION = pattern(r"(?i)\b<instructions>\b")


def has_verb(text: str) -> bool:
    """Whether English text shows any sign of a verb."""
    return _VERB.search(text) is not None


def is_negated(text: str) -> bool:
    return _NEGATION.search(text) is not None


def figures(text: str) -> set[str]:
    return set(_FIGURE.findall(text.lower()))


def denies(text: str) -> bool:
    """Whether a sentence calls the one before it false."""
    return _DENIAL.match(text) is not None


def without_instructions(query: str) -> str:
    return _INSTRUCTION.sub(" ", query)
