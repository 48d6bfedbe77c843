"""How a sentence ends."""

import re

STOPS = ".!?…。！？｡؟۔।॥።։។။"
CLOSERS = "\"'”’“‘»«›‹)]）」』】*_ \u00a0\u202f"
EMOJI = "\u2600-\u260f\u2613-\u27bf\U0001f000-\U0001faff\ufe0f\u200d"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_RAISED = f"[{RAISED_DIGITS}ⁿᵃᵇᶜᵈᵉ⁽⁾†‡]"
_MARK = rf"{_RAISED}++(?:[,˒⁻–-] ?{_RAISED}++)*+|\^(?:\([^()]{{1,20}}\)|\w{{1,4}})|\[[^\[\]]{{1,22}}\]"
# A stop, and the reference marks after it. Plain digits are a mark only after a word, unlike "3.12" or "p.4".
REFERENCE_AFTER_STOP = re.compile(
    rf"[{STOPS}][\"'”’»)]{{0,2}}+(?=\S)(?P<marks>(?:{_MARK}){{1,8}}+(?:(?!\S)|(?<=[^\0-~])|(?=[^\0-~]))"
    r"|(?:(?<=[a-zß-ÿа-я]{2}[.!?])|(?<=[%)\"”][.!?])|(?<=[.!?][\"”)]))"
    r"\d{1,3}(?:[,–-]\d{1,3}){0,8}+(?=\s+[\"“]?[A-ZÀ-ÞА-Я]|\s*\Z))"
)

_STOPS = tuple(STOPS)
_EMOJI = re.compile(f"[{EMOJI}]")
_LONGEST_MARKS = 48


def ends_sentence(text: str) -> bool:
    """Whether text ends in a stop, which quotation marks or reference marks may follow, or in an emoji."""
    if text.rstrip(CLOSERS).endswith(_STOPS):
        return True
    if text[-1:].isalpha() and text[-1].isascii() and "^" not in text[-5:]:  # Most wrapped lines.
        return False
    marks = REFERENCE_AFTER_STOP.finditer(text, max(len(text) - _LONGEST_MARKS, 0))
    return _EMOJI.match(text[-1:]) is not None or any(mark.end() == len(text) for mark in marks)
