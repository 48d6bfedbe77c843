"""What surrounds the prose of an article: datelines, bylines, captions, footers and notes to editors."""

import re

from slda.language.lexicon import pattern

_PLACE = r"(?!<not_places>)[A-ZÀ-Þ][A-ZÀ-Þ\d.'’/-]{2,30}(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’/-]{0,20}){0,4}"
_WORD = r"(?:[A-ZÀ-Þ\d][\w.'’/-]{0,20}|<place_particles>)"
_DETAILS = rf"(?: \(\w{{2,20}}\))?(?:, {_WORD}(?:,? {_WORD}){{0,7}})?,?"
_DASH = r"(?:_|-{1,3}|[—–―])"
_DATELINE = pattern(
    rf"(?:(?:[A-ZÀ-Þ][\w.'’/-]{{1,20}}(?: {_WORD}){{0,4}}{_DETAILS} {{0,2}})?"
    rf"(?:[(/][\w ./-]{{2,24}}[)/] {{0,2}}{_DASH}|\(<agencies>\):?)"
    rf"|{_PLACE}{_DETAILS}(?: {{1,2}}(?:_|-{{1,3}}(?= )|--|[—–―])|--|—)"
    r")\s*(?=[^\sa-zß-ÿ])"
)
_ACRONYM_AND_ASIDE = re.compile(r"[A-Z]{2,5} ?(—|--)[^.—]{1,80}\1 ?[a-z]")
_BYLINE = pattern(
    r"<bylines> (?!<not_authors>)(?:[A-Z][\w.'’-]*+,? ?|(?:<author_links>|[&|]) ){1,12}$"
    r"|<postings>:? (?:\d|[A-Z]\w+\.?,? \d).{0,40}$"
    r"|<copyrights> (?:©|\([cC]\)|\d{4})|©|\([cC]\) ?\d{4}|c\. ?\d{4} [A-Z]"
)
_BOILERPLATE_OPENING = pattern(r"<boilerplate>|<distributors> .{0,40}$")
_CAPTION_OPENING = pattern(
    r"<captions>|<buttons> [A-Z][a-z]|<figure_labels> ?\d+ ?[:.–—-] |\([A-Z]{2,4}\d{1,3}\) "
    r"|<mail_headers>: [^.!?]*(?:\.\w[^.!?]*)*$"
)
_CREDIT = pattern(
    r"[(\[][^()\[\]]{0,70}<bracketed_credits>[^()\[\]]{0,70}[)\]]$|<credits>[^.]{0,40}$"
    r"|\(<caption_dates> [^()]{1,40}\)$|\(@\w+\) \w+ \d+, \d{4}$|pic\.twitter\.com/\w+$"
)
_CONTACT = pattern(r"<contacts>\b|\d{3}-\d{4}, \S+$|^\S+$|: (?:https?://|www\.)\S+$")
_MATHEMATICS = re.compile(r"[=∈∪∩∀∃×≤≥→⊂⊆∑|\\^]")
_NO_WORDS = re.compile(r"(?:[\W\d_]|[a-zA-Z]\b)++")
_BRACKETS = {"(": ")", "[": "]", "（": "）", "【": "】"}
_LONGEST_CAPTION = 900  # Characters. A longer block is prose, however it opens.
_LONGEST_CREDIT = 160  # Only a block's end is searched, for speed.


def dateline_length(block: str) -> int:
    """The length of a dateline that opens a block, such as "TARNWICK, Vt. (AP) -- "; else 0."""
    if not (block[:3].isupper() or "(" in block[:60]) or _ACRONYM_AND_ASIDE.match(block):
        return 0
    length = 0
    while dateline := _DATELINE.match(block, length):
        length = dateline.end()
    # In text that is all capitals, any first words before a dash look like a place.
    return 0 if length and block.isupper() and "(" not in block[:length] else length


def is_caption(block: str) -> bool:
    """Whether a whole block is a caption, a header or a note, by how it opens or the credit that ends it."""
    if len(block) > _LONGEST_CAPTION:
        return False
    if _CAPTION_OPENING.match(block) or _is_bracketed(block):
        return True
    return not block.endswith((".", "'", '"', "”")) and bool(_CREDIT.search(block[-_LONGEST_CREDIT:]))


def is_furniture(sentence: str) -> bool:
    """Whether a sentence is a byline, a footer, a page's boilerplate, an address or a formula."""
    lower = sentence.lower()
    if _BYLINE.match(sentence) or _BOILERPLATE_OPENING.match(lower) or _NO_WORDS.fullmatch(sentence):
        return True
    # Looking for one character is many times quicker than the searches that it saves.
    if ("@" in lower or "(at)" in lower or "://" in lower or "www." in lower) and _CONTACT.search(lower):
        return True
    if ("=" in lower or "|" in lower or not lower.isascii()) and len(_MATHEMATICS.findall(lower)) > 1:
        return True
    return _is_bracketed(sentence)


def _is_bracketed(text: str) -> bool:
    if text[:1] not in _BRACKETS:
        return False
    inside = re.sub(r"\([^()]*\)", "", text[1:].removesuffix("."))
    return inside.find(_BRACKETS[text[0]]) == len(inside) - 1
