import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

import slda
from slda.core.codec import flatten, to_mapping
from slda.model_file import DEFAULT_MODEL, FORMAT_VERSION, load_model, save_model


def rewritten(tmp_path, change):
    with np.load(DEFAULT_MODEL) as archive:
        arrays = dict(archive)
    header = json.loads(arrays["header"].tobytes())
    change(header, arrays)
    np.savez(tmp_path / "m.npz", **arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)})
    return tmp_path / "m.npz"


def test_the_shipped_model_is_small_and_holds_only_numbers():
    assert DEFAULT_MODEL.stat().st_size < 5_000_000
    with np.load(DEFAULT_MODEL, allow_pickle=False) as archive:
        assert {array.dtype.kind for array in archive.values()} == {"f", "u"}


def test_saving_and_loading_loses_nothing(tmp_path):
    save_model(load_model(DEFAULT_MODEL), tmp_path / "copy.npz")
    with np.load(DEFAULT_MODEL) as original, np.load(tmp_path / "copy.npz") as copy:
        np.testing.assert_equal(dict(copy), dict(original))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_each_released_format_opens_whole_and_scores_as_it_did(version, flood, pinned):
    path = Path(__file__).parent / "pinned" / f"format-{version}.npz"
    with np.load(path) as archive:
        kept = [
            each for each in flatten(to_mapping(load_model(path))).values() if isinstance(each, np.ndarray)
        ]
        np.testing.assert_equal(kept, [archive[name] for name in archive if name != "header"])
    files = enumerate(sorted(flood.iterdir()), 1)
    documents = [
        slda.Document(file.stem, file.read_text("utf-8"), date=date(2031, 3, day)) for day, file in files
    ]
    summary = slda.Summarizer(path).summarize(documents, words=80)
    scores = {f"{each.document} {each.index}": each.score for each in summary.sentences}
    assert scores == pytest.approx(pinned("models", str(version), scores), rel=2e-3)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_each_released_format_answers(version, flood, pinned):
    path = Path(__file__).parent / "pinned" / f"format-{version}.npz"
    summary = slda.Summarizer(path).summarize(flood, "What will a new levee cost?")
    assert "$40 million" in summary.sentences[0].text
    if version > 1:  # It has a ranker of its own, whose features must keep their meanings.
        scores = [summary.answer.confidence, *(each.score for each in summary.ranking[:5])]
        assert scores == pytest.approx(pinned("models", f"{version} answer", scores), rel=1e-2)


def test_a_newer_format_is_refused(tmp_path):
    path = rewritten(tmp_path, lambda header, _: header.update(format_version=FORMAT_VERSION + 1))
    with pytest.raises(slda.ModelError, match="newer than this release"):
        load_model(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda header, _: header["model"].pop("fusion"),
        lambda _, arrays: arrays.pop("model.terms.hidden_bias"),
        lambda _, arrays: arrays.update({"model.terms.hidden_bias": np.zeros(3)}),
        lambda _, arrays: arrays.update(
            {"model.regressor.support": arrays["model.regressor.support"][:, :4]}
        ),
        lambda _, arrays: arrays.update({"model.classifier.machine.support": np.ones((3, 3, 3))}),
        lambda _, arrays: arrays.update({"model.terms.output_bias": np.ones(2, complex)}),
        lambda header, _: header["model"].update(stemmer="other"),
        lambda _, arrays: arrays["model.regressor.support"].fill(np.nan),
        lambda _, arrays: arrays.update({"model.background.levels": np.array([print], object)}),
    ],
)
def test_a_model_with_a_wrong_part_is_refused(tmp_path, change):
    with pytest.raises(slda.ModelError, match="damaged"):
        load_model(rewritten(tmp_path, change))


@pytest.mark.parametrize("kept", [0, 10, 20_000])
def test_a_truncated_file_is_refused(tmp_path, kept):
    (tmp_path / "m.npz").write_bytes(DEFAULT_MODEL.read_bytes()[:kept])
    with pytest.raises(slda.ModelError, match="damaged"):
        load_model(tmp_path / "m.npz")


def test_an_encoder_that_the_model_lacks_is_refused_with_the_command_that_retrains(tmp_path):
    save_model(replace(load_model(DEFAULT_MODEL), encoder_term_model=None), tmp_path / "m.npz")
    with pytest.raises(slda.ModelError, match=r"slda train CORPUS .*encoder=minilm"):
        slda.Summarizer(tmp_path / "m.npz", ["encoder=minilm"]).summarize("The river rose in the night.")


def test_any_array_of_another_shape_is_refused(tmp_path):
    with np.load(Path(__file__).parent / "pinned" / "format-1.npz") as archive:
        arrays = dict(archive)
    for name in arrays.keys() - {"header"}:
        for wrong in (arrays[name][:-1], arrays[name][..., :-1], arrays[name][None], arrays[name].flat[0]):
            np.savez(tmp_path / "m.npz", **arrays | {name: wrong})
            with pytest.raises(slda.ModelError, match="damaged"):
                load_model(tmp_path / "m.npz")
