"""Trains the ranker of reference times and anchors (core/discourse/reference.cpp).

A clause's input includes the model's own predictions for the clauses before it, in training as in
use, and the gradient flows back through them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from . import labels
from .encoder import MASKED, WIDTH
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, same_value

HISTORY = 16
SHAPE = Shape(rows=8192, hidden=96, common=2 * WIDTH, option=HISTORY, outputs=5)
PLAN = Plan(epochs=5, batch=12, rate=0.003)
RUNNING_MEAN_RATE = 0.2
# The passages of data/clauses set the conventions, so each counts as several of the further ones.
REPEATS = 3


class Story(NamedTuple):
    """One passage. Each tensor has a row for each clause."""

    choices: Choices
    values: Tensor  # Of each option: a number for its TIMEX3 value, or -1 for padding.
    right: Tensor  # Whether each option has the labelled value.
    related: Tensor  # The previous clause, the parent and the previous main clause, counted from 1.
    anchors: Tensor  # -1 where there is no label.
    timed: Tensor  # Whether the label gives a reference time.


def story(row: Row) -> Story:
    numbers: dict[str, int] = {}
    values, right, related, anchors, timed = [], [], [], [], []
    mains = {c["sentence"]: step for step, c in enumerate(row["seen"], 1) if c["main"]}
    for step, clause in enumerate(row["seen"]):
        gold = clause.get("gold", {})
        values.append(torch.tensor([numbers.setdefault(v, len(numbers)) for v in clause["values"]]))
        right.append(torch.tensor([same_value(v, gold.get("reference")) for v in clause["values"]]))
        parent = 0 if clause["parent"] is None else clause["parent"] + 1
        main = max((at for s, at in mains.items() if s < clause["sentence"]), default=0)
        related.append((step, parent, main))
        anchors.append(labels.ANCHORS.index(gold["anchor"]) if gold else -1)
        timed.append(bool(gold.get("reference")))
    return Story(
        Choices.of(row["seen"]),
        pad_sequence(values, batch_first=True, padding_value=-1),
        pad_sequence(right, batch_first=True),
        torch.tensor(related),
        torch.tensor(anchors),
        torch.tensor(timed),
    )


def _stacked(tensors: Sequence[Tensor], padding: int) -> Tensor:
    size = [max(sizes) for sizes in zip(*(t.shape for t in tensors), strict=True)]
    result = torch.full((len(tensors), *size), padding, dtype=tensors[0].dtype)
    for n, tensor in enumerate(tensors):
        result[(n, *map(slice, tensor.shape))] = tensor
    return result


def track(model: Ranker, stories: Sequence[Story]) -> tuple[Tensor, Tensor]:
    """The options' values, and the joint probability of each option and anchor."""
    values = _stacked([s.values for s in stories], -1)
    related = _stacked([s.related for s in stories], 0)
    count, steps, options = values.shape
    offered = values >= 0
    flat = model.hidden(Choices.join([s.choices for s in stories]))
    hidden = torch.zeros(count, steps, options, flat.shape[1]).index_put((offered,), flat)
    has_value = torch.eye(int(values.max()) + 1)[values.clamp(min=0)]
    width, anchors = has_value.shape[-1], len(labels.ANCHORS)

    # A belief is the probability of each value, then of each anchor.
    beliefs = torch.zeros(count, 1, width + anchors)
    running = torch.zeros(count, 1, width)
    joints = []
    for step, own in enumerate(hidden.unbind(1)):
        earlier = beliefs[torch.arange(count)[:, None], related[:, step]]
        shares = has_value[:, step] @ torch.cat([earlier[..., :width], running], 1).mT
        their_anchors = earlier[:, None, :, width:].expand(-1, options, -1, -1)
        each = torch.cat([shares[..., :-1, None], their_anchors], 3).flatten(2)
        history = torch.cat([each, shares[..., -1:]], 2)
        scores = model.finish(own + model.option(history))
        chosen = scores[..., 0].masked_fill(~offered[:, step], MASKED).softmax(1)
        joints.append(chosen[..., None] * scores[..., 1:].softmax(2))
        believed = chosen[:, None] @ has_value[:, step]
        running = running.lerp(believed, RUNNING_MEAN_RATE)
        belief = torch.cat([believed, joints[-1].sum(1, keepdim=True)], 2)
        beliefs = torch.cat([beliefs, belief], 1)
    return values, torch.stack(joints, 1)


def loss(model: Ranker, stories: Sequence[Story]) -> Tensor:
    _, joint = track(model, stories)
    anchors = _stacked([s.anchors for s in stories], -1)
    right = _stacked([s.right for s in stories], False)[anchors >= 0]
    # Where no option has the labelled value, only the anchor is learnt.
    allowed = right | ~right.any(1, keepdim=True)
    with_anchor = joint[anchors >= 0][torch.arange(len(right)), :, anchors[anchors >= 0]]
    return -((with_anchor * allowed).sum(1) + 1e-9).log().mean()


def decide(values: Tensor, joint: Tensor) -> tuple[Tensor, Tensor]:
    """For each clause, an option with the likeliest value, and the likeliest anchor against it."""
    by_value = (values[..., None] == values[..., None, :]).float() @ joint
    best = by_value.sum(3).argmax(2)
    return best, by_value.take_along_dim(best[..., None, None], 2).squeeze(2).argmax(2)


def stories(rows: Sequence[Row]) -> list[Story]:
    return [story(row) for row in rows if any("gold" in clause for clause in row["seen"])]


def train_references(labelled: Sequence[Story], further: Sequence[Story]) -> Ranker:
    return fit(SHAPE, PLAN, [*labelled] * REPEATS + [*further], loss)
