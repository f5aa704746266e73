"""Packs sentences of different lengths into rows of one length, so that little is padding."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from . import labels
from .corpus import COLUMNS, LONGEST, UNKNOWN, Run
from .words import FEATURES

SHORT_ROW = 56


@dataclass
class Batch:
    """`pairs` and `thens` hold positions in the flattened rows."""

    rows: Tensor
    sentence: Tensor
    labels: dict[str, Tensor]
    pairs: Tensor
    pair_shares: Tensor
    thens: Tensor
    then_shares: Tensor


def _longest(run: Run) -> int:
    return max(len(s.rows) for s in run.sentences)


def pack(runs: Sequence[Run]) -> Batch:
    width = max(SHORT_ROW, *map(_longest, runs))
    sentences = [s for run in runs for s in run.sentences]
    used: list[int] = []
    starts = [0] * len(sentences)
    for n in sorted(range(len(sentences)), key=lambda n: -len(sentences[n].rows)):
        size = len(sentences[n].rows)
        row = next((r for r, taken in enumerate(used) if taken + size <= width), len(used))
        if row == len(used):
            used.append(0)
        starts[n] = row * width + used[row]
        used[row] += size

    total = len(used) * width
    rows = np.zeros((total, FEATURES), np.int64)
    table = np.full((len(COLUMNS), total), UNKNOWN, np.int64)
    owner = np.full(total, -1, np.int64)
    pairs: list[Sequence[float]] = []
    thens: list[Sequence[float]] = []
    n = 0
    for run in runs:
        places: list[int] = []
        for s in run.sentences:
            span = slice(starts[n], starts[n] + len(s.rows))
            rows[span], table[:, span], owner[span] = s.rows, s.labels.T, n
            places += range(span.start, span.stop)
            n += 1
        pairs += [(places[int(i)], places[int(j)], *p) for i, j, *p in run.pairs]
        thens += [(places[int(i)], *p) for i, *p in run.thens]
    pair_table = torch.from_numpy(np.array(pairs, np.float32)).reshape(-1, 2 + len(labels.ORDER))
    then_table = torch.from_numpy(np.array(thens, np.float32)).reshape(-1, 1 + len(labels.THEN))
    return Batch(
        rows=torch.from_numpy(rows),
        sentence=torch.from_numpy(owner).view(-1, width),
        labels=dict(zip(COLUMNS, torch.from_numpy(table), strict=True)),
        pairs=pair_table[:, :2].long(),
        pair_shares=pair_table[:, 2:],
        thens=then_table[:, 0].long(),
        then_shares=then_table[:, 1:],
    )


def batches(runs: Sequence[Run], tokens: int) -> Iterator[Batch]:
    """Batches runs by sentence length, since attention is quadratic in the width of a row."""
    widths = (SHORT_ROW, 80, LONGEST)
    pending: dict[int, list[Run]] = {width: [] for width in widths}
    sizes = dict.fromkeys(widths, 0)
    for run in runs:
        width = next(w for w in widths if _longest(run) <= w)
        pending[width].append(run)
        sizes[width] += run.size()
        if sizes[width] >= tokens:
            yield pack(pending[width])
            pending[width], sizes[width] = [], 0
    yield from (pack(rest) for rest in pending.values() if rest)


def mixture(sources: Sequence[tuple[list[Run], float]], tokens: int, seed: int) -> list[Run]:
    """Draws about `tokens` tokens from the sources in the given shares, evenly interleaved."""
    rng = random.Random(seed)
    timed: list[tuple[float, Run]] = []
    for runs, share in sources:
        count = round(len(runs) * share * tokens / sum(run.size() for run in runs))
        drawn: list[Run] = []
        while len(drawn) < count:
            drawn += rng.sample(runs, len(runs))
        timed += [((n + rng.random()) / count, run) for n, run in enumerate(drawn[:count])]
    return [run for _, run in sorted(timed, key=lambda entry: entry[0])]
