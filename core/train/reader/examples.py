"""A training example for the reader, which is a question and its correct answers, and its loss."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from .base import MOST_PIECES, Pieces
from .model import Reader

# As thence-examples prints it: the head, three features, and two offsets.
Query = Sequence[int]


class Task(NamedTuple):
    """The queries for one head, and their targets. Each row of `right` is one decision.

    A row holds target probabilities, or else booleans that mark every acceptable outcome. For a
    swap it holds the log odds that RoBERTa gave before training, and whether the word is "than".
    """

    head: str
    queries: Sequence[Query]
    right: Tensor
    weight: float = 1


class Example(NamedTuple):
    pieces: Tensor
    wanted: Tensor
    tasks: Sequence[Task]
    queries: Sequence[Tensor]  # For each task, as Reader.score takes them.


def example(text: str, *tasks: Task) -> list[Example]:
    """Returns one example, or none if there is nothing to learn or the text is too long."""
    pieces, asked = Pieces.of(text), [task for task in tasks if task.queries]
    if not asked or len(pieces.ids) > MOST_PIECES:
        return []
    rows = [[(*q[1:4], *map(pieces.holding, q[4:])) for q in task.queries] for task in asked]
    joined = torch.tensor([query for queries in rows for query in queries])
    wanted, joined[:, 3:] = joined[:, 3:].unique(return_inverse=True)
    queries = joined.split([*map(len, rows)])
    brief = [task._replace(queries=()) for task in asked]
    return [Example(torch.tensor(pieces.ids), wanted, brief, queries)]


def answers(model: Reader, examples: Sequence[Example]) -> list[list[Tensor]]:
    """The scores for each task of each example."""
    vectors = model([e.pieces for e in examples], [e.wanted for e in examples])
    return [
        [model.score(task.head, words, q) for task, q in zip(e.tasks, e.queries, strict=True)]
        for e, words in zip(examples, vectors, strict=True)
    ]


def loss(task: Task, scores: Tensor) -> Tensor:
    if task.head == "swap":
        before, is_than = task.right[0, :2], task.right[0, 2]
        drift = functional.huber_loss(scores[0], before)
        miss = functional.binary_cross_entropy_with_logits(scores[0, 0], is_than)
        return task.weight * (0.1 * drift + miss)
    logs = scores.view(task.right.shape).log_softmax(1)
    if task.right.dtype == torch.bool:
        each = -logs.masked_fill(~task.right, -torch.inf).logsumexp(1)
    else:
        each = -(logs * task.right).sum(1)
    # Decisions about one passage are correlated, so their sum is scaled down.
    return task.weight * each.sum() / len(each) ** 0.5
