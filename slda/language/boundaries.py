"""Where sentences end within one block: sentencex proposes cuts, and its known slips are put right."""

import bisect
import re

import sentencex

from slda.language.punctuation import CLOSERS, EMOJI
from slda.language.stopwords import ENGLISH

# sentencex never cuts between quotation marks or brackets, so a stray one would swallow sentences.
# It sees none: they are paired here instead.
_HIDDEN = re.compile(
    r"[\"`'“”„‘’«»()\[\]「」『』（）\x00-\x1f\x85\xa0\u2028\u2029\u202f\ud800-\udfff](?<!\w['’](?=\w))"
)
# A quotation of up to 400 characters stays whole, so that no part of it loses its speaker.
_ENCLOSURE = re.compile(
    r"""
      ``(?=(?s:.{1,400}?)'')(?:[^`']++|`(?!`)|'(?!'))++'{2,3}
    | "(?<![\w.,!?]")(?=\S)[^"]{1,400}+(?<=\S)"
    | “[^“”]{1,400}+” | „[^„“”]{1,400}+[“”] | «(?<![\w.!?]«)[^«»]{1,400}+» | »(?=\w)[^«»]{1,400}+«
    | '(?<![^\s(]')(?=[A-Z])(?:[^']|'(?=\w)){1,400}+(?<=[.,!?])' | ‘(?:[^‘’]|’(?=\w)){1,400}+’
    | \([^()]{1,400}+\) | \[[^\[\]]{1,400}+\] | 「[^「」]{1,400}+」 | （[^（）]{1,400}+）
    """,
    re.VERBOSE,
)
_TRAILER = re.compile(
    rf"(?:[“‘«*]|[ \xa0\u202f]?[\"'”’»)\]{EMOJI}]|\[\d{{1,3}}\]){{1,12}}(?=\s|$)|[”’」』）]{{1,4}}"
)
_MISSED_END = re.compile(
    r"\.(?:(?<= no\.)|(?<=\w \.))(?=\s+[A-Z])|\.(?=\s+\([^()]{1,60}\)$)"
    rf"|[{EMOJI}](?=[\r\n]|\s(?:The|We|It|They|He|She|This|But|Our|My|I)\b)"
)
_TITLE = re.compile(
    r"(?:\b(?:Ms|MS|Mx|Messrs|Reps|Rept|Supt|Insp|Det|Cpl|Pvt|Spc|Hon|Rt|Fr|Ft|Sec|Pub|[Aa]v)|^\s*\w"
    r"|(?<!\S)(?:[دأم]|डॉ|प्रो|श्री)"  # Arabic and Hindi titles
    r"|\b(?:[Dd](?:e[mnrs]|ie|as)|[AaIi]m|[Zz]u[mr]|[Vv]om) \d{1,3})\.$"  # a German ordinal
)
_BEFORE_NUMBER = re.compile(r"(?i)\b(?:approx|est|tel|ext|vol|eq|sec|ch|para|art)\.$")
_CLOCK = ("a.m.", "p.m.", "A.M.", "P.M.")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]\w{0,5}|\.[a-zA-Z]|\b(?:etc|var|spp?))\.$")
_RUN_TOGETHER_LEFT = re.compile(r"[^\s/@=_.]*(?:[^\W_]{2}|[\"”’)%])[.!?]+[\"”’)]?")
_RUN_TOGETHER_RIGHT = re.compile(r"[\"“‘]?(?:[AI]|[^\W\d_][^\s/@=(_.]+)\.?")
_ATTRIBUTION = re.compile(r"(?:[A-Z][\w.'’-]* ){1,3}(?:asked|said|asks|says|shouted|replied|wrote)[.,]")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_FIRST_IDEOGRAPH = "\u2e80"

_CONTEXT = 80
_WINDOW = 5_000


def find_sentences(text: str, language: str) -> list[int]:
    """The offsets that cut a block into sentences, from 0 to its length."""
    inner = text.rstrip(CLOSERS).rstrip(".!?")
    if inner.isascii() and not ("." in inner or "?" in inner or "!" in inner):
        return [0, len(text)]
    # With its bracket hidden as a space, "(b)." would pass for an initial.
    proposed = _propose(_HIDDEN.sub(" ", text.replace(".).", "zz.").replace(").", "z.")), language)
    if " no." in text or " . " in text or text.endswith(")") or not text.isascii():
        proposed = sorted(proposed + [match.end() for match in _MISSED_END.finditer(text)])
    enclosures = [match.span() for match in _ENCLOSURE.finditer(text)] if proposed else []

    cuts = [0]
    for cut in proposed:
        if trailer := _TRAILER.match(text, cut):
            cut = trailer.end()
        if (place := bisect.bisect_left(enclosures, (cut, 0))) and cut < (end := enclosures[place - 1][1]):
            if text[cut:end].strip(CLOSERS):
                continue
            cut = end
        before, after = text[max(cuts[-1], cut - _CONTEXT) : cut], text[cut : cut + _CONTEXT]
        if before and after and _is_end(before, after):
            cuts.append(cut)
    return [*cuts, len(text)]


def _propose(text: str, language: str) -> list[int]:
    """sentencex's cuts. It reads a window at a time, as some texts cost it more than linear time."""
    cuts: list[int] = []
    offset = 0
    while True:
        found = sentencex.get_sentence_boundaries(language, text[offset : offset + _WINDOW])
        window = [offset + part["start_index"] + len(part["text"].rstrip()) for part in found[:-1]]
        if offset + _WINDOW >= len(text):
            return cuts + window
        settled = [cut for cut in window if offset < cut < offset + _WINDOW - _CONTEXT]
        cuts += settled
        offset = settled[-1] if settled else offset + _WINDOW - 2 * _CONTEXT


def _is_end(before: str, after: str) -> bool:
    """Whether a proposed cut is right, given the text on either side of it."""
    if not after[0].isspace():
        return _is_end_without_space(before, after)
    after = after.lstrip()
    if after.startswith((",", ";")):
        return False
    word = match[0] if (match := _FIRST_WORD.match(after)) else ""
    if word.islower():
        if before[-1] == ".":
            return not _ABBREVIATION.search(before[-9:])
        return before[-1] not in CLOSERS and before.lstrip()[:1].islower()
    if before[-1] in CLOSERS:
        return not (before.rstrip(CLOSERS).endswith(("?", "!")) and _ATTRIBUTION.match(after))
    if before.endswith(_CLOCK):
        return word.lower() in ENGLISH or not (
            word.isupper() or word.endswith("day") or " time" in after[:30]
        )
    return not (_BEFORE_NUMBER if after[:1].isdigit() else _TITLE).search(before[-12:])


def _is_end_without_space(before: str, after: str) -> bool:
    bare = before.rstrip(CLOSERS)
    if not bare.endswith((".", "!", "?")) or bare[-2:-1] >= _FIRST_IDEOGRAPH:
        return bare == before or not after.startswith(("と", "って", "，", "。", "、", "的", "这样"))
    # Scraped paragraphs run together, but so do the parts of "ASP.NET" or of an address.
    left, right = before.rsplit(maxsplit=1)[-1], after.split(maxsplit=1)[0]
    return bool(
        right.lstrip('"“‘')[:2].istitle()
        and _RUN_TOGETHER_LEFT.fullmatch(left)
        and _RUN_TOGETHER_RIGHT.fullmatch(right)
        and not _TITLE.search(left)
    )
