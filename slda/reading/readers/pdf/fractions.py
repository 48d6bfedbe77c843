"""Stacked fractions, written out on their line as 3/4 or (a+b)/2."""

import re

import numpy as np

from slda.reading.readers.pdf.calls import Array
from slda.reading.readers.pdf.glyphs import text_of

_THICKEST_BAR, _LONGEST_BAR = 2, 200  # points
_MOST_BARS = 1_000
_LONGEST_TERM = 40  # glyphs
_AXIS = 0.15, 0.45  # a bar's height over the line's baseline, as shares of the type's size


def with_fractions(glyphs: Array, shapes: Array) -> Array:
    """A fraction is drawn above and then below a bar that is level with the middle of the text beside it."""
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    bars = shapes[(height < _THICKEST_BAR) & (height < width) & (width < _LONGEST_BAR)][:_MOST_BARS]
    middle, baseline, size = (glyphs["left"] + glyphs["right"]) / 2, glyphs["baseline"], glyphs["size"]
    drops = 1 + np.flatnonzero(baseline[:-1] - baseline[1:] > 0.6 * size[1:])
    found = {}
    for left, bottom, right, top in bars.tolist():
        level = (bottom + top) / 2
        crossing = drops[(baseline[drops] < level) & (level < baseline[drops - 1])]
        for drop in crossing[(left < middle[crossing]) & (middle[crossing] < right)][:1].tolist():
            near = np.arange(max(drop - _LONGEST_TERM, 0), min(drop + _LONGEST_TERM, len(glyphs)))
            rise = (level - baseline[near]) / size[near]
            others = near[(middle[near] < left) | (right < middle[near]) | (np.abs(rise) > 2)]
            start = others[others < drop].max(initial=near[0] - 1) + 1
            end = others[others >= drop].min(initial=near[-1] + 1)
            is_close = np.abs(middle[near] - (left + right) / 2) < (right - left) / 2 + 1.5 * size[near]
            beside = near[np.isin(near, (start - 1, end)) & is_close & (_AXIS[0] < rise) & (rise < _AXIS[1])]
            if start < drop < end and len(beside):
                found[start] = end, _written(glyphs, start, drop, end, glyphs[beside[0]])
    parts, done = [], 0
    for start, (end, fraction) in sorted(found.items()):
        if start >= done:
            parts += [glyphs[done:start], fraction]
            done = end
    return np.concatenate([*parts, glyphs[done:]]) if parts else glyphs


def _written(glyphs: Array, start: int, drop: int, end: int, beside: Array) -> Array:
    """The glyphs from `start` to `end` in the type `beside` them. The lower term opens at `drop`."""
    above, below = _term(glyphs[start:drop], beside), _term(glyphs[drop:end], beside)
    parts = [above, _sign("/", above, beside), below]
    if end < len(glyphs) and not glyphs["is_spaced"][end] and chr(glyphs["code"][end]) not in ".,;:!?)]":
        parts = [_sign("(", above, beside), *parts, _sign(")", below, beside)]
    # Without a space, one and a half would be 11/2.
    if start and chr(glyphs["code"][start - 1]).isalnum() and not glyphs["is_spaced"][start]:
        parts.insert(0, _sign(" ", above, beside))
    fraction = np.concatenate(parts)
    fraction["is_spaced"][0] = glyphs["is_spaced"][start]
    edges = np.linspace(glyphs["left"][start:end].min(), glyphs["right"][start:end].max(), len(fraction) + 1)
    fraction["left"], fraction["right"] = edges[:-1], edges[1:]
    return fraction


def _term(glyphs: Array, beside: Array) -> Array:
    """Moved and scaled as a whole, so that its own exponents stay raised."""
    term, scale = glyphs.copy(), beside["size"] / glyphs["size"][0]
    term["baseline"] = beside["baseline"] + scale * (glyphs["baseline"] - glyphs["baseline"][0])
    term["size"] *= scale
    term["is_spaced"][0] = False
    if re.fullmatch(r"[\d.,]+|.|[\ud800-\udfff]{2}", text_of(term["code"])):
        return term
    return np.concatenate([_sign("(", term, beside), term, _sign(")", term, beside)])


def _sign(character: str, term: Array, beside: Array) -> Array:
    sign = term[:1].copy()
    sign["code"], sign["baseline"], sign["size"] = ord(character), beside["baseline"], beside["size"]
    return sign
