"""Time `slda.fit_topics` against tomotopy, for the same tokens, priors and number of sweeps.

python benchmarks/topics.py $DATA

slda is timed from lists of tokens to the posterior. tomotopy is timed on `train` alone. It has no gate,
so at K = 8 it fits plain LDA.
"""

import argparse
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import tomotopy
from tables import print_table
from topic_data import by_size, read_clusters

import slda
from slda.core.arrays import IntArray
from slda.inference.counts import log_joint
from slda.inference.observations import observe
from slda.inference.records import Observations, Topics

MODELS = {"gated, K = 8": Topics(), "plain, K = 50": replace(Topics(), summary=0, other=50)}
SEEDS = 10


@dataclass(frozen=True)
class Text:
    sentences: list[list[str]]
    summary_words: set[str]

    @classmethod
    def of(cls, cluster: Observations) -> "Text":
        words = np.array(cluster.vocabulary)[cluster.words]
        sentences = [part.tolist() for part in np.split(words, cluster.offsets[1:-1]) if len(part)]
        return cls(sentences, set(words[cluster.gate].tolist()))

    def __len__(self) -> int:
        return sum(map(len, self.sentences))


def run_slda(text: Text, topics: Topics, sweeps: int, seed: int, jobs: int) -> tuple[float, IntArray]:
    overrides = [f"topics.other={topics.other}", f"inference.sweeps={sweeps}", f"seed={seed}", f"jobs={jobs}"]
    start = time.perf_counter()
    posterior = slda.fit_topics(text.sentences, text.summary_words if topics.summary else None, overrides)
    return time.perf_counter() - start, posterior.token_topics


def run_tomotopy(text: Text, topics: Topics, sweeps: int, seed: int, jobs: int) -> tuple[float, IntArray]:
    model = tomotopy.LDAModel(k=topics.total, alpha=topics.other_alpha, eta=topics.beta, seed=seed)
    model.optim_interval = 0  # Otherwise it fits α as well.
    for sentence in text.sentences:
        model.add_doc(sentence)
    start = time.perf_counter()
    model.train(sweeps, workers=jobs)
    return time.perf_counter() - start, np.concatenate([document.topics for document in model.docs])


def speed_rows(name: str, texts: Sequence[Text], sweeps: int, repeats: int) -> Iterator[list[object]]:
    runners = [partial(run, seed=0, jobs=jobs) for run in (run_slda, run_tomotopy) for jobs in (1, 2)]
    for model, topics in MODELS.items():
        for run in runners:  # Compile the kernel and compose the config.
            run(Text([["warm", "up"]] * 9, {"up"}), topics, sweeps)
        seconds = [
            [[run(text, topics, sweeps)[0] for run in runners] for text in texts] for _ in range(repeats)
        ]
        best = np.min(seconds, axis=0).sum(axis=0)
        ratios = [f"{best[2:].min() / ours:.1f}×" for ours in best[:2]]
        yield [name, f"{sum(map(len, texts)):,}", sweeps, model, *(f"{1000 * s:,.0f}" for s in best), *ratios]


def likelihood_rows(text: Text) -> Iterator[list[object]]:
    cluster = observe(text.sentences, None)
    for k in (8, 50):
        topics, cells = replace(Topics(), summary=0, other=k), []
        for run in (run_slda, run_tomotopy):
            draws = [run(text, topics, 200, seed, 1)[1] for seed in range(SEEDS)]
            scores = [log_joint(cluster, topics, z) / len(z) for z in draws]
            cells.append(f"{np.mean(scores):.3f} ± {np.std(scores, ddof=1):.3f}")
        yield [k, *cells]


def merge(texts: Sequence[Text], tokens: int) -> Text:
    """One cluster of about this many tokens. The texts repeat if there are too few."""
    merged, supply = Text([], set()), cycle(texts)
    while len(merged) < tokens:
        text = next(supply)
        merged = Text(merged.sentences + text.sentences, merged.summary_words | text.summary_words)
    return merged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds duc2006")
    texts = [Text.of(cluster) for cluster in by_size(read_clusters(parser.parse_args().data / "duc2006"))]
    median = texts[len(texts) // 2]
    warnings.filterwarnings("ignore", "The training result may differ")

    def rows() -> Iterator[list[object]]:
        yield from speed_rows("median cluster", [median], sweeps=200, repeats=7)
        yield from speed_rows(f"{len(texts)} clusters", texts, sweeps=200, repeats=1)
        yield from speed_rows("one huge cluster", [merge(texts, 1_000_000)], sweeps=100, repeats=1)

    times = [f"{name}, ms" for name in ("slda", "2 threads", "tomotopy", "2 workers")]
    print_table(["input", "tokens", "sweeps", "model", *times, "ratio, 1 thread", "ratio, 2 threads"], rows())
    print(f"log p(w, z) a token after 200 sweeps of plain LDA: mean and deviation over {SEEDS} seeds\n")
    print_table(["K", "slda", "tomotopy"], likelihood_rows(median))


if __name__ == "__main__":
    main()
