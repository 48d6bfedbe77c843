"""The XML parts of an Office or OpenDocument file, and the links between them."""

import datetime
import posixpath
import re
from functools import lru_cache
from typing import Any, TypeAlias
from urllib.parse import unquote

from lxml import etree

from slda.core.errors import InputError
from slda.reading.archives import Archive
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import check_limit

MAX_XML_TAGS = 2_000_000  # A handbook of 872 pages has 150,000. Each takes up to 400 bytes.

Element: TypeAlias = Any  # lxml has no types of its own.
OFF = ("0", "false", "off")  # the ways to turn a switch off
LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

# Strict files differ from the usual kind in little but their namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


class Package(Archive):
    """The limit on tags counts a part each time that it is read."""

    def __init__(self, file: File, kind: str) -> None:
        super().__init__(file)
        self._kind, self._tags = kind, 0

    def damaged(self) -> InputError:
        return InputError(f"{self._name} is a damaged {self._kind} file: open it and save it again")

    def xml(self, name: str) -> Element:
        """The root of a part. One that is missing is empty."""
        if name not in self:
            return etree.Element("missing")
        if (data := self.read(name)) is None:
            raise self.damaged()
        self._tags += data.count(b"<")
        check_limit(self._name, self._tags, MAX_XML_TAGS, "XML tags")
        return self._parse(_STRICT.sub(_USUAL, data))

    def links(self, name: str, kind: str = "") -> dict[str, str]:
        """The parts that a part links to, by the ids of the links: all of them, or those of one kind."""
        folder, base = posixpath.split(name)
        return {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
            for link in self.xml(posixpath.join(folder, "_rels", f"{base}.rels"))
            if link.get("Type", "").endswith(kind)
        }

    def linked(self, name: str, kind: str, usual: str = "") -> str:
        """The part of one kind that a part links to. The package itself has the name ""."""
        return next(iter(self.links(name, f"/{kind}").values()), usual)

    def properties(self) -> tuple[str | None, datetime.date | None]:
        """The title and the date of creation of an Office file."""
        core = self.xml(self.linked("", "core-properties", "docProps/core.xml"))
        return core.findtext("{*}title"), first_date([core.findtext("{*}created", "")])

    def _parse(self, data: bytes) -> Element:
        # The parser refuses nesting past 256 levels, which also bounds the readers' recursion.
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise InputError(f"{self._name} is nested too deeply: save it as PDF or text") from error
            raise self.damaged() from error
        if next(root.iter(etree.Entity), None) is not None:
            raise self.damaged()
        return root


@lru_cache(maxsize=4096)
def local(tag: str) -> str:
    """A tag or an attribute's name without its namespace."""
    return tag.rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """By their names without namespaces. An element that was not found has none."""
    return {} if element is None else {local(name): value for name, value in element.items()}


def number(value: str | None, default: float = 0) -> float:
    """The figure that a value such as "-33%" or "3pt" starts with."""
    found = re.match(r"-?\d{1,12}(?:\.\d+)?", value or "")
    return float(found[0]) if found else default
