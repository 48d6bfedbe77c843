"""Print the tables of docs/inference.md that compare methods, priors and numbers of topics.

python benchmarks/inference.py $DATA [methods] [tiny] [priors] [topics]
"""

import argparse
import multiprocessing
import resource
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tables import print_table
from topic_data import by_size, read_clusters

from slda.config.compose import compose
from slda.inference.diagnostics import held_out_likelihood
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.observations import observe
from slda.inference.records import Observations, Topics

ON_REAL_CLUSTERS = (
    "inference=gibbs inference.sweeps=20",
    "inference=gibbs",
    "inference=gibbs inference.sweeps=2000",
    "inference=gibbs inference.chains=4",
    "inference=blocked_gibbs inference.sweeps=100",
    "inference=blocked_gibbs",
    "inference=svi inference.sweeps=100",
    "inference=svi",
    "inference=gibbs_reference",
)
ON_TINY_CLUSTERS = ("inference=gibbs", "inference=blocked_gibbs", "inference=svi", "inference=nuts")
TINY_SENTENCES = 25
ALPHAS, BETAS = (0.1, 0.2, 0.5, 1.0), (0.01, 0.05, 0.1, 0.2, 0.5)


def measure(overrides: str, clusters: Sequence[Observations]) -> tuple[float, float, float]:
    """The mean held-out likelihood, the mean CPU seconds, and the peak memory of this process in MiB."""
    method = compose("summarize", overrides.split()).settings.inference
    replace(method, sweeps=2).fit(clusters[:1], Topics(), seed=0)
    start = time.process_time()
    scores = [held_out_likelihood(method, cluster, Topics(), seed=0) for cluster in clusters]
    seconds = (time.process_time() - start) / len(clusters)
    return float(np.mean(scores)), seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def compare(choices: Sequence[str], clusters: Sequence[Observations]) -> None:
    def rows() -> Iterator[list[object]]:
        results = {}
        for overrides in choices:
            with multiprocessing.get_context("spawn").Pool(1) as fresh:
                results[overrides] = fresh.apply(measure, (overrides, clusters))
        for overrides, (score, seconds, memory) in results.items():
            ratio = seconds / results["inference=gibbs"][1]
            yield [f"`{overrides}`", f"{score:.3f}", f"{seconds:.3f}", f"{ratio:,.1f}", f"{memory:.0f}"]

    print("Clusters of", ", ".join(f"{len(cluster.words):,}" for cluster in clusters), "tokens\n")
    print_table(["overrides", "held-out", "CPU s a cluster", "× gibbs", "peak MiB"], rows())


def opening(cluster: Observations) -> Observations:
    """The first few sentences, with a vocabulary of their own."""
    words = np.array(cluster.vocabulary)[cluster.words]
    sentences = np.split(words, cluster.offsets[1:-1])[:TINY_SENTENCES]
    return observe([sentence.tolist() for sentence in sentences], set(words[cluster.gate].tolist()))


def score(clusters: Sequence[Observations], topics: Topics) -> str:
    return (
        f"{np.mean([held_out_likelihood(CollapsedGibbs(), each, topics, seed=0) for each in clusters]):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds duc2006")
    parser.add_argument("tables", nargs="*", default=["methods", "tiny", "priors", "topics"])
    arguments = parser.parse_args()
    clusters = by_size(read_clusters(arguments.data / "duc2006"))
    quartiles = [clusters[len(clusters) * quarter // 4] for quarter in (1, 2, 3)]

    if "methods" in arguments.tables:
        compare(ON_REAL_CLUSTERS, quartiles)
    if "tiny" in arguments.tables:
        compare(ON_TINY_CLUSTERS, [opening(cluster) for cluster in quartiles])
    if "priors" in arguments.tables:
        rows = ([a, *(score(clusters, Topics(4, 4, a, a, beta)) for beta in BETAS)] for a in ALPHAS)
        print_table(["αs = α", *(f"β = {beta}" for beta in BETAS)], rows)
    if "topics" in arguments.tables:
        sizes = (2, 4, 8, 16, 32)
        row = [score(clusters, Topics(k // 2, k // 2)) for k in sizes]
        print_table(["K", *map(str, sizes)], [["held-out", *row]])


if __name__ == "__main__":
    main()
