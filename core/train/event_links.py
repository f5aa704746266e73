"""Trains the models of core/entities/events.

The data needs no labelling: a pair of dated mentions is described with the dates hidden, and the
label is whether the dates agree, or which is earlier.
"""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from .ranker import Bags, Choices, Plan, Ranker, Shape, fit
from .rows import Row, ask, training_prose
from .weights import Arrays, quantized, write_weights
from .word_rarity import build_rarity

AGREE, EARLIER, LATER = range(3)  # As DateOrder.
SHAPE = Shape(
    rows=12288,
    hidden=32,
    common=16,
    option=48,
    outputs=3,
    feature_dropout=0.25,
    vector_dropout=0,
    hidden_dropout=0.1,
)
PLAN = Plan(epochs=3, batch=8)
# The dense features are few and present in every pair, so they are scaled to learn faster than the
# hashed ones.
MEASURE_GAIN = 3
FOLDS = 4
SLIP_ROWS = 1024

log = logging.getLogger(__name__)


class Question(NamedTuple):
    """A kind of link that two dates may contradict, in the order of EventLink::Kind."""

    name: str
    least: float  # A link whose probability from the words is lower is never reported.
    budget: float  # The false reports allowed in 100,000 words of encyclopedia.


QUESTIONS = (Question("same", 0.35, 2.0), Question("before", 0.8, 0.8))


class Document(NamedTuple):
    genre: str
    words: int
    fold: int
    choices: Choices
    pairs: list[Row]  # Each has, under "asks", the index of the mention whose candidate it is.
    labels: Tensor


def seen_documents(tool: Path, rows: Sequence[Row]) -> list[Document]:
    documents = []
    for row, seen in zip(rows, ask(tool, "event-pairs", rows), strict=True):
        if seen:
            pairs = [{**p, "asks": n} for n, choice in enumerate(seen) for p in choice["pairs"]]
            labels = torch.tensor([pair["order"] for pair in pairs])
            fold = zlib.crc32(row["id"].encode()) // 3 % FOLDS
            size = len(row["text"].split())
            documents.append(Document(row["genre"], size, fold, Choices.of(seen), pairs, labels))
    return documents


def _pieces(document: Document) -> Iterable[tuple[Choices, Tensor]]:
    """Short runs of a document's choices, so that a batch draws on several documents."""
    choices, step = document.choices, 8
    firsts = [0, *choices.counts.cumsum(0).tolist()]
    starts = [0, *choices.options.sizes.cumsum(0).tolist()]
    for n in range(0, len(choices.counts), step):
        end = min(n + step, len(choices.counts))
        a, b = firsts[n], firsts[end]
        piece = Choices(
            Bags(torch.zeros(0, dtype=torch.long), choices.common.sizes[n:end]),
            choices.common_vectors[n:end],
            Bags(choices.options.hashes[starts[a] : starts[b]], choices.options.sizes[a:b]),
            choices.option_vectors[a:b],
            choices.counts[n:end],
        )
        yield piece, document.labels[a:b]


def _loss(model: Ranker, pieces: Sequence[tuple[Choices, Tensor]]) -> Tensor:
    scores = model(Choices.join([choices for choices, _ in pieces]))
    gold = torch.cat([labels for _, labels in pieces])
    return functional.cross_entropy(scores, gold, reduction="sum") / (20 * len(pieces))


def train_pairs(documents: Sequence[Document]) -> Ranker:
    """Trains on standardized dense features, then folds the standardization into the weights."""
    measures = torch.cat([d.choices.option_vectors for d in documents])
    mean, gain = measures.mean(0), MEASURE_GAIN / (measures.std(0) + 0.05)
    pieces = [
        (choices._replace(option_vectors=(choices.option_vectors - mean) * gain), labels)
        for document in documents
        for choices, labels in _pieces(document)
    ]
    model = fit(SHAPE, PLAN, pieces, _loss)
    model.option.weight.mul_(gain)
    model.option.bias.sub_(model.option.weight @ mean)
    return model


def cross_validated(documents: Sequence[Document]) -> list[Tensor]:
    """Each document's probabilities, from a model that has not seen it."""
    models = [train_pairs([d for d in documents if d.fold != fold]) for fold in range(FOLDS)]
    return [models[d.fold](d.choices).softmax(1) for d in documents]


class Contradiction(NamedTuple):
    """A link that its dates contradict, either as written or after a simulated typo."""

    is_slip: bool
    probability: float
    hashes: list[int]
    document: int
    pair: Row


def _link_probability(kind: int, odds: Sequence[float], order: int) -> float:
    """The probability of the link that this order of dates contradicts."""
    return odds[AGREE] if kind == 0 else 1 - odds[order]


def contradictions(
    kind: int, documents: Sequence[Document], odds: Sequence[Tensor]
) -> list[Contradiction]:
    name, least, _ = QUESTIONS[kind]
    found = []
    for n, (document, table) in enumerate(zip(documents, odds, strict=True)):
        rows = list(zip(document.pairs, table.tolist(), strict=True))
        agreed: dict[int, float] = {}
        for pair, shares in rows:
            if pair["order"] == AGREE:
                agreed[pair["asks"]] = max(agreed.get(pair["asks"], 0), shares[AGREE])
        for pair, shares in rows:
            if not pair["may_ask"][kind]:
                continue
            for seen in (pair, *pair["slips"]):
                if name not in seen:
                    continue
                probability = _link_probability(kind, shares, seen["order"])
                is_slip = seen is not pair
                held = pair["order"] == AGREE or (kind == 1 and pair["order"] != seen["order"])
                has_twin = kind == 0 and agreed.get(pair["asks"], 0) > probability / 2
                if probability >= least and (held if is_slip else not has_twin):
                    found.append(Contradiction(is_slip, probability, seen[name], n, pair))
    return found


def _slip_scores(table: Tensor, cases: Sequence[Contradiction]) -> Tensor:
    bags = Bags.of([case.hashes for case in cases])
    starts = bags.sizes.cumsum(0) - bags.sizes
    sums = functional.embedding_bag(bags.hashes % SLIP_ROWS, table[:, None], starts, mode="sum")
    return sums[:, 0] + torch.tensor([case.probability for case in cases]).logit(1e-6)


def train_slips(cases: Sequence[Contradiction]) -> Tensor:
    """A logistic regression on the dates, added to the log odds that the words give."""
    gold = torch.tensor([float(case.is_slip) for case in cases])
    bags = Bags.of([case.hashes for case in cases])
    rows, starts = bags.hashes % SLIP_ROWS, bags.sizes.cumsum(0) - bags.sizes
    prior = torch.tensor([case.probability for case in cases]).logit(1e-6)
    prior += gold.mean().logit() - prior.mean()
    table = torch.zeros(SLIP_ROWS, 1, requires_grad=True)
    optimizer = torch.optim.Adam([table], 0.05)
    for _ in range(200):
        scores = functional.embedding_bag(rows, table, starts, mode="sum")[:, 0] + prior
        loss = functional.binary_cross_entropy_with_logits(scores, gold, reduction="sum")
        (loss + 3 * table.square().sum()).backward()
        optimizer.step()
        optimizer.zero_grad()
    return table.detach()[:, 0]


def slip_table(
    kind: int, documents: Sequence[Document], odds: Sequence[Tensor]
) -> NDArray[np.float32]:
    """The typo model's weights. The last is a bias that holds false reports to the budget."""
    question = QUESTIONS[kind]
    cases = contradictions(kind, documents, odds)
    table = train_slips(cases)
    scores = _slip_scores(table, cases).tolist()
    best: dict[tuple[int, int], float] = {}
    for case, score in zip(cases, scores, strict=True):
        if not case.is_slip and documents[case.document].genre == "wikipedia":
            key = case.document, max(start for start, _ in case.pair["places"])
            best[key] = max(best.get(key, score), score)
    words = sum(d.words for d in documents if d.genre == "wikipedia")
    threshold = sorted(best.values(), reverse=True)[int(question.budget * words / 1e5)]
    asked = Counter(
        documents[c.document].genre
        for c, s in zip(cases, scores, strict=True)
        if s > threshold and not c.is_slip
    )
    log.info("%s, cross-validated: pairs asked about as they stand: %s", question.name, dict(asked))
    slips = [score > threshold for case, score in zip(cases, scores, strict=True) if case.is_slip]
    log.info("%s, cross-validated: %d of %d slips are asked", question.name, sum(slips), len(slips))
    return np.append(table.numpy(), -threshold).astype(np.float32)


def build_event_links(tool: Path, build_tool: Callable[[], None], data: Path, path: Path) -> None:
    prose = training_prose(data)
    # The features include word rarity, so the tool is first built with that table and blank models.
    arrays: Arrays = {"rarity": build_rarity(row["text"] for row in prose)}
    arrays |= quantized(Ranker(SHAPE).state_dict(), "pair.")
    arrays |= {f"slip.{each.name}": np.zeros(SLIP_ROWS + 1, np.float32) for each in QUESTIONS}
    write_weights(path, arrays)
    build_tool()

    # Market reports would outnumber all the rest, and old novels hardly give a date.
    reports = [row for row in prose if row["genre"] == "reuters"][::2]
    rest = [row for row in prose if row["genre"] not in ("reuters", "fiction")]
    documents = seen_documents(tool, reports + rest)
    odds = cross_validated(documents)
    arrays |= quantized(train_pairs(documents).state_dict(), "pair.")
    for kind, question in enumerate(QUESTIONS):
        arrays[f"slip.{question.name}"] = slip_table(kind, documents, odds)
    write_weights(path, arrays)
