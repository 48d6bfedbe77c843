"""The fields that open a Markdown file. They give a title and a date, and are never text."""

import contextlib
import json
import re

import yaml

_KEY = r"""["']?[\w$@][\w.:@-]*(?: [\w-]+){0,2}["']? *(?::(?!\S)|=)"""
_FENCED = re.compile(
    r"(---|\+\+\+|;;;)-*(?:yaml|toml|json)?[ \t]*\n((?:.*\n)*?)(?:\1-*|\.\.\.)[ \t]*(?:\n|\Z)"
)
# Pelican and MultiMarkdown have no fence, and an author may forget to close one.
_UNFENCED = re.compile(rf"(?i)(?:(?:---|\+\+\+)[ \t]*\n(?={_KEY})|(?=title:.*\n{_KEY}))((?:.+\n?)+)")
_PANDOC = re.compile(r"% (.*)(?:\n%(?!%).*(?:\n%(?!%)(.*))?)?\n")
_FIELD = re.compile(r"""(?im)^["']?(title|date)["']? *[:=](.*(?:\n[ \t]+.*)*)""")
_MAX_FIELD = 2_000  # characters, since YAML is slow to parse


def split_front_matter(source: str) -> tuple[dict[str, str], str]:
    """The `title` and `date`, where given, and the Markdown that follows."""
    opening = source.lstrip()
    if (match := _FENCED.match(opening)) and _holds_fields(match[2]):
        return _fields(match[2]), opening[match.end() :]
    if match := _UNFENCED.match(opening):
        return _fields(match[1]), opening[match.end() :]
    if match := _PANDOC.match(opening):
        return {"title": match[1], "date": match[2] or ""}, opening[match.end() :]
    if found := _json_fields(opening):
        return found[0], opening[found[1] :]
    return {}, source


def _holds_fields(text: str) -> bool:
    """A file may also open with a rule across the page, and have another further down."""
    if re.search(rf"\n\n(?!{_KEY})\w.*\n\n\Z", text):  # It ends as a paragraph before a rule does.
        return False
    if text.startswith("\n"):
        return bool(re.match(rf"\s*(?:#.*\n)*{_KEY}", text))
    return bool(re.search(rf"(?m)^[ \t{{]*{_KEY}", text)) or not re.search(r"(?m)^\w", text)


def _fields(text: str) -> dict[str, str]:
    """Each field is parsed alone, since a fault in any other would spoil the whole."""
    if found := _json_fields(text.lstrip()):
        return found[0]
    top_level = re.split(r"(?m)^\[", text)[0]
    return {key.lower(): _scalar(value[:_MAX_FIELD]) for key, value in _FIELD.findall(top_level)}


def _scalar(value: str) -> str:
    with contextlib.suppress(yaml.YAMLError, RecursionError):
        if isinstance(parsed := yaml.load(f"field: {value}", yaml.BaseLoader)["field"], str):
            return parsed
        return ""
    return value.partition("\n")[0].strip(" \t\"'")


def _json_fields(text: str) -> tuple[dict[str, str], int] | None:
    with contextlib.suppress(ValueError, RecursionError):
        if text.startswith("{"):
            fields, end = json.JSONDecoder().raw_decode(text)
            return {key: value for key, value in fields.items() if isinstance(value, str)}, end
    return None
