"""Fitting the answer ranker and its verdict to question sets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slda.answering.ranker import AnswerModel, Judge, Network, Ranked, rank, ranker_inputs, verdict_inputs
from slda.answering.reranker import Rerank
from slda.core.errors import InputError
from slda.reading.corpus import corpus_entries
from slda.reading.question_sets import load_questions
from slda.training.answer_examples import Example, folder_examples
from slda.training.passes import Progress, quietly

_FOLDS = 3
_HIDDEN, _STEPS, _LEARNING_RATE = 16, 150, 0.03
# Weight decay, in questions' worth of evidence against a standardised weight of 1.
_DECAY = 20.0
_RERANKED_A_CORPUS = 700  # Each takes a third of a second, and only a scale and a verdict are learned.
_NEARBY = 200  # Folders on either side that lend questions, so that the work stays linear.
_FEWEST = 20  # Answerable questions.


def gather(paths: Sequence[Path], seed: int, progress: Progress = quietly) -> list[Example]:
    folders = [
        (corpus, *load_questions(entry))
        for corpus, path in enumerate(paths)
        for entry in corpus_entries(path, references=False)
    ]
    rng, examples = np.random.default_rng(seed), []
    for group, (corpus, cluster, questions) in enumerate(progress(folders, "Asking questions", len(folders))):
        texts = {document.text for document in cluster.documents}
        nearby = folders[max(group - _NEARBY, 0) : group + _NEARBY]
        others = (
            asked for _, other, asked in nearby if texts.isdisjoint(each.text for each in other.documents)
        )
        strangers = [each.query for asked in others for each in asked]
        examples += folder_examples(cluster, questions, strangers, (corpus, group), rng)
    return examples


def fit_answer_model(
    examples: list[Example], reranker: Rerank | None, seed: int, progress: Progress = quietly
) -> tuple[AnswerModel, dict[str, float]]:
    """The model, and how often the answer came first in cross-validation under each `encoder=`."""
    if sum(each.hits.any() for each in examples) < _FEWEST or len({each.group for each in examples}) < 2:
        raise InputError(f"the answer ranker needs {_FEWEST} answered questions, in at least two clusters")
    if not any(each.is_off_topic for each in examples):
        raise InputError("the answer ranker needs two clusters that share no document: add clusters")
    plain, ranked = fit_judge(examples, seed)
    first = {"null": _share_first(examples, ranked)}
    if reranker is None:
        return AnswerModel(plain, None), first
    examples = rerank(examples, ranked, reranker, seed, progress)
    reranked, ranked = fit_judge(examples, seed)
    return AnswerModel(plain, reranked), first | {"minilm": _share_first(examples, ranked)}


def _share_first(examples: list[Example], ranked: list[Ranked]) -> float:
    pairs = zip(examples, ranked, strict=True)
    return float(np.mean([each.hits[best.sentences[0]] for each, best in pairs if each.hits.any()]))


def rerank(
    examples: list[Example], ranked: list[Ranked], reranker: Rerank, seed: int, progress: Progress
) -> list[Example]:
    """A sample of each corpus's English examples, with the reranker's scores among their features."""
    order = np.random.default_rng(seed).permutation(len(examples)).tolist()
    usable = [number for number in order if examples[number].shortlist.overall["has_vectors"]]
    corpora = {each.corpus for each in examples}
    kept = [
        n
        for corpus in corpora
        for n in [n for n in usable if examples[n].corpus == corpus][:_RERANKED_A_CORPUS]
    ]
    reranked = []
    for number in progress(kept, "Reranking", len(kept)):
        example, best = examples[number], ranked[number]
        scores = reranker(example.question.subject, best.for_reranker(example.passages))
        reranked.append(replace(example, shortlist=best.reranked(scores)))
    return reranked


def fit_judge(examples: list[Example], seed: int) -> tuple[Judge, list[Ranked]]:
    """The judge, and each example as ranked without its own folder. The verdict is fitted to those."""
    folds = np.unique([each.group for each in examples], return_inverse=True)[1] % _FOLDS
    rankers = {
        fold: _fit_ranker([e for e, own in zip(examples, folds, strict=True) if own != fold], seed)
        for fold in set(folds)
    }
    ranked = [rank(rankers[fold], e.shortlist, e.boost) for e, fold in zip(examples, folds, strict=True)]
    return Judge(_fit_ranker(examples, seed), *fit_verdict(examples, ranked, seed)), ranked


def fit_verdict(examples: list[Example], ranked: list[Ranked], seed: int) -> tuple[Network, Network]:
    rows = [verdict_inputs(each) for each in ranked]
    is_right = np.array([each.hits[best.sentences[0]] for each, best in zip(examples, ranked, strict=True)])
    is_off, has_answer = np.array([(each.is_off_topic, each.hits.any()) for each in examples]).T
    weights = _balanced(examples)

    def fit(labels: np.ndarray, weights: np.ndarray) -> Network:
        targets, shares = (torch.tensor(each, dtype=torch.float32) for each in (labels, weights))
        columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        return _fit(
            columns,
            lambda logits: binary_cross_entropy_with_logits(logits, targets, shares, reduction="sum"),
            seed,
        )

    # A near miss may be declined or not, so it teaches nothing about that.
    return fit(is_right, weights * ~is_off), fit(has_answer, weights * (is_off | has_answer))


def _fit_ranker(examples: list[Example], seed: int) -> Network:
    """Raise the share of each shortlist's softmax that falls on its answers."""
    examples = [each for each in examples if each.hits[each.shortlist.sentences].any()]
    sizes = torch.tensor([len(each.shortlist.sentences) for each in examples])
    owners = torch.repeat_interleave(sizes)
    hits = torch.tensor(np.concatenate([each.hits[each.shortlist.sentences] for each in examples]))
    inputs, weights = [ranker_inputs(each.shortlist) for each in examples], torch.tensor(_balanced(examples))

    def loss(logits: Tensor) -> Tensor:
        odds = logits.clamp(-40, 40).exp()
        everything, answers = (
            torch.zeros(len(examples)).index_add(0, owners, each) for each in (odds, odds * hits)
        )
        return (weights * (everything / answers).log()).sum()

    return _fit({name: np.concatenate([each[name] for each in inputs]) for name in inputs[0]}, loss, seed)


def _balanced(examples: list[Example]) -> np.ndarray:
    """Weights that give each corpus an equal say, and average 1."""
    _, corpora, sizes = np.unique([each.corpus for each in examples], return_inverse=True, return_counts=True)
    return len(examples) / len(sizes) / sizes[corpora]


def _fit(columns: Mapping[str, Any], loss: Callable[[Tensor], Tensor], seed: int) -> Network:
    """Full-batch Adam on standardised inputs. The standardisation is folded into the weights."""
    values = np.array(list(columns.values()), np.float32).T
    centre, spread = values.mean(axis=0), np.maximum(values.std(axis=0), 0.05)
    inputs, rng = torch.tensor((values - centre) / spread).contiguous(), np.random.default_rng(seed)
    shapes = (len(columns), 1 + _HIDDEN), (1 + _HIDDEN,), (_HIDDEN,)
    first, bias, second = (
        torch.tensor(rng.normal(0, 0.05, shape), dtype=torch.float32).requires_grad_() for shape in shapes
    )
    optimiser = torch.optim.Adam([first, bias, second], _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        optimiser.zero_grad()
        layer = inputs @ first + bias  # Its first column is the linear model.
        (
            loss(layer[:, 0] + layer[:, 1:].relu() @ second)
            + _DECAY * (first.square().sum() + second.square().sum())
        ).backward()
        optimiser.step()
        schedule.step()
    weights = first.detach().numpy() / spread[:, None]
    biases = bias.detach().numpy() - centre @ weights
    return Network(
        tuple(columns), weights[:, 0], weights[:, 1:], biases[1:], second.detach().numpy(), float(biases[0])
    )
