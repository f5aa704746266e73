"""Makes the reader's examples of each kind from the labelled data."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch

from .. import antecedents, classes, labels
from ..rows import (
    MORE_LABELS,
    Row,
    ask,
    byte_range,
    is_set_aside,
    overlap,
    read_jsonl,
    same_value,
    with_text,
)
from .examples import Example, Task, answers, example
from .model import Reader

# Maps a pair of byte offsets to the probability of each order.
Orders = dict[tuple[int, int], list[float]]


def _one_hot(size: int, index: int) -> list[float]:
    return [float(n == index) for n in range(size)]


def _prose(data: Path, genres: Iterable[str], step: int) -> list[Row]:
    rows = (row for genre in genres for row in read_jsonl(data / f"prose/{genre}.train.jsonl"))
    return [row for row in rows if not is_set_aside(row["id"])][::step]


def antecedent_examples(seen: Iterable[Row]) -> Iterator[Example]:
    for row in seen:
        question, right = row["seen"]["question"], antecedents.right_candidates(row)
        if right.any():
            yield from example(
                question["text"], Task("antecedent", question["queries"], right[None])
            )


def class_examples(tool: Path, rows: Sequence[Row], sure_kept: float) -> Iterator[Example]:
    """The reader is asked only where the embedded model is unsure, so few other rows are kept."""
    rng = random.Random(1)
    for row, words in zip(rows, ask(tool, "word-questions", rows), strict=True):
        place = byte_range(row["text"], row)
        for word in (w for w in words if "class" in w and overlap(place, w["range"])):
            given = row.get("classes") or {row["class"]: 100}
            shares = torch.tensor([[given.get(name, 0) / 100 for name in labels.THEN]])
            if shares[0] @ torch.tensor(word["shares"]) < 0.9 or rng.random() < sure_kept:
                question = word["class"]
                yield from example(question["text"], Task("class", question["queries"], shares))


def _references(row: Row, run: Row, options: int) -> Task:
    queries, right = [], []
    for gold in row.get("clauses", []):
        place = byte_range(row["text"], gold)
        for n in (n for n, verb in enumerate(run["verbs"]) if overlap(place, verb)):
            values = [run["today"], None, *run["values"]]
            fits = [not gold["reference"] or same_value(gold["reference"], v) for v in values]
            fits[1] = fits[1] or not any(fits)
            queries += run["queries"][n * options : (n + 1) * options]
            right.append([fit and gold["anchor"] == a for fit in fits for a in labels.ANCHORS])
    return Task("reference", queries, torch.tensor(right), 0.5)


def clause_examples(
    tool: Path, rows: Sequence[Row], orders: Sequence[Orders], order_weight: float
) -> Iterator[Example]:
    for row, known, runs in zip(rows, orders, ask(tool, "clause-questions", rows), strict=True):
        for run in runs:
            options = 2 + len(run["values"])
            asked = run["queries"][options * len(run["verbs"]) :]
            pairs = zip(asked, (known.get((a[0], b[0])) for a, b in run["pairs"]), strict=True)
            labelled = [(query, shares) for query, shares in pairs if shares]
            right = torch.tensor([shares for _, shares in labelled])
            order = Task("order", [query for query, _ in labelled], right, order_weight)
            yield from example(run["text"], _references(row, run, options), order)


def _matres(row: Row) -> Orders:
    converse = {"before": "after", "after": "before"}
    starts = {event["id"]: byte_range(row["text"], event)[0] for event in row["events"]}
    orders = {}
    for link in (link for link in row["links"] if link["set"] == "matres"):
        a, b, order = starts[link["from"]], starts[link["to"]], link["rel"]
        if a > b:
            a, b, order = b, a, converse.get(order, order)
        orders[a, b] = _one_hot(len(labels.ORDER), labels.ORDER.index(order))
    return orders


def _teachers_orders(data: Path, rows: Sequence[Row]) -> Iterator[Orders]:
    wanted = {row["doc"] for row in rows}
    sentences = defaultdict(list)
    for sentence in read_jsonl(data / "teacher/sentences.jsonl.gz"):
        if sentence["doc"] in wanted:
            sentences[sentence["doc"]].append({k: sentence[k] for k in ("start", "words", "pairs")})
    for row in rows:
        text, starts, pairs = row["text"], list[int](), []
        for sentence in sentences[row["doc"]]:
            if 0 <= (at := sentence["start"] - row["offset"]) < len(text):
                pairs += [(len(starts) + i, len(starts) + j, p) for i, j, *p in sentence["pairs"]]
                for word in sentence["words"]:
                    at = max(at, text.find(word, at))
                    starts.append(len(text[:at].encode()))
                    at += len(word)
        yield {(starts[i], starts[j]): [x / 100 for x in p] for i, j, p in pairs if j < len(starts)}


@torch.no_grad()
def swap_examples(tool: Path, data: Path, untrained: Reader, count: int) -> Iterator[Example]:
    """Examples from edited prose: the embedded model's worst errors, and as many random ones."""
    rows = _prose(data, ["wikipedia", "fiction", "tech", "wikinews"], 5)
    found = []
    for row, words in zip(rows, ask(tool, "word-questions", rows), strict=True):
        source = row["text"].encode()
        typed = ((source[slice(*word["range"])], word) for word in words)
        found += [(float(t == b"than"), word) for t, word in typed if t.islower()]
    found.sort(key=lambda entry: -abs(entry[0] - entry[1]["than"]))
    for is_than, word in found[: count // 2] + random.Random(1).sample(found, count // 2):
        right = torch.tensor([[0, 0, is_than]])
        for made in example(word["swap"]["text"], Task("swap", word["swap"]["queries"], right)):
            right[0, :2] = answers(untrained, [made])[0][0][0]
            yield made


def build_datasets(tool: Path, data: Path, untrained: Reader) -> dict[str, list[Example]]:
    anaphors, _ = antecedents.labelled_anaphors(tool, data)
    thens = [{"format": "text", **row} for row in read_jsonl(data / "then/train.jsonl")]
    taught = [*classes.teacher_rows(data)][::2]
    passages = [{"format": "text", **row} for row in read_jsonl(data / "clauses/train.jsonl")]
    further = with_text(data, MORE_LABELS / "clauses.jsonl")
    orders = [*_teachers_orders(data, passages + further)]
    news = [
        {**row, "format": "text"}
        for name in ("timebank", "aquaint")
        for row in read_jsonl(data / f"temporal/{name}.train.jsonl")
    ]
    return {
        "thens": [*antecedent_examples(row for row in anaphors if not row.get("cousin"))],
        "cousins": [*antecedent_examples(row for row in anaphors if row.get("cousin"))],
        "classes": [*class_examples(tool, thens, sure_kept=1)],
        "taught classes": [*class_examples(tool, taught, sure_kept=0.02)],
        "clauses": [*clause_examples(tool, passages, orders[: len(passages)], 0.15)],
        "further clauses": [*clause_examples(tool, further, orders[len(passages) :], 0.15)],
        "orders": [*clause_examples(tool, news, [*map(_matres, news)], 0.4)],
        "swaps": [*swap_examples(tool, data, untrained, 300)],
    }
