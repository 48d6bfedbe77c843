"""PDFium's functions, called for many things at a time. It has no bulk calls, and a page needs thousands.

Handles are plain addresses here, and results go straight into arrays: several times quicker than pypdfium2's
wrappers, which make an object of each.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

Array = NDArray[Any]
Argument = int | Sequence[int]


def address(thing: pdfium.PdfPage | pdfium.PdfTextPage) -> int:
    return ctypes.addressof(thing.raw.contents)


def each(name: str, *arguments: Argument) -> list[Any]:
    """What a function returns for each item of its arguments. A lone number is the same for all."""
    return list(map(_function(name), *(repeat(own) if isinstance(own, int) else own for own in arguments)))


def written(name: str, *arguments: Argument, kind: type = np.float32, width: int = 1) -> Array:
    """What a function writes to its remaining parameters, a row an item. A structure has `width` numbers."""
    count = min(len(own) for own in arguments if not isinstance(own, int))
    outputs = len(getattr(pdfium.raw, name).argtypes) - len(arguments)
    table: Array = np.zeros((count, outputs * width), kind)
    if count:
        start, row = table.ctypes.data, table.itemsize * outputs * width
        firsts = range(start, start + row, table.itemsize * width)
        each(name, *arguments, *(range(first, first + table.nbytes, row) for first in firsts))
    return table


def font_name(font: int | None) -> str:
    """In lower case."""
    name = ctypes.create_string_buffer(256)
    _function("FPDFFont_GetBaseFontName")(font, name, len(name))
    return name.value.decode("latin-1").lower()


def mark_name(mark: int) -> str:
    name = ctypes.create_string_buffer(256)
    _function("FPDFPageObjMark_GetName")(mark, name, len(name), ctypes.byref(ctypes.c_ulong()))
    return name.raw.decode("utf-16-le", "replace").rstrip("\0")


@cache
def _function(name: str) -> Callable[..., Any]:
    original = getattr(pdfium.raw, name)
    kinds = (original.restype, *original.argtypes)
    plain = [ctypes.c_void_p if hasattr(kind, "contents") else kind for kind in kinds]
    return ctypes.cast(original, ctypes.PYFUNCTYPE(*plain))
