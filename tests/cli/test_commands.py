import io
import json
import os
import subprocess
import sys

import pytest

from slda.cli.main import main
from slda.model_file import load_model

QUICK = ["jobs=1", "training.folds=2", "training.hidden=8"]


def run(*arguments):
    return main([str(argument) for argument in arguments])


def write_corpus(path, example, change):
    clusters = (change(json.loads(line)) for line in example.read_text("utf-8").splitlines())
    path.write_text("\n".join(map(json.dumps, clusters)))
    return path


def test_json_output_follows_the_contract(flood, capsysbinary):
    query = "seed=1, or what's ${oc.env:HOME} (é)?"
    assert run("summarize", flood, "--query", query, "--sentences", 3, "--format", "json", "--ranking") == 0
    result = json.loads(capsysbinary.readouterr().out)
    assert result["query"] == query
    assert result["summary"].splitlines() == [sentence["text"] for sentence in result["sentences"]]
    assert len(result["sentences"]) == 3
    assert {"text", "document", "index", "score"} <= set(result["ranking"][0])


def test_standard_input_and_a_file_named_like_an_override_are_read(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seed=1.txt").write_text("Crews moved 400 residents to a school.")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"The Orlen River flooded the town.")))
    assert run("summarize", "-", "method=lead", "seed=1.txt") == 0
    output = capsys.readouterr().out
    assert "Crews moved" in output
    assert "Orlen River" in output
    assert [file.name for file in tmp_path.iterdir()] == ["seed=1.txt"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("summarize missing.txt", "missing.txt does not exist"),
        ("summarize blank.txt", "blank.txt"),
        ("summarize a.txt --words 2", "budget of 2 words"),
        ("summarize a.txt --words many", "--words"),
        ("summarize a.txt --model a.txt", "not a model file"),
        ("summarize a.txt methd=lead", "methd"),
        ("summarize a.txt seed=x", "seed must be"),
        ("summarize a.txt inference=gibbs device=cuda", "device=cuda"),
        ("summarize .", "one of the inputs"),
        ("summarize", "give either a PATH"),
        ("train bare.jsonl jobs=1", "no references"),
        ("train unrelated.jsonl jobs=1", "one class"),
        ("train unrelated.jsonl topics.summary=0", "one class"),
        ("train unrelated.jsonl -m seed=0,x", "seed must be"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(
    arguments, cause, example, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("slda.cli.main.announce_compiling", lambda: None)
    (tmp_path / "a.txt").write_text("The Orlen River flooded the town.")
    (tmp_path / "blank.txt").write_text(" ")
    (tmp_path / "out").write_text("precious")
    write_corpus(tmp_path / "bare.jsonl", example, lambda cluster: cluster | {"references": []})
    write_corpus(tmp_path / "unrelated.jsonl", example, lambda cluster: cluster | {"references": ["Zebras."]})
    assert run(*arguments.split(), "-o", "out") != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert (tmp_path / "out").read_text() == "precious"


def test_help_lists_the_groups_and_cfg_shows_the_config(capsys):
    with pytest.raises(SystemExit):
        run("train", "--help")
    assert "inference=blocked_gibbs|gibbs|gibbs_reference|nuts|svi" in capsys.readouterr().out
    assert run("train", "--cfg", "job", "experiment=slda_duc2007") == 0
    assert "stemmer: porter" in capsys.readouterr().out


def test_a_sweep_keeps_each_runs_model_and_the_models_summarize(example, flood, tmp_path, capsys):
    sweep = ["-m", "inference=gibbs,blocked_gibbs", "inference.sweeps=20", "stemmer=porter"]
    assert run("train", example, "-o", tmp_path / "m.npz", *sweep, *QUICK) == 0
    for name, kind in {"gibbs": "CollapsedGibbs", "blocked_gibbs": "BlockedGibbs"}.items():
        path = tmp_path / f"m-inference={name}.npz"
        model = load_model(path)
        assert model.card["config"]["inference"]["_target_"].endswith(kind)
        assert model.card["trained_on"] == [{"corpus": "corpus.jsonl", "clusters": 8}]
        assert model.stemmer == "porter"
        assert run("summarize", flood, "--model", path) == 0
        assert "levee" in capsys.readouterr().out


def test_training_can_write_a_report_and_learns_questions_whatever_the_method(example, tmp_path, capsys):
    options = ["-o", tmp_path / "m.npz", "--report", tmp_path / "r.html", "method=lead"]
    assert run("train", example, *options, *QUICK) == 0
    first = json.loads(example.read_text("utf-8").splitlines()[0])
    assert first["id"] in (tmp_path / "r.html").read_text("utf-8")
    assert "method has no effect on training" in capsys.readouterr().err
    assert load_model(tmp_path / "m.npz").knows_queries


def test_the_first_run_says_that_it_compiles_and_the_second_does_not(flood, tmp_path):
    command = [sys.executable, "-m", "slda", "summarize", flood, "method=lead"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.run(command, env=environment, capture_output=True, text=True) for _ in range(2)
    )
    assert "compiling" in first.stderr
    assert (second.stderr, second.stdout) == ("", first.stdout)
