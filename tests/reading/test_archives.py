import zipfile

import pytest

from slda.core.errors import InputError
from slda.reading import limits
from slda.reading.archives import archive_kind
from slda.reading.file import File
from tests.reading.readers.office_files import zipped

OPEN_DOCUMENT = "application/vnd.oasis.opendocument."


@pytest.mark.parametrize(
    ("parts", "kind"),
    [
        ({"word/document2.xml": ""}, "docx"),
        ({"Word\\Document.xml": ""}, "docx"),
        ({"ppt/presentation.xml": "", "ppt/embeddings/a.xlsx": ""}, "pptx"),
        ({"xl/workbook.xml": ""}, "xlsx"),
        ({"mimetype": f"{OPEN_DOCUMENT}text"}, "odt"),
        ({"mimetype": f"{OPEN_DOCUMENT}text-template"}, "odt"),
        ({"mimetype": "application/epub+zip\n"}, "epub"),
    ],
)
def test_an_archive_is_known_by_its_parts(parts, kind):
    assert archive_kind(File("download", zipped(parts))) == kind


def test_other_files_are_no_archives():
    assert archive_kind(File("a.docx", b"PK is short for Pakistan.")) is None


def encrypted():
    data = bytearray(zipped({"word/document.xml": "x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped({"word/document.xml": bytes(limits.MAX_XML_BYTES + 1)}), "bytes of XML unpacked"),
        (lambda: zipped({"word/list.txt": "x"}), "not read: unpack it"),
        (lambda: zipped({"word/document.xml": "x"}, zipfile.ZIP_BZIP2), "not read: unpack it"),
        (lambda: zipped({"mimetype": f"{OPEN_DOCUMENT}presentation"}), "not a text: save it as"),
        (lambda: zipped({"word/document.xml": "x"})[:-30], "damaged: export or download it again"),
        (encrypted, "encrypted"),
    ],
)
def test_a_zip_bomb_or_another_archive_is_refused(make, message):
    with pytest.raises(InputError, match=rf"^a\.docx .*{message}"):
        archive_kind(File("a.docx", make()))
