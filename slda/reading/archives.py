"""Formats that are ZIP archives."""

import io

from slda.core.errors import InputError
from slda.reading.file import File
from slda.reading.limits import MAX_UNPACKED_BYTES, MAX_XML_BYTES, check_limit

_FOLDERS = {"word/": "docx", "ppt/": "pptx", "xl/": "xlsx"}
_MEDIA_TYPES = {b"application/vnd.oasis.opendocument.text": "odt", b"application/epub+zip": "epub"}


def archive_kind(file: File) -> str | None:
    """What kind of document an archive is, or None for a file that is no archive. Its limits are checked."""
    if not file.data.startswith(b"PK\x03\x04"):
        return None
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts, names = archive.infolist(), archive.namelist()
            media_type = archive.open("mimetype").read(100).strip() if "mimetype" in names else b""
    except Exception as error:  # Damage surfaces as any error of zipfile or zlib.
        raise InputError(f"{file.name} is damaged: export or download it again") from error
    kinds = (kind for folder, kind in _FOLDERS.items() if any(name.startswith(folder) for name in names))
    if not (kind := _MEDIA_TYPES.get(media_type) or next(kinds, None)):
        raise InputError(f"{file.name} is an archive that is not read: unpack it, or save it as DOCX or PDF")
    check_limit(file.name, sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes unpacked")
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    check_limit(file.name, markup, MAX_XML_BYTES, "bytes of XML unpacked")
    return kind
