"""`summarize --corpus`, as a user runs and interrupts it."""

import json
import os
import resource
import shutil
import signal

import psutil
import pytest

from slda.api import Summarizer
from slda.cli.main import main


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    path = tmp_path / "out" / "summaries.jsonl"
    path.write_text("old")
    return path


@pytest.fixture
def partial(output):
    return output.with_name("summaries.jsonl.partial")


@pytest.fixture
def under_way(start, wait_until, long_corpus, expected, output, partial):
    """A run on two workers that has written ten lines."""
    run = start("summarize.py", "--corpus", long_corpus, "-o", output, "jobs=2")
    wait_until(lambda: partial.exists() and partial.read_bytes().count(b"\n") >= 10)
    return run


@pytest.fixture
def summarized(monkeypatch):
    """The ids of the clusters that this process summarizes. The id "stop" presses Ctrl-C."""
    ids, summarize = [], Summarizer.summarize_cluster

    def spy(self, cluster, **budget):
        ids.append(cluster.id)
        if cluster.id == "stop" and ids.count("stop") == 1:
            raise KeyboardInterrupt
        if cluster.id == "fault":
            raise ZeroDivisionError("by zero")
        return summarize(self, cluster, **budget)

    monkeypatch.setattr(Summarizer, "summarize_cluster", spy)
    return ids


def summarize(corpus, *arguments):
    return main(["summarize", "--corpus", *map(str, (corpus, *arguments)), "jobs=1"])


def write_corpus(path, **texts):
    clusters = ({"id": name, "documents": [{"id": "a", "text": text}]} for name, text in texts.items())
    path.write_text("".join(json.dumps(cluster) + "\n" for cluster in clusters))
    return path


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_three_workers_write_the_same_bytes_as_one(start, long_corpus, expected, output):
    with output.open("wb") as stdout:
        run = start("summarize.py", "--corpus", long_corpus, "jobs=3", stdout=stdout)
    assert (run.communicate()[1], run.returncode) == ("", 0)
    assert output.read_bytes() == expected
    assert [json.loads(line)["id"] for line in expected.splitlines()] == [f"c{n}" for n in range(96)]


@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_a_stopped_run_leaves_no_worker_and_resumes_where_it_was(
    stop, under_way, wait_until, long_corpus, expected, output, partial, summarized
):
    workers = psutil.Process(under_way.pid).children()
    assert len(workers) >= 2
    if stop == "ctrl-c":
        os.killpg(under_way.pid, signal.SIGINT)
        assert under_way.wait() == 130
    else:
        under_way.kill()
    wait_until(lambda: not any(map(is_alive, workers)))
    assert "Traceback" not in under_way.communicate()[1]
    assert output.read_text() == "old"

    done = partial.read_bytes().count(b"\n")
    assert summarize(long_corpus, "-o", output, "--resume") == 0
    assert summarized == [f"c{n}" for n in range(done, 96)]
    assert [path.read_bytes() for path in output.parent.iterdir()] == [expected]


def test_a_run_that_filled_the_disk_resumes_from_its_torn_line(start, long_corpus, expected, output, partial):
    room = expected.index(b"\n", len(expected) // 2) - 100

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    run = start("-B", "summarize.py", "--corpus", long_corpus, "-o", output, "jobs=2", preexec_fn=shrink_disk)
    [message] = run.communicate()[1].splitlines()
    assert (run.returncode, "--resume" in message) == (1, True)
    assert partial.read_bytes() == expected[:room]
    assert summarize(long_corpus, "-o", output, "--resume") == 0
    assert output.read_bytes() == expected


def test_a_second_run_on_the_same_file_is_refused(under_way, long_corpus, expected, output, capsys):
    under_way.send_signal(signal.SIGSTOP)
    assert summarize(long_corpus, "-o", output) == 1
    assert "another run is writing" in capsys.readouterr().err
    under_way.send_signal(signal.SIGCONT)
    assert under_way.wait() == 0
    assert output.read_bytes() == expected


@pytest.mark.parametrize("change", ["seed=1", "--words=9", "--query=why", "--ranking", "text", "length"])
def test_resuming_a_different_job_is_refused(change, tmp_path, output, partial, summarized, capsys):
    texts = {"first": "The river rose.", "second": "The levee held.", "stop": "The rain ended."}
    corpus = write_corpus(tmp_path / "corpus.jsonl", **texts)
    assert summarize(corpus, "-o", output) == 130
    before = partial.read_bytes()
    changed = {"text": texts | {"second": "The levee broke."}, "length": {"first": texts["first"]}}
    other = write_corpus(tmp_path / "other.jsonl", **changed.get(change, texts))
    assert summarize(other, "-o", output, "--resume", *([] if change in changed else [change])) == 1
    assert "cannot resume" in capsys.readouterr().err
    assert (partial.read_bytes(), output.read_text()) == (before, "old")
    assert summarize(shutil.copy(corpus, tmp_path / "moved.jsonl"), "-o", output, "--resume") == 0


def test_a_run_is_not_resumed_by_another_version(tmp_path, output, summarized, capsys, monkeypatch):
    corpus = write_corpus(tmp_path / "corpus.jsonl", first="The river rose.", stop="The rain ended.")
    assert summarize(corpus, "-o", output) == 130
    monkeypatch.setattr("slda.cli.corpus.__version__", "9.9")
    assert summarize(corpus, "-o", output, "--resume") == 1
    assert "version of slda" in capsys.readouterr().err


def test_bad_clusters_get_error_lines_and_the_rest_go_on(tmp_path, output, summarized, capsys):
    good = "The river rose."
    corpus = write_corpus(tmp_path / "corpus.jsonl", blank=" ", first=good, fault=good, stop=good)
    assert summarize(corpus, "-o", output) == 130
    capsys.readouterr()
    assert summarize(corpus, "-o", output, "--resume") == 1
    lines = [json.loads(line) for line in output.read_text().splitlines()]
    assert [(line["id"], "error" in line, line.get("summary")) for line in lines] == [
        ("blank", True, None),
        ("first", False, good),
        ("fault", True, None),
        ("stop", False, good),
    ]
    errors = capsys.readouterr().err
    assert "error: blank: " in errors
    assert "2 of 4 clusters failed" in errors


@pytest.mark.parametrize("content", ["", "not a corpus\n", None])
def test_a_bad_corpus_leaves_the_output_as_it_was(content, tmp_path, output):
    if content is not None:
        (tmp_path / "corpus.jsonl").write_text(content)
    assert summarize(tmp_path / "corpus.jsonl", "-o", output) == 1
    assert [path.read_text() for path in output.parent.iterdir()] == ["old"]


def test_the_command_lines_query_language_and_budget_beat_the_clusters(example, capsys):
    assert summarize(example, "--query", "What did it cost?", "--language", "de", "--sentences", 1) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["query"], line["language"]) for line in lines] == [("What did it cost?", "de")] * 8
    assert all(len(line["sentences"]) == (line["answer"]["verdict"] != "none") for line in lines)
