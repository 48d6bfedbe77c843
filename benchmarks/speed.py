"""Time slda beside sumy, summa and lexrank, through the command line and the Python API.

python benchmarks/speed.py $DATA [PART...]
"""

import argparse
import shutil
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import PEERS, sumy_sumbasic
from tables import print_table
from timing import Cost, race_commands, run_command, time_call

import slda
from slda.config.compose import choices, compose
from slda.evaluation.protocol import Protocol
from slda.evaluation.rouge import References
from slda.reading.corpus import read_corpus
from slda.training.train import train_model, train_stages

ROOT = Path(__file__).parents[1]
FLOOD = ROOT / "examples" / "flood"
SLDA = [sys.executable, "-m", "slda"]


def peer(name: str, *folders: Path) -> list[object]:
    return [sys.executable, ROOT / "benchmarks" / "peers.py", name, *folders]


def cluster_folders(corpus: Path) -> list[Path]:
    return sorted(path for path in corpus.rglob("[Dd][0-9]*") if path.is_dir())


def print_race(title: str, costs: dict[str, Cost]) -> None:
    ours = costs["slda"].seconds
    rows = ([name, *cost.cells(), f"{cost.seconds / ours:.1f}×"] for name, cost in costs.items())
    print_table([title, "seconds", "MiB", "time ÷ slda's"], rows)


def command(data: Path, scratch: Path) -> None:
    """The whole command on one cluster, start-up included."""
    clusters = {"25 articles": cluster_folders(data / "duc2007")[::3], "9 short articles": [FLOOD] * 7}
    for title, folders in clusters.items():
        rounds = [
            {"slda": [*SLDA, "summarize", each]} | {name: peer(name, each) for name in PEERS}
            for each in folders
        ]
        race_commands(rounds[:1])
        print_race(title, race_commands(rounds))
    first = run_command([*SLDA, "summarize", FLOOD], {"NUMBA_CACHE_DIR": str(scratch / "kernels")})
    print(f"The first run, which compiles, takes {first.seconds:.1f} s.\n")


def questions(data: Path, scratch: Path) -> None:
    """The whole command for a pointed question, without the reranker and with it."""
    asked = ["--query", "How much money was spent?"]
    rounds = [
        {
            "slda": [*SLDA, "summarize", each, *asked, "encoder=null"],
            "slda, reranked": [*SLDA, "summarize", each, *asked, "encoder=minilm"],
            "sumy LexRank": peer("sumy LexRank", each),
        }
        for each in cluster_folders(data / "duc2007")[::6]
    ]
    race_commands(rounds[:1])
    print_race("A question on 25 articles", race_commands(rounds))


def corpus(data: Path, scratch: Path) -> None:
    ours = [*SLDA, "summarize", "--corpus", data / "duc2007"]
    commands = {"slda": ours, "slda, `jobs=1`": [*ours, "jobs=1"]}
    commands |= {name: peer(name, *cluster_folders(data / "duc2007")) for name in PEERS}
    print_race("All of DUC2007", race_commands([commands]))


def methods(data: Path, scratch: Path) -> None:
    """Each method once it is warm, and then as a command on a small and a huge folder."""
    clusters = list(read_corpus(data / "duc2007", references=False))[::3]
    summarizers = {name: slda.Summarizer(overrides=[f"method={name}"]) for name in choices("method")}
    calls = {name: summarizer.summarize_cluster for name, summarizer in summarizers.items()}
    calls["peer"] = lambda cluster: sumy_sumbasic([document.text for document in cluster.documents])
    for call in calls.values():
        call(clusters[0])
    seconds: Counter[str] = Counter()
    for cluster in clusters:
        seconds.update({name: time_call(partial(call, cluster)) for name, call in calls.items()})

    folders = [each for name in ("duc2007", "duc2006") for each in cluster_folders(data / name)]
    articles = [file for folder in folders for file in sorted(folder.iterdir())]
    for size in (200, 2000):
        (scratch / str(size)).mkdir()
        for number, file in enumerate(articles[: 2000 : 2000 // size]):
            shutil.copy(file, scratch / str(size) / f"{number}-{file.name}")

    def row(name: str) -> list[str]:
        small, large = (
            run_command([*SLDA, "summarize", scratch / size, f"method={name}"]) for size in ("200", "2000")
        )
        warm = [f"{1000 * seconds[name] / len(clusters):.0f}", f"{seconds['peer'] / seconds[name]:.1f}×"]
        return [
            f"`{name}`",
            *warm,
            f"{small.seconds:.2f}",
            *large.cells(),
            f"{large.seconds / small.seconds:.1f}×",
        ]

    headings = ["API, ms a cluster", "sumy SumBasic ÷ that", "200 articles, s", "2,000, s", "MiB", "growth"]
    print_table(["`method=`", *headings], map(row, summarizers))


def readers(data: Path, scratch: Path) -> None:
    def row(file: Path) -> list[str]:
        summary = slda.Summarizer().summarize(file)
        warm = time_call(partial(slda.Summarizer().summarize, file))
        cost = race_commands([{"slda": [*SLDA, "summarize", file]}] * 3)["slda"]
        return [f"`{file.name}`", f"{len(summary.ranking):,}", f"{warm:.2f}", *cost.cells()]

    files = sorted((data / "files").iterdir())
    print_table(["file", "sentences", "API, s", "command, s", "MiB"], map(row, files))


def training(data: Path, scratch: Path) -> None:
    def row(path: Path) -> list[str]:
        cost = run_command([*SLDA, "train", path, "-o", scratch / "model.npz", "device=cpu"])
        warm = time_call(lambda: train_model(train_stages([path], compose("train", ["device=cpu"]).settings)))
        return [f"`{path.name}`", f"{warm:.1f}", *cost.cells()]

    corpora = [ROOT / "examples" / "corpus.jsonl", data / "duc2006"]
    print_table(["training on", "API, s", "command, s", "MiB"], map(row, corpora))


def evaluation(data: Path, scratch: Path) -> None:
    """ROUGE-1 and -2 against four references; slda's side also counts ROUGE-SU4."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)

    def row(path: Path) -> list[str]:
        summaries = scratch / "summaries.jsonl"
        run_command([*SLDA, "summarize", "--corpus", path, "-o", summaries])
        cost = run_command([*SLDA, "evaluate", path, "--summaries", summaries])
        ours = theirs = 0.0
        for cluster in read_corpus(path, references=True):
            text = slda.summarize(cluster.documents, words=cluster.words).text
            ours += time_call(lambda: References(cluster.references, Protocol()).score(text))  # noqa: B023
            theirs += time_call(partial(scorer.score_multi, cluster.references, text))
        return [f"`{path.name}`", f"{ours:.3f}", f"{theirs / ours:.1f}×", *cost.cells()]

    corpora = [ROOT / "examples" / "corpus.jsonl", data / "duc2007"]
    print_table(["evaluating", "API, s", "rouge-score ÷ that", "command, s", "MiB"], map(row, corpora))


PARTS = {part.__name__: part for part in (command, questions, corpus, methods, readers, evaluation, training)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds duc2006/, duc2007/ and files/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        for name in arguments.parts or PARTS:
            PARTS[name](arguments.data, Path(folder))
