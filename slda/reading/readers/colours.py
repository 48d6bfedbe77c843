"""Whether text shows against what lies behind it, by one measure for every format."""

import re
from functools import lru_cache

from slda.reading.content import Style

Colour = tuple[float, ...]  # red, green, blue and perhaps opacity, from 0 to 1

FAINTEST = 0.08  # colours that differ by no more in red, green and blue look the same, as #eee and white do


@lru_cache(maxsize=1024)
def from_hex(code: str) -> Colour | None:
    """The colour that is written RRGGBB, or None for anything else."""
    return tuple(part / 255 for part in bytes.fromhex(code)) if re.fullmatch("[0-9A-Fa-f]{6}", code) else None


@lru_cache(maxsize=1024)
def ink_style(ink: Colour | None, ground: Colour | None, paper: Colour | None, opacity: float = 1) -> Style:
    """Text that is lost in its `ground` is covered if that shows as a bar on the `paper`, and else hidden.

    A colour is None where it cannot be known, and all text shows against that.
    """
    if _contrast(ink, ground) * opacity > FAINTEST:
        return Style.PLAIN
    return Style.COVERED if ground and _contrast(ground, paper) > FAINTEST else Style.HIDDEN


def _contrast(one: Colour | None, other: Colour | None) -> float:
    return max(abs(a - b) for a, b in zip(one[:3], other[:3], strict=True)) if one and other else 1
