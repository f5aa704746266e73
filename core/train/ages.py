"""Trains the classifier that tells whether a bare number is an age (core/facts/age_phrase.cpp)."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .encoder import WIDTH
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, ask, byte_range, training_prose, with_text
from .weights import Arrays, quantized

SHAPE = Shape(rows=1024, hidden=32, common=WIDTH, option=WIDTH, outputs=2)
PLAN = Plan(epochs=20, batch=16, rate=0.004)
FOLDS = 5
SPELT_OUT = re.compile(r"(?<=[.\n])([^.\n]{0,200}?\b[Aa]t) (?:the age of|age) ([\w-]+)([^.\n]*\.)")

Example = tuple[Choices, bool]

log = logging.getLogger(__name__)


def _scores(model: Ranker, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
    scores = model(Choices.join([choices for choices, _ in examples]))
    return scores, torch.tensor([int(is_age) for _, is_age in examples])


def _loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    return functional.cross_entropy(*_scores(model, examples))


def _on_one_line(row: Row) -> Row:
    text = row["text"].replace("\n", " ")
    return {"text": text, "start": byte_range(text, row)[0]}


def _shortened(data: Path) -> Iterator[Row]:
    """Makes examples by shortening "at the age of 45" to "at 45", which few writers say."""
    for document in training_prose(data):
        for before, number, after in SPELT_OUT.findall(document["text"])[:2]:
            text = before.lstrip() + " "
            span = {"start": len(text), "end": len(text + number)}
            yield {"text": text + number + after, **span, "age": True}


def build_ages(tool: Path, data: Path, labels: Path) -> Arrays:
    def examples_of(listed: Iterable[Row]) -> list[Example]:
        rows = list(listed)
        seen = zip(rows, ask(tool, "age", map(_on_one_line, rows)), strict=True)
        return [(Choices.of([choice]), row["age"]) for row, choice in seen if choice]

    examples, made = examples_of(with_text(data, labels)), examples_of(_shortened(data))
    right = 0
    for fold in range(FOLDS):
        rest = [e for n, e in enumerate(examples) if n % FOLDS != fold]
        scores, gold = _scores(fit(SHAPE, PLAN, rest + made, _loss), examples[fold::FOLDS])
        right += int((scores.argmax(1) == gold).sum())
    log.info("ages, cross-validated: %d right of %d", right, len(examples))
    return quantized(fit(SHAPE, PLAN, examples + made, _loss).state_dict(), "age.")
