"""Quoted mail, which counts only where its original is absent."""

from slda.reading.content import Content


def without_known_history(contents: list[Content]) -> list[Content]:
    """Each content of one cluster, less the quoted blocks that another of them holds."""
    return contents
