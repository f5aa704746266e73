"""Trains the ranker of antecedents (core/then/antecedent.cpp)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .encoder import MASKED, WIDTH
from .ranker import Choices, Plan, Ranker, Shape, fit
from .rows import Row, byte_range, overlap, same_value

SHAPE = Shape(rows=2048, hidden=128, common=WIDTH, option=WIDTH, outputs=1, vector_dropout=0.2)
PLAN = Plan(epochs=5, batch=16, rate=0.004)


class Example(NamedTuple):
    choices: Choices
    right: Tensor


def as_then(row: Row) -> Row:
    """Writes "then" in place of the phrase that stands in for it, such as "at that time"."""
    text, start, end = row["text"], row["start"], row["end"]
    word = "Then" if text[start].isupper() else "then"
    antecedent = dict(row["antecedent"])
    if antecedent.get("start", 0) >= end:
        antecedent |= {key: antecedent[key] + start + len(word) - end for key in ("start", "end")}
    written = text[:start] + word + text[end:]
    return {**row, "text": written, "end": start + len(word), "antecedent": antecedent}


def orphans(rows: Sequence[Row]) -> Iterator[Row]:
    """The labels hold few cases of "none", so some passages lose the text that they point to."""
    for row in rows[::6]:
        ends = re.finditer(r"[a-z][.?!]\s+(?=[A-Z])", row["text"][: row["start"] + 1])
        cut = max((end.end() for end in ends), default=0)
        if row["antecedent"].get("end", cut) < cut:
            moved = {"start": row["start"] - cut, "end": row["end"] - cut}
            yield {**row, **moved, "text": row["text"][cut:], "antecedent": {"kind": "none"}}


def example(row: Row) -> Example:
    gold, seen = row["antecedent"], row["seen"]["antecedent"]

    def is_right(candidate: Row) -> bool:
        if "none" in (gold["kind"], candidate["kind"]):
            return bool(gold["kind"] == candidate["kind"])
        same_place = overlap(byte_range(row["text"], gold), candidate["range"])
        return same_place or same_value(gold.get("value"), candidate["value"])

    return Example(Choices.of([seen]), torch.tensor([*map(is_right, seen["candidates"])]))


def _shares(model: Ranker, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
    choices = Choices.join([e.choices for e in examples])
    scores = model(choices)[:, 0].split(choices.counts.tolist())
    padded = pad_sequence(list(scores), batch_first=True, padding_value=MASKED)
    return padded.softmax(1), pad_sequence([e.right for e in examples], batch_first=True)


def loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    shares, right = _shares(model, examples)
    return -(shares * right).sum(1).log().mean()


def train_antecedents(examples: Sequence[Example]) -> Ranker:
    return fit(SHAPE, PLAN, [e for e in examples if e.right.any()], loss)
