import json
from dataclasses import replace

import pytest

from slda.cli.main import main
from slda.report.formats import FORMATS, render

ELSEWHERE = "Who is the prime minister of Canada?"


@pytest.fixture(scope="module")
def answered(summarizer, flood):
    return summarizer.summarize([flood], "How much emergency aid was promised?")


def with_answer(summary, **changes):
    return replace(summary, answer=replace(summary.answer, **changes))


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_unsure_heads_the_sentences_and_names_what_is_missing(answered, name, terminal):
    unsure = with_answer(answered, verdict="unsure", missing=("zeppelin",), could_rerank=True)
    head = render(unsure, name, terminal=terminal).split("75 million")[0]
    assert all(word in head for word in ("Unsure", "zeppelin", "closest", "fetch"))
    assert "fetch" not in render(with_answer(unsure, could_rerank=False), name, terminal=terminal)


@pytest.mark.parametrize("name", FORMATS)
def test_none_quotes_nothing_and_is_no_error(flood, name, capsysbinary):
    assert main(["summarize", str(flood), "--query", ELSEWHERE, "--format", name]) == 0
    output = capsysbinary.readouterr().out.decode()
    assert "canada" in output and "levee" not in output
    if name == "json":
        assert json.loads(output)["answer"]["verdict"] == "none"
    else:
        assert "None: the documents do not answer this." in output


def test_in_a_pipe_the_first_column_holds_sentences_only(answered):
    lines = render(with_answer(answered, verdict="unsure"), "text").splitlines()
    assert [line.split("\t")[0] for line in lines] == ["", *answered.text.splitlines()]


@pytest.mark.parametrize("name", ["brief.txt", "brief.md", "brief.html", "brief.json"])
def test_a_refusal_written_beside_its_sources_is_said_and_is_no_source(tmp_path, name, capsys):
    (tmp_path / "a.txt").write_text("The ferry sank near the harbour. Divers raised it in May.")
    for _ in range(2):
        assert main(["summarize", str(tmp_path), "-q", ELSEWHERE, "-o", str(tmp_path / name)]) == 0
        assert "the verdict is none" in capsys.readouterr().err
