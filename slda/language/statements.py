"""What a sentence's words show: a verb, a negation, a figure, a denial or an instruction."""

from slda.language.lexicon import pattern
from slda.language.punctuation import RAISED_DIGITS

_VERB = pattern(r"\b(?:[a-z]+<verb_endings>|<verbs>)\b|\w['’]\w")
_NEGATION = pattern(r"(?i)\b<negations>\b")
_EXPONENT = rf"(?:[⁺⁻]?[{RAISED_DIGITS}]+|\^(?:\([^()]{{1,20}}\)|\w+))?"
_FIGURE = pattern(rf"(?i)(?:(?<!\w)-?\d+(?:[.,]\d+)*|\d+){_EXPONENT}|\b<numbers>\b")
_MARKED_YEAR = pattern(rf"^((?:1[5-9]|20)\d\d)[{RAISED_DIGITS}^].*")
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
    """Its numbers, each with its exponent. What is raised after a year is a note's mark."""
    return {_MARKED_YEAR.sub(r"\1", figure) for figure in _FIGURE.findall(text.lower())}


def denies(text: str) -> bool:
    """Whether a sentence calls the one before it false."""
    return _DENIAL.match(text) is not None


def without_instructions(query: str) -> str:
    return _INSTRUCTION.sub(" ", query)
