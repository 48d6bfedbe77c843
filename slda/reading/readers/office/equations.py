"""Office's equations, in OMML, recast as MathML so that one piece of code spells every formula."""

from xml.etree import ElementTree

from slda.reading.readers import mathml
from slda.reading.readers.office.package import OFF, Element, attributes, local

_DELETED = "*/{*}ctrlPr/{*}del"  # marks a fraction or the like that a tracked change removes
_STRUCTURES = {"eqArr": "mtable", "oMathPara": "mtable", "m": "mtable", "mr": "mtr"}


def linear(equation: Element) -> str:
    """As it would be typed: (a+b)/2, x², √(2g)."""
    return mathml.linear(_recast(equation))


def _recast(element: Element) -> ElementTree.Element:
    tag = local(element.tag)
    if tag == "t":
        return _node("mtext", text=element.text) if element.text else _node("mrow")
    children = [(local(child.tag), _recast(child)) for child in element if _shows(child)]
    parts, nodes, nothing = dict(children), [node for _, node in children], _node("mrow")

    def setting(name: str, default: str) -> str:
        return attributes(element.find(f"{{*}}{tag}Pr/{{*}}{name}")).get("val", default)

    base, sub, sup, limit = (parts.get(name, nothing) for name in ("e", "sub", "sup", "lim"))
    # Office sets scripts after whatever the base holds, so mc² must not become (mc)².
    scripts = _node("msubsup", nothing, sub, sup)
    match tag:
        case "f":
            bar = "0" if setting("type", "") == "noBar" else "1"
            return _node("mfrac", parts.get("num", nothing), parts.get("den", nothing), linethickness=bar)
        case "sSub" | "sSup" | "sSubSup":
            is_plain = all(local(each.tag) not in ("f", "rad", "sSup") for each in element.iterfind("{*}e/*"))
            return _node("mrow", base, scripts) if is_plain else _node("msubsup", base, sub, sup)
        case "sPre":
            return _node("mrow", scripts, base)
        case "rad":
            degree = parts.get("deg", nothing)
            return _node("mroot", base, degree) if any(degree.itertext()) else _node("msqrt", base)
        case "d":
            opening, closing = setting("begChr", "("), setting("endChr", ")")
            return _node("mfenced", *nodes, open=opening, close=closing, separators=setting("sepChr", "|"))
        case "nary":
            return _node("mrow", _node("mo", text=setting("chr", "∫")), scripts, _node("mspace"), base)
        case "func":
            argument = base if element.find("{*}e/{*}d") is not None else _node("mfenced", base)
            return _node("mrow", parts.get("fName", nothing), argument)
        case "limLow" | "limUpp":
            return _node("munder" if tag == "limLow" else "mover", base, limit)
        case "acc" | "bar":
            return _node(
                "mrow", base, _node("mo", text=setting("chr", "\u0302" if tag == "acc" else "\u0305"))
            )
    return _node(_STRUCTURES.get(tag, "mrow"), *nodes)


def _node(tag: str, *children: ElementTree.Element, text: str = "", **settings: str) -> ElementTree.Element:
    node = ElementTree.Element(tag, settings)
    node.text = text
    node.extend(children)
    return node


def _shows(element: Element) -> bool:
    if local(element.tag).endswith(("Pr", "del", "moveFrom")) or element.find(_DELETED) is not None:
        return False
    switches = (
        each for each in element.iterfind("{*}rPr/*") if local(each.tag) in ("vanish", "strike", "del")
    )
    return all(attributes(switch).get("val") in OFF for switch in switches)
