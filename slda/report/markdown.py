"""A summary as Markdown, with numbered citations."""

import html
import re

from slda.core.summary import BRIEF_MARK, Summary
from slda.report.citations import cited_documents, describe, label, number_sources, numbered_label
from slda.report.plain import one_line
from slda.report.verdict import verdict_line

# Inline markup of CommonMark, GitHub and Pandoc; what would open a block; what would become a link.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~^$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def as_markdown(summary: Summary, *, ranking: bool) -> str:
    numbers = number_sources(summary)
    blocks = [f"# {_escape(summary.query or 'Summary')}"]
    blocks += [f"> Warning: {_escape(warning)}" for warning in summary.warnings]
    brief = (f"- {_escape(s.text)} [{_escape(numbered_label(s, numbers))}]" for s in summary.sentences)
    sources = (f"{number}. {_escape(describe(each))}" for number, each in cited_documents(summary).items())
    if verdict := verdict_line(summary):
        blocks.append(f"*{_escape(verdict)}*")
    if summary.sentences:
        blocks += ["\n".join(brief), "## Sources", "\n".join(sources)]
    if summary.skipped:
        skipped = (f"- {_escape(each.document)}: {_escape(each.reason)}" for each in summary.skipped)
        blocks += ["## Skipped", "\n".join(skipped)]
    if ranking:
        rows = (
            f"| {s.score:.4g} | {_escape(s.text)} | {_escape(label(s, s.document))} |"
            for s in summary.ranking
        )
        blocks += ["## Ranking", "\n".join(["| Score | Sentence | Source |", "|--:|---|---|", *rows])]
    return "\n\n".join([*blocks, BRIEF_MARK]) + "\n"


def _escape(text: str) -> str:
    # Entities for < and &, since not every renderer lets a backslash disarm a tag.
    escaped = html.escape(_MARKUP.sub(r"\\\g<0>", one_line(text).strip()), quote=False)
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
