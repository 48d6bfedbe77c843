"""The cascade: which declarations of a page's style sheets hold for an element on a desktop screen."""

import contextlib
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

import cssselect2
import tinycss2

# Selectors times elements, and worse where they backtrack. A news page takes about a hundredth of this.
MAX_MATCHING_STEPS = 10_000_000
SCREEN_WIDTH = 1280

Declarations = tuple[tuple[str, str, bool], ...]  # a property, its value, and whether it is !important

_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "rem": 16, "vh": 8}
_LENGTH = re.compile(r"([+-]?\d*\.?\d+(?:e\d+)?)([a-z%]*)")
EMBEDDED_FILE = re.compile(r"base64,[\w+/=]+")
_PLAIN_RULE = re.compile(r"""(?<=[{}/])([\w\s.#:>+~,*-]++)\{(?:[^{}"'/]|/(?!\*)|"[^"{}]*"|'[^'{}]*')*+\}""")
_NAME = re.compile(r"[.#]([\w-]+)")
_MAX_SELECTOR = 2_000  # characters, since each level of nested rules multiplies them
# Longhands that are read as their shorthand, so that the later of the two wins.
_SHORTHANDS = {"text-decoration-line": "text-decoration", "-webkit-text-fill-color": "color"}


class TooIntricateError(Exception):
    """Matching a page's selectors would take more than MAX_MATCHING_STEPS."""


class Node(cssselect2.ElementWrapper):
    """An element that counts the work done on its page, and walks its relatives without recursion."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.root: Node = self.parent.root if self.parent else self
        self.steps = 0

    def spend(self, steps: int = 1) -> "Node":
        self.root.steps += steps
        if self.root.steps > MAX_MATCHING_STEPS:
            raise TooIntricateError
        return self

    @property
    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node := node.parent:
            yield node.spend()

    @property
    def previous_siblings(self) -> Iterator["Node"]:
        node = self
        while node := node.previous:
            yield node.spend()


class Cascade:
    """Style sheets, in order."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in sheets:
            with contextlib.suppress(RecursionError):  # Braces that never close swallow the rest anyway.
                self._add_rules(tinycss2.parse_stylesheet(sheet, True, True), [], is_layered=False)

    def declarations(self, node: Node) -> Declarations:
        """Those that match, from the weakest selector to the strongest."""
        matches = sorted((match[3] for match in self._matcher.match(node)), key=lambda rule: rule[0])
        return tuple(declaration for _, declarations in matches for declaration in declarations)

    def _add_rules(self, rules: list[Any], selectors: list[str], is_layered: bool) -> None:
        if declarations := _declarations(rules):
            for selector in selectors:
                self._add_selector(selector, (not is_layered, declarations))
        for rule in rules:
            if rule.type == "qualified-rule":
                inner = tinycss2.parse_blocks_contents(rule.content)
                self._add_rules(inner, list(_selectors(rule.prelude, selectors)), is_layered)
            elif rule.type == "at-rule" and rule.content and _applies(rule):
                inner = tinycss2.parse_blocks_contents(rule.content)
                self._add_rules(inner, selectors, is_layered or rule.lower_at_keyword == "layer")

    def _add_selector(self, selector: str, rule: tuple[bool, Declarations]) -> None:
        try:
            (compiled,) = cssselect2.compile_selector_list(selector)
        except (cssselect2.SelectorError, SyntaxError, ValueError):
            return
        # These look through all the siblings, at about fifty to the step.
        test, scans = compiled.test, "-of-type" in selector or ":has(" in selector
        compiled.test = lambda node: test(node.spend(1 + scans * len(node.etree_siblings) // 50))
        if not compiled.pseudo_element:
            self._matcher.add_selector(compiled, rule)


def without_unused(sheet: str, names: Collection[str]) -> str:
    """A sheet less most rules for classes and ids other than `names`, which is far quicker to parse."""

    def kept(rule: re.Match[str]) -> str:
        is_used = any(all(name in names for name in _NAME.findall(each)) for each in rule[1].split(","))
        return rule[0] if is_used else ""

    return _PLAIN_RULE.sub(kept, sheet)


@lru_cache(maxsize=1024)
def inline_declarations(style: str) -> Declarations:
    """Those of a `style` attribute."""
    with contextlib.suppress(RecursionError):
        return _declarations(tinycss2.parse_blocks_contents(EMBEDDED_FILE.sub("", style)))
    return ()


def pixels(value: str, em: float = 16, whole: float = SCREEN_WIDTH) -> float | None:
    """A length, or None for any other value. A percentage is of `whole`."""
    units = _PIXELS | {"em": em, "ex": em / 2, "ch": em / 2, "%": whole / 100, "vw": SCREEN_WIDTH / 100}
    match = _LENGTH.fullmatch(value.strip())
    return float(match[1]) * units[match[2]] if match and match[2] in units else None


def is_on_screen(media: str) -> bool:
    """Whether a list of media queries takes in a desktop screen with a light theme."""
    for query in media.lower().split(","):
        terms = re.findall(r"\([^()]*\)|[\w-]+", query)
        if all(_holds(term) for term in terms if term not in ("not", "only", "and")) != ("not" in terms):
            return True
    return False


def _holds(term: str) -> bool:
    term = re.sub(r"[\s()]", "", term)
    if match := re.fullmatch(r"(min-|max-)?(?:device-)?width(:|[<>]=?)(.+)", term):
        is_lower_bound = match[1] == "min-" or ">" in match[2]
        return ((pixels(match[3]) or 0) <= SCREEN_WIDTH) == is_lower_bound
    return term in ("all", "screen", "orientation:landscape", "prefers-color-scheme:light", "hover:hover")


def _selectors(prelude: list[Any], outer: list[str]) -> Iterator[str]:
    """One at a time, so that a pseudo-class that the library lacks costs only its own selector."""
    for is_comma, tokens in groupby(prelude, lambda token: token == ","):
        if not is_comma:
            selector = tinycss2.serialize(tokens).strip()
            nested = selector if "&" in selector else f"& {selector}"
            yield nested.replace("&", f":is({','.join(outer)[:_MAX_SELECTOR]})") if outer else selector


def _applies(rule: Any) -> bool:
    condition = tinycss2.serialize(rule.prelude).strip()
    if rule.lower_at_keyword == "media":
        return is_on_screen(condition)
    return rule.lower_at_keyword in ("layer", "supports") and not condition.startswith("not ")


def _declarations(rules: list[Any]) -> Declarations:
    found = []
    for rule in rules:
        if rule.type == "declaration":
            value = tinycss2.serialize(each for each in rule.value if each.type != "comment").strip().lower()
            found.append((_SHORTHANDS.get(rule.lower_name, rule.lower_name), value, rule.important))
            if rule.lower_name == "background":
                found += [(f"background-{part}", value, rule.important) for part in ("color", "image")]
    return tuple(found)
