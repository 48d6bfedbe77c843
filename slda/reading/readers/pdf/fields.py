"""What was entered in a form. It is kept apart from the page's own text."""

import ctypes
from collections.abc import Callable, Iterator

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from slda.reading.readers.pdf.glyphs import turned
from slda.reading.readers.pdf.lines import Piece

_UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)


def read_fields(page: pdfium.PdfPage, angle: float, size: float) -> Iterator[Piece]:
    """Each filled field, as if it were all set in type of this size on the first line of its box."""
    form = page.formenv
    for index in range(raw.FPDFPage_GetAnnotCount(page) if form else 0):
        widget, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        text = _value(form, widget) if raw.FPDFAnnot_GetRect(widget, box) else ""
        raw.FPDFPage_CloseAnnot(widget)
        corners = np.sort([[box.left, box.bottom], [box.right, box.top]], axis=0)
        left, bottom, right, top = turned(corners.reshape(1, 4), angle)[0].tolist()
        if text and left < right:
            baseline = max((bottom + top) / 2 - 0.3 * size, top - 1.2 * size)
            yield Piece(text, left + 0.2 * size, right, baseline, size)


def _value(form: pdfium.PdfFormEnv, widget: raw.FPDF_ANNOTATION) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if raw.FPDFAnnot_GetFlags(widget) & _UNSHOWN:
        return ""
    if kind in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(form, widget) else "☐"
    if kind not in _TYPED or raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        return ""
    # A choice shows its label, while its value may be a code.
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    chosen = [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, widget, option)]
    labels = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, widget, option) for option in chosen)
    return " ".join((labels or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)).split())


def _string(function: Callable[..., int], *arguments: object) -> str:
    length = function(*arguments, None, 0)
    text = (ctypes.c_ushort * (length // 2))()
    function(*arguments, text, length)
    return bytes(text).decode("utf-16-le", "replace").rstrip("\0")
