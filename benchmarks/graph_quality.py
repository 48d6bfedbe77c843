"""Print the ROUGE tables of docs/graph.md.

python benchmarks/graph_quality.py $DATA paper causes neighbours [--wordnet FOLDER]
"""

import argparse
from pathlib import Path

import numpy as np
from rouge_data import Corpus
from tables import ROUGE_2, lead, print_table, triple

from slda import Summarizer
from slda.core.arrays import FloatArray
from slda.core.budget import Budget
from slda.scoring.centrality import SIMILARITIES

OURS, STATED = "method=graph", "experiment=graph_duc2004"
# The plainest way to fill the paper's gaps: its LDA tool's priors, whole articles, and the last sample.
LITERAL = f"{STATED} graph.lda_unit=document graph.lda_beta=0.1 graph.token_topic=sample"
ALL_PAIRS = "graph.all_pairs_up_to=3000"
# Yin, Pei and Huang (2012), Table 1.
PUBLISHED = {
    "cosine": (37.875, 8.354, 12.770),
    "lcs": (35.404, 6.521, 11.019),
    "wlcs": (35.332, 6.987, 11.175),
    "skip_bigram": (36.540, 7.764, 11.950),
    "lcs_lda": (38.101, 8.466, 12.989),
    "wlcs_lda": (38.161, 8.858, 12.993),
    "skip_bigram_lda": (38.523, 9.109, 13.123),
}
CHANGES = (
    "",
    "graph.lda_unit=sentence",
    "graph.lda_alpha=0.1",
    "graph.lda_beta=0.01",
    "graph.token_topic=word",
    "graph.lda_beta=0.01 graph.token_topic=word",
    "inference.draws=1",
    "inference.chains=4",
    "inference.sweeps=1000",
    "graph.omega=2",
    "graph.normalise=false",
    "graph.all_pairs_up_to=0",
)


def recall(corpus: Corpus, overrides: str, seeds: int = 1) -> FloatArray:
    """Averaged over the seeds."""
    runs = [Summarizer(overrides=[*overrides.split(), f"seed={seed}"]) for seed in range(seeds)]
    return np.mean([corpus.score_system(run) for run in runs], axis=0)


def rouge_2(scores: FloatArray) -> str:
    return f"{scores[:, ROUGE_2].mean():.2f}"


def paper(data: Path, wordnet: Path | None) -> None:
    """The paper's Table 1 beside ours, and the leads that it claims."""
    corpus = Corpus.load(data, "duc2004", wordnet, bytes=665)
    runs = [
        {name: recall(corpus, f"{each} similarity={name}") for name in SIMILARITIES}
        for each in (STATED, OURS)
    ]
    headings = ["the paper", f"`{STATED}`", f"`{OURS}`"]
    print_table(
        ["`similarity=`", *headings],
        (
            [f"`{name}`", triple(PUBLISHED[name]), *(triple(run[name].mean(axis=0)) for run in runs)]
            for name in PUBLISHED
        ),
    )

    def row(name: str, other: str) -> list[str]:
        claimed = PUBLISHED[name][ROUGE_2] - PUBLISHED[other][ROUGE_2]
        return [f"`{name}` over `{other}`", f"{claimed:+.2f}", *(lead(run[name], run[other]) for run in runs)]

    soft = [name for name in SIMILARITIES if name.endswith("_lda")]
    rows = [row(name, name.removesuffix("_lda")) for name in soft] + [row(name, "cosine") for name in soft]
    print_table(["lead in ROUGE-2", *headings], rows)


def edge_tables(corpus: Corpus, overrides: str) -> list[FloatArray]:
    """Each cluster's graph as a dense table."""
    summarizer, tables = Summarizer(overrides=overrides.split()), []
    settings = summarizer.settings
    for cluster in corpus.clusters:
        task = summarizer.task(summarizer.collect(cluster), None, Budget())
        slda = (
            settings.fit(task.draft(settings.topics).observations, "cpu", 1) if settings.needs_slda else None
        )
        graph = settings.build_graph(task.collection, task.neighbours, slda, "cpu", 1)
        tables.append(np.zeros((graph.size, graph.size)))
        tables[-1][graph.owners, graph.columns] = graph.values
    return tables


def causes(data: Path, wordnet: Path | None) -> None:
    """What each open choice does to LCS_LDA on DUC2003, against plain LCS under the same settings."""
    corpus = Corpus.load(data, "duc2003", wordnet, bytes=665)

    def row(setting: str) -> list[str]:
        names = f"{setting} similarity=lcs_lda", f"{setting} similarity=lcs"
        soft, hard = recall(corpus, names[0], seeds=3), recall(corpus, names[1])
        soft_edges, hard_edges = (np.concatenate(edge_tables(corpus, name), axis=None) for name in names)
        weakened = np.mean((soft_edges < hard_edges - 1e-9)[hard_edges > 0])
        spurious = soft_edges[hard_edges == 0].sum() / soft_edges.sum()
        label = f"`{setting}`".replace(f"`{LITERAL} `", "literal").replace(f"`{LITERAL} ", "literal, `")
        return [label, rouge_2(soft), lead(soft, hard), f"{weakened:.0%}", f"{spurious:.0%}"]

    settings = [*(f"{LITERAL} {change}" for change in CHANGES), STATED, OURS, f"{OURS} graph.topics=slda"]
    print_table(["settings", "`lcs_lda`", "lead over `lcs`", "weakened", "spurious"], map(row, settings))


def neighbours(data: Path, wordnet: Path | None) -> None:
    """What scoring only likely neighbours does to ROUGE-2 on the training sets."""
    counts = (8, 16, 64)
    corpora = {
        "DUC2003": Corpus.load(data, "duc2003", wordnet, bytes=665),
        "DUC2006": Corpus.load(data, "duc2006", wordnet),
    }

    def row(name: str, similarity: str) -> list[str]:
        setting = f"{OURS} similarity={similarity}"
        runs = {count: recall(corpora[name], f"{setting} graph.neighbours={count}") for count in counts}
        complete = recall(corpora[name], f"{setting} {ALL_PAIRS}")
        return [name, f"`{similarity}`", *map(rouge_2, [*runs.values(), complete]), lead(runs[16], complete)]

    print_table(
        ["corpus", "`similarity=`", *map(str, counts), "all pairs", "lead of 16 over all pairs"],
        (row(name, each) for name in corpora for each in ("cosine", "lcs", "skip_bigram", "lcs_lda")),
    )


def main() -> None:
    tables = {table.__name__: table for table in (paper, causes, neighbours)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds duc2003/, duc2004/ and duc2006/")
    parser.add_argument("tables", nargs="+", choices=tables)
    parser.add_argument("--wordnet", type=Path, metavar="FOLDER", help="WordNet's *.exc lists, as NIST used")
    arguments = parser.parse_args()
    for name in arguments.tables:
        tables[name](arguments.data, arguments.wordnet)


if __name__ == "__main__":
    main()
