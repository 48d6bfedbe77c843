"""MathML as one line of text that keeps its powers and fractions true."""

import re
from xml.etree.ElementTree import Element

from slda.reading.content import Run, Style
from slda.reading.text import visible

_MAX_DEPTH = 50  # past any real formula, and within Python's limit on recursion
_UNSHOWN = ("annotation", "annotation-xml", "mphantom")
_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^"}
_RELATIONS = frozenset("=<>≤≥≈≠≡∼∝→∈")
_INVISIBLE_OPERATORS = {0x2061: " ", 0x2062: "", 0x2063: ",", 0x2064: " "}


def local_name(element: Element) -> str:
    """Its tag without a prefix, as in `mml:math`."""
    return element.tag.rpartition(":")[2]


def linear(formula: Element) -> str:
    """A <math> element as it would be typed: E = mc², (a+b)/2, √(x+1)."""
    return " ".join(_text(formula, 0).translate(_INVISIBLE_OPERATORS).split())


def _text(element: Element, depth: int) -> str:
    tag = local_name(element)
    children = [child for child in element if local_name(child) not in _UNSHOWN]
    if not children or depth > _MAX_DEPTH:
        text = (element.text or "") if depth <= _MAX_DEPTH else " ".join(element.itertext())
        if tag in ("mtext", "mspace"):
            return text or " "
        return f" {text.strip()} " if text.strip() in _RELATIONS and depth else text.strip()
    parts = [_text(child, depth + 1) for child in children]
    match tag, parts:
        case "mfrac", [above, below] if re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
            return f"{above} choose {below}"
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return "√" + _grouped(_row(children, parts))
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case _, [base, *scripts] if tag in _SCRIPTS:
            return _grouped(base) + "".join(map(_script, _SCRIPTS[tag], scripts))
        case "mmultiscripts", [base, *scripts]:
            split = ([*map(local_name, children[1:]), "mprescripts"]).index("mprescripts")
            before, after = (
                map(_script, "_^" * len(each), each) for each in (scripts[split + 1 :], scripts[:split])
            )
            return "".join([*before, base, *after])
        case "mfenced", _:
            return (
                element.get("open", "(")
                + element.get("separators", ",")[:1].join(parts)
                + element.get("close", ")")
            )
        case "mtable" | "mtr", _:
            return ("; " if tag == "mtable" else ", ").join(parts)
        case "semantics" | "maction", [shown, *_]:
            return shown
    return _row(children, parts)


def _row(children: list[Element], parts: list[str]) -> str:
    """Join neighbours so that none runs into a fraction, a root or a script: (1/2)x, 3 1/2, x_i y."""
    row = ""
    for place, (child, part) in enumerate(zip(children, parts, strict=True)):
        is_followed = any(re.match(r"[\w(√\u2062]", each) for each in parts[place + 1 : place + 2])
        if local_name(child) == "mfrac" and (is_followed or row.endswith(("/", "÷"))):
            part = f"({part})"
        elif local_name(child) == "mfrac" and row[-1:].isalnum():
            part = f" {part}"
        elif is_followed and (re.search(r"[_^√]\w+$", part) or (local_name(child) == "mi" and len(part) > 1)):
            part += " "
        row += part
    return row


def _grouped(text: str) -> str:
    text = text.strip()
    is_atom = len(text) <= 1 or re.fullmatch(
        r"[\d.,]+|[^\W\d_][₀-₉]*|lim|log|sin|cos|tan|max|min|\([^()]*\)", text
    )
    return text if is_atom else f"({text})"


def _script(sign: str, text: str) -> str:
    text = text.strip()
    if re.fullmatch(r"[0-9+−-]*[0-9]|[′″*]*", text):
        return visible([Run(text, Style.RAISED if sign == "^" else Style.LOWERED)])
    return sign + _grouped(text)
