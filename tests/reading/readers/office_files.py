"""Small archives, and a document's outline in a form that is easy to compare."""

import io
import zipfile


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(file):
    """The bytes of a document of python-docx or python-pptx."""
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()


def outline(document):
    """Each block as "heading 1: Floods"."""
    return [
        f"{span.role}{f' {span.level}' if span.level else ''}: {document.text[span.start : span.end]}"
        for span in document.outline
    ]


def paragraphs(document):
    """Each block with its white space collapsed, as it is in a quotation."""
    return [" ".join(block.split()) for block in document.text.split("\n\n")]
