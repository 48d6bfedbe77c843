import datetime
from dataclasses import replace

import pytest

from slda.core.records import Document, Skipped
from slda.core.summary import Citation, CitedSentence, Summary, Theme

FILLER = "The council met again and talked about the drains.\n\n" * 60


def cite(document, text, index=0, page=None, time=None, speaker=None):
    start = document.text.index(text)
    return {
        "document": document.id,
        "index": index,
        "start": start,
        "end": start + len(text),
        "page": page,
        "time": time,
        "speaker": speaker,
    }


@pytest.fixture
def summary():
    """A PDF's sentence that another document repeats, a trimmed line of subtitles, and an unused file."""
    levee, said = "The levee failed on Tuesday.", "Um, repairs start in May."
    report = Document("report.pdf", FILLER + levee + FILLER, "Levee report", datetime.date(2031, 3, 4))
    briefing = Document("briefing.srt", f"Good evening. {said}")
    wire = Document("wire.txt", "On Tuesday the levee failed.")
    unused = Document("minutes.txt", "Nothing of note was decided.")
    sentences = (
        CitedSentence(
            **cite(report, levee, 60, page=3),
            text=levee,
            score=0.75,
            parts={"svm": 0.5, "graph": 0.25},
            also_in=(Citation(**cite(wire, wire.text)),),
            theme=0,
        ),
        CitedSentence(
            **cite(briefing, said, 1, time=3725.5, speaker="Mayor"),
            text="Repairs start in May.",
            score=0.5,
            parts={"svm": 0.25},
            theme=1,
            trimmed=True,
        ),
    )
    last = CitedSentence(**cite(unused, unused.text), text=unused.text, score=0.125, parts={})
    return Summary(
        sentences=sentences,
        ranking=(*sentences, last),
        themes=(Theme(("levee", "river"), 0.25), Theme(("repairs",), 0.125)),
        documents=(unused, wire, briefing, report),
        skipped=(Skipped("scan.pdf", "it has no text layer"),),
        warnings=("the search was cut short",),
        query="Why did it fail?",
        language="en",
        method="fused",
    )


@pytest.fixture(scope="session")
def saturated():
    """Makes a summary in which every piece of a user's text is the given one."""

    def make(text):
        document = Document(text, f"{text} {text} {text}", text)
        place = cite(document, text, speaker=text) | {"start": len(text) + 1, "end": 2 * len(text) + 1}
        sentence = CitedSentence(**place, text=text, score=1.0, parts={}, theme=0)
        return Summary(
            sentences=(sentence,),
            ranking=(sentence,),
            themes=(Theme((text, text), 1.0),),
            documents=(document, replace(document, id=f"{text}2")),
            skipped=(Skipped(text, text),),
            warnings=(text,),
            query=text,
            language="en",
            method="fused",
        )

    return make
