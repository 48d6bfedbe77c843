"""Word documents, with their tables and text boxes, as they read with all changes accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from slda.core.errors import InputError
from slda.core.records import Document
from slda.language.punctuation import ends_sentence
from slda.reading.limits import MAX_UNPACKED_BYTES, MAX_XML_BYTES, check_limit
from slda.reading.readers.passages import BULLET, Passage, assemble

_PARAGRAPH, _RUN, _CELL = qn("w:p"), qn("w:r"), qn("w:tc")
_NUMBERING, _HIDDEN = f"{qn('w:pPr')}/{qn('w:numPr')}", f"{qn('w:rPr')}/{qn('w:vanish')}"
_CHARACTERS = {
    qn("w:t"): "",
    qn("w:tab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
# Word keeps second copies of moved text and of text boxes.
_COPIES = (qn("w:moveFrom"), qn("w:del"), "{*}Fallback")
_ASIDE_STYLES = ("heading", "title", "subtitle", "caption", "toc", "code", "source code", "html preformatted")


def read(name: str, data: bytes) -> Document:
    """Read the body, title and date of creation."""
    try:
        _check_archive(name, data)
        file = docx.Document(io.BytesIO(data))
        styles = {style.style_id: (style.name or "").lower() for style in file.styles}
        title, created = file.core_properties.title, file.core_properties.created
    except InputError:
        raise
    except Exception as error:  # Damage surfaces as any error of zipfile, zlib, lxml or python-docx.
        raise InputError(f"{name} is a damaged DOCX file: open it in Word and save it again") from error

    if (body := file.element.find(qn("w:body"))) is None:
        raise InputError(f"{name} has no text")
    for copy in list(body.iter(*_COPIES)):
        copy.clear()
    titles = (
        _text(paragraph) for paragraph in body.iter(_PARAGRAPH) if styles.get(paragraph.style) == "title"
    )
    return assemble(name, _passages(body, styles), next(titles, title), created.date() if created else None)


def _check_archive(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("word/") for part in parts):
        raise InputError(f"{name} is an archive but not a DOCX file: unpack it, or save it as DOCX or PDF")
    check_limit(name, sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes unpacked")
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    check_limit(name, markup, MAX_XML_BYTES, "bytes of XML unpacked")


def _passages(body: Any, styles: dict[str, str]) -> Iterator[Passage]:
    for paragraph in body.iter(_PARAGRAPH):
        text, style = _text(paragraph), styles.get(paragraph.style, "")
        # Heading styles get used for whole numbered paragraphs, and tables for laying out prose.
        is_label = style.startswith(_ASIDE_STYLES) or paragraph.getparent().tag == _CELL
        is_aside = is_label and (style == "caption" or not ends_sentence(text))
        is_item = style.startswith("list") or paragraph.find(_NUMBERING) is not None
        yield Passage(BULLET + text if is_item else text, is_aside)


def _text(paragraph: Any) -> str:
    """The paragraph's own visible text; a text box inside it has paragraphs of its own."""
    return "".join(
        part.text or _CHARACTERS[part.tag]
        for run in paragraph.iter(_RUN)
        if next(run.iterancestors(_PARAGRAPH)) is paragraph and not _is_hidden(run)
        for part in run.iterchildren(*_CHARACTERS)
    ).strip()


def _is_hidden(run: Any) -> bool:
    switch = run.find(_HIDDEN)
    return switch is not None and switch.get(qn("w:val")) not in ("0", "false", "off")
