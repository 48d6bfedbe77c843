"""How a sentence ends."""

import re

STOPS = ".!?…。！？｡؟۔।॥።։។။"
CLOSERS = "\"'”’“‘»«›‹)]）」』】*_ \u00a0\u202f"
EMOJI = "\u2600-\u27bf\U0001f000-\U0001faff\ufe0f\u200d"

_STOPS = tuple(STOPS)
_STOP_AND_TRAILER = re.compile(r"[.!?](?:\[\d{1,3}\])+$|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]$")


def ends_sentence(text: str) -> bool:
    """Whether text ends in a stop, which quotation marks or citations may follow, or in an emoji."""
    return text.rstrip(CLOSERS).endswith(_STOPS) or bool(_STOP_AND_TRAILER.search(text[-24:]))
