"""Formats that are ZIP archives."""

import io
import unicodedata

from slda.core.errors import InputError
from slda.reading.file import File
from slda.reading.limits import MAX_UNPACKED_BYTES, MAX_XML_BYTES, check_limit

_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
_MEDIA_TYPES = {
    f"{_OPEN_DOCUMENT}text": "odt",
    f"{_OPEN_DOCUMENT}text-template": "odt",
    "application/epub+zip": "epub",
}


class Archive:
    """The parts of an archive that `archive_kind` has accepted. The limit counts each reading of a part."""

    def __init__(self, file: File) -> None:
        import zipfile

        self._name, self._archive = file.name, zipfile.ZipFile(io.BytesIO(file.data))
        self._parts = {part_name(part.filename): part for part in self._archive.infolist()}
        self._bytes = 0

    def __contains__(self, name: str) -> bool:
        return part_name(name) in self._parts

    def read(self, name: str) -> bytes | None:
        """A part's bytes, or None if it is missing or damaged."""
        if (part := self._parts.get(part_name(name))) is None:
            return None
        self._bytes += part.file_size
        check_limit(self._name, self._bytes, MAX_XML_BYTES, "bytes of XML unpacked")
        try:
            return self._archive.open(part).read(part.file_size)
        except Exception:  # Damage surfaces as any error of zipfile or zlib.
            return None


def archive_kind(file: File) -> str | None:
    """What kind of document an archive is, or None for a file that is no archive. Its limits are checked."""
    if not file.data.startswith(b"PK\x03\x04"):
        return None
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts = archive.infolist()
            if any(part.flag_bits & 1 for part in parts):
                raise InputError(f"{file.name} is an encrypted archive: unpack it with its password")
            # Documents use no other methods, and zipfile cannot bound what those unpack to.
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise _not_read(file)
            media_type = archive.open("mimetype").read(100) if "mimetype" in archive.namelist() else b""
    except InputError:
        raise
    except Exception as error:  # Damage surfaces as any error of zipfile or zlib.
        raise InputError(f"{file.name} is damaged: export or download it again") from error
    markup = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    kind = _kind(file, media_type.decode("latin-1").strip(), [part.filename for part in markup])
    check_limit(file.name, sum(part.file_size for part in parts), MAX_UNPACKED_BYTES, "bytes unpacked")
    check_limit(file.name, sum(part.file_size for part in markup), MAX_XML_BYTES, "bytes of XML unpacked")
    return kind


def part_name(name: str) -> str:
    """Case and the form of accents do not count, and some Windows programs write backslashes."""
    return unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/").lower()


def _kind(file: File, media_type: str, names: list[str]) -> str:
    if media_type in _MEDIA_TYPES:
        return _MEDIA_TYPES[media_type]
    if media_type.startswith(_OPEN_DOCUMENT):
        raise InputError(f"{file.name} is an OpenDocument file but not a text: save it as XLSX, PPTX or PDF")
    folders = {part_name(name).partition("/")[0] for name in names}
    for folder, kind in _FOLDERS.items():
        if folder in folders:
            return kind
    raise _not_read(file)


def _not_read(file: File) -> InputError:
    return InputError(f"{file.name} is an archive that is not read: unpack it, or save it as DOCX or PDF")
