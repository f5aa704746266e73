"""Distils the encoder from the teacher's labels and the labelled data, all tasks in each batch."""

import logging
import pickle
import time
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import corpus
from .batches import Batch, batches, mixture
from .corpus import UNKNOWN, Run
from .encoder import Encoder, embed
from .optimizers import DenseOptimizer, RowOptimizer, schedule

BATCH_TOKENS = 2000
RATE, TABLE_RATE = 0.003, 0.02
SHARES = {"teacher": 0.735, "ewt": 0.05, "timeml": 0.015, "teacher_then": 0.09, "then": 0.02}
SHARES["swaps"] = 1 - sum(SHARES.values())
# The weight of one label, against that of a token's head.
WEIGHTS = {"upos": 0.5, "xpos": 0.5, "head": 1, "relation": 1, "timex": 3, "event": 1.5}
WEIGHTS |= {"order": 3, "then": 15, "choice": 15}

log = logging.getLogger(__name__)


def load(data: Path, cache: Path) -> dict[str, list[Run]]:
    if not cache.exists():
        sources = {
            "teacher": corpus.teacher_sentences(data),
            "ewt": corpus.treebank(data, "train"),
            "timeml": corpus.timeml(data, "train"),
            "teacher_then": corpus.thens(corpus.teacher_then_rows(data)),
            "then": corpus.thens(corpus.labelled_then_rows(data, "train")),
            "swaps": (*corpus.swaps(data, "train"), *corpus.teacher_swaps(data)),
            "dev": (
                *corpus.treebank(data, "dev"),
                *corpus.timeml(data, "dev"),
                *corpus.thens(corpus.labelled_then_rows(data, "dev")),
                *corpus.swaps(data, "dev"),
            ),
        }
        cache.write_bytes(pickle.dumps({name: list(runs) for name, runs in sources.items()}))
    loaded: dict[str, list[Run]] = pickle.loads(cache.read_bytes())
    return loaded


def targets(batch: Batch) -> dict[str, Tensor]:
    found = dict(batch.labels, order=batch.pair_shares, then=batch.then_shares)
    column = torch.arange(len(batch.rows)) % batch.sentence.shape[1]
    found["head"] = torch.where(found["head"] == UNKNOWN, UNKNOWN, found["head"] + column)
    found["choice"] = found["choice"][found["choice"] >= 0]
    return found


def loss(scores: dict[str, Tensor], batch: Batch) -> Tensor:
    total = torch.zeros(())
    for name, target in targets(batch).items():
        if target.is_floating_point():
            part = -(scores[name].log_softmax(1) * target).sum()
        else:
            part = functional.cross_entropy(
                scores[name], target, ignore_index=UNKNOWN, reduction="sum"
            )
        total = total + WEIGHTS[name] * part
    return total / BATCH_TOKENS


@torch.no_grad()
def accuracy(model: Encoder, runs: list[Run]) -> dict[str, float]:
    """Each head's share of right answers. A relation counts only on the right arc."""
    model.eval()
    right, seen = Counter[str](), Counter[str]()
    for batch in batches(runs, BATCH_TOKENS):
        scores = model(embed(model.table, batch.rows, 0), batch)
        gold = {n: t.argmax(1) if t.is_floating_point() else t for n, t in targets(batch).items()}
        hits = {name: scores[name].argmax(1) == gold[name] for name in gold}
        hits["relation"] &= hits["head"]
        for name in gold:
            right[name] += int(hits[name].sum())
            seen[name] += int((gold[name] != UNKNOWN).sum())
    model.train()
    return {name: round(100 * right[name] / seen[name], 2) for name in seen}


def train_encoder(data: Path, work: Path, tokens: int) -> None:
    """Leaves the model in `work`/encoder.pt."""
    sources = load(data, work / "runs.pickle")
    torch.manual_seed(1)
    model = Encoder()
    dense, sparse = DenseOptimizer(model), RowOptimizer(model.table)
    runs = mixture([(sources[name], share) for name, share in SHARES.items()], tokens, seed=1)
    done, started = 0, time.monotonic()
    for step, batch in enumerate(batches(runs, BATCH_TOKENS), 1):
        used, rows = batch.rows.unique(return_inverse=True)
        table = model.table[used].requires_grad_()
        embedded = embed(table, rows, word_dropout=0.08)
        loss(model(embedded, batch), batch).backward()
        done += int((batch.sentence >= 0).sum())
        pace = schedule(done / tokens)
        dense.step(RATE * pace)
        assert table.grad is not None
        sparse.step(used, table.grad, TABLE_RATE * pace)
        if step % 1000 == 0:
            speed = done / (time.monotonic() - started)
            log.info("%d tokens, %d a second: %s", done, speed, accuracy(model, sources["dev"]))
            torch.save(model.state_dict(), work / "encoder.partial.pt")
    log.info("encoder on dev: %s", accuracy(model, sources["dev"]))
    torch.save(model.state_dict(), work / "encoder.pt")
