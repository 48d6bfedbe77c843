"""Files that lie in a folder and hold text, but are not its documents."""

import os
import re
from pathlib import Path

from identify.extensions import EXTENSIONS, NAMES

from slda.core.summary import BRIEF_MARK
from slda.reading.formats import FORMATS

_SYSTEM_FILES = frozenset(["thumbs.db", "desktop.ini", "__macosx"])
_PACKAGE_FOLDERS = frozenset(
    ["node_modules", "bower_components", "site-packages", "dist-packages", "__pycache__", "venv"]
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")  # A virtual environment may have any name.
_REQUIREMENTS = re.compile(r"(?:(?:dev|test)[-_])?requirements(?:[-_.](?:dev|tests?|docs?|prod|lock))?\.txt")
_PROSE = {"plain-text", "markdown", "rst", "asciidoc", "myst", "quarto"}
_READ = {suffix[1:] for each in FORMATS for suffix in each.suffixes}
# What identify does not list: more data, a saved page's scripts, and what TeX leaves behind.
_MORE_CODE = {"jsonl", "ndjson", "download", "ltx", "cls", "aux", "bbl", "blg", "toc", "lof", "lot", "fls"}
_BACKUP = re.compile(
    r"(?i)~$|^#.*#$|^backup of .*\.(?:doc|xls|ppt)\w?$|\.(?:bak|orig|backup)\.\w+$"
    r"|\.(?:bak|bk|bkp|backup|old|orig|rej|save|tmp|temp|swp|wbk|asd|xlk|partial)[\d_.-]*$"
)
# JSON and plain text have no place for a mark. In text, each line ends in a tab and a source in brackets.
_JSON_BRIEF = re.compile(rb'\{\s+"summary": ".*",\s+"sentences": \[(?s:.*)\}\s*')
_TEXT_BRIEF = re.compile(rb"(?:[^\t\n]*\t\[[^\t\n]+\](?:\t[-+.\de]+)?[\r\n]+)++")
_CITED_FILE = re.compile(rb"\t\[(?:stdin\b|None: the documents|[^\]\n]*(?:[/\\]|\w\.\w))")


def is_hidden(path: Path) -> bool:
    """Whether a file is one that a file manager would not show, such as Word's lock files."""
    return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES


def holds_packages(path: Path) -> bool:
    """Whether it is a folder that a package manager filled."""
    return path.name in _PACKAGE_FOLDERS or any(os.path.lexists(path / mark) for mark in _ENVIRONMENT_MARKS)


def kind_by_name(path: Path) -> str | None:
    """What a file is, if its name shows that it is no document."""
    if is_hidden(path):
        return "hidden"
    if holds_packages(path):
        return "a folder of installed packages"
    if _REQUIREMENTS.fullmatch(path.name):
        return "a list of packages"
    if _BACKUP.search(path.name):
        return "a backup"
    suffix = path.suffix[1:].lower()
    tags = NAMES.get(path.name) or EXTENSIONS.get(suffix, set())
    is_code = suffix in _MORE_CODE or ("text" in tags and not tags & _PROSE and suffix not in _READ)
    return "data, code or TeX" if is_code else None


def kind_by_contents(data: bytes) -> str | None:
    """The same, by how a file opens."""
    return "data, code or TeX" if data.startswith((b"#!/", b"\\documentclass")) else None


def is_brief(data: bytes) -> bool:
    """Whether a file is one that we wrote, and that nobody has added to since."""
    if data[-200:].rstrip().endswith(BRIEF_MARK.encode()) or _JSON_BRIEF.fullmatch(data):
        return True
    return bool(_TEXT_BRIEF.fullmatch(data) and _CITED_FILE.search(data))
