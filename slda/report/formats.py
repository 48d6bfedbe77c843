"""The formats that a summary can be written in."""

from slda.core.errors import ConfigError
from slda.core.summary import Summary
from slda.report.markdown import as_markdown
from slda.report.record import as_record, to_json
from slda.report.text import for_pipe, for_terminal

FORMATS = ("text", "markdown", "json", "html")


def render(summary: Summary, format: str, *, ranking: bool = False, terminal: bool = False) -> str:
    """The whole output, ending in a line break. `terminal` lays text out for a person, not a pipe."""
    match format:
        case "text":
            return (for_terminal if terminal else for_pipe)(summary, ranking=ranking)
        case "markdown":
            return as_markdown(summary, ranking=ranking)
        case "json":
            return to_json(as_record(summary, ranking=ranking), indent=2)
        case "html":
            from slda.report.page import as_page

            return as_page(summary, ranking=ranking)
    raise ConfigError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
