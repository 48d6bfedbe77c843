"""Check the torch methods on a GPU, then time `blocked_gibbs` there against the compiled sampler.

python benchmarks/gpu.py $DATA
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch
from tables import print_table
from topic_data import read_clusters

from slda.core.errors import ConfigError
from slda.inference.blocked_gibbs import BlockedGibbs
from slda.inference.devices import resolve_device
from slda.inference.diagnostics import hold_out, mean_log_likelihood
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.records import Observations, Topics
from slda.inference.svi import VariationalInference

TESTS = Path(__file__).parents[1] / "tests"
CPU_THREADS = 2


def rows(clusters: Sequence[Observations], device: str) -> Iterator[list[object]]:
    seen = [cluster.select(~hold_out(cluster)) for cluster in clusters]
    unseen = [cluster.select(hold_out(cluster)) for cluster in clusters]
    runs = [
        ("gibbs", CollapsedGibbs(), "cpu", len(seen)),
        ("blocked_gibbs", BlockedGibbs(sweeps=CollapsedGibbs().sweeps), device, len(seen)),
        ("blocked_gibbs", BlockedGibbs(), device, len(seen)),
        ("svi", VariationalInference(), device, 1),  # It fits one cluster at a time.
    ]
    rates = []
    for name, method, place, count in runs:
        replace(method, sweeps=2).fit(seen[:1], Topics(), seed=0, device=place)
        start = time.perf_counter()
        # The posteriors are on the host, so the GPU has finished when this returns.
        posteriors = method.fit(seen[:count], Topics(), seed=0, device=place, jobs=CPU_THREADS)
        rates.append(count / (time.perf_counter() - start))
        score = np.mean(
            [mean_log_likelihood(*pair, Topics()) for pair in zip(posteriors, unseen, strict=False)]
        )
        speed = [f"{rates[-1]:,.2f}", f"{rates[-1] / rates[0]:.3g}"]
        yield [name, place, method.sweeps, count, f"{score:.3f}", *speed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that holds duc2006")
    parser.add_argument("--clusters", type=int, default=1000, help="the corpus repeats to reach this many")
    parser.add_argument("--device", default="cuda", help="cpu tries the timing out without a GPU")
    arguments = parser.parse_args()
    try:
        device = resolve_device(arguments.device, BlockedGibbs())
    except ConfigError as error:
        sys.exit(str(error))
    if device == "cuda":
        subprocess.run([sys.executable, "-m", "pytest", "-q", "-k", "cuda", TESTS], check=True)
        print(torch.cuda.get_device_name(), end="\n\n")
    clusters = list(islice(cycle(read_clusters(arguments.data / "duc2006")), arguments.clusters))
    headings = ["inference", "device", "sweeps", "clusters", "held-out", "clusters a second", "× gibbs"]
    print_table(headings, rows(clusters, device))


if __name__ == "__main__":
    main()
