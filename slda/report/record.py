"""A summary as JSON."""

import json
import re
from typing import Any

from slda.core.codec import to_mapping
from slda.core.summary import CitedSentence, Summary

# JSON allows these raw, but a terminal obeys some, a line reader splits at others, and UTF-8 has
# no place for the surrogates that stand for a file name's undecodable bytes.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def as_json(summary: Summary, *, ranking: bool) -> str:
    return to_json(as_record(summary, ranking=ranking), indent=2)


def as_record(summary: Summary, *, ranking: bool = False) -> dict[str, Any]:
    """Plain data, as docs/output.md describes them."""
    record = {
        "summary": summary.text,
        "sentences": [_sentence(sentence) for sentence in summary.sentences],
        "query": summary.query,
        "answer": to_mapping(summary.answer),
        "language": summary.language,
        "method": summary.method,
        "themes": to_mapping(summary.themes),
        "documents": [
            {"id": document.id, "title": document.title, "date": document.date and document.date.isoformat()}
            for document in summary.documents
        ],
        "skipped": to_mapping(summary.skipped),
        "warnings": list(summary.warnings),
    }
    if ranking:
        record["ranking"] = [_sentence(sentence) for sentence in summary.ranking]
    return record


def to_json(record: object, *, indent: int | None = None) -> str:
    """JSON that ends in a line break, with every script readable and every control escaped."""
    text = json.dumps(record, ensure_ascii=False, indent=indent, allow_nan=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def _sentence(sentence: CitedSentence) -> dict[str, Any]:
    return {"text": sentence.text} | to_mapping(sentence)
