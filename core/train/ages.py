"""Trains the classifier that tells whether a bare number is an age (core/facts/age_phrase.cpp)."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .encoder import WIDTH
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, ask, byte_range, with_text
from .weights import Arrays, quantized

SHAPE = Shape(rows=1024, hidden=32, common=WIDTH, option=WIDTH, outputs=2)
PLAN = Plan(epochs=20, batch=16, rate=0.004)
FOLDS = 5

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


def build_ages(tool: Path, data: Path, labels: Path) -> Arrays:
    rows = with_text(data, labels)
    seen = zip(rows, ask(tool, "age", map(_on_one_line, rows)), strict=True)
    examples = [(Choices.of([choice]), row["age"]) for row, choice in seen if choice]
    right = 0
    for fold in range(FOLDS):
        rest = [e for n, e in enumerate(examples) if n % FOLDS != fold]
        scores, gold = _scores(fit(SHAPE, PLAN, rest, _loss), examples[fold::FOLDS])
        right += int((scores.argmax(1) == gold).sum())
    log.info("ages, cross-validated: %d right of %d", right, len(examples))
    return quantized(fit(SHAPE, PLAN, examples, _loss).state_dict(), "age.")
