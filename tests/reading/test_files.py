import os
from pathlib import Path

import pytest

from slda.core.errors import InputError
from slda.reading import limits
from slda.reading.documents import read_files
from slda.reading.files import open_paths
from slda.reading.rows import RowChoice
from slda.reading.sources import read_sources

CAFE = "The café beside the harbour raised the price of its crème brûlée to €6. The owner’s sister paid £900."
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and byte names")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read_paths(paths):
    return read_files(open_paths(paths, RowChoice()))


def reasons(skipped):
    return {Path(each.document).name: each.reason.partition(":")[0] for each in skipped}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CAFE, encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]),
        ("Река вышла из берегов в понедельник после трёх дней дождя.", "cp1251"),
        ("青岚市的地铁线将于明年五月正式通车。", "gbk"),
        ("川が月曜日に氾濫しました。住民は学校に避難しました。", "shift_jis"),
    ],
)
def test_any_usual_encoding_gives_the_same_text(text, encoding, read):
    assert read("a.txt", text.encode(encoding)).text == text


def test_terminal_colours_and_padding_are_dropped(read):
    assert read("a.log", b"\x1b[32m" + CAFE.encode() * 3 + b"\x1b[0m\0").text == CAFE * 3


def test_folders_are_read_at_any_depth_by_name_and_each_file_once(tmp_path):
    write(tmp_path, {"b.txt": b"Two.", "a/deep/é (1) [x].TXT": b"One.", "c": b"Three."})
    documents, skipped = read_paths([tmp_path, tmp_path / "c"])
    assert [document.text for document in documents] == ["One.", "Two.", "Three."]
    assert documents[0].id == str(tmp_path / "a/deep/é (1) [x].TXT")
    assert skipped == []


def test_each_unusable_file_is_skipped_with_its_reason(tmp_path):
    bad = {
        "empty.txt": (b"", "it is empty"),
        "blank.txt": (b"\xef\xbb\xbf \t\r\n", "it has no text"),
        ".DS_Store": (b"junk", "it is hidden"),
        "~$report.docx": (b"junk", "it is hidden"),
        "photo.png": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "it is a binary file"),
        "site.js": (b"var a = 1;", "it is data, code or TeX"),
        "Main.JAVA": (b"class Main {}", "it is data, code or TeX"),
        "Makefile": (b"all: build", "it is data, code or TeX"),
        "deploy": (b"#!/bin/sh\necho done", "it is data, code or TeX"),
        "paper.tex": (b"The \\emph{levee} broke.", "it is data, code or TeX"),
        "good.txt~": (b"Old.", "it is a backup"),
        "good.txt.bak2": (b"Old.", "it is a backup"),
        "good.orig.txt": (b"Old.", "it is a backup"),
        "cut.pdf": (b"%PDF-1.4\n1 0 obj", "it is a damaged PDF file"),
        "fake.pdf": (b"Not found", "it is damaged or not a PDF file"),
        "cut.docx": (b"PK\x03\x04junk", "it is damaged"),
        "locked.docx": (b"\xd0\xcf\x11\xe0junk", "it is encrypted or in an old Office format"),
    }
    write(tmp_path, {name: content for name, (content, _) in bad.items()})
    write(tmp_path, {"good.txt": b"Fine.", ".git/a": b"One.", ".git/b": b"Two."})
    documents, skipped = read_paths([tmp_path])
    assert [document.text for document in documents] == ["Fine."]
    assert reasons(skipped) == {name: reason for name, (_, reason) in bad.items()} | {".git": "it is hidden"}


@pytest.mark.parametrize(
    "name",
    ["README", "notes.rst", "Orvane v. Pellick", "APW1998.0001", "old.town.txt", "Backup of the pumps.txt"],
)
def test_prose_under_an_unusual_name_is_read(tmp_path, name):
    write(tmp_path, {name: b"One."})
    assert read_paths([tmp_path])[1] == []


def test_a_hidden_file_is_read_when_named(tmp_path):
    write(tmp_path, {".notes/.a": b"One.", ".notes/b": b"Two."})
    documents, _ = read_paths([tmp_path / ".notes/.a"])
    assert documents[0].text == "One."
    documents, _ = read_paths([tmp_path / ".notes"])
    assert documents[0].text == "Two."


@posix_only
def test_link_loops_dead_links_and_pipes_are_skipped(tmp_path):
    write(tmp_path, {"sub/a.txt": b"One."})
    (tmp_path / "sub/up").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    (tmp_path / "dead").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe")
    documents, skipped = read_paths([tmp_path])
    assert len(documents) == 1
    assert reasons(skipped) == {
        "up": "it leads to a folder that was read already",
        "self": "it cannot be read",
        "dead": "it cannot be read",
        "pipe": "it is a pipe or device, not a file",
    }


@posix_only
def test_a_name_that_is_not_utf8_gives_an_id_that_can_be_written(tmp_path):
    try:
        write(tmp_path, {os.fsdecode(b"caf\xe9.txt"): b"One."})
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    assert read_paths([tmp_path])[0][0].id.endswith("caf\\xe9.txt")


def test_a_missing_path_is_an_error_even_among_good_ones(tmp_path):
    write(tmp_path, {"a.txt": b"One."})
    with pytest.raises(InputError, match=r"b\.txt does not exist"):
        read_paths([tmp_path / "a.txt", tmp_path / "b.txt"])


def test_nothing_left_is_an_error_that_names_the_files(tmp_path):
    with pytest.raises(InputError, match="holds no documents"):
        read_sources([tmp_path], RowChoice())
    write(tmp_path, {f"{number:02}.txt": b"" for number in range(12)})
    with pytest.raises(InputError, match=r"00\.txt is empty; .*09\.txt is empty; and 2 more$"):
        read_sources([tmp_path], RowChoice())


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200,000,000 bytes"):
        read_sources([tmp_path], RowChoice())


@pytest.mark.parametrize(
    ("name", "unit", "limit", "what"),
    [
        ("a.txt", b"a", limits.MAX_CHARACTERS, "characters"),
        ("a.txt", b"a\n", limits.MAX_LINES, "lines"),
        ("a.txt", b"Go. ", limits.MAX_SENTENCES + 1, "sentences"),
    ],
)
def test_text_past_a_limit_is_refused(name, unit, limit, what, read):
    with pytest.raises(InputError, match=rf"{name} has more than the limit of [\d,]+ {what}:"):
        read(name, unit * (limit + 1))


def test_installed_packages_are_skipped_once_unless_named(tmp_path):
    names = ["node_modules/a/README.md", "node_modules/b.txt", "lib/site-packages/c.txt", "py3/pyvenv.cfg"]
    write(tmp_path, dict.fromkeys([*names, "py3/d.txt", "requirements.txt", "env/air.txt"], b"Words."))
    documents, skipped = read_paths([tmp_path])
    assert [Path(each.id).name for each in documents] == ["air.txt"]
    assert reasons(skipped) == {
        **dict.fromkeys(["node_modules", "site-packages", "py3"], "it is a folder of installed packages"),
        "requirements.txt": "it is a list of packages",
    }
    assert len(read_paths([tmp_path / "node_modules", tmp_path / "requirements.txt"])[0]) == 3
