"""Small PDF files, written out by hand so that a test says exactly what is drawn."""

_FONT = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
_COURIER_WIDTH = 0.6


def pdf_bytes(pages, trailer="", rotation=0, *, page="", catalog="", extra=(), resources="", fonts=""):
    """A PDF whose pages are lists of operators, or of (x, y, size, text) with an optional text matrix.

    The fonts are /F (Helvetica), /B (its bold) and /C (Courier), and /Scan is a picture. `page`, `catalog`,
    `resources` and `fonts` add entries to those dictionaries, and `extra` objects are numbered from 3.
    """
    named = {"F": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
    fonts += "".join(f"/{name} {_FONT.format(font)}" for name, font in named.items())
    first = 5 + len(extra)
    kids = " ".join(f"{first + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        *extra,
        stream("dd cc ee dd>", f"{_PICTURE} /Filter /ASCIIHexDecode"),
        f"<< /Font << {fonts} >> /XObject << /Scan {first - 2} 0 R /Form 3 0 R >> {resources} >>",
    ]
    for items in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources {first - 1} 0 R "
            f"/Rotate {rotation} /Contents {len(objects) + 2} 0 R {page} >>"
        )
        objects.append(stream("\n".join(item if isinstance(item, str) else text(*item) for item in items)))
    body, table = ["%PDF-1.5\n"], "0000000000 65535 f \n"
    length = len(body[0])
    for number, content in enumerate(objects, 1):
        table += f"{length:010} 00000 n \n"
        body.append(f"{number} 0 obj\n{content}\nendobj\n")
        length += len(body[-1])
    size = len(objects) + 1
    end = f"trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{length}\n%%EOF"
    return f"{''.join(body)}xref\n0 {size}\n{table}{end}".encode()


def stream(content, entries=""):
    return f"<< /Length {len(content)} {entries} >>\nstream\n{content}\nendstream"


def text(x, y, size, words, matrix="1 0 0 1", font="F"):
    """`words` may be bytes, which are then the font's own codes."""
    codes = words if isinstance(words, bytes) else words.encode("cp1252")
    return f"BT /{font} {size} Tf {matrix} {x:.2f} {y:.2f} Tm <{codes.hex()}> Tj ET"


def column(lines, x=72, top=700, size=11, leading=14):
    return [(x, top - leading * row, size, line) for row, line in enumerate(lines.split("\n")) if line]


def typed(runs, x=72, y=700, size=10):
    """One line in Courier. A run is (words, style), and any other style is a format that takes its place."""
    items = []
    for words, style in runs:
        scale, rise = {"raised": (0.65, 0.35), "lowered": (0.65, -0.15)}.get(style, (1, 0))
        width = len(words) * _COURIER_WIDTH * size * scale
        drawn = text(x, y + rise * size, size * scale, words, font="C")
        box, line = f"{x} {y - 0.25 * size} {width} {size * 1.1} re", f"{x} {y + 0.28 * size} {width} 0.5 re"
        style = _STYLES.get(style, style)
        items.append(f"q {style.format(text=drawn, box=box, line=line, x=x, end=x + width)} Q")
        x += width
    return items


def mapped_font(characters):
    """A font, and its map as object 3, in which each code from 33 on stands for one of these strings."""
    pairs = " ".join(f"<{33 + n:02x}> <{own.encode('utf-16-be').hex()}>" for n, own in enumerate(characters))
    cmap = (
        f"1 begincodespacerange <00> <ff> endcodespacerange {len(characters)} beginbfchar {pairs} endbfchar"
    )
    font = "/M << /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 3 0 R >>"
    return {"fonts": font, "extra": [stream(cmap)]}


_PICTURE = "/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8"
_STYLES = dict.fromkeys(["plain", "raised", "lowered"], "{text}") | {
    "struck": "{text} {line} f",
    "hidden": "1 g {text}",
}
SCAN = "q 612 0 0 792 0 0 cm /Scan Do Q"
