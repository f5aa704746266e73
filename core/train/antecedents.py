"""Trains the ranker of antecedents (core/then/antecedent.cpp)."""

import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from .classes import teacher_rows
from .encoder import WIDTH
from .ranker import Choices, Plan, Shape, fit
from .ranking_loss import Example, marginal_log_loss, padded_right, padded_scores, ranking_loss
from .rows import MORE_LABELS, Row, ask, byte_range, overlap, read_jsonl, same_value, with_text
from .tool import MODELS
from .weights import quantized, update_weights

SHAPE = Shape(rows=2048, hidden=128, common=WIDTH, option=WIDTH, outputs=1, vector_dropout=0.2)
PLAN = Plan(epochs=5, batch=16, rate=0.004)
# Both files give positions as word indices in the teacher's passages. reader/distil.py writes the
# second.
TEACHER_LABELS = MORE_LABELS / "teacher_antecedents.jsonl"
READER_LABELS = MORE_LABELS / "read_antecedents.jsonl"
STANDS_FOR_THEN = re.compile(
    r"(?:at|in|during|around|about|(?P<kept>by|since|until|till|before|from))"
    r"\s+(?:that|this|the|those)\s+(?!same)\w+|(?P<since>ever\s+since)",
    re.IGNORECASE,
)


def as_then(row: Row) -> Iterator[Row]:
    """Makes an example by replacing a synonym with "then": "by that time" becomes "by then"."""
    text, start, end = row["text"], row["start"], row["end"]
    found = STANDS_FOR_THEN.fullmatch(text[start:end])
    if not found or row.get("idle"):
        return
    kept = found["kept"] or found["since"]
    words = f"{kept} then" if kept else "Then" if text[start].isupper() else "then"
    antecedent = dict(row["antecedent"])
    if antecedent.get("start", 0) >= end:
        antecedent |= {key: antecedent[key] + start + len(words) - end for key in ("start", "end")}
    written = text[:start] + words + text[end:]
    place = {"start": start + len(words) - len("then"), "end": start + len(words)}
    yield {**row, **place, "text": written, "antecedent": antecedent, "cousin": False}


def without_antecedents(rows: Sequence[Row]) -> Iterator[Row]:
    """Makes examples with no antecedent, which the labels lack, by cutting off the antecedent."""
    for row in rows[::6]:
        ends = re.finditer(r"[a-z][.?!]\s+(?=[A-Z])", row["text"][: row["start"] + 1])
        cut = max((end.end() for end in ends), default=0)
        if row["antecedent"].get("end", cut) < cut:
            moved = {"start": row["start"] - cut, "end": row["end"] - cut}
            yield {**row, **moved, "text": row["text"][cut:], "antecedent": {"kind": "none"}}


def _taught_rows(data: Path, labels: Path) -> Iterator[Row]:
    labelled = {row["line"]: row for row in read_jsonl(labels)}
    for line, row in enumerate(teacher_rows(data)):
        if label := labelled.get(line):
            antecedent = {"kind": label["kind"]}
            if "first" in label:
                start, end = row["places"][label["first"]][0], row["places"][label["last"]][1]
                antecedent |= {"start": start, "end": end}
            yield {**row, "doc": str(line), "antecedent": antecedent}


def seen_anaphors(tool: Path, rows: Sequence[Row]) -> list[Row]:
    """Adds to each row, under "seen", the candidates that the analysis finds."""
    asked = (
        {
            "format": "text",
            **row,
            **dict(zip(("start", "end"), byte_range(row["text"], row), strict=True)),
        }
        for row in rows
    )
    answers = zip(rows, ask(tool, "anaphor", asked), strict=True)
    return [{**row, "seen": seen} for row, seen in answers if seen]


def labelled_anaphors(tool: Path, data: Path) -> tuple[list[Row], list[Row]]:
    """Returns the training rows, and the tuning rows: dev and a tenth of the training documents."""

    def labelled(part: str) -> list[Row]:
        return [row for row in read_jsonl(data / f"then/{part}.jsonl") if "antecedent" in row]

    more = with_text(data, MORE_LABELS / "antecedents.jsonl")
    for row in more:
        row["cousin"] = row["text"][row["start"] : row["end"]].lower() != "then"
    thens = labelled("train")
    taught = _taught_rows(data, TEACHER_LABELS)
    rows = [*thens, *more, *(then for row in more for then in as_then(row)), *taught]
    held = {row["doc"] for row in rows if zlib.crc32(row["doc"].encode()) % 10 == 0}
    trained = [row for row in (*rows, *without_antecedents(thens)) if row["doc"] not in held]
    tuned = [row for row in rows if row["doc"] in held] + labelled("dev")
    return seen_anaphors(tool, trained), seen_anaphors(tool, tuned)


def right_candidates(row: Row) -> Tensor:
    """Marks the correct candidates: any mention of the labelled time, or an event that it dates."""
    gold, candidates = row["antecedent"], row["seen"]["candidates"]
    if gold["kind"] == "none":
        return torch.tensor([c["kind"] == "none" for c in candidates])
    there = [overlap(byte_range(row["text"], gold), c["range"]) for c in candidates]
    values = [c["value"] for c, is_there in zip(candidates, there, strict=True) if is_there]
    values = [v for v in (gold.get("value"), *values) if v and v[0].isdigit()]
    same = [any(same_value(v, c["value"] or c["dated"]) for v in values) for c in candidates]
    return torch.tensor(there) | torch.tensor(same)


def example(row: Row) -> Example:
    return Example(Choices.of([row["seen"]]), right_candidates(row))


def build_antecedents(tool: Path, data: Path) -> None:
    trained, tuned = labelled_anaphors(tool, data)
    examples = [*map(example, trained + seen_anaphors(tool, [*_taught_rows(data, READER_LABELS)]))]
    model = fit(SHAPE, PLAN, [e for e in examples if e.right.any()], ranking_loss)
    held = [e for e in map(example, tuned) if e.right.any()]
    scores = padded_scores(model, held)
    right = padded_right(held)
    scale = min(torch.arange(0.4, 1.6, 0.05), key=lambda s: marginal_log_loss(s * scores, right))
    model.output.weight *= scale
    update_weights(MODELS / "rankers.weights", quantized(model.state_dict(), "antecedent."))
