"""How every format numbers and describes its sources."""

from slda.core.records import Document
from slda.core.summary import Citation, CitedSentence, Summary

# A wire story can stand in hundreds of documents. Only the JSON lists them all.
MAX_AGREEING = 8


def agreeing(sentence: CitedSentence) -> tuple[Citation, ...]:
    """The other documents to cite for `sentence`."""
    return sentence.also_in[:MAX_AGREEING]


def number_sources(summary: Summary) -> dict[str, int]:
    """Each cited document's number: first those that are quoted, as they appear, then those that agree."""
    others = (other for sentence in summary.sentences for other in agreeing(sentence))
    cited = dict.fromkeys(citation.document for citation in (*summary.sentences, *others))
    return {document: number for number, document in enumerate(cited, 1)}


def cited_documents(summary: Summary) -> dict[int, Document]:
    """The cited documents by number, in order."""
    documents = {document.id: document for document in summary.documents}
    return {number: documents[name] for name, number in number_sources(summary).items()}


def place(citation: Citation) -> list[str]:
    """Whichever of the page, the time and the speaker are known."""
    page = None if citation.page is None else f"p. {citation.page}"
    time = None if citation.time is None else _clock(citation.time)
    return [part for part in (page, time, citation.speaker) if part]


def label(sentence: CitedSentence, source: object) -> str:
    """What stands between a citation's brackets, such as `2, p. 14, trimmed`."""
    return ", ".join([str(source), *place(sentence), *["trimmed"] * sentence.trimmed])


def numbered_label(sentence: CitedSentence, numbers: dict[str, int]) -> str:
    """The same by number, with the documents that agree: `2, p. 14; also 3, 5`."""
    own = label(sentence, numbers[sentence.document])
    if not sentence.also_in:
        return own
    others = ", ".join(map(str, sorted(numbers[other.document] for other in agreeing(sentence))))
    unlisted = len(sentence.also_in) - MAX_AGREEING
    return f"{own}; also {others}" + (f" and {unlisted} more" if unlisted > 0 else "")


def describe(document: Document) -> str:
    """A line for a list of sources."""
    details = ", ".join(str(detail) for detail in (document.title, document.date) if detail)
    return f"{document.id} ({details})" if details else document.id


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
