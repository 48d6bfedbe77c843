"""The lines of a body that introduce another message: a block of headers, or "On Monday, Ann wrote:"."""

import contextlib
import datetime
import re
from dataclasses import dataclass
from typing import NamedTuple

from slda.core.records import Role
from slda.language.lexicon import LISTS, pattern, word_list
from slda.language.punctuation import ends_sentence
from slda.reading.values import readings

_MOST_LINES = 200  # in a block of headers, whose list of recipients may be long
_LONGEST_ATTRIBUTION = 300

_KINDS = {label.lower(): kind for kind, labels in LISTS["mail_label"].items() for label in labels}
_FIELD = re.compile(r"\s*\**([^\W\d][\w -]{0,30}?)\s?\**[:：][*|\s]*(.*)")
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w.-]+")
_CLOCK = re.compile(r"\d[:h]\d\d")
_DAY = re.compile(r"\d\d?\b.{1,20}\b\d{4}\b|\b\d{1,4}[-/.]\d\d?[-/.]\d")
_UP_TO_FIGURE = r"^.*\d[^\s,、，]*(?: [A-Z]{2,5}(?=,))?"  # and a time zone
_WROTE = pattern(r"(?i)(?<![a-zа-я])<wrote>(?:\([aа]\))?(?![a-zа-я])")
_BESIDE_NAME = pattern(r"(?<!\w)<beside_name>(?!\w)")
_PASSED_ON = pattern(r"(?i)[-_ ]*<passed_on>[-_ :]*")


class Line(NamedTuple):
    """A line of a body, less the `depth` marks that quote it."""

    text: str
    depth: int = 0
    role: Role = Role.PARAGRAPH
    level: int = 0


@dataclass(frozen=True)
class Opening:
    """The lines before `end` introduce a message. `is_certain` if they could not be a memo's or prose."""

    end: int
    fields: dict[str, str]
    is_certain: bool = False

    @property
    def author(self) -> str | None:
        return person(self.fields.get("from", ""))


def find_opening(lines: list[Line], start: int) -> Opening | None:
    """What introduces a message at this line, if anything does."""
    if not _PASSED_ON.fullmatch(lines[start].text.strip()):
        return _attribution(lines, start) or _header_block(lines, start)
    after = next_filled(lines, start + 1)
    block = _header_block(lines, after, is_announced=True) if after < len(lines) else None
    return block or Opening(start + 1, {})


def blind_copy_end(lines: list[Line], start: int) -> int | None:
    """Where a list of blind copies that opens at this line ends, be it in a block of headers or not."""
    return _field_end(lines, start) if _field(lines[start].text)[0] == "bcc" else None


def next_filled(lines: list[Line], start: int) -> int:
    return next((place for place in range(start, len(lines)) if lines[place].text.strip()), len(lines))


def person(sender: str) -> str | None:
    """The name in `"Renn, Oda" <oda@example.org>`, or the address if there is none."""
    name = re.sub(r"<[^<>]*>|\[[^\[\]]*\]", " ", sender[:_LONGEST_ATTRIBUTION])
    name = " ".join(_ADDRESS.sub(" ", name).split()).strip(" \"'*,:：、<>")
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    address = _ADDRESS.search(sender)
    return name.removesuffix("()").strip() or (address[0] if address else None)


def day_of(written: str) -> datetime.date | None:
    """The day in a header such as "Tuesday, March 4, 2031 9:12 AM", unless it could be either of two."""
    written = re.sub(r"\d\d?:\d\d(?::\d\d)?(?: ?[-+]\d{4})?", " ", written[:100].lower())
    if figures := re.search(r"(\d{1,4})([-/.年])(\d\d?)[-/.月](\d{1,4})", written):
        days = set(readings(figures[2].replace("年", "-").join(figures.group(1, 3, 4))).values())
        return day if len(days) == 1 and isinstance(day := days.pop(), datetime.date) else None
    # The last word that fits, since "mardi" and "martes" come first.
    months = [
        number
        for word in written.split()
        for number, names in enumerate(word_list("months"), 1)
        if re.match(names, word)
    ]
    year, day_number = re.search(r"\b\d{4}\b", written), re.search(r"\b\d\d?(?!\d)", written)
    with contextlib.suppress(ValueError):
        if months and year and day_number:
            return datetime.date(int(year[0]), months[-1], int(day_number[0]))
    return None


def _field(text: str) -> tuple[str | None, str]:
    """The kind of header that a line is, or None, and its value."""
    match = _FIELD.match(text)
    if not match:
        return None, ""
    is_technical = re.fullmatch(r"(?:[A-Z]\w*-)+[A-Z]\w*", match[1])  # X-Priority
    return _KINDS.get(match[1].lower(), "other" if is_technical else None), match[2].strip()


def _field_end(lines: list[Line], start: int) -> int:
    """A header goes on in indented lines, and a list of people in any line that is not a sentence."""
    is_list = _field(lines[start].text)[0] in ("to", "cc", "bcc")
    for end in range(start + 1, len(lines)):
        text, above = lines[end].text, lines[end - 1].text.rstrip()
        if not text.strip() or _field(text)[0]:
            return end
        is_open = above.endswith((";", "<", ":")) or "@" in text.split()[0]
        is_names = is_list and not any(word.islower() and word.isalpha() for word in text.split()[:3])
        if not (
            is_open
            or is_names
            or (is_list and "@" in text)
            or (text[0].isspace() and not ends_sentence(text))
        ):
            return end
    return len(lines)


def _header_block(lines: list[Line], start: int, is_announced: bool = False) -> Opening | None:
    fields: dict[str, str] = {}
    place = end = start
    while place < min(len(lines), start + _MOST_LINES) and lines[place].depth == lines[start].depth:
        kind, value = _field(lines[place].text)
        # HTML may leave a gap between headers. One that comes again is the body's, or the next message's.
        if kind is None or (not (fields or is_announced) if kind == "other" else kind in fields):
            break
        end = _field_end(lines, place)
        fields[kind] = " ".join([value, *(line.text.strip() for line in lines[place + 1 : end])])
        place = next_filled(lines, end)
    has_address = bool(_ADDRESS.search(fields.get("from", "") + " " + fields.get("to", "")))
    is_certain = is_announced or has_address or "bcc" in fields or {"sent", "subject"} <= fields.keys()
    if fields.keys() & {"from", "bcc"} and len(fields) > 1 and (is_certain or "subject" in fields):
        return Opening(end, fields, is_certain)
    return None


def _attribution(lines: list[Line], start: int) -> Opening | None:
    """It may be wrapped, and then its first line has the date."""
    text = ""
    for end, line in enumerate(lines[start : start + 3], start + 1):
        text = f"{text} {line.text.strip()}".strip()
        if not line.text.strip() or len(text) > _LONGEST_ATTRIBUTION:
            return None
        if text.endswith((":", "：")):
            after = next_filled(lines, end)
            return _attributed(text, end, after < len(lines) and lines[after].depth > lines[start].depth)
        if not _DAY.search(text) or (ends_sentence(text) and not text.lower().endswith(".m.")):
            return None
    return None


def _attributed(text: str, end: int, precedes_quote: bool) -> Opening | None:
    verb, address, clock = _WROTE.search(text), _ADDRESS.search(text), _CLOCK.search(text)
    is_certain = bool(verb and (address or (clock and _DAY.search(text)))) or bool(
        address and clock and text.endswith(">:")
    )
    if not (is_certain or (verb and precedes_quote and (_DAY.search(text) or text.count(" ") < 5))):
        return None
    # The name stands beside the verb: after the date's last figure, and before the address.
    sides = reversed(_WROTE.split(_BESIDE_NAME.sub("", text), maxsplit=1))
    names = (re.sub(_UP_TO_FIGURE, "", re.split(r"\(?<|\S*@", side)[0]).strip(" ,") for side in sides)
    found = sorted((name for name in names if re.search(r"\w", name)), key=lambda name: name[0].islower())
    return Opening(end, {"from": found[0] if found else address[0] if address else ""}, is_certain)
