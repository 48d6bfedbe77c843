import json
import os
import zlib
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants

import slda
from slda.answering.fetching import find_reranker
from slda.core.records import Cluster, Document
from slda.index.collection import collect

# The test processes already fill the cores, and threads that wait for a busy core spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session", autouse=True)
def machine_cache(tmp_path_factory):
    """Hides this machine's pretrained models, and the network. Gives the folder where the models are."""
    real, empty = constants.HF_HUB_CACHE, str(tmp_path_factory.mktemp("hub"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (("HF_HUB_CACHE", empty), ("HF_HUB_OFFLINE", True)):
            patch.setenv(name, str(value))
            patch.setattr(constants, name, value)
        yield real


@pytest.fixture
def pretrained(machine_cache, monkeypatch):
    """Shows the machine's pretrained models again, and gives the reranker's folder."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", machine_cache)
    return find_reranker() or pytest.skip("needs `slda fetch`")


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    import torch

    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    return request.param


@pytest.fixture(scope="session")
def flood():
    return EXAMPLES / "flood"


@pytest.fixture(scope="session")
def example():
    return EXAMPLES / "corpus.jsonl"


@pytest.fixture(scope="session")
def summarizer():
    return slda.Summarizer()


@pytest.fixture(scope="session")
def collection_of():
    def build(*texts, language="en"):
        documents = tuple(Document(f"d{number}", text) for number, text in enumerate(texts))
        return collect(Cluster("c", documents, language=language), stemmer="snowball")

    return build


def pytest_addoption(parser):
    parser.addoption("--repin", action="store_true", help="rewrite tests/pinned from today's results")


@pytest.fixture
def pinned(request):
    """The value that tests/pinned holds under `key`. With --repin, `value` takes its place."""

    def look_up(name, key, value):
        path = Path(__file__).parent / "pinned" / f"{name}.json"
        values = json.loads(path.read_text())
        if request.config.getoption("--repin"):
            values[key] = value
            rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in values.items())
            path.write_text("{\n" + ",\n".join(rows) + "\n}\n")
        return values[key]

    return look_up


@pytest.fixture
def stand_in_encoder(monkeypatch):
    """Takes the place of the network, which needs a download: synonyms share a direction."""
    synonyms = {"physicians": "doctors", "remedy": "cure"}

    def embed(texts):
        vectors = np.zeros((len(texts), 384))
        for row, text in zip(vectors, texts, strict=True):
            for word in text.lower().strip(".").split():
                row[zlib.crc32(synonyms.get(word, word).encode()) % 384] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    monkeypatch.setattr("slda.term_model.encoder.embed", embed)
