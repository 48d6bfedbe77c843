"""A summary as plain text: for a person at a terminal, or for the next program in a pipe."""

import shutil
import textwrap
import unicodedata

from slda.core.summary import CitedSentence, Summary
from slda.report.citations import cited_documents, describe, label, number_sources, numbered_label
from slda.report.plain import one_line
from slda.report.verdict import verdict_line

_READABLE_WIDTH = 100


def for_pipe(summary: Summary, *, ranking: bool) -> str:
    """A sentence, a tab and its source on each line. The ranking follows a blank line, and adds the score."""
    lines = [_row(sentence) for sentence in summary.sentences]
    if summary.answer and summary.answer.verdict != "found":
        # In the column of sources, so that it is not taken for a sentence.
        lines.insert(0, f"\t[{one_line(verdict_line(summary) or '')}]")
    if ranking:
        lines += ["", *(f"{_row(sentence)}\t{sentence.score:.4g}" for sentence in summary.ranking)]
    return "\n".join(lines) + "\n"


def for_terminal(summary: Summary, *, ranking: bool) -> str:
    """Wrapped sentences with numbered citations, then the sources."""
    width = min(max(shutil.get_terminal_size().columns, 30), _READABLE_WIDTH)
    numbers = number_sources(summary)
    lines = [_wrap("Question: ", summary.query, width), ""] if summary.query else []
    if verdict := verdict_line(summary):
        lines.append(_wrap("", verdict, width))
    for sentence in summary.sentences:
        lines.append(_wrap("- ", f"{sentence.text} [{numbered_label(sentence, numbers)}]", width))
    lines += ["", f"Sources ({len(numbers)} of {len(summary.documents)})"] * bool(numbers)
    for number, document in cited_documents(summary).items():
        lines.append(_wrap(f"[{number}] ", describe(document), width))
    if ranking:
        lines += ["", "Ranking"]
        for sentence in summary.ranking:
            cited = f"{sentence.text} [{label(sentence, sentence.document)}]"
            lines.append(_wrap(f"{sentence.score:<10.4g}", cited, width))
    return "\n".join(lines) + "\n"


def _row(sentence: CitedSentence) -> str:
    return f"{one_line(sentence.text)}\t[{one_line(label(sentence, sentence.document))}]"


def _wrap(lead: str, text: str, width: int) -> str:
    # Chinese and Japanese characters take two columns, and a line may break between any two.
    is_wide = any(unicodedata.east_asian_width(character) == "W" for character in text if character.isalpha())
    return textwrap.fill(
        one_line(text),
        width // 2 if is_wide else width,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=is_wide,
        break_on_hyphens=False,
    )
