"""Markdown to HTML, with what GitHub, Obsidian and pandoc add to it."""

import re
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from slda.language.punctuation import ends_sentence

_MAX_LEVEL = 60  # thirty lists deep, well within Python's limit on recursion
_MAX_FORMULA = 5_000  # characters

# Inline syntax that no plug-in has, or has so loosely that it would alter "~5-~10" or "2^10+2^5".
# Each pattern's group is rendered inside a tag.
_SPANS = {
    r"!\[\[[^\[\]\n]+\]\]()": "span",  # an embedded file
    r"\[\[(?:[^\[\]|\n]*\||#(?!\^))?([^\[\]\n]+?)(?:#\^[\w-]+)?\]\](?![(\[])": "span",  # a wiki link
    r"(?<![A-Za-z0-9=])==(?![\s=])((?:[^=]|=(?!=))+?)(?<!\s)==": "mark",
    r"(?<=\S)\^([+−-]?[\w.,]+)\^(?!\d)": "sup",
    r"(?<=[\w)])~([\w+-]+)~(?!~)": "sub",
    r"(?<![^\s(])~(?=[^\s~])([^~\n]*[\w.])~(?![\w~])": "s",
    r"(?<!\S)\^[A-Za-z0-9-]+$()": "span",  # a block's id
    r"(?<= )\{(?:[#.][\w:.-]+ ?|-)+\}$()": "span",  # a heading's id
}
_SPAN = re.compile("|".join(_SPANS))
_SPAN_TAGS = list(_SPANS.values())
# A comment may run across blocks, but does not start in code.
_COMMENT = re.compile(r"(<code[^<>]*>[^<]*)|(?<!\d)%%.*?%%", re.DOTALL)
_CALLOUT = re.compile(r"(?<=<blockquote>\n)<p>\[![\w-]+\][+-]?(.*?)(?:<br />|</p>)?$", re.MULTILINE)
# Prose may name such a tag, which would then swallow the rest of the file.
_SWALLOWING = (
    "title",
    "script",
    "style",
    "textarea",
    "template",
    "noscript",
    "iframe",
    "select",
    "object",
    "svg",
    "video",
    "audio",
    "canvas",
    "dialog",
    "s",
    "del",
)


def render(source: str) -> str:
    """The HTML of a Markdown text that has no front matter."""
    markup = _COMMENT.sub(r"\1", _parser().render(source))
    markup = _CALLOUT.sub(_callout, re.sub(r"(?i)<br ?/?>(?=<br />\n)", "", markup))
    if unclosed := [tag for tag in _SWALLOWING if f"</{tag}>" not in markup]:
        markup = re.sub(rf"<(?=(?:{'|'.join(unclosed)})>)", "&lt;", markup)
    return markup


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVEL + 10, "breaks": True})
    parser.enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(deflist_plugin).use(tasklists_plugin).use(attrs_plugin, spans=True)
    parser.use(container_plugin, "div", validate=lambda *_: True)
    parser.use(footnote_plugin, always_match_refs=True)
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
        renderer=_formula,
    )
    parser.inline.ruler.before("strikethrough", "span", _span)
    parser.block.ruler.before("table", "too_deep", _too_deep)
    return parser


def _span(state: StateInline, silent: bool) -> bool:
    match = _SPAN.match(state.src, state.pos, state.posMax)
    # While it looks for the end of a link's text, the parser must see each bracket.
    if silent or not match or not match.lastindex:
        return False
    tag, end = _SPAN_TAGS[match.lastindex - 1], state.posMax
    state.push("span_open", tag, 1)
    state.pos, state.posMax = match.span(match.lastindex)
    state.md.inline.tokenize(state)
    state.push("span_close", tag, -1)
    state.pos, state.posMax = match.end(), end
    return True


def _too_deep(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Past its limit the parser drops the rest of the file, so just short of it each line is a paragraph."""
    if state.level < _MAX_LEVEL:
        return False
    state.push("paragraph_open", "div", 1)
    inline = state.push("inline", "", 0)
    inline.content = re.sub(
        r"^(?:[\s>]|(?:[-+*]|\d+[.)])\s)+", "", state.src[state.bMarks[line] : state.eMarks[line]]
    )
    inline.children = []
    state.push("paragraph_close", "div", -1)
    state.line = line + 1
    return True


def _callout(match: re.Match[str]) -> str:
    title = match[1]
    return f"<p>{title}<p>" if ends_sentence(title) else f'<p class="caption">{title}<p>'


def _formula(tex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    tex = tex.strip("`")  # GitHub's other form
    if "\\" not in tex.replace("\\\\", ""):  # escaped once more, for Markdown
        tex = tex.replace("\\\\", "\\")
    try:
        if len(tex) <= _MAX_FORMULA:
            return convert(re.sub(r"(?<!\\)%", r"\\%", tex))
    except Exception:  # It has a class for each fault, and none above them.
        pass
    return escape(tex)
