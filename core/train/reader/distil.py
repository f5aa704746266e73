"""Has the reader label more of the teacher's passages, for the embedded ranker to learn from."""

import json
from pathlib import Path

import torch

from ..antecedents import READER_LABELS, TEACHER_LABELS, seen_anaphors
from ..classes import teacher_rows
from ..rows import Row, ask, byte_range, overlap, read_jsonl

# Of the teacher's class, in percent, and of the reader's antecedent.
SURE_OF_CLASS, SURE_OF_ANTECEDENT = 80, 0.6


def _label(row: Row, candidate: Row) -> Row:
    label = {"line": row["line"], "kind": candidate["kind"]}
    places = (byte_range(row["text"], {"start": a, "end": b}) for a, b in row["places"])
    words = [n for n, place in enumerate(places) if overlap(place, candidate["range"])]
    return label | ({"first": words[0], "last": words[-1]} if words else {})


def distil(tool: Path, data: Path) -> None:
    labelled = {row["line"] for row in read_jsonl(TEACHER_LABELS)}
    rows = [
        {**row, "line": line}
        for line, row in enumerate(teacher_rows(data))
        if line not in labelled and row["classes"].get("anaphoric", 0) >= SURE_OF_CLASS
    ]
    rows = seen_anaphors(tool, rows)
    answers = ask(tool, "answer", (row["seen"]["question"] for row in rows))
    with READER_LABELS.open("w", encoding="utf-8") as file:
        for row, scores in zip(rows, answers, strict=True):
            share, best = torch.tensor(scores or [0.0, 0.0]).softmax(0).max(0)
            if share >= SURE_OF_ANTECEDENT:
                label = _label(row, row["seen"]["candidates"][best])
                print(json.dumps(label, separators=(",", ":")), file=file)
