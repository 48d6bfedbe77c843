"""The word lists in `data/`, as sets and as patterns. `data/english.txt` describes the format."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_NOTATION = {"(!": "(?!", "(": "(?:", ".": r"\.", "*": r"\w*", "+": r"\w+", ">": r"\b", "$": r"\W*$"}


def _read(paths: Iterable[Path]) -> dict[str, dict[str, list[str]]]:
    """Each list's entries, by name and then by language. tomllib takes longer to import than this to run."""
    lists: dict[str, dict[str, list[str]]] = {}
    text = re.sub("#.*", "", "\n".join(path.read_text("utf-8") for path in paths))
    for name, language, row in re.findall(r"(?m)^(\w+)\.?([\w-]*):(.*(?:\n .*)*)", text):
        entries = [phrase or word for phrase, word in re.findall(r'"([^"]+)"|(\S+)', row)]
        lists.setdefault(name, {}).setdefault(language or "en", []).extend(entries)
    return lists


LISTS = _read(sorted(Path(__file__).with_name("data").glob("*.txt")))


def word_list(name: str) -> tuple[str, ...]:
    """A list's entries in every language, in order."""
    return tuple(entry for entries in LISTS[name].values() for entry in entries)


@cache
def word_set(name: str, language: str | None = None) -> frozenset[str]:
    """A list's entries in one language, or else in all."""
    return frozenset(LISTS[name].get(language, ()) if language else word_list(name))


def pattern(shape: str, flags: int = 0, language: str | None = None) -> re.Pattern[str]:
    """Compile a regular expression in which `<name>` is any entry of that list, in `language` or in all."""
    return re.compile(re.sub(r"<(\w+)>", lambda name: _any_of(name[1], language), shape), flags)


def _any_of(name: str, language: str | None) -> str:
    entries = LISTS[name].get(language, ["(!)"]) if language else word_list(name)
    choices = re.sub(r"\(!?|[.*+>$]", lambda mark: _NOTATION[mark[0]], "|".join(entries))
    return "(?:" + re.sub(r"~(\d+)", r".{0,\1}", choices) + ")"
