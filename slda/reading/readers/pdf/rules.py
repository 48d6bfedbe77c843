"""What the thin lines and dots of a page do to its text: strike it out, wall it into cells, or list it."""

import numpy as np

from slda.reading.readers.pdf.calls import Array
from slda.reading.readers.pdf.drawing import THICKEST_RULE

_STRIKE_HEIGHTS = 0.14, 0.55  # over the baseline, as shares of the type's size
_MOST_RULES = 3_000  # more are a chart's or a map's


def find_struck(glyphs: Array, shapes: Array) -> Array:
    """Whether a level line passes through each glyph. One that runs far past the text only rules the page."""
    is_struck = np.zeros(len(glyphs), bool)
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    rules = shapes[(height < THICKEST_RULE) & (width > height)][:_MOST_RULES]
    if not len(rules):
        return is_struck
    left, right, baseline, size = (glyphs[field].copy() for field in ("left", "right", "baseline", "size"))
    middle, (lowest, highest) = (left + right) / 2, (baseline + share * size for share in _STRIKE_HEIGHTS)
    levels = (rules[:, 1] + rules[:, 3]) / 2
    for level in np.unique(levels):
        row = np.flatnonzero((lowest < level) & (level < highest))
        for start, _, end, _ in rules[levels == level] if len(row) else ():
            crossed = row[(start < middle[row]) & (middle[row] < end)]
            if len(crossed):
                overhang = end - start - (right[crossed].max() - left[crossed].min())
                is_struck[crossed] |= overhang < 2 * size[crossed].max()
    return is_struck


def find_walled(glyphs: Array, shapes: Array) -> Array:
    """Whether an upright rule stands between each glyph and the one before it."""
    is_walled = np.zeros(len(glyphs), bool)
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    rules = shapes[(width < THICKEST_RULE) & (height > 2 * THICKEST_RULE)][:_MOST_RULES]
    if len(rules):
        gaps = 1 + np.flatnonzero(glyphs["left"][1:] - glyphs["right"][:-1] > 0.15 * glyphs["size"][1:])
        start, end, baseline = glyphs["right"][gaps - 1], glyphs["left"][gaps], glyphs["baseline"][gaps]
        for left, bottom, right, top in rules:
            middle = (left + right) / 2
            is_walled[gaps[(start < middle) & (middle < end) & (bottom < baseline) & (baseline < top)]] = True
    return is_walled


def find_bulleted(starts: Array, shapes: Array) -> Array:
    """Whether a dot is drawn before each line, as browsers do. A start is (left, baseline, size)."""
    is_bulleted = np.zeros(len(starts), bool)
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    left, baseline, size = starts.T
    for _, bottom, right, top in shapes[(np.abs(width - height) < 0.5) & (height > 2)][:_MOST_RULES]:
        is_level = (baseline - 0.1 * size < bottom) & (top < baseline + 0.7 * size)
        is_bulleted |= is_level & (right < left) & (left < right + 1.5 * size)
    return is_bulleted
