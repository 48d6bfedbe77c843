"""Print the test-set tables of docs/results.md.

python benchmarks/quality.py $DATA [PART...] [--wordnet FOLDER]
"""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rouge_data import Corpus
from tables import lead, print_table, triple

from slda import Summarizer
from slda.config.compose import choices, compose
from slda.core.budget import Budget
from slda.evaluation.corpus import read_summaries
from slda.model_file import save_model
from slda.reading.corpus import read_corpus
from slda.selection.coverage import search_coverage
from slda.selection.ilp import solve_coverage
from slda.training.train import train_model, train_stages

TEST_SETS = (
    "duc2004",
    "duc2007",
    "multinews-test",
    "qmsum-test",
    "opinosis-test",
    "cstnews-test",
    "asr-test",
)
OPENERS = re.compile(
    r"\W*(He|She|They|It|His|Her|Their|Its|This|That|These|Those|But|And|However|Meanwhile|Also|Still|Yet"
    r"|Instead|Indeed)\b"
)


def peers(data: Path, wordnet: Path | None) -> None:
    """The default method, and its lead over each system whose summaries are in peers/."""

    def rows(name: str) -> list[list[str]]:
        corpus = Corpus.load(data, name, wordnet)
        ours = corpus.score_system(Summarizer())
        table = [[name, "**slda**", f"**{triple(ours.mean(axis=0))}**", "", "", ""]]
        for file in sorted((data / "peers" / name).iterdir()):
            theirs = corpus.score(map(read_summaries(file), corpus.clusters))
            table.append(
                ["", file.stem, triple(theirs.mean(axis=0)), *(lead(ours, theirs, n) for n in range(3))]
            )
        return table

    headings = ["test set", "system", "R-1 / R-2 / R-SU4", "lead in R-1", "lead in R-2", "lead in R-SU4"]
    print_table(headings, (row for name in TEST_SETS for row in rows(name)))


def methods(data: Path, wordnet: Path | None) -> None:
    corpora = [Corpus.load(data, name, wordnet) for name in ("duc2004", "duc2007")]

    def row(override: str) -> list[str]:
        summarizer = Summarizer(overrides=[override])
        return [f"`{override}`", *(triple(each.score_system(summarizer).mean(axis=0)) for each in corpora)]

    options = [
        "seed=1",
        "seed=2",
        "selection.solver=ilp",
        "selection.readable=false",
        "trim=true",
        "encoder=minilm",
    ]
    print_table(
        ["override", "DUC2004", "DUC2007"], map(row, [*(f"method={m}" for m in choices("method")), *options])
    )


def paper(data: Path, wordnet: Path | None) -> None:
    """Our side of Tables 2b and 4, from a model trained on DUC2006 alone."""
    corpora = [Corpus.load(data, "duc2007", wordnet, keep_stop_words=keep) for keep in (False, True)]
    experiment = "experiment=slda_duc2007"
    with TemporaryDirectory() as folder:
        model = Path(folder, "model.npz")
        save_model(
            train_model(train_stages([data / "duc2006"], compose("train", [experiment]).settings)), model
        )

        def row(overrides: str) -> list[str]:
            summarizer = Summarizer(model, [experiment, *overrides.split()])
            texts = [summarizer.summarize_cluster(cluster).text for cluster in corpora[0].clusters]
            return [f"`{overrides}`", *(triple(corpus.score(texts).mean(axis=0)) for corpus in corpora)]

        runs = [f"method={name}" for name in ("regression", "icsi", "slda", "slda_ilp")]
        runs.append("method=slda_ilp selection.weights=mean")
        print_table(["run", "without stop words", "with stop words"], map(row, runs))


def openers(data: Path, wordnet: Path | None) -> None:
    summarizer, stranded, total = Summarizer(), 0, 0
    for cluster in read_corpus(data / "duc2007", references=False):
        previous = None
        for sentence in summarizer.summarize_cluster(cluster).sentences:
            stranded += bool(OPENERS.match(sentence.text)) and previous != (
                sentence.document,
                sentence.index - 1,
            )
            previous, total = (sentence.document, sentence.index), total + 1
    print(f"On DUC2007, {stranded} of {total} sentences open with a stranded pronoun or connective.\n")


def selector(data: Path, wordnet: Path | None) -> None:
    """The search's objective as a share of the ILP's, which gets twice as many candidates."""
    summarizer, wide = Summarizer(), compose("summarize", ["selection.pool=30"]).method
    fused = summarizer.config.method

    def row(name: str) -> list[str]:
        shares = []
        for cluster in read_corpus(data / name, references=False):
            task = summarizer.task(summarizer.collect(cluster), cluster.query, Budget(cluster.words))
            weights = fused.weights(task, fused.evidence(task))
            few, many = (method.chooser(task).candidates(weights) for method in (fused, wide))
            found = few.value(search_coverage(few, np.random.default_rng(0)))
            shares.append(found / many.value(solve_coverage(many, max_nodes=100_000)[0]))
        return [name, f"{np.mean(shares):.2%}", f"{min(shares):.2%}"]

    print_table(["corpus", "mean", "worst"], map(row, ("duc2004", "duc2007")))


PARTS = {part.__name__: part for part in (peers, methods, paper, openers, selector)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the corpora and peers/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--wordnet", type=Path, help="the folder of WordNet's exception lists")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.data, arguments.wordnet)
