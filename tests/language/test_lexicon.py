import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from slda.language import lexicon

PACKAGE = Path(lexicon.__file__).parent


@pytest.mark.parametrize("name", lexicon.LISTS)
def test_every_list_loads_and_is_used(name):
    assert lexicon.word_list(name)
    assert not lexicon.pattern(f"<{name}>").fullmatch("")
    source = "".join(path.read_text("utf-8") for path in PACKAGE.parent.rglob("*.py"))
    is_script = name.isupper()
    assert is_script or f"<{name}>" in source or f'"{name}"' in source


@pytest.mark.parametrize("path", sorted(PACKAGE.glob("data/*")), ids=lambda path: path.name)
def test_every_line_belongs_to_a_list(path):
    text = re.sub("#.*", "", path.read_text("utf-8"))
    assert all(line.count('"') % 2 == 0 for line in text.splitlines())
    assert not re.sub(r"(?m)^\w+(\.\w+)?: .*(\n .*)*", "", text).strip()


@pytest.mark.parametrize(
    ("entry", "text", "other"),
    [
        ("a.m.", "a.m.", "arms"),
        ("(sign|log) ups?", "log up", "sign"),
        ("kein*", "kein", "klein"),
        ("un+", "unsure", "un"),
        ("in ~5photo", "in this photo", "in this old photo"),
        ("Jan>", "Jan 3", "Janet"),
        ("read more$", "read more...", "read more books"),
        ("such(! as)", "such floods", "such as"),
    ],
)
def test_an_entry_matches_what_its_marks_say(monkeypatch, entry, text, other):
    monkeypatch.setitem(lexicon.LISTS, "sample", {"en": [entry]})
    assert lexicon.pattern("<sample>").match(text)
    assert not lexicon.pattern("<sample>").match(other)


def test_a_line_of_data_takes_effect(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "slda/language")
    shutil.copytree(PACKAGE.with_name("core"), tmp_path / "slda/core")
    (tmp_path / "slda/__init__.py").touch()
    program = """
from slda.language import antecedents, boundaries, furniture, statements
print(
    antecedents.leans_back("Hon kom hem.", "sv"),
    len(boundaries.find_sentences("Vi tackar Kyrkoh. Berg nu.", "sv")) == 2,
    statements.is_negated("Bron faller inte."),
    furniture.is_furniture("Dela artikeln med andra."),
)
"""

    def answers():
        return subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()

    assert answers() == ["False"] * 4
    lines = 'openers.sv: han hon\ntitles.sv: Kyrkoh\nnegations.sv: inte\nboilerplate.sv: "dela artikeln"\n'
    (tmp_path / "slda/language/data/swedish.txt").write_text(lines)
    assert answers() == ["True"] * 4
