"""`slda train` and `slda evaluate` on question sets."""

import json
import random

import pytest

import slda
from slda.cli.main import main
from slda.model_file import load_model

THINGS = ["bridge", "tower", "canal", "mill", "chapel", "quarry", "market", "school"]


def folder(number):
    """A subject of its own, in which the answer is always the sentence after the one that is asked about."""
    rng, town = random.Random(number), f"Town{'abcdefgh'[number]}ville"
    text, questions = "", []
    for thing in rng.sample(THINGS, 6):
        name = f"{thing}{'klmnopqr'[number]}"
        text += f"The {name} of {town} is old. "
        answer = f"Masons spent {rng.randint(2, 90)} years on it."
        span = {"document": "a", "start": len(text), "end": len(text) + len(answer)}
        questions.append({"query": f"What about the {name} of {town}?", "answers": [span]})
        text += f"{answer} "
    questions.append({"query": "Who won the chess final?", "answers": [], "kind": "off"})
    return {"id": town, "documents": [{"id": "a", "text": text}], "questions": questions}


def write(path, folders):
    path.write_text("\n".join(map(json.dumps, folders)))
    return str(path)


def evaluate(capsysbinary, *arguments):
    capsysbinary.readouterr()
    assert main(["evaluate", *arguments, "--json", "jobs=1"]) == 0
    measures = json.loads(capsysbinary.readouterr().out)["measures"]
    return {name: each and each["mean"] for name, each in measures.items()}


def test_training_learns_what_the_questions_reward_and_keeps_the_rest(tmp_path, capsysbinary, flood):
    model, held_out = str(tmp_path / "m.npz"), write(tmp_path / "test.jsonl", [folder(7)])
    assert main(["train", write(tmp_path / "train.jsonl", map(folder, range(7))), "-o", model]) == 0
    assert evaluate(capsysbinary, held_out, "--model", model)["first"] == 100
    assert evaluate(capsysbinary, held_out)["first"] < 50
    assert load_model(tmp_path / "m.npz").card["answers"]["trained_on"] == ["train.jsonl"]
    assert slda.Summarizer(model).summarize([flood]).text == slda.summarize([flood]).text
    with pytest.raises(slda.ModelError, match="trained without the reranker"):
        slda.Summarizer(model, ["encoder=minilm"]).summarize([flood], "Who resigned?")


def test_each_measure_counts_its_own_questions(tmp_path, capsysbinary):
    text = "The ferry sank near the harbour. Divers raised the ferry in May. The repairs cost $2 million."
    cost, sinking = ({"document": "a", "start": start, "end": start + 5} for start in (text.index("cost"), 0))
    questions = [
        {"query": "How much did the repairs cost?", "answers": [cost]},
        {"query": "Who is the prime minister of Canada?", "answers": [sinking]},
        {"query": "Who won the chess final?", "answers": [], "kind": "off"},
    ]
    path = write(
        tmp_path / "q.jsonl", [{"id": "f", "documents": [{"id": "a", "text": text}], "questions": questions}]
    )
    expected = {"first": 50, "within": 50, "found": 50, "found_right": 100, "refused": 50, "off_topic": 100}
    assert evaluate(capsysbinary, path) == expected
    assert evaluate(capsysbinary, path, "method=lead")["found_right"] is None


@pytest.mark.parametrize("command", ["train", "evaluate"])
@pytest.mark.parametrize(
    ("questions", "message"),
    [
        ([{"answers": []}], 'with a "query"'),
        ([{"query": "Why?", "answers": [{"document": "b", "start": 0, "end": 3}]}], "no document 'b'"),
        ([{"query": "Why?", "answers": [{"document": "a", "start": 0, "end": 9999}]}], "0 to 9999"),
    ],
)
def test_a_bad_question_is_named_with_its_line(tmp_path, monkeypatch, capsys, command, questions, message):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path / "q.jsonl", [folder(0), folder(1) | {"questions": questions}])
    assert main([command, path, "jobs=1"]) == 1
    error = capsys.readouterr().err
    assert message in error and "line 2" in error


def test_too_few_questions_are_refused(tmp_path, capsys):
    assert main(["train", write(tmp_path / "q.jsonl", [folder(0)]), "-o", str(tmp_path / "m.npz")]) == 1
    assert "20 answered questions" in capsys.readouterr().err
