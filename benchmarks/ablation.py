"""What each part of the default method adds, by cross-validation on the training sets.

python benchmarks/ablation.py $DATA [--wordnet FOLDER]

A part is left out by fitting the term model again without the features that depend on it.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from rouge_data import Corpus, locate
from tables import lead, print_table, triple

from slda.config.compose import compose
from slda.core.arrays import FloatArray
from slda.core.budget import Budget
from slda.flow import Flow
from slda.methods import coverage_weights
from slda.term_model.inputs import term_features
from slda.training.examples import Examples, gather_examples
from slda.training.train import fit_terms, train_stages

TRAINING_SETS = ("duc2003", "duc2006", "multinews-train", "qmsum-train", "opinosis-train")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the training sets")
    parser.add_argument("--wordnet", type=Path, help="the folder of WordNet's exception lists")
    arguments = parser.parse_args()
    settings = compose("train", ["encoder=minilm"])
    stages = train_stages([locate(arguments.data, name) for name in TRAINING_SETS], settings)
    held_out, examples = stages.held_out, gather_examples(stages.corpora, stages.held_out)
    corpora = [Corpus.load(arguments.data, name, arguments.wordnet) for name in TRAINING_SETS]
    clusters = [cluster for corpus in corpora for cluster in corpus.clusters]
    flows = [held_out.flow(cluster, fold) for cluster, fold in zip(clusters, held_out.folds, strict=True)]

    def cross_validate(kept: Examples, flows: list[Flow]) -> list[FloatArray]:
        models = [
            fit_terms(kept.rows(kept.folds != fold), stages.corpora) for fold in np.unique(held_out.folds)
        ]

        def summary(flow: Flow, words: int, fold: int) -> str:
            chances = models[fold].chances(term_features(flow, held_out.backgrounds[fold]), words)
            choice = flow.chooser(Budget(words)).by_coverage(
                coverage_weights(flow.collection.terms, chances), seed=0
            )
            return "\n".join(flow.collection.texts[number] for number in np.sort(choice.sentences))

        texts = map(summary, flows, (cluster.words for cluster in clusters), held_out.folds)
        tables = [corpus.score([next(texts) for _ in corpus.clusters]) for corpus in corpora]
        return [*tables, np.concatenate(tables)]

    plain = examples.without("encoder")
    plain_flows = [replace(flow, settings=replace(settings, encoder=None)) for flow in flows]
    default = cross_validate(plain, plain_flows)

    def rows() -> Iterator[list[str]]:
        yield ["the default scores", *(triple(table.mean(axis=0)) for table in default)]
        for part in ("svm", "graph", "topics"):
            yield [
                f"gain from the {part}",
                *map(lead, default, cross_validate(plain.without(part), plain_flows)),
            ]
        none = plain.without("svm").without("graph").without("topics")
        yield ["gain from all three", *map(lead, default, cross_validate(none, plain_flows))]
        unasked = [replace(flow, query=None) for flow in plain_flows]
        yield ["gain from the query", *map(lead, default, cross_validate(plain.without("query"), unasked))]
        yield ["gain from the encoder", *map(lead, cross_validate(examples, flows), default)]

    print_table(["", *TRAINING_SETS, "all"], rows())


if __name__ == "__main__":
    main()
