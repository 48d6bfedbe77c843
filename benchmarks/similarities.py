"""Time every sentence similarity against sumy's LexRank on DUC2004, from the documents' text to a summary.

python benchmarks/similarities.py $DATA
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from peers import sumy_lexrank
from threadpoolctl import threadpool_limits

from slda import Summarizer
from slda.core.records import Cluster
from slda.reading.corpus import read_corpus
from slda.scoring.centrality import SIMILARITIES

SETTINGS = ("method=graph", "experiment=graph_duc2004")
PEER = ("sumy", "LexRank")
LEAST_RATIO = 2


def cpu_seconds(
    systems: dict[tuple[str, str], Callable[[Cluster], object]], clusters: list[Cluster]
) -> Counter[tuple[str, str]]:
    """The systems take turns on each cluster, after one untimed call, so that a busy spell slows them all."""
    for system in systems.values():
        system(clusters[0])
    seconds: Counter[tuple[str, str]] = Counter()
    for cluster in clusters:
        for name, system in systems.items():
            start = time.process_time()
            system(cluster)
            seconds[name] += time.process_time() - start
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds duc2004/")
    clusters = list(read_corpus(parser.parse_args().data / "duc2004", references=False))
    systems = {PEER: lambda cluster: sumy_lexrank([each.text for each in cluster.documents], sentences=5)}
    for name in SIMILARITIES:
        for setting in SETTINGS:
            summarizer = Summarizer(overrides=[setting, f"similarity={name}", "device=cpu"])
            systems[name, setting] = partial(summarizer.summarize_cluster, bytes=665)
    with threadpool_limits(1):
        seconds = cpu_seconds(systems, clusters)
    peer = seconds.pop(PEER)

    print(f"sumy's LexRank takes {peer:.1f} s of one core for {len(clusters)} clusters.\n")
    print("| `similarity=` |", " | ".join(f"`{setting}`" for setting in SETTINGS), "|\n|---|--:|--:|")
    for name in SIMILARITIES:
        cells = (f"{peer / seconds[name, each]:.1f}× ({seconds[name, each]:.2f} s)" for each in SETTINGS)
        print(f"| `{name}` |", " | ".join(cells), "|")
    if peer < LEAST_RATIO * max(seconds.values()):
        sys.exit(f"a measure is less than {LEAST_RATIO} times as fast as sumy's LexRank")


if __name__ == "__main__":
    main()
