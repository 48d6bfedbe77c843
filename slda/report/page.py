"""A summary as one HTML page. It has no script and fetches nothing: a citation is a link within it."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import jinja2
from markupsafe import Markup

from slda.core.summary import BRIEF_MARK, Citation, Summary
from slda.report.citations import agreeing, cited_documents, label, number_sources, place
from slda.report.plain import visible
from slda.report.verdict import verdict_line

# Characters kept on each side of a passage: a whole article, but not a whole book.
CONTEXT = 4000


@dataclass(frozen=True, slots=True)
class Passage:
    """A highlighted span. `sentence` is the number, from 1, of the first sentence that cites it."""

    citation: Citation
    anchor: str
    sentence: int


def as_page(summary: Summary, *, ranking: bool) -> str:
    numbers = number_sources(summary)

    def anchor(citation: Citation) -> str:
        return f"source-{numbers[citation.document]}-{citation.start}"

    passages: dict[str, dict[int, Passage]] = defaultdict(dict)
    quoted = list(enumerate(summary.sentences, 1))
    others = [(number, other) for number, sentence in quoted for other in agreeing(sentence)]
    for number, citation in (*quoted, *others):
        passages[citation.document].setdefault(citation.start, Passage(citation, anchor(citation), number))

    templates = _templates()
    style = templates.get_template("page.css").render(
        links=[(each.anchor, each.sentence) for found in passages.values() for each in found.values()]
    )
    return templates.get_template("page.html").render(
        summary=summary,
        ranking=ranking,
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        numbers=numbers,
        documents=cited_documents(summary),
        quotations=Counter(sentence.document for sentence in summary.sentences),
        excerpt=lambda document: _excerpt(document.text, passages[document.id]),
        anchor=anchor,
        agreeing=agreeing,
        label=label,
        place=place,
        verdict=verdict_line(summary),
        mark=Markup(BRIEF_MARK),
    )


def _excerpt(text: str, passages: dict[int, Passage]) -> Iterator[tuple[str, Passage | None]]:
    """`text` in pieces, each with the passage that it is, if any. What is far from them all is left out."""
    done = 0
    for start, passage in sorted(passages.items()):
        before = text[done:start]
        kept = CONTEXT if done else 0
        if len(before) > kept + CONTEXT:
            before = f"{before[:kept]}\n\n[…]\n\n{before[-CONTEXT:]}"
        done = passage.citation.end
        yield before, None
        yield text[start:done], passage
    yield text[done : done + CONTEXT] + "\n\n[…]" * (len(text) > done + CONTEXT), None


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("slda.report", ""),
        autoescape=True,
        # Markup is a subclass of str, and is ours already.
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
