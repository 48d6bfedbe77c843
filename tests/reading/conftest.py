import random
from dataclasses import dataclass

import pytest

from slda.language.sentences import split_sentences
from slda.reading.documents import read_file
from slda.reading.file import File

WORDS = ["river", "levee", "council", "repairs", "water", "bridge", "café", "homes", "rose", "near", "the"]


@pytest.fixture(scope="session")
def read():
    """The one document of a file with this name and these bytes, or this text."""

    def one(name, data):
        (document,) = read_file(File(name, data.encode() if isinstance(data, str) else data))
        return document

    return one


@pytest.fixture(scope="session")
def prose():
    """The sentences of a document that a summary may quote."""
    return lambda document, language="en": [
        each.text for each in split_sentences(document, language) if each.is_prose
    ]


@dataclass
class MarkedUp:
    """`paragraphs` are lists of (text, style), and `seen` is what a person reads in each."""

    paragraphs: list
    seen: list


@pytest.fixture(params=range(25))
def marked_up(request):
    """A seeded random document. The styles are plain, raised, lowered, struck and hidden."""
    rng = random.Random(request.param)

    def piece():
        word, figure = rng.choice(WORDS), str(rng.randrange(2, 99))
        raised, lowered = ("".join(forms[int(n)] for n in figure) for forms in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
        return rng.choice(
            [
                ([(f" {word} {figure}", "plain")], f" {word} {figure}"),
                ([(" 10", "plain"), (figure, "raised")], f" 10{raised}"),
                ([(" 10", "plain"), *((digit, "raised") for digit in figure)], f" 10{raised}"),
                ([(" CO", "plain"), (figure, "lowered")], f" CO{lowered}"),
                ([(" ", "plain"), (figure, "struck"), ("14", "plain")], " 14"),
                ([(" ", "plain"), (f"secret {word}", "hidden"), (f" {word}", "plain")], f" {word}"),
                ([(" ", "plain"), (f"never {word}", "struck"), (f" {word}", "plain")], f" {word}"),
            ]
        )

    document = MarkedUp([], [])
    for number in range(rng.randrange(2, 6)):
        opening, closing = f"Report {number} of the flood says that", " came later that day."
        pieces = [piece() for _ in range(rng.randrange(1, 6))]
        runs = [run for own, _ in pieces for run in own]
        document.paragraphs.append([(opening, "plain"), *runs, (closing, "plain")])
        document.seen.append(opening + "".join(seen for _, seen in pieces) + closing)
    return document
