"""The verdict on a question, in words."""

from slda.core.summary import Summary


def verdict_line(summary: Summary) -> str | None:
    """What heads the sentences, or None without a verdict."""
    if (answer := summary.answer) is None:
        return None
    if answer.verdict == "found":
        return "Answer found." if answer.pointed else "Found: the documents cover this."
    missing = f" They never mention: {', '.join(answer.missing)}." if answer.missing else ""
    if answer.verdict == "none":
        return f"None: the documents do not answer this.{missing}"
    advice = " `slda fetch` would add a reranker that finds more answers." * answer.could_rerank
    return f"Unsure: the documents may not answer this.{missing}{advice} The closest passages:"
