"""The table of the formats that a summary can be written in."""

from pkgutil import resolve_name
from typing import NamedTuple

from slda.core.errors import ConfigError
from slda.core.summary import Summary


class Format(NamedTuple):
    """Writers are imported when needed. Each takes a summary and `ranking`, and returns the whole output."""

    suffix: str
    writer: str
    terminal_writer: str | None = None


FORMATS = {
    "text": Format(".txt", "slda.report.text:for_pipe", "slda.report.text:for_terminal"),
    "markdown": Format(".md", "slda.report.markdown:as_markdown"),
    "json": Format(".json", "slda.report.record:as_json"),
    "html": Format(".html", "slda.report.page:as_page"),
}


def render(summary: Summary, format: str, *, ranking: bool = False, terminal: bool = False) -> str:
    """The `summary` in a `format` of FORMATS, as in `render(summary, "html")`. It ends in a line break.

    `ranking` adds every sentence, best first. `terminal` lays text out for a person, not a pipe.
    """
    if format not in FORMATS:
        raise ConfigError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    _, writer, terminal_writer = FORMATS[format]
    return resolve_name((terminal and terminal_writer) or writer)(summary, ranking=ranking)
