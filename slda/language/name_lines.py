"""Transcripts that put each speaker's name on a line of its own, where it looks like a heading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from slda.language.lexicon import pattern, word_list, word_set
from slda.language.speakers import TIME, Label, is_heading, is_name, is_spoken

# "Ida Corwen", "Ida Corwen -- Chief Financial Officer", "0:03 Ida Corwen (Norvale)" or just "0:03".
_NAME_LINE = re.compile(
    rf"(?:{TIME}[\s-]*+)?(?P<name>[^\s:(][^:(]{{0,50}}?)??"
    rf"(?:(?:,| [-–—|]{{1,2}}) (?P<post>[^:]{{1,100}}?)| \([^()]{{1,60}}\))?(?:\s++{TIME})?"
)
# A quick look, which spares that pattern most lines of prose.
_LIKELY = pattern(r"[^a-z\s]\S*+(?! (?!<name_particles> )[a-z]).*+(?<![?!,;。？！।\"'”])")
_REPLIES = word_set("stop_words", "en") | word_set("replies")
_NAME_ENDS = word_list("name_ends")
_LONGEST_LINE = 120  # Characters, with a post and a firm.
_OPENING = 400  # Characters of a turn, in which speech should show.
_LINES_PER_TURN = 60  # Prepared remarks are long.


def find_name_lines(lines: Sequence[str]) -> dict[int, Label]:
    """A label for each line that names a speaker, or is a post, a time or a heading beside such a line."""
    short = (at for at, line in enumerate(lines) if 0 < len(line) <= _LONGEST_LINE)
    unstopped = (at for at in short if lines[at][-1] != "." or lines[at].endswith(_NAME_ENDS))
    names = {
        at: name for at in unstopped if _LIKELY.match(lines[at]) and (name := _name_on(lines[at])) is not None
    }
    if len(names) < 2:
        return {}
    labels: dict[int, Label] = {}
    turns: dict[int, str] = {}
    for _, group in groupby(enumerate(names), lambda pair: pair[1] - pair[0]):
        run = [at for _, at in group]
        # Headings and lists of those present come before the name, and a post or a time after it.
        people = [at for at in run if names[at] and not is_heading(names[at]) and run[-1] + 1 < len(lines)]
        labels |= {at: Label(None, 0) for at in run if is_heading(names[at]) or at in people}
        if people:
            turns[people[-1]] = name = names[people[-1]]
            own = (at for at in run if at >= people[-1] or not names[at])
            labels |= {at: Label(name, len(lines[at])) for at in own}
    return labels if _is_conversation(lines, turns) else {}


def _name_on(line: str) -> str | None:
    """The name that is all of a line, "" if that is a time, or else None."""
    if not (match := _NAME_LINE.fullmatch(line)):
        return None
    name, post = match["name"] or "", match["post"] or ""
    if not name:
        return None if post or ":" not in line else ""
    if any(word.islower() and len(word) > 3 for word in post.split()) or not is_name(name):
        return None
    if post and " " not in name and "," in line and not is_heading(post):
        name = f"{name}, {post}"  # The surname came first.
    return None if name.lower() in _REPLIES else name


def _is_conversation(lines: Sequence[str], turns: dict[int, str]) -> bool:
    """Whether people take turns. A heading recurs too, but it is made of common words and says no "I"."""
    uses = Counter(turns.values())
    if len(uses) < 2 or len(turns) * _LINES_PER_TURN < len(lines):
        return False
    is_timed = all(any(re.search(TIME, line) for line in lines[max(at - 1, 0) : at + 2]) for at in turns)
    offices = {name for name in uses if name.split()[0].lower() in word_set("offices")}
    if not (is_timed or offices or len(uses) < len(turns)):
        return False
    used = set(re.findall(r"\w+", " ".join(lines)))
    proper = offices | {name for name in uses if _is_proper(name, used)}
    if 2 * len(proper) <= len(uses) or not (is_timed or offices or any(uses[name] > 1 for name in proper)):
        return False
    said = (" ".join(lines[first + 1 : last])[:_OPENING] for first, last in pairwise([*turns, len(lines)]))
    spoken = sum(map(is_spoken, said))
    are_full_names = all(" " in name or name in offices for name in uses)
    return (4 if are_full_names else 2) * spoken >= len(turns)


def _is_proper(name: str, used: set[str]) -> bool:
    """Whether a name has no figure, is no acronym, and has a word that the text never has in lower case."""
    is_acronym = " " not in name and name[1:2].isupper()
    return not (is_acronym or any(map(str.isdigit, name)) or used.issuperset(name.lower().split()))
