"""PDF files: the glyphs that PDFium finds, put in order by where they stand on the page.

Each `page` goes from `glyphs` to `lines`. Then come `margins`, `columns`, `paragraphs`, `roles` and `blocks`.
"""

import threading
from collections import defaultdict
from contextlib import closing

import pypdfium2 as pdfium

from slda.core.errors import InputError
from slda.reading.content import Content
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import MAX_CHARACTERS, MAX_LINES, MAX_PAGES, check_limit
from slda.reading.readers.pdf.blocks import to_blocks
from slda.reading.readers.pdf.lines import Line
from slda.reading.readers.pdf.margins import without_margins
from slda.reading.readers.pdf.page import Unread, read_page
from slda.reading.readers.pdf.paragraphs import find_paragraphs
from slda.reading.readers.pdf.roles import assign_roles

# Pages may share what they draw, so a small file can ask for any amount of work.
MAX_OBJECTS = 10_000_000

# PDFium must never run in two threads at once, even on different files.
_PDFIUM = threading.Lock()
_MOST_RANGES = 10


def read(file: File) -> list[Content]:
    """Read the text, the title as it is printed and the date of creation."""
    try:
        with _PDFIUM, pdfium.PdfDocument(file.data) as document:
            pages, unread = _read_pages(file.name, document)
            created = document.get_metadata_value("CreationDate")
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError(f"{file.name} is encrypted: save a copy without the password") from error
        raise InputError(f"{file.name} is a damaged PDF file: export or download it again") from error
    clauses = [f"{_name_pages(numbers)} {cause.clause(len(numbers))}" for cause, numbers in unread.items()]
    if not any(pages):
        if set(unread) <= {Unread.SCAN}:
            raise InputError(f"{file.name} has no text layer: run OCR on it first")
        raise InputError(f"{file.name} cannot be read, as {'; '.join(clauses)}")
    paragraphs = find_paragraphs(without_margins(pages))
    blocks, title = to_blocks(assign_roles(paragraphs))
    return [Content(blocks, title, first_date([created]), unread=clauses)]


def _read_pages(name: str, document: pdfium.PdfDocument) -> tuple[list[list[Line]], dict[Unread, list[int]]]:
    check_limit(name, len(document), MAX_PAGES, "pages")
    document.init_forms()
    pages, unread = [], defaultdict(list)
    characters = objects = lines = 0
    for number in range(1, len(document) + 1):
        try:
            with closing(document[number - 1]) as page:
                found = read_page(page, number)
        except pdfium.PdfiumError:
            unread[Unread.DAMAGED].append(number)
            continue
        check_limit(name, characters := characters + found.characters, MAX_CHARACTERS, "characters")
        check_limit(name, objects := objects + found.objects, MAX_OBJECTS, "drawn objects")
        check_limit(name, lines := lines + len(found.lines), MAX_LINES, "lines")
        pages.append(found.lines)
        if found.unread:
            unread[found.unread].append(number)
    if len(unread.get(Unread.DAMAGED, ())) == len(document):
        raise pdfium.PdfiumError("No page loads")
    return pages, unread


def _name_pages(numbers: list[int]) -> str:
    """
    >>> _name_pages([2, 3, 4, 9])
    'pages 2-4, 9'
    """
    named = set(numbers)
    firsts = [number for number in numbers if number - 1 not in named]
    lasts = [number for number in numbers if number + 1 not in named]
    ranges = [f"{a}-{b}" if b > a else str(a) for a, b in zip(firsts, lasts, strict=True)]
    listed = ", ".join(ranges[:_MOST_RANGES]) + " and others" * (len(ranges) > _MOST_RANGES)
    return f"pages {listed}" if len(numbers) > 1 else f"page {listed}"
