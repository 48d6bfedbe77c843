"""The cues of timed text: SRT, WebVTT, SBV, and the lines that a speech recogniser prints."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from slda.language.punctuation import ends_sentence
from slda.language.speakers import is_name
from slda.language.speech import TRANSCRIPTION_MARK

_CLOCK = r"\d{1,3}(?::\d{1,2}){1,2}(?:[.,:]\d{1,3})?"
_SECONDS = r"\d{1,6}\.\d{1,3}s?"
# "00:01.000 --> 00:04.000 align:start", "[1.00s -> 4.00s] words", "0:00:01.000,0:00:04.000".
_RANGE = re.compile(
    rf"(?P<open>[\[(] ?)?(?P<start>{_CLOCK}|{_SECONDS})(?:\s*+-{{1,2}} ?>\s*+| ?[-–] ?|(?<=\.\d\d\d),)"
    rf"(?P<end>{_CLOCK}|{_SECONDS})(?(open) ?[\])]:?|(?:\s++[A-Za-z]\w*:\S+)*+(?:\s|$))(?P<words>.*)"
)
_START = re.compile(rf"(?P<open>[\[(])?(?P<start>{_CLOCK})(?P<end>)(?(open)[\])]|$)(?P<words>.*)")
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>|</v>")
# Tags, word times and styling such as {\an8}. Ruby repeats the words that it stands over.
_MARKUP = re.compile(r"<(rt|s)>[^<>]*</\1>|</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_BRACKETED = re.compile(r"\[([^\[\]]{1,40})\] *(?=[^\s:\[])")
_LONGEST_PREAMBLE = 3  # Lines, such as a title or a recogniser's "Detected language".
_FIRST_NON_LATIN = "\u0370"


@dataclass(frozen=True, slots=True)
class Cue:
    """Its times in seconds, and its lines, each with its voice if a tag gives one."""

    start: float
    end: float
    lines: list[tuple[str | None, str]]


def find_cues(text: str, is_declared: bool) -> list[Cue]:
    """The cues that have words. Unless the file `is_declared` subtitles, its times must be a recording's."""
    lines = [line.strip() for line in text.splitlines()]
    times = _timings(lines, _RANGE) or _timings(lines, _START)
    if not times or not (is_declared or _is_recording(lines, times)):
        return []
    is_vtt, is_numbered = text.lstrip().startswith("WEBVTT"), "".join(lines[: min(times)]).isdecimal()
    bodies = []
    for first, last in pairwise([*times, len(lines)]):
        body = lines[first + 1 : last]
        if last in times:
            body = _without_identifier(body, is_vtt, is_numbered)
        bodies.append([line for line in (times[first]["words"].strip(), *_speech(body, is_vtt)) if line])

    starts = [_seconds(timing["start"]) for timing in times.values()]
    cues = []
    for at, (timing, body) in enumerate(zip(times.values(), _with_colons(bodies), strict=True)):
        end = _seconds(timing["end"]) if timing["end"] else starts[min(at + 1, len(starts) - 1)]
        if voiced := list(_voiced(body)):
            cues.append(Cue(starts[at], end, voiced))
    return _untranslated(cues)


def _timings(lines: list[str], shape: re.Pattern[str]) -> dict[int, re.Match[str]]:
    found = {at: match for at, line in enumerate(lines) if (match := shape.match(line))}
    # Where cues have arrows, "9:00 - 10:30" is something that was said.
    arrows = {at: match for at, match in found.items() if ">" in lines[at][: match.start("end")]}
    return arrows or found


def _is_recording(lines: list[str], times: dict[int, re.Match[str]]) -> bool:
    """A timetable or a log has times too, but not from zero, nor in seconds with an arrow."""
    at, first = next(iter(times.items()))
    if sum(map(bool, lines[:at])) > _LONGEST_PREAMBLE:
        return False
    if ">" in lines[at][: first.start("end")] and not first["start"].replace(":", "", 1).isdecimal():
        return True
    starts = [_seconds(timing["start"]) for timing in times.values()]
    return len(starts) > 1 and starts[0] < 60 and starts == sorted(starts)


def _seconds(time: str) -> float:
    parts = time.rstrip("s").replace(",", ".").split(":")
    if len(parts) == 4:  # Some editors put a colon before the fraction.
        parts[2:] = [".".join(parts[2:])]
    return sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))


def _without_identifier(body: list[str], is_vtt: bool, is_numbered: bool) -> list[str]:
    """The lines between two timings, less the number or name of the second."""
    if is_vtt and len(body) > 1 and body[-1] and not body[-2]:
        return body[:-1]
    last = max((at for at, line in enumerate(body) if line), default=None)
    return body[:last] if is_numbered and last is not None and body[last].isdecimal() else body


def _speech(body: list[str], is_vtt: bool) -> Iterator[str]:
    """A blank line should end a cue, but automatic captions go on after one. Only comments are left out."""
    is_comment = False
    for above, line in pairwise(["-->", *body]):
        if not above:
            is_comment = is_vtt and _NO_CUE.match(line) is not None
        if not is_comment:
            yield line


def _with_colons(bodies: list[list[str]]) -> list[list[str]]:
    """Where most cues open with a name in brackets, or on a line of its own, write it as a label."""
    bracketed = [
        _BRACKETED.match(body[0]) if body and not TRANSCRIPTION_MARK.match(body[0]) else None
        for body in bodies
    ]
    if 2 * sum(bool(match and not match[1].islower()) for match in bracketed) > len(bodies):
        return [
            [f"{match[1]}: {body[0][match.end() :]}", *body[1:]] if match else body
            for match, body in zip(bracketed, bodies, strict=True)
        ]
    names = [body[0] for body in bodies if len(body) > 1 and is_name(body[0]) and not ends_sentence(body[0])]
    # Every short line of captions in capitals, or in a script without them, is written as a name is.
    if 4 * sum(name.istitle() for name in names) > 3 * len(bodies) and len(bodies) > 1:
        return [[f"{body[0]}: {body[1]}", *body[2:]] if len(body) > 1 else body for body in bodies]
    return bodies


def _voiced(body: list[str]) -> Iterator[tuple[str | None, str]]:
    parts = _VOICE.split("\n".join(body))
    for voice, words in zip([None, *parts[1::2]], parts[::2], strict=True):
        for line in html.unescape(_MARKUP.sub("", words.replace("\\N", "\n"))).splitlines():
            if line := " ".join(line.split()):
                yield " ".join(html.unescape(voice or "").split()) or None, line


def _untranslated(cues: list[Cue]) -> list[Cue]:
    """Where most cues have a line in the Latin script and a line in another, keep the first."""
    are_pairs = [len(cue.lines) == 2 and len({_is_latin(line) for _, line in cue.lines}) == 2 for cue in cues]
    if 2 * sum(are_pairs) <= len(cues):
        return cues
    return [
        replace(cue, lines=cue.lines[:1]) if pair else cue for cue, pair in zip(cues, are_pairs, strict=True)
    ]


def _is_latin(line: str) -> bool:
    return line.isascii() or not any(each >= _FIRST_NON_LATIN and each.isalpha() for each in line)
