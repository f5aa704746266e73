"""Weighs the reader's scores against the embedded models', so that their sum is calibrated."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .. import antecedents, labels
from ..encoder import MASKED
from ..ranking_loss import marginal_log_loss
from ..rows import ask, byte_range, overlap, read_jsonl
from ..weights import Arrays

# Initial weights. Those that only `--reader full` uses are tuned by hand, with scripts/score on
# dev. Reference times mix probabilities and not scores, so they need only the reader's share.
FIRST_TRUST = {
    "class": (0.5, 0.5),
    "antecedent": (0.5, 0.5),
    "order": (0.3, 0.7),
    "reference": (0.7,),
}
# As in core/then/classify.cpp.
SURE_OF_CLASS = 0.9


def trust_arrays(trust: dict[str, tuple[float, ...]]) -> Arrays:
    return {f"trust.{name}": np.array(weights, np.float32) for name, weights in trust.items()}


def _best_weights(
    embedded: Sequence[list[float]], read: Sequence[list[float]], right: Sequence[Tensor]
) -> tuple[float, ...]:
    first, second = (
        pad_sequence([*map(torch.tensor, scores)], batch_first=True, padding_value=MASKED)
        for scores in (embedded, read)
    )
    wanted = pad_sequence(list(right), batch_first=True)
    steps = torch.arange(0.05, 1.25, 0.05)
    pairs = torch.cartesian_prod(steps, steps).tolist()
    return tuple(min(pairs, key=lambda p: marginal_log_loss(p[0] * first + p[1] * second, wanted)))


def _antecedents(tool: Path, data: Path) -> tuple[float, ...]:
    _, tuned = antecedents.labelled_anaphors(tool, data)
    rows = [row for row in tuned if antecedents.right_candidates(row).any()]
    read = [*ask(tool, "answer", (row["seen"]["question"] for row in rows))]
    right = [*map(antecedents.right_candidates, rows)]
    return _best_weights([row["seen"]["scores"] for row in rows], read, right)


def _classes(tool: Path, data: Path) -> tuple[float, ...]:
    rows = [row for row in read_jsonl(data / "then/dev.jsonl") if row["class"] != "error"]
    unsure, right = [], []
    for row, words in zip(rows, ask(tool, "word-questions", rows), strict=True):
        for word in (w for w in words if overlap(byte_range(row["text"], row), w["range"])):
            if max(word["shares"]) < SURE_OF_CLASS:
                word["scores"][labels.THEN.index("error")] = MASKED
                unsure.append(word)
                right.append(torch.tensor([name == row["class"] for name in labels.THEN]))
    read = [*ask(tool, "answer", (word["class"] for word in unsure))]
    return _best_weights([word["scores"] for word in unsure], read, right)


def tuned_trust(tool: Path, data: Path) -> Arrays:
    return trust_arrays({"class": _classes(tool, data), "antecedent": _antecedents(tool, data)})
