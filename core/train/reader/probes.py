"""Records the reader's answers in floating point, which a test compares with the program's."""

from itertools import groupby
from pathlib import Path

import torch

from ..probes import PASSAGES, write_probes
from ..rows import Row, ask
from .examples import Task, answers, example
from .model import HEADS, Reader

# With marks, digits, accents and endings that a wrong tokenizer would cut otherwise.
THENS = (
    "Zo\u00eb\u2019s father didn't retire in 1998\u201399, as the caf\u00e9's 1,200 regulars had "
    "feared.\n\nHe sold up after the flood \U0001f30a, and by then he'd had enough.",
    "If the seal is broken, then we cannot take it back. Than what? It is cheaper then a new one.",
)


def _questions(tool: Path) -> list[Row]:
    rows = [{"format": "text", "date": None, "text": text} for text in THENS]
    words = [word for words in ask(tool, "word-questions", rows) for word in words]
    start = THENS[0].encode().rindex(b"then")
    (anaphor,) = ask(tool, "anaphor", [{**rows[0], "start": start, "end": start + len("then")}])
    (runs,) = ask(tool, "clause-questions", [{**rows[0], "text": PASSAGES[1][1]}])
    asked = [word[kind] for word in words for kind in ("class", "swap") if kind in word]
    return [
        *asked,
        anaphor["question"],
        {"text": runs[0]["text"], "queries": runs[0]["queries"][::4]},
    ]


@torch.no_grad()
def write_reader_probes(tool: Path, model: Reader) -> None:
    rows = []
    for question in _questions(tool):
        by_head = groupby(question["queries"], lambda query: [*HEADS][query[0]])
        tasks = [Task(head, [*queries], torch.empty(0)) for head, queries in by_head]
        (scores,) = answers(model, example(question["text"], *tasks))
        flat = torch.cat([own.flatten() for own in scores]).tolist()
        rows.append({**question, "scores": [round(score, 2) for score in flat]})
    write_probes("reader", rows)
