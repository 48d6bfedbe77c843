"""How much input is accepted. Each limit lies well above real use."""

import re

from slda.core.errors import InputError

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 400_000_000  # all the parts of a DOCX file
MAX_XML_BYTES = 50_000_000  # its XML parts, which take many times their size to parse
MAX_PAGES = 5_000
MAX_TAGS = 100_000  # a web page
MAX_MARKDOWN_CHARACTERS = 2_000_000
MAX_CHARACTERS = 20_000_000  # one document's text or markup
MAX_LINES = 500_000  # one document
MAX_SENTENCES = 250_000  # one document, and one cluster

_LIKELY_SENTENCE_END = r"[.!?](?=\s+\w|[A-Z][a-z])|[。！？।]"


def check_limit(name: str, amount: int, limit: int, unit: str) -> None:
    """Refuse the input called `name` if it has more of something than the limit."""
    if amount > limit:
        raise InputError(f"{name} has more than the limit of {limit:,} {unit}: split it")


def check_text(name: str, text: str) -> None:
    """Refuse a text that has no words, or that is past a limit, without the cost of splitting it."""
    check_limit(name, len(text), MAX_CHARACTERS, "characters")
    if len(text) > MAX_SENTENCES:
        check_limit(name, max(text.count("\n"), text.count("\r")), MAX_LINES, "lines")
        check_limit(
            name,
            re.subn(_LIKELY_SENTENCE_END, "", text, count=MAX_SENTENCES + 1)[1],
            MAX_SENTENCES,
            "sentences",
        )
    if not re.search(r"[^\W_]", text):
        raise InputError(f"{name} has no text")
