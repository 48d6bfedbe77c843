"""Quoted mail, which counts only where its original is absent."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from slda.core.records import Role
from slda.language.boundaries import find_sentences
from slda.reading.content import Block, Content, Run
from slda.reading.text import visible

Words = tuple[str, ...]

# What a mail program adds when it turns HTML into text, and the words and stops, which any wrapping keeps.
_LINK = re.compile(r"<(?:https?|mailto|tel):[^<>]*>|\[(?:cid|image):[^\[\]]*\]")
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W_]+|(?<!\.)[.!?。](?![\w.])")
_FEWEST_WORDS = 5  # A shorter piece may be part of its neighbour, cut off at an abbreviation.


def without_known_history(contents: list[Content], plain: Iterable[str] = ()) -> list[Content]:
    """Each content of one cluster, less the quoted sentences that it or another holds in its own words.

    What several replies quote stays in the earliest that names its author. `plain` has the cluster's
    plain text files, which may be originals too.
    """
    quoting = {_rank(each): each for each in contents if any(map(_is_quoted, each.blocks))}
    if not quoting:
        return contents
    quotes = {
        (block.speaker is None, rank, place): _sentences(block)
        for rank, content in quoting.items()
        for place, block in enumerate(content.blocks)
        if _is_quoted(block)
    }
    own = [block for content in contents for block in content.blocks if not _is_quoted(block)]
    own += (Block([Run(" ".join(each.split()))]) for text in plain for each in re.split(r"\n\s*\n", text))
    known = {words for block in own for _, words in _sentences(block)}
    known |= _fragments([sentence for each in quotes.values() for sentence in each], known)

    kept = {}
    for key in sorted(quotes):
        sentences = quotes[key]
        is_new = any(words not in known for _, words in sentences)
        texts = [text for text, words in sentences if words not in known or len(words) < _FEWEST_WORDS]
        kept[key[1:]] = "".join(texts) if is_new else ""
        known.update(words for _, words in sentences)

    def trimmed(content: Content) -> Iterator[Block]:
        rank = _rank(content)
        for place, block in enumerate(content.blocks):
            if not _is_quoted(block):
                yield block
            elif text := kept[rank, place]:
                yield replace(block, runs=[Run(text)])

    return [
        replace(each, blocks=list(trimmed(each))) if any(map(_is_quoted, each.blocks)) else each
        for each in contents
    ]


def _is_quoted(block: Block) -> bool:
    return block.role is Role.QUOTED


def _rank(content: Content) -> tuple[datetime.date, bytes]:
    """An order that owes nothing to that of the files."""
    return content.date or datetime.date.max, hashlib.sha256(repr(content.blocks).encode()).digest()


def _sentences(block: Block) -> list[tuple[str, Words]]:
    text = visible(block.runs)
    pieces = (text[start:end] for start, end in pairwise(find_sentences(text, "en"))) if text else ()
    return [(piece, tuple(_WORD.findall(_LINK.sub("", piece).casefold()))) for piece in pieces]


def _fragments(quoted: list[tuple[str, Words]], known: set[Words]) -> set[Words]:
    """The quoted pieces that a replier cut from the start or the end of a longer sentence."""
    whole = known | {words for _, words in quoted}
    starts = (words for _, words in quoted)
    ends = (words for text, words in quoted if not text.lstrip()[:1].isupper())
    found: set[Words] = set()
    for pieces, step in ((starts, 1), (ends, -1)):
        if wanted := {_prefixes(words[::step])[-1]: words for words in pieces}:
            for words in whole:
                found.update(wanted[each] for each in wanted.keys() & _prefixes(words[::step])[:-1])
    return found


def _prefixes(words: Iterable[str]) -> list[int]:
    """A hash for each start of some words, the whole last, in linear time."""
    return list(accumulate(words, lambda before, word: hash((before, word)), initial=0))
