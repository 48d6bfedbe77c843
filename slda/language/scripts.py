"""The scripts that put no spaces between words, as ranges for a regex character class."""

import re

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
SOUTHEAST_ASIAN = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer

_UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]*")


def is_unspaced(text: str) -> bool:
    """Whether all of a text is Chinese or Japanese writing or punctuation."""
    return _UNSPACED.fullmatch(text) is not None
