"""EPUB: the chapters in reading order, each laid out by its style sheets."""

import posixpath
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

import lxml.etree

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.archives import Archive, part_name
from slda.reading.content import Block, Content
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import check_limit
from slda.reading.readers.web.boxes import lay_out
from slda.reading.readers.web.html_tree import decode_page, parse
from slda.reading.readers.web.markup import box_blocks

MAX_BOOK_TAGS = 500_000  # ten times a long novel, and about ten seconds to lay out
MAX_CHAPTERS = 5_000  # each has its style sheets applied afresh


class _Book:
    """An archive's parts, each unpacked once. One that is missing or damaged is empty."""

    def __init__(self, file: File) -> None:
        archive = Archive(file)
        self.part = cache(lambda path: archive.read(path) or b"")

    def xml(self, path: str) -> Any:
        """Its root, which is empty if it cannot be parsed."""
        parser = lxml.etree.XMLParser(recover=True, resolve_entities=False)
        root = lxml.etree.fromstring(self.part(path).lstrip() or b"<missing/>", parser)
        return lxml.etree.Element("damaged") if root is None else root

    def sheet(self, chapter: str, address: str) -> str:
        return self.part(_path(chapter, address)).decode("utf-8-sig", "replace")


def read(file: File) -> list[Content]:
    """Read the book as one document. Its table of contents is furniture."""
    book = _Book(file)
    packages = book.xml("meta-inf/container.xml").iterfind(".//{*}rootfile")
    home = next((_path("", each.get("full-path", "")) for each in packages), "")
    package = book.xml(home)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    addresses = {key: item.get("href", "") for key, item in items.items()}
    spine = [addresses.get(key := each.get("idref", ""), key) for each in package.iterfind(".//{*}itemref")]
    chapters = {_path(home, address): unquote(address) for address in spine}
    _check(file.name, book, list(chapters))

    contents = [item for item in items.values() if "nav" in item.get("properties", "").split()]
    contents += [
        each for each in package.iterfind(".//{*}reference[@type='toc']") if "#" not in each.get("href", "")
    ]
    navigation = {_path(home, each.get("href", "")) for each in contents}
    blocks: list[Block] = []
    unread = []
    for path, label in chapters.items():
        try:
            blocks += _chapter(label, book, path, Role.FURNITURE if path in navigation else Role.PARAGRAPH)
        except InputError as error:
            unread.append(f"chapter {error}")
    if unread and not blocks:
        raise InputError(f"{file.name} has no chapter that can be read, as {unread[0]}")
    dates = package.iterfind(".//{*}date")
    date = first_date(each.text or "" for each in dates if "modification" not in each.attrib.values())
    return [Content(blocks, package.findtext(".//{*}title"), date, unread=unread)]


def _check(name: str, book: _Book, chapters: list[str]) -> None:
    if not chapters:
        raise InputError(f"{name} is damaged, and lists no chapters: export or download it again")
    # Fonts are often encrypted in books that have no DRM.
    locked = book.xml("meta-inf/encryption.xml").iterfind(".//{*}CipherReference")
    if {_path("", each.get("URI", "")) for each in locked}.intersection(chapters):
        raise InputError(f"{name} is locked by DRM: get a copy without it from the publisher")
    check_limit(name, len(chapters), MAX_CHAPTERS, "chapters")
    check_limit(name, sum(book.part(path).count(b"<") for path in chapters), MAX_BOOK_TAGS, "tags")


def _chapter(label: str, book: _Book, path: str, role: Role) -> list[Block]:
    if not book.part(path):
        raise InputError(f"{label} is missing or damaged: download the book again")
    root = parse(label, decode_page(label, book.part(path)), is_xml=True, max_tags=MAX_BOOK_TAGS)
    return box_blocks(lay_out(label, root, partial(book.sheet, path)), role)


def _path(base: str, address: str) -> str:
    """The part that an address in the part `base` names."""
    path = posixpath.join(posixpath.dirname(base), unquote(address))
    return part_name(posixpath.normpath(path))
