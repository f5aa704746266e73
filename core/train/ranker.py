"""The ranker of core/learn/ranker.h in floating point, and the loop that trains it."""

import copy
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .rows import Row

Example = TypeVar("Example")


class Bags(NamedTuple):
    """Lists of hashed features, laid end to end."""

    hashes: Tensor
    sizes: Tensor

    @staticmethod
    def of(lists: Sequence[Sequence[int]]) -> "Bags":
        flat = [h for hashes in lists for h in hashes]
        return Bags(torch.tensor(flat, dtype=torch.long), torch.tensor([*map(len, lists)]))


class Choices(NamedTuple):
    """A batch of choices. `options` and `option_vectors` are concatenated across the choices."""

    common: Bags
    common_vectors: Tensor
    options: Bags
    option_vectors: Tensor
    counts: Tensor

    @staticmethod
    def of(rows: Sequence[Row]) -> "Choices":
        def vectors(key: str) -> Tensor:
            lists = [vector for row in rows for vector in row[key]]
            return torch.from_numpy(np.array(lists, np.float32))

        return Choices(
            Bags.of([row["common"] for row in rows]),
            vectors("common_vector"),
            Bags.of([option for row in rows for option in row["options"]]),
            vectors("option_vectors"),
            torch.tensor([len(row["options"]) for row in rows]),
        )

    @staticmethod
    def join(parts: Sequence["Choices"]) -> "Choices":
        def joined(values: Sequence[Any]) -> Any:
            if isinstance(values[0], Bags):
                return Bags(*map(torch.cat, zip(*values, strict=True)))
            return torch.cat(list(values))

        return Choices(*map(joined, zip(*parts, strict=True)))


class Shape(NamedTuple):
    rows: int
    hidden: int
    common: int
    option: int
    outputs: int
    feature_dropout: float = 0.15
    vector_dropout: float = 0.3
    hidden_dropout: float = 0.3


class Ranker(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # Zeros, so that a feature which training never saw changes nothing.
        self.table = nn.Parameter(torch.zeros(shape.rows, shape.hidden))
        self.common = nn.Linear(shape.common, shape.hidden)
        self.option = nn.Linear(shape.option, shape.hidden)
        self.output = nn.Linear(shape.hidden, shape.outputs)
        with torch.no_grad():
            self.common.weight *= 0.2
            self.option.weight *= 0.2

    def _drop(self, x: Tensor, share: float) -> Tensor:
        return x * (torch.rand(x.shape) >= share) / (1 - share) if self.training else x

    def _sum(self, bags: Bags) -> Tensor:
        weights = self._drop(torch.ones(len(bags.hashes)), self.shape.feature_dropout)
        starts = bags.sizes.cumsum(0) - bags.sizes
        rows = bags.hashes % self.shape.rows
        return functional.embedding_bag(
            rows, self.table, starts, mode="sum", per_sample_weights=weights
        )

    def hidden(self, choices: Choices) -> Tensor:
        """For each option, before the rectifier."""
        dropout = self.shape.vector_dropout
        common = self._sum(choices.common) + self.common(
            self._drop(choices.common_vectors, dropout)
        )
        hidden: Tensor = common.repeat_interleave(choices.counts, 0) + self._sum(choices.options)
        if len(choices.option_vectors):
            hidden = hidden + self.option(self._drop(choices.option_vectors, dropout))
        return hidden

    def finish(self, hidden: Tensor) -> Tensor:
        scores: Tensor = self.output(self._drop(hidden.relu(), self.shape.hidden_dropout))
        return scores

    def forward(self, choices: Choices) -> Tensor:
        return self.finish(self.hidden(choices))


class Plan(NamedTuple):
    epochs: int
    batch: int
    rate: float = 0.002
    decay: float = 0.1


def fit(
    shape: Shape,
    plan: Plan,
    examples: Sequence[Example],
    loss: Callable[[Ranker, Sequence[Example]], Tensor],
) -> Ranker:
    """Returns the average of the weights over the last two thirds of training."""
    torch.manual_seed(1)
    rng = random.Random(1)
    model = Ranker(shape)
    average = copy.deepcopy(model).eval().requires_grad_(False)
    optimizer = torch.optim.AdamW(
        model.parameters(), plan.rate, weight_decay=plan.decay, fused=True
    )
    order = [e for _ in range(plan.epochs) for e in rng.sample(examples, len(examples))]
    averaged = 0
    for step, first in enumerate(range(0, len(order), plan.batch)):
        loss(model, order[first : first + plan.batch]).backward()
        optimizer.step()
        optimizer.zero_grad()
        if first >= len(order) // 3 and step % 4 == 0:
            averaged += 1
            for mean, now in zip(average.parameters(), model.parameters(), strict=True):
                mean.lerp_(now.detach(), 1 / averaged)
    return average
