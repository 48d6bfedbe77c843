"""Exported chats, such as WhatsApp's: a turn for each message, under its sender."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

from slda.core.records import Role
from slda.language.lexicon import pattern, word_list, word_set
from slda.language.speakers import is_heading, is_spoken
from slda.reading.content import Block, Content, Run
from slda.reading.file import File
from slda.reading.limits import MAX_SENTENCES, check_limit
from slda.reading.values import column_values

_DATE = r"(?P<date>\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4})\.?"
# With a word on either side, for "klo 18.10", "下午6:10", "6:10 p. m." and "6:10 abends".
_TIME = r"(?:[^\W\d]{1,5} ?)?\d{1,2}[:.]\d\d(?:[:.]\d\d)?"
_HALF_OF_DAY = r"(?: ?[^\d\[\]:,–-]{1,14}?)??"
_WHEN = rf"{_DATE}[,،]?[ T]{_TIME}{_HALF_OF_DAY}"
_SENDER = r"(?:<(?P<nick>[^<>]{1,60})> |(?P<name>[^:：]{1,60}?) ?(?::(?: |$)|：))?"
_FROM, _TO = ("|".join(word_list(name)) for name in ("chat_from", "chat_to"))
_ZOOM_NAMES = rf"(?:{_FROM}) +(?P<name>[^:]{{1,160}}?)(?: +(?:{_TO}) [^:]{{1,160}}?)? ?:(?:\s+|$)"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"(?:{_DATE} )?{_TIME}(?: ?[AP]M)?\s+{_ZOOM_NAMES}",  # Zoom
        rf"{_WHEN} [-–] {_SENDER}",  # WhatsApp on Android
        rf"[\[(]{_WHEN}[\])]:? {_SENDER}",  # WhatsApp on iOS, Signal, Slack
        rf"\[{_TIME}{_HALF_OF_DAY}, {_DATE}\] {_SENDER}",  # copied from WhatsApp
        rf"(?P<name>[^:\[\]]{{1,60}}?),? \[{_WHEN}\]:?(?: |$)",  # copied from Telegram
        rf"\[{_WHEN}\] (?P<name>[^:.!?]{{1,40}})$",  # Discord
        rf"{_DATE},?[ T]{_TIME}(?: ?[AaPp][Mm])?(?:,| \|)?\s{_SENDER}",  # KakaoTalk, IRC
    )
]
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))
_SPACES = dict.fromkeys(map(ord, "\xa0\u202f"), " ")
_NOTICE = pattern(r'["“„«]|(?i:\b<notice_verbs>\b)')
_PLACEHOLDER = pattern(r"(?i)<[^<>]*>|<chat_placeholders>\.?|.{1,200}\.\w{2,4} \(<attachments>\)")
_APPENDED = pattern(
    r"(?i)\s*(?:\u200e<[^<>]*>|\u200e<chat_placeholders>|<[^<>]{0,40}<edit_marks>[^<>]{0,20}>)$"
)
_OPENING_LINES = 50  # They show the layout.


@dataclass(frozen=True, slots=True)
class _Message:
    """A stamped line and those that continue it. A notice has no sender."""

    date: str | None
    sender: str | None
    lines: list[str]


def read(file: File) -> list[Content]:
    lines = [line.strip() for line in file.text.splitlines() if line.strip()]
    opening = [_plain(line) for line in lines[:_OPENING_LINES]]
    layout = max(_LAYOUTS, key=lambda each: sum(bool(_sender(each.match(line))) for line in opening))
    first = next((at for at, line in enumerate(opening) if layout.match(line)), None)
    if first is None or not _is_chat(messages := list(_messages(lines[first:], layout))):
        return []
    check_limit(file.name, len(messages), MAX_SENTENCES, "messages")
    blocks = [Block([Run(line)]) for line in opening[:first]]
    for message in messages:
        # A blank line keeps a break that the sender typed from being taken for wrapping.
        if message.sender and (text := "\n\n".join(filter(None, map(_said, message.lines)))):
            blocks.append(Block([Run(text)], Role.TURN, speaker=message.sender))
    return [Content(blocks, date=_last_date([message.date for message in messages if message.date]))]


def _plain(line: str) -> str:
    return line if line.isascii() else line.translate(_DIRECTION_MARKS | _SPACES).strip()


def _sender(stamp: re.Match[str] | None) -> str | None:
    """Nobody, if the colon was a notice's: `Ana changed the subject to "Plan: June"`."""
    name = (stamp["name"] or stamp.groupdict().get("nick") or "").strip("~ ") if stamp else ""
    return name if name and not (name.count(" ") > 1 and _NOTICE.search(name)) else None


def _messages(lines: list[str], layout: re.Pattern[str]) -> Iterator[_Message]:
    message = None
    for line in lines:
        if stamp := layout.match(plain := _plain(line)):
            if message:
                yield message
            message = _Message(stamp["date"], _sender(stamp), [])
            line = _tail(line, len(plain) - stamp.end())
        if message:
            message.lines.append(line)
    if message:
        yield message


def _tail(line: str, length: int) -> str:
    """The end of a line that is `length` long when plain, with the direction marks in and before it."""
    if line.isascii():
        return line[len(line) - length :]
    kept = [at for at, character in enumerate(line) if ord(character) not in _DIRECTION_MARKS]
    return line[kept[-length - 1] + 1 :] if length else ""


def _said(line: str) -> str:
    """The sender's own words. In any language, iOS opens those of the app with a left-to-right mark."""
    if line.startswith("\u200e") or _PLACEHOLDER.fullmatch(_plain(line)):
        return ""
    appended = _APPENDED.search(line, max(len(line) - 200, 0))
    return _plain(line[: appended.start()] if appended else line)


def _is_chat(messages: list[_Message]) -> bool:
    """A diary has no senders. A log has levels and programs, which ask nothing and never say "I"."""
    sent = [message for message in messages if message.sender]
    people = {name for name in {str(message.sender) for message in sent} if _is_person(name)}
    own = [message for message in sent if message.sender in people]
    if 2 * len(own) <= len(sent) or 4 * len(own) < len(messages):
        return False
    lines = [next(filter(None, message.lines), "") for message in own]
    if 10 * sum(is_spoken(line) or (bool(line) and not _said(line)) for line in lines) >= len(lines):
        return len(people) < len(own) or 2 * len(own) > len(messages)
    are_names = all(name.istitle() or name.lower() == name.upper() for name in people)
    return are_names and 2 * len(own) > len(messages) and (len(people) > 1 or " " in min(people))


def _is_person(name: str) -> bool:
    words = re.findall(r"[^\W\d]+", name.lower())
    is_field = len(words) == 1 and (is_heading(name) or words[0] in word_set("fields"))
    return not is_field and word_set("log_words").isdisjoint(words[:1])


def _last_date(stamps: list[str]) -> datetime.date | None:
    """The date of the last message, if the whole chat leaves it one reading, and that is in our calendar."""
    plain = {stamp: re.sub(r"\d", lambda digit: str(int(digit[0])), stamp) for stamp in set(stamps)}
    days = column_values(plain.values())[plain[stamps[-1]]] if stamps else set()
    day = days.pop() if len(days) == 1 else None
    return day if isinstance(day, datetime.date) and 1980 < day.year < 2200 else None
