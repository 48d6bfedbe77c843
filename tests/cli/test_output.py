"""-o never replaces an input, and a brief is never taken for one."""

import json
import shutil
from pathlib import Path

import pytest

from slda.cli.main import main

TEXT = "The Orlen River flooded the town."


@pytest.fixture
def folder(flood, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(flood, tmp_path / "flood"))


@pytest.mark.parametrize("output", ["docs/link.txt", "original.txt", "other.txt", "hard.txt"])
def test_no_link_lets_an_input_be_replaced(output, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("original.txt").write_text(TEXT)
    Path("docs/link.txt").symlink_to("../original.txt")
    Path("other.txt").symlink_to("docs/link.txt")
    Path("hard.txt").hardlink_to("original.txt")
    assert main(["summarize", "docs", "-o", output]) == 1
    assert "is one of the inputs" in capsys.readouterr().err
    assert Path("original.txt").read_text() == TEXT


@pytest.mark.parametrize("options", [[], ["--ranking"]])
@pytest.mark.parametrize("name", ["brief.md", "brief.html", "brief.txt", "brief.json"])
def test_a_command_can_be_repeated_and_no_run_cites_its_brief(name, options, folder, capsys):
    assert main(["summarize", ".", "-o", name, *options]) == 0
    first = Path(name).read_bytes()
    for paths in (["."], sorted(map(str, Path().iterdir()))):
        assert main(["summarize", *paths, "-o", name, *options]) == 0
        assert Path(name).read_bytes() == first
    assert main(["summarize", ".", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert ([each["document"] for each in result["skipped"]], len(result["documents"])) == ([name], 9)


@pytest.mark.parametrize("name", ["brief.md", "brief.html", "brief.txt", "brief.json"])
def test_a_brief_that_its_user_added_to_is_their_document(name, folder):
    assert main(["summarize", ".", "-o", name]) == 0
    with Path(name).open("a") as brief:
        brief.write("\nMy own view is that the council knew.\n")
    assert main(["summarize", ".", "-o", name]) == 1
    assert "My own view" in Path(name).read_text()


@pytest.mark.parametrize("notes", [f"Minutes of the board\t[draft]\n\n{TEXT}\n", "Mend the levee.\t[done]\n"])
def test_notes_with_a_tab_and_brackets_are_no_brief(notes, folder):
    Path("notes.txt").write_text(notes)
    assert main(["summarize", ".", "-o", "notes.txt"]) == 1
    assert Path("notes.txt").read_text() == notes


def test_a_brief_that_is_named_alone_is_read_and_not_replaced(folder, capsys):
    assert main(["summarize", ".", "-o", "brief.md"]) == 0
    assert main(["summarize", "brief.md"]) == 0
    assert "levee" in capsys.readouterr().out
    Path("link.md").symlink_to("brief.md")
    assert main(["summarize", "brief.md", "-o", "link.md"]) == 1


@pytest.mark.parametrize("command", [["summarize", "--corpus"], ["evaluate"], ["train"]])
def test_a_loose_file_in_the_root_of_a_corpus_is_named(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("corpus/flood").mkdir(parents=True)
    for name in ("flood/a.txt", "stray.txt", ".DS_Store"):
        Path("corpus", name).write_text(TEXT)
    main([*command, "corpus", "jobs=1"])
    (line,) = (line for line in capsys.readouterr().err.splitlines() if "was not read" in line)
    assert "stray.txt" in line
