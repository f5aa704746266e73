"""Trains the classifier that tells whether a date should lie in the past or the future.

The data needs no labelling: in a dated document, each date is either before or after the document's
own. The features (core/facts/tense_features.cpp) do not reveal which.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .ranker import Bags, Choices, Plan, Ranker, Shape, fit
from .rows import Row, ask, training_prose
from .weights import Arrays, quantized

SHAPE = Shape(9216, 32, common=1, option=1, outputs=2, feature_dropout=0.3, hidden_dropout=0.2)
PLAN = Plan(epochs=6, batch=128, rate=0.004, decay=0.3)
# The written sentences are few, and stand for many kinds of text.
REPEATS = 3
SECONDS_IN_DAY = 86400
# A date without a year is taken to be the nearest such date, which is safe only this near.
NEAR_DAYS = 75

# The hashes of a date's features, and whether it is still to come.
Example = tuple[tuple[int, ...], bool]


def _is_to_come(time: Row, written: str) -> bool | None:
    if time["step"]:
        return bool(time["step"] > 0)
    if not time["seconds"]:
        return None
    today = (date.fromisoformat(written[:10]) - date(1970, 1, 1)).days
    start, end = (second / SECONDS_IN_DAY - today for second in time["seconds"])
    if not time["has_year"] and not (time["has_month"] and end > -NEAR_DAYS and start < NEAR_DAYS):
        return None
    return True if start > 1 else False if end < 0 else None


def prose_examples(tool: Path, documents: Sequence[Row]) -> Iterator[Example]:
    for document, times in zip(documents, ask(tool, "tenses", documents), strict=True):
        for time in times:
            if (to_come := _is_to_come(time, document["date"])) is not None:
                yield tuple(time["features"]), to_come


def written_examples(tool: Path, path: Path) -> Iterator[Example]:
    """A sentence that may go either way is an example of both."""
    sides = {"[past]": [False], "[future]": [True], "[either]": [False, True]}
    rows: list[Row] = []
    labels: list[bool] = []
    for n, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        labels = sides.get(line, labels)
        if line.startswith("#") or not (slot := re.search(r"\{\w+\}", line)):
            continue
        for to_come in labels:
            day = "12 March 2021" if n % 2 else "March 12, 2021"
            step = ("next week", "tomorrow") if to_come else ("last week", "yesterday")
            text = line.format(day=day, month="March 2021", year="2021", step=step[n % 2])
            row = {"text": text[0].upper() + text[1:], "format": "text", "date": None}
            rows.append({**row, "start": slot.start(), "to_come": to_come})
    for row, times in zip(rows, ask(tool, "tenses", rows), strict=True):
        for time in times:
            if time["range"][0] <= row["start"] < time["range"][1]:
                yield tuple(time["features"]), bool(row["to_come"])


def _loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    count = len(examples)
    choices = Choices(
        common=Bags.of([rows for rows, _ in examples]),
        common_vectors=torch.zeros(count, 1),
        options=Bags.of([[]] * count),
        option_vectors=torch.zeros(0, 1),
        counts=torch.ones(count, dtype=torch.long),
    )
    gold = torch.tensor([int(to_come) for _, to_come in examples])
    return functional.cross_entropy(model(choices), gold)


def train_tenses(prose: Sequence[Example], written: Sequence[Example]) -> Arrays:
    # News agencies repeat their sentences.
    examples = [*dict.fromkeys(prose), *(list(written) * REPEATS)]
    counts = Counter(feature for features, _ in examples for feature in features)
    known = sorted(feature for feature, _ in counts.most_common(SHAPE.rows))
    row_of = {feature: row for row, feature in enumerate(known)}
    numbered = [(tuple(row_of[f] for f in fs if f in row_of), gold) for fs, gold in examples]
    state = fit(SHAPE, PLAN, numbered, _loss).state_dict()
    used = {name: state[name] for name in ("table", "common.bias", "output.weight", "output.bias")}
    return {"tense.features": np.array(known, np.uint32)} | quantized(used, "tense.")


def build_tenses(tool: Path, data: Path, labels: Path) -> Arrays:
    documents = [row for row in training_prose(data) if row["date"]]
    return train_tenses([*prose_examples(tool, documents)], [*written_examples(tool, labels)])
