"""The sLDA generative model (Celikyilmaz 2010, Table 1), in Pyro.

Table 1 gives a sentence two Dirichlets that each sum to 1, yet equations 1 to 3 treat θ as one vector
over all K topics. Both hold once the sentence also draws its summary share from Beta(S·αs, R·α) and
each y from that share: the three draws together are one Dirichlet over K, split in two.
"""

from typing import Any, ClassVar

import pyro
import pyro.distributions as dist
import torch
from torch import Tensor

from slda.models.topics import Topics


class TopicWords(dist.TorchDistribution):
    """Categorical(φ[z]), scored without gathering a whole row of φ for each token and topic."""

    arg_constraints: ClassVar[dict[str, Any]] = {}
    support = dist.constraints.nonnegative_integer

    def __init__(self, phi: Tensor, z: Tensor) -> None:
        self.phi, self.z = phi, z
        super().__init__(z.shape, validate_args=False)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return dist.Categorical(self.phi[self.z]).sample(sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return self.phi[self.z, value].log()


def slda_model(
    topics: Topics,
    num_words: int,
    num_sentences: int,
    sentences: Tensor,
    gate: Tensor | None = None,
    words: Tensor | None = None,
    batch: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    """Score the given `gate` (y) and `words` (w), or simulate whichever is None, and return the two.

    `sentences` names each token's sentence; it, `gate` and `words` are shaped (tokens,). Sentences differ
    in length, so the tokens of all of them share one plate. `batch` scores a subsample of the tokens,
    scaled up to the whole. With no summary topics the model is plain LDA.
    """

    def prior(value: float, *shape: int) -> Tensor:
        return torch.full(shape, value, dtype=torch.float64, device=sentences.device)

    with pyro.plate("other_topics", topics.other):
        phi = pyro.sample("other_phi", dist.Dirichlet(prior(topics.beta, num_words)))
    if topics.summary:
        with pyro.plate("summary_topics", topics.summary):
            summary_phi = pyro.sample("summary_phi", dist.Dirichlet(prior(topics.beta, num_words)))
        phi = torch.cat([summary_phi, phi])

    with pyro.plate("sentences", num_sentences):
        theta = pyro.sample("other_theta", dist.Dirichlet(prior(topics.other_alpha, topics.other)))
        if topics.summary:
            summary_prior = prior(topics.summary_alpha, topics.summary)
            theta = torch.cat([pyro.sample("summary_theta", dist.Dirichlet(summary_prior)), theta], dim=-1)
            share = pyro.sample(
                "share", dist.Beta(summary_prior.sum(), prior(topics.other * topics.other_alpha))
            )

    with pyro.plate("tokens", len(sentences), subsample=batch, device=str(sentences.device)) as tokens:
        owners = sentences[tokens]
        y = torch.zeros_like(owners, dtype=torch.bool)
        if topics.summary:
            observed = None if gate is None else gate[tokens].double()
            y = pyro.sample("y", dist.Bernoulli(share[owners]), obs=observed).bool()
        is_summary_topic = torch.arange(topics.total, device=sentences.device) < topics.summary
        logits = theta.log()[owners].masked_fill(is_summary_topic != y[:, None], -torch.inf)
        z = pyro.sample("z", dist.Categorical(logits=logits), infer={"enumerate": "parallel"})
        w = pyro.sample("w", TopicWords(phi, z), obs=None if words is None else words[tokens])
    return y, w
