"""SRT and WebVTT subtitles, with the time of each cue."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from slda.core.errors import InputError
from slda.core.records import Document, Mark
from slda.language.punctuation import ends_sentence
from slda.language.speakers import read_label
from slda.reading.readers.passages import Passage, assemble

# Styling such as {\an8}, and sounds such as "[door slams]" or, on a line of their own, "(air whooshing)".
_NOT_SPEECH = re.compile(r"\{\\[^{}]*\}|\[[^\[\]]{1,60}\](?!:)|^[- ]*[(（][^()（）]*[)）]\s*$|[♪♫]")
_NEW_SPEAKER = re.compile(r"[-–—](?![-\d]) ?|>> ?")
_FIRST_NON_LATIN = "\u0370"
_PAUSE_SECONDS, _SILENCE_SECONDS = 2, 10


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    start: float
    end: float
    speaker: str | None = None
    opens_turn: bool = False


def read(name: str, source: str) -> Document:
    """Read the cues as running text, with a paragraph for each turn."""
    source = source.strip()
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.WebVTT.from_buffer([line.strip() for line in source.splitlines()], kind).captions
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError(f"{name} is not valid {kind.upper()} ({error}): export it again") from error
    return assemble(name, map(_passage, _turns(list(_lines(cues)))))


def _lines(cues: list[webvtt.Caption]) -> Iterator[_Line]:
    texts = [[html.unescape(line) for line in cue.text.splitlines()] for cue in cues]
    if 2 * sum(map(_is_translated, texts)) > len(texts):
        texts = [lines[:1] if _is_translated(lines) else lines for lines in texts]
    labels = Counter(
        label[0] for lines in texts for line in lines if (label := read_label(line.lstrip("->– ")))
    )
    speakers = {name for name, uses in labels.items() if name.isupper() or (uses > 1 and not name.islower())}
    previous: list[str] = []
    for cue, lines in zip(cues, texts, strict=True):
        start, end = _seconds(cue.start_time), _seconds(cue.end_time)
        for line in lines:
            # Rolling captions show each line again in the next cue.
            if line not in previous and (text := _NOT_SPEECH.sub("", line).strip()):
                dash = _NEW_SPEAKER.match(text)
                text = text[dash.end() :] if dash else text
                label = read_label(text)
                speaker, length = label if label and label[0] in speakers else (cue.voice, 0)
                yield _Line(" ".join(text[length:].split()), start, end, speaker, dash is not None)
        previous = lines


def _is_translated(lines: list[str]) -> bool:
    """Whether a cue has a line in the Latin script and a line in another."""
    return (
        len(lines) == 2
        and len({any(c >= _FIRST_NON_LATIN and c.isalpha() for c in line) for line in lines}) == 2
    )


def _seconds(time: webvtt.models.Timestamp) -> float:
    return 3600 * time.hours + 60 * time.minutes + time.seconds + time.milliseconds / 1000


def _turns(lines: list[_Line]) -> Iterator[list[_Line]]:
    turn: list[_Line] = []
    for line in lines:
        if turn and _opens_turn(turn, line):
            yield turn
            line = replace(line, speaker=line.speaker or (None if line.opens_turn else turn[0].speaker))
            turn = []
        turn.append(line)
    if turn:
        yield turn


def _opens_turn(turn: list[_Line], line: _Line) -> bool:
    longest_pause = _PAUSE_SECONDS if ends_sentence(turn[-1].text) else _SILENCE_SECONDS
    return (
        line.opens_turn
        or line.speaker not in (None, turn[0].speaker)
        or line.start - turn[-1].end > longest_pause
    )


def _passage(turn: list[_Line]) -> Passage:
    marks, offset = [], 0
    for line in turn:
        marks.append(Mark(offset, time=line.start, speaker=turn[0].speaker))
        offset += len(line.text) + 1
    return Passage(" ".join(line.text for line in turn), marks=tuple(marks))
