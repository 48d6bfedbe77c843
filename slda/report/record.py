"""A summary as JSON."""

import json
import re
from typing import Any

from slda.core.summary import Citation, CitedSentence, Summary

# JSON allows these raw, but a terminal obeys some, a line reader splits at others, and UTF-8 has
# no place for the surrogates that stand for a file name's undecodable bytes.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def as_record(summary: Summary, *, ranking: bool = False) -> dict[str, Any]:
    """Plain lists and dictionaries, as docs/output.md describes them."""
    record = {
        "summary": summary.text,
        "sentences": [_sentence(sentence) for sentence in summary.sentences],
        "query": summary.query,
        "language": summary.language,
        "method": summary.method,
        "themes": [{"words": list(theme.words), "share": _number(theme.share)} for theme in summary.themes],
        "documents": [
            {"id": document.id, "title": document.title, "date": document.date and document.date.isoformat()}
            for document in summary.documents
        ],
        "skipped": [{"document": skipped.document, "reason": skipped.reason} for skipped in summary.skipped],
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
    return {
        "text": sentence.text,
        **_citation(sentence),
        "score": _number(sentence.score),
        "parts": {name: _number(value) for name, value in sentence.parts.items()},
        "also_in": [_citation(citation) for citation in sentence.also_in],
        "theme": None if sentence.theme is None else int(sentence.theme),
        "trimmed": bool(sentence.trimmed),
    }


def _citation(citation: Citation) -> dict[str, Any]:
    return {
        "document": citation.document,
        "index": int(citation.index),
        "start": int(citation.start),
        "end": int(citation.end),
        "page": citation.page,
        "time": citation.time,
        "speaker": citation.speaker,
    }


def _number(value: float) -> float:
    """Six figures: the last bits of a sum depend on the machine, and mean nothing."""
    return float(f"{value:.6g}")
