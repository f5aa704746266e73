"""Trains the ranker that classifies "then" alongside the encoder (core/then/classify.cpp).

The encoder has seen every labelled example, so a model stacked on its scores would learn to copy
them. This one is trained separately, and the weights that combine the two are tuned on dev.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from . import labels
from .encoder import WIDTH
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, read_jsonl

SHAPE = Shape(rows=12288, hidden=48, common=2 * WIDTH, option=16, outputs=len(labels.THEN))
PLAN = Plan(epochs=4, batch=64)
# A labelled example counts as this many of the teacher's.
REPEATS = 2
# Tokens that take no space after them, and tokens that take none before.
OPENING = "([\u201c\u2018$-\u2014"
CLOSING = re.compile(r"[-.,;:!?)\]%\u201d\u2014]|n['\u2019]t|\u2019|['\u2019](?:s|d|m|ll|re|ve)")


class Example(NamedTuple):
    choices: Choices
    shares: Tensor
    encoder_scores: Tensor


def teacher_rows(data: Path) -> Iterator[Row]:
    """The teacher's uses of "then", in the shape of the labelled ones, with each word's place."""
    for row in read_jsonl(data / "teacher/then.jsonl.gz"):
        text, places = "", []
        for word in row["words"]:
            if text and text[-1] not in OPENING and not CLOSING.fullmatch(word):
                text += " "
            places.append((len(text), len(text) + len(word)))
            text += word
        start, end = places[row["index"]]
        written = {"text": text, "places": places, "start": start, "end": end}
        yield {**row, **written, "format": "text", "date": None}


def example(row: Row) -> Example:
    classes = row.get("classes") or {row["class"]: 100}
    shares = torch.tensor([classes.get(name, 0) / 100 for name in labels.THEN])
    return Example(Choices.of([row["seen"]["class"]]), shares, torch.tensor(row["seen"]["scores"]))


def _cross_entropy(scores: Tensor, examples: Sequence[Example]) -> Tensor:
    return -(scores.log_softmax(1) * torch.stack([e.shares for e in examples])).sum(1).mean()


def loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    return _cross_entropy(model(Choices.join([e.choices for e in examples])), examples)


def train_classes(labelled: Sequence[Example], taught: Sequence[Example]) -> Ranker:
    return fit(SHAPE, PLAN, [*labelled] * REPEATS + [*taught], loss)


def tune_trust(model: Ranker, dev: Sequence[Example]) -> Tensor:
    """The weights of the two models' scores that make their sum best calibrated."""
    first = torch.stack([e.encoder_scores for e in dev])
    second = model(Choices.join([e.choices for e in dev]))
    steps = torch.arange(0, 1.25, 0.05)
    pairs = torch.cartesian_prod(steps, steps)
    losses = [_cross_entropy(a * first + b * second, dev) for a, b in pairs]
    return pairs[torch.stack(losses).argmin()]
