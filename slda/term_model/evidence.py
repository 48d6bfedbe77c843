"""What the stages before the term model find out. Training and summarizing both gather it here."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from graph.pagerank import pagerank
from graph.records import Graph
from slda.core.arrays import FloatArray, scaled
from slda.index.collection import Collection
from slda.inference.records import Posterior
from slda.language.word_classes import word_classes
from slda.scoring.centrality import GraphBuilding
from slda.scoring.draft import Draft
from slda.scoring.focus import Focus
from slda.term_model.background import Background
from slda.term_model.encoder import Closeness, closeness

_CAPITALISED = re.compile(r" (?<=[a-zà-ÿ,] )[A-ZÀ-Þ]\w+")


@dataclass(frozen=True)
class Evidence:
    """All that a feature may read; no reference is in it. The properties are what several features share.

    `rank` is LexPageRank, and `query_rank` the same with a walk that restarts by the question. `commonness`
    is None for a language that the background lacks, and `closeness` is None without an encoder.
    """

    collection: Collection
    focus: Focus
    draft: Draft
    posterior: Posterior
    neighbours: Graph
    rank: FloatArray
    query_rank: FloatArray
    commonness: FloatArray | None
    closeness: Closeness | None

    @cached_property
    def leading_topics(self) -> FloatArray:
        """The topic mixture of the best sentences, up to a factor."""
        return scaled(self.draft.fused * self.focus.steering) ** 4 @ self.posterior.sentence_topics

    @cached_property
    def like_leads(self) -> FloatArray:
        """Each sentence's likeness to the documents' openings."""
        collection = self.collection
        return scaled(collection.cosines(collection.centroid(1 / (1 + collection.places) ** 2)))

    @cached_property
    def words(self) -> dict[str, FloatArray]:
        """For each word, whether it is a figure, how often it has a capital mid-sentence, and its class."""
        collection, spellings = self.collection, self.collection.tokens.spellings
        (found,) = collection.lookup(["".join(_CAPITALISED.findall("\n".join(collection.texts)))])
        capitals = np.bincount(found[found >= 0], minlength=len(spellings))
        # Training hides the classes whenever it hides the background, as another language would.
        has_classes = self.commonness is not None and collection.language == "en"
        return {
            "digits": np.array([word[0].isdigit() for word in spellings]) * 1.0,
            "capitalised": capitals / collection.terms.counts[: len(spellings)],
            **{name: values * has_classes for name, values in word_classes(spellings).items()},
        }


@dataclass(frozen=True, kw_only=True)
class EvidenceGathering(GraphBuilding):
    """The settings that shape the evidence."""

    encoder: Literal["auto", "minilm"] | None = "auto"

    @property
    def embeds(self) -> bool:
        """Whether every sentence is embedded, which takes seconds and so must be asked for."""
        return self.encoder == "minilm"

    @property
    def idle_in_evidence(self) -> set[str]:
        return self.idle_in_graph | {"graph.omega", "graph.normalise"}

    def gather(
        self,
        draft: Draft,
        posterior: Posterior,
        neighbours: Graph,
        background: Background | None,
        device: str = "cpu",
        jobs: int = 1,
    ) -> Evidence:
        """The stages that follow sLDA, whose `posterior` was fitted to the `draft`."""
        collection, focus = draft.collection, draft.focus
        graph = self.build_graph(collection, neighbours, posterior, device, jobs)
        rank, query_rank = (pagerank(graph, self.graph.damping, each) for each in (None, focus.sentence))
        commonness = background.shares(collection) if background else None
        close = closeness(collection, focus.query) if self.embeds else None
        return Evidence(collection, focus, draft, posterior, neighbours, rank, query_rank, commonness, close)
