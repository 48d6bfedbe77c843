"""Documents that are left out, and how to say so."""

from collections.abc import Sequence

from slda.core.errors import InputError
from slda.core.records import Skipped

_MOST_NAMED = 10


def skip(name: str, error: InputError) -> Skipped:
    """Record an error of the form "a.txt is empty" as the name and the reason "it is empty"."""
    return Skipped(name, "it" + str(error).removeprefix(name))


def explain(skipped: Skipped) -> str:
    """The error that a document was skipped for."""
    return skipped.document + skipped.reason.removeprefix("it")


def nothing_left(source: str, skipped: Sequence[Skipped]) -> InputError:
    """The error for a source with no usable document, naming those that were skipped."""
    reasons = [explain(each) for each in skipped[:_MOST_NAMED]] or [f"{source} holds no documents"]
    if len(skipped) > _MOST_NAMED:
        reasons.append(f"and {len(skipped) - _MOST_NAMED:,} more")
    return InputError(f"no text to summarize: {'; '.join(reasons)}")
