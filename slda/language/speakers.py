"""Who speaks each turn of a transcript."""

import re
from collections.abc import Sequence
from functools import lru_cache

from slda.language.lexicon import word_set

_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AP]M)?[\])]?"
_NAME = r"(?P<name>[^\W\d][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,5})"
# "[00:01] Ms. Okoro (Treasurer): text", or a name and a time on a line of their own.
_LABEL = re.compile(
    rf"(?:>> ?)?(?:{_TIME}[ \t-]{{1,4}})?{_NAME}(?: ?\([^\n]{{1,160}}?\))?"
    rf"(?:(?: {_TIME})? ?(?::(?=\s|$)|：)|\s{{1,4}}{_TIME}$)\s*"
)
_LINES_PER_TURN = 12  # Even wrapped turns are shorter on average; rarer labels are headings.


def find_labels(lines: Sequence[str]) -> dict[int, tuple[str, int]]:
    """For each line that opens a turn, the speaker and the label's length; nothing unless a transcript.

    "Oswick: 40 homes flooded" is no turn, so labels count only when they open a good share of the lines,
    and someone speaks twice or all the names are in capitals.
    """
    labels = {number: label for number, line in enumerate(lines) if (label := read_label(line))}
    names = {name for name, _ in labels.values()}
    are_turns = len(names) < len(labels) or (len(names) > 1 and all(map(str.isupper, names)))
    return labels if are_turns and len(labels) * _LINES_PER_TURN > len(lines) else {}


def read_label(line: str) -> tuple[str, int] | None:
    """The name and length of what could be a speaker's label at the start of a line."""
    match = _LABEL.match(line) if ":" in line or "：" in line else None
    return (match["name"], match.end()) if match and _is_name(match["name"]) else None


@lru_cache(maxsize=1_000)
def _is_name(name: str) -> bool:
    words = name.split()
    if words[0].lower() in word_set("fields"):
        return False
    if len(words) == 1:
        return name.isascii() or name.lower() != name.upper() or len(name) <= 5  # Longer is a Chinese clause.
    return not any(word.islower() and word not in word_set("name_particles") for word in words)
