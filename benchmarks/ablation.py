"""What each part of the default method adds, by cross-validation on the training sets.

python benchmarks/ablation.py $DATA [--wordnet FOLDER]

A part is left out by fitting the term model again without the features that the table of features says
depend on it. The graph rank depends on the topics, and those on the SVM and the question.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from rouge_data import Corpus, locate
from tables import lead, print_table, triple

from slda import Summarizer
from slda.config.compose import compose
from slda.core.arrays import FloatArray
from slda.core.records import Cluster
from slda.model_file import TrainedModel
from slda.term_model.features import Part
from slda.training.examples import gather_examples
from slda.training.train import learn_term_model, train_stages

TRAINING_SETS = ("duc2003", "duc2006", "multinews-train", "qmsum-train", "opinosis-train")
PARTS = {
    "the graph": Part.GRAPH,
    "the topics, with the rank that uses them": Part.TOPICS,
    "all three": Part.SVM | Part.TOPICS | Part.GRAPH,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the training sets")
    parser.add_argument("--wordnet", type=Path, help="the folder of WordNet's exception lists")
    arguments = parser.parse_args()
    settings = compose("train", ["encoder=minilm"]).settings
    stages = train_stages([locate(arguments.data, name) for name in TRAINING_SETS], settings)
    held_out, examples = stages.held_out, gather_examples(stages.corpora, stages.held_out)
    corpora = [Corpus.load(arguments.data, name, arguments.wordnet) for name in TRAINING_SETS]
    clusters = [cluster for corpus in corpora for cluster in corpus.clusters]

    def cross_validate(left_out: Part) -> list[FloatArray]:
        encoder = "null" if Part.ENCODER in left_out else "minilm"
        summarizer = Summarizer(overrides=[f"encoder={encoder}", f"use_query={Part.QUERY not in left_out}"])
        kept = examples.without(left_out)

        def model_for(fold: int) -> TrainedModel:
            learned = learn_term_model(kept.rows(kept.folds != fold), stages.corpora)
            return replace(
                summarizer.model,
                classifier=held_out.classifiers[fold],
                fusion=held_out.fusion,
                background=held_out.backgrounds[fold],
                term_model=learned,
                encoder_term_model=learned,
            )

        def summary(cluster: Cluster, fold: int) -> str:
            summarizer.model = models[fold]
            return summarizer.summarize_cluster(cluster).text

        models = [model_for(fold) for fold in np.unique(held_out.folds)]
        texts = map(summary, clusters, held_out.folds)
        tables = [corpus.score([next(texts) for _ in corpus.clusters]) for corpus in corpora]
        return [*tables, np.concatenate(tables)]

    def rows() -> Iterator[list[str]]:
        default = cross_validate(Part.ENCODER)
        yield ["the default scores", *(triple(table.mean(axis=0)) for table in default)]
        for label, part in PARTS.items():
            yield [f"gain from {label}", *map(lead, default, without := cross_validate(Part.ENCODER | part))]
        unasked = cross_validate(Part.ENCODER | PARTS["all three"] | Part.QUERY)
        yield ["gain from the query, without those three", *map(lead, without, unasked)]
        yield ["gain from the encoder", *map(lead, cross_validate(Part.NONE), default)]

    print_table(["", *TRAINING_SETS, "all"], rows())


if __name__ == "__main__":
    main()
