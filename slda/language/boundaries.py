"""Where sentences end within one block: sentencex proposes cuts, and its known slips are put right."""

import bisect
import re

import sentencex

from slda.language.languages import stop_words
from slda.language.lexicon import LISTS, pattern, word_list, word_set
from slda.language.punctuation import CLOSERS, EMOJI, REFERENCE_AFTER_STOP

# sentencex never cuts between quotation marks or brackets, so a stray one would swallow sentences.
# It sees none: they are paired here instead.
_HIDDEN = re.compile(
    r"[\"`'“”„‘’«»()\[\]「」『』（）\x00-\x1f\x85\xa0\u2028\u2029\u202f\ud800-\udfff](?<!\w['’](?=\w))"
)
# A quotation of up to 400 characters stays whole, so that no part of it loses its speaker.
_ENCLOSURE = re.compile(r"""(?x)
      ``(?=(?s:.{1,400}?)'')(?:[^`']++|`(?!`)|'(?!'))++'{2,3}
    | "(?<![\w.,!?]")(?=\S)[^"]{1,400}+(?<=\S)"
    | “[^“”]{1,400}+” | „[^„“”]{1,400}+[“”] | «(?<![\w.!?]«)[^«»]{1,400}+» | »(?=\w)[^«»]{1,400}+«
    | '(?<![^\s(]')(?=[A-Z])(?:[^']|'(?=\w)){1,400}+(?<=[.,!?])' | ‘(?:[^‘’]|’(?=\w)){1,400}+’
    | \([^()]{1,400}+\) | \[[^\[\]]{1,400}+\] | 「[^「」]{1,400}+」 | （[^（）]{1,400}+）
""")
_TRAILER = re.compile(rf"(?:[“‘«*]|[ \xa0\u202f]?[\"'”’»)\]{EMOJI}]){{1,12}}(?=\s|$)|[”’」』）]{{1,4}}")
_MISSED_END = pattern(  # It opens with one class of characters, which a search skips to at speed.
    rf"[.{EMOJI}](?:(?<= no\.)(?=\s+[A-Z])|(?<=\w \.)(?=\s+[A-Z])|(?<=\.)(?=\s+\([^()]{{1,60}}\)$)"
    r"|(?<!\.)(?=[\r\n]|\s<after_emoji>\b))"
)
_TITLE = pattern(r"(?:\b<titles>|^\s*\w|(?<![^\s.])<titles_after_space>|\b<before_ordinal> \d{1,3})\.$")
_BEFORE_NUMBER = pattern(r"(?i)\b<before_number>\.$")
_AFTER_PHRASE = pattern(r"\b<after_phrase>\.(?=\s+(\w+))")
_BEFORE_NAME, _CITED = word_set("before_name"), word_set("cited")
_CITATION = re.compile(r"[§¶]| v\. |\. (?:No\. )?\d|\d [A-Z][\w']{0,6}\.|Const\.")
_CLOCK, _AFTER_UNSPACED_QUOTATION = word_list("clock"), word_list("after_unspaced_quotation")
_ABBREVIATION = pattern(r"(?:\b[A-Z]\w{0,5}|\.[a-zA-Z]|\b<before_lower_case>)\.$")
_RUN_TOGETHER_LEFT = re.compile(r"[^\s/@=_.]*(?:[^\W_]{2}|[\"”’)%])[.!?]+[\"”’)]?")
_RUN_TOGETHER_RIGHT = re.compile(r"[\"“‘]?(?:[AI]|[^\W\d_][^\s/@=(_.]+)\.?")
_ATTRIBUTION = pattern(r"(?:[A-Z][\w.'’-]* ){1,3}<after_quotation>[.,]")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_FIRST_IDEOGRAPH = "\u2e80"
_CONTEXT = 80  # Characters on each side of a cut: more than any rule here reads.
_WINDOW = 5_000  # Characters for sentencex at a time, as some texts cost it more than linear time.


def find_sentences(text: str, language: str) -> list[int]:
    """The offsets that cut a block into sentences, from 0 to its length."""
    inner = text.rstrip(CLOSERS).rstrip(".!?")
    if inner.isascii() and not ("." in inner or "?" in inner or "!" in inner):
        return [0, len(text)]
    # Reference marks are blanked out, so that the rules see a bare stop, and stay with their sentence.
    marks = [mark.span("marks") for mark in REFERENCE_AFTER_STOP.finditer(text) if _is_reference(mark)]
    if not marks:
        return _cuts(text, language)
    characters = list(text)
    for start, end in marks:
        characters[start:end] = " " * (end - start)
    ends = dict(marks)
    return [ends.get(cut, cut) for cut in _cuts("".join(characters), language)]


def _is_reference(mark: re.Match[str]) -> bool:
    """Whether it is a mark, and not the number of "vol.2"."""
    stop = mark.start() + 1
    return not (mark["marks"][0].isdecimal() and _BEFORE_NUMBER.search(mark.string, max(stop - 12, 0), stop))


def _cuts(text: str, language: str) -> list[int]:
    # With its bracket hidden as a space, "(b)." would pass for an initial.
    proposed = _propose(_HIDDEN.sub(" ", text.replace(".).", "zz.").replace(").", "z.")), language)
    if " no." in text or " . " in text or text.endswith(")") or not text.isascii():
        proposed = sorted(proposed + [match.end() for match in _MISSED_END.finditer(text)])
    if language in LISTS["after_phrase"]:
        phrases = (each for each in _AFTER_PHRASE.finditer(text) if _is_opener(each[1], language))
        proposed = sorted({*proposed, *(each.end() for each in phrases)})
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
        if before and after and _is_end(before, after, language):
            cuts.append(cut)
    return [*cuts, len(text)]


def _propose(text: str, language: str) -> list[int]:
    """sentencex's cuts, from overlapping windows."""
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


def _is_end(before: str, after: str, language: str) -> bool:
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
        is_day_or_zone = word.isupper() or word.endswith("day") or " time" in after[:30]
        return word.lower() in word_set("stop_words", "en") or not is_day_or_zone
    tail = before[-12:]  # As long as any entry.
    if (_BEFORE_NUMBER if after[:1].isdigit() else _TITLE).search(tail):
        return False
    last = "".join(tail.split()[-1:]).lstrip("([").removesuffix(".")
    if last in _BEFORE_NAME or (last in _CITED and _CITATION.search(f"{before} {after}")):
        return _is_opener(word, language) and not after.startswith(".", len(word))
    return True


def _is_opener(word: str, language: str) -> bool:
    """Whether it is a function word with a capital, which it has only where a sentence starts."""
    return word.istitle() and word.lower() in stop_words(language)


def _is_end_without_space(before: str, after: str) -> bool:
    bare = before.rstrip(CLOSERS)
    if not bare.endswith((".", "!", "?")) or bare[-2:-1] >= _FIRST_IDEOGRAPH:
        return bare == before or not after.startswith(_AFTER_UNSPACED_QUOTATION)
    # Scraped paragraphs run together, but so do the parts of "ASP.NET" or of an address.
    left, right = before.rsplit(maxsplit=1)[-1], after.split(maxsplit=1)[0]
    are_words = _RUN_TOGETHER_LEFT.fullmatch(left) and _RUN_TOGETHER_RIGHT.fullmatch(right)
    return bool(are_words) and right.lstrip('"“‘')[:2].istitle() and not _TITLE.search(left)
