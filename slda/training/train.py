"""Training from end to end.

corpus ─ gate y from the references ─ sLDA ─ labels ─ SVM ─ fusion weights ─ term model
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from slda.answering.reranker import reranker_for
from slda.core.codec import to_mapping
from slda.core.cores import one_blas_thread, usable_cores
from slda.core.errors import ConfigError
from slda.inference.devices import resolve_device
from slda.model_file import TrainedModel
from slda.scoring.meta_features import feature_names
from slda.term_model.features import Part
from slda.term_model.network import TermModel
from slda.training.examples import Examples, HeldOut, gather_examples
from slda.training.fusion import Tuned, tune_fusion
from slda.training.inspection import mean_held_out
from slda.training.labelling import Labelled, label_sentences
from slda.training.passes import Corpora, Progress, Worker, quietly
from slda.training.recipe import Recipe
from slda.training.svm import Machines, fit_machines


@dataclass(frozen=True)
class Stages:
    """All that comes before the term model."""

    corpora: Corpora
    labelled: Labelled
    machines: Machines
    tuned: Tuned

    @property
    def held_out(self) -> HeldOut:
        worker, tuned = self.corpora.worker, self.tuned
        return HeldOut(worker, self.labelled.folds, self.machines.held_out, tuned.held_out, tuned.fusion)


def train_stages(paths: Sequence[Path], settings: Recipe, progress: Progress = quietly) -> Stages:
    if not settings.topics.summary:
        raise ConfigError(
            "topics.summary=0 gives labels of one class: training needs at least one summary topic"
        )
    corpora = Corpora(
        tuple(paths), Worker(settings, resolve_device(settings.device, settings.inference)), progress
    )
    labelled = label_sentences(corpora)
    machines = fit_machines(labelled, settings.seed, usable_cores(settings.jobs), progress)
    return Stages(corpora, labelled, machines, tune_fusion(corpora, labelled, machines.held_out))


def train_model(stages: Stages) -> TrainedModel:
    corpora, machines, settings = stages.corpora, stages.machines, stages.corpora.worker.settings
    examples = gather_examples(corpora, stages.held_out)
    sizes = zip(corpora.paths, stages.labelled.clusters_per_corpus, strict=True)
    return TrainedModel(
        classifier=machines.classifier,
        regressor=machines.regressor,
        fusion=stages.tuned.fusion,
        background=stages.tuned.background,
        term_model=learn_term_model(examples.without(Part.ENCODER), corpora),
        encoder_term_model=learn_term_model(examples, corpora) if settings.embeds else None,
        knows_queries=bool(examples.inputs[:, examples.names.index("cluster_has_query")].any()),
        stemmer=corpora.worker.stemmer,
        card={
            # The number of workers does not change the model, and an address is not for passing on.
            "config": to_mapping(settings)
            | {"device": corpora.worker.device, "jobs": None, "scheduler": None},
            "trained_on": [{"corpus": path.resolve().name, "clusters": size} for path, size in sizes],
            "svm": asdict(machines.best) | {"features": feature_names(machines.best.top)},
            "summary_sentences": float(stages.labelled.labels.mean()),
            "held_out_likelihood": mean_held_out(corpora),
            "fusion_rouge_2": stages.tuned.rouge_2,
        },
    )


def with_answers(
    model: TrainedModel, paths: Sequence[Path], settings: Recipe, progress: Progress = quietly
) -> TrainedModel:
    """The model with a new answer ranker, fitted to the question sets at `paths`."""
    from slda.training.answers import fit_answer_model, gather

    rerank = reranker_for(settings.encoder, settings.jobs)
    with one_blas_thread():
        examples = gather(paths, settings.seed, progress)
        answers, first = fit_answer_model(examples, rerank, settings.seed, progress)
    card = {"trained_on": [path.resolve().name for path in paths], "first": first}
    return replace(model, answers=answers, card=model.card | {"answers": card})


def learn_term_model(examples: Examples, corpora: Corpora) -> TermModel:
    # Imported late: once torch is loaded, workers can no longer be forked.
    from slda.training.term_model import fit_term_model

    settings = corpora.worker.settings
    device = resolve_device(settings.device)
    return fit_term_model(
        examples, settings.training.hidden, settings.training.epochs, settings.seed, device, corpora.progress
    )
