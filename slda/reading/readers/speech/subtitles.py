"""Subtitles and a recogniser's timed text as running speech: a block for each turn, with its cues' times."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain

from slda.core.errors import InputError
from slda.language.punctuation import ends_sentence
from slda.language.speakers import find_cue_labels
from slda.reading.content import Block, Content, Run
from slda.reading.file import File
from slda.reading.limits import MAX_SENTENCES, check_limit
from slda.reading.readers.speech.cues import Cue, find_cues
from slda.reading.readers.speech.phrases import (
    PAUSE_SECONDS,
    SILENCE_SECONDS,
    Phrase,
    is_rolling,
    unrolled,
    without_loops,
)

# Sounds such as "[door slams]" or, on a line of their own, "(air whooshing)".
_NOT_SPEECH = re.compile(r"\[[^\[\]]{1,60}\](?!:)|^[- ]*[(（][^()（）]*[)）]\s*$|[♪♫]")
_NEW_SPEAKER = re.compile(r"(?:[-–—](?![-\d])|>>+) ?")


def read(file: File) -> list[Content]:
    kind = "VTT" if file.text.lstrip().startswith("WEBVTT") else file.suffix[1:].upper()
    cues = find_cues(file.text, is_declared=kind in ("SRT", "VTT"))
    if not cues and kind in ("SRT", "VTT"):
        raise InputError(f"{file.name} is not valid {kind}, or has no timed words: export it again")
    check_limit(file.name, len(cues), MAX_SENTENCES, "cues")
    screens = list(_phrases(cues))
    phrases = unrolled(screens) if is_rolling(cues) else without_loops(list(chain(*screens)))
    return [Content([_block(turn) for turn in _turns(list(phrases))])] if cues else []


def _phrases(cues: list[Cue]) -> Iterator[list[Phrase]]:
    """Each cue's words, divided among its speakers."""
    lines = [_NOT_SPEECH.sub("", line).strip() for cue in cues for _, line in cue.lines]
    dashes = [_NEW_SPEAKER.match(line) for line in lines]
    texts = [line[dash.end() :] if dash else line for line, dash in zip(lines, dashes, strict=True)]
    firsts = list(accumulate((len(cue.lines) for cue in cues), initial=0))[:-1]
    labels = find_cue_labels(texts, firsts)
    for cue, first in zip(cues, firsts, strict=True):
        parts: list[tuple[list[str], str | None, bool]] = []
        for at, (voice, _) in enumerate(cue.lines, first):
            speaker, length = labels[at] if at in labels and voice is None else (voice, 0)
            if not parts or dashes[at] or speaker not in (None, parts[-1][1]):
                parts.append(([], speaker, dashes[at] is not None))
            parts[-1][0].extend(texts[at][length:].split())
        yield [
            Phrase(" ".join(words), cue.start, cue.end, speaker, has_dash)
            for words, speaker, has_dash in parts
            if words or speaker
        ]


def _turns(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    # Where nearly every cue names its speaker, no label means nobody.
    names_all = 4 * sum(each.speaker is not None for each in phrases) >= 3 * len(phrases)
    turn: list[Phrase] = []
    for phrase in phrases:
        if turn:
            is_finished = ends_sentence(turn[-1].text)
            is_other = phrase.opens_turn or phrase.speaker not in (None, turn[0].speaker)
            is_other |= names_all and is_finished and phrase.speaker != turn[0].speaker
            is_pause = phrase.start - turn[-1].end > (PAUSE_SECONDS if is_finished else SILENCE_SECONDS)
            if is_other or is_pause or phrase.role is not turn[0].role:
                yield turn
                phrase = phrase if is_other else replace(phrase, speaker=turn[0].speaker)
                turn = []
        turn.append(phrase)
    if turn:
        yield turn


def _block(turn: list[Phrase]) -> Block:
    runs = [Run(f"{phrase.text} ", time=phrase.start) for phrase in turn if phrase.text]
    return Block(runs, turn[0].role, speaker=turn[0].speaker)
