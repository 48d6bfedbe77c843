"""What surrounds the prose of an article: datelines, bylines, captions, footers and notes to editors.

The phrases are English. In other languages, furniture is known by its shape: it has no final stop.
"""

import re

_PLACE = r"(?!FILE |FIG|TAB[.L])[A-ZÀ-Þ][A-ZÀ-Þ\d.'’/-]{2,30}(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’/-]{0,20}){0,4}"
_WORD = r"(?:[A-ZÀ-Þ\d][\w.'’/-]{0,20}|de|of|and|am)"
_DETAILS = rf"(?: \(\w{{2,20}}\))?(?:, {_WORD}(?:,? {_WORD}){{0,7}})?,?"
_DASH = r"(?:_|-{1,3}|[—–―])"
_DATELINE = re.compile(
    rf"(?:(?:[A-ZÀ-Þ][\w.'’/-]{{1,20}}(?: {_WORD}){{0,4}}{_DETAILS} {{0,2}})?"
    rf"(?:[(/][\w ./-]{{2,24}}[)/] {{0,2}}{_DASH}|\((?:AP|AFP|CNN|Reuters|UPI|Xinhua)\):?)"
    rf"|{_PLACE}{_DETAILS}(?: {{1,2}}(?:_|-{{1,3}}(?= )|--|[—–―])|--|—)"
    r")\s*(?=[^\sa-zß-ÿ])"
)
_ACRONYM_AND_ASIDE = re.compile(r"[A-Z]{2,5} ?(—|--)[^.—]{1,80}\1 ?[a-z]")

_BYLINES = (
    r"(?:By|BY|(?:Written|Reporting|Edited|Story) [Bb]y) (?!\w+day|Jan\b|Feb|Mar\b|March)"
    r"(?:[A-Z][\w.'’-]*+,? ?|and |& |de |van |for |\| ){1,12}$",
    r"(?:Last )?(?:[Uu]pdated|Published|Posted|UPDATED)(?: on| at)?:? (?:\d|[A-Z]\w+\.?,? \d).{0,40}$",
    r"(?:Copyright|COPYRIGHT) (?:©|\([cC]\)|\d{4})|©|\([cC]\) ?\d{4}|c\. ?\d{4} [A-Z]",
)
# In lower case. Each is narrow enough to spare a notice's "Sign up for lessons by Friday."
_BOILERPLATE = (
    r"all rights reserved|for use by clients|additional reporting by|distributed by .{0,40}$",
    r"this (?:material|article|story) (?:may not be|was (?:originally|first)|has been updated)",
    r"story (?:continue[sd]|can end|filed by)|continue reading|for more information,",
    r"(?:read|see|learn|find out) (?:more|also|next)(?:\W*$|:| at | here| about)",
    r"click (?:here|to )|share (?:this|on) (?:story|article|page|post|facebook|twitter)",
    r"(?:follow|like|find) (?:@|.{1,40} on (?:twitter|facebook|instagram)|us (?:on|@))",
    r"(?:sign up|subscribe) (?:now|here|.{0,60}(?:newsletter|inbox|updates|channel))",
    r"thank(?:s| you) for subscribing|view all .{0,30}newsletters|invalid email|an error has occurred",
    r"(?:we|this (?:web)?site) uses? cookies|please (?:enable javascript|verify you|re-enter|try again)",
    r"you (?:must select a newsletter|agree to receive|may opt-out|are already subscribed)",
    r"you (?:can add location information|always have the option to delete)",
    r"(?:related|contributing|sources?|e-?mail|on the (?:net|web)|information from|watch|tags):",
)
_CAPTION_OPENINGS = (
    r"FILE ?[-–—]|In this .{0,40}photo|(?:Image|Media|Photo) (?:copyright|caption|playback|credit|by)\b",
    r"(?:Photo(?:graph)?s?|PHOTOS?|Image|Credit|Caption|Video|VIDEO):|JUST WATCHED|CLOSE [A-Z][a-z]",
    r"(?:Fig(?:ure|\.)|FIG\.|Table|TAB\.) ?\d+ ?[:.–—-] |\([A-Z]{2,4}\d{1,3}\) ",
    r"(?:ATTENTION |NOTE TO )?(?:EDITORS?|EDS|Eds)(?:'S NOTE)?:|Editor['’]?s['’]? [Nn]ote",
    r"(?:From|To|Cc|Sent|Subject|Date): [^.!?]*(?:\.\w[^.!?]*)*$",
)
_CREDITS = (
    r"[(\[][^()\[\]]{0,70}(?:[Pp]hoto|Image|Associated Press|/ ?(?:AP|AFP|Reuters))[^()\[\]]{0,70}[)\]]$",
    r"(?:Getty Images|AP Photo|REUTERS|/Reuters|/AP)[^.]{0,40}$",
    r"\(Published [^()]{1,40}\)$|\(@\w+\) \w+ \d+, \d{4}$|pic\.twitter\.com/\w+$",
)
_CONTACTS = (
    r"(?:be (?:reached|contacted)|contact (?:him|her|the \w+)|e-?mail(?: address| him| her)) (?:at|is|by)\b",
    r"\d{3}-\d{4}, \S+$|^\S+$|: (?:https?://|www\.)\S+$",
)

_BYLINE, _BOILERPLATE_OPENING, _CAPTION_OPENING, _CREDIT, _CONTACT = (
    re.compile("|".join(forms)) for forms in (_BYLINES, _BOILERPLATE, _CAPTION_OPENINGS, _CREDITS, _CONTACTS)
)
_MATHEMATICS = re.compile(r"[=∈∪∩∀∃×≤≥→⊂⊆∑|\\^]")
_NO_WORDS = re.compile(r"(?:[\W\d_]|[a-zA-Z]\b)++")
_BRACKETS = {"(": ")", "[": "]", "（": "）", "【": "】"}
_LONGEST_CAPTION = 900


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
    return not block.endswith((".", "'", '"', "”")) and bool(_CREDIT.search(block[-160:]))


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
    closer = _BRACKETS.get(text[:1])
    if closer is None:
        return False
    inside = re.sub(r"\([^()]*\)", "", text[1:].removesuffix("."))
    return inside.find(closer) == len(inside) - 1
