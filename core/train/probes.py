"""Records the trained models' outputs on a few texts, which tests compare with the program's."""

import json
from pathlib import Path

import torch

from . import labels, references
from .batches import pack
from .corpus import Run, sentence
from .encoder import Encoder, embed
from .ranker import Ranker
from .rows import Row, seen_clauses

PROBES = Path("tests/eval/probes")
# Only predictions above this probability are recorded, since int8 rounding may flip a closer one.
CLEAR = 0.7
SENTENCES = (
    "The mill shut in 1974 , and it has n\u2019t been used since then .",
    "\u201c Why , \u201d asked Zoë , \u201c were 1,200 crates left at 3:30 on 03/04/2021 ? \u201d",
    "After the council had voted against the plan , which would have closed two of the three "
    "libraries that serve the northern estates , the mayor \u2014 who first proposed it in "
    "1998\u201399 \u2014 resigned , and her deputy then promised to publish NEW figures .",
)
PASSAGES = (
    (
        "2024-03-15",
        "A ferry ran aground off the coast on Tuesday, officials said. It had left port at dawn "
        "and was carrying forty cars. The owner has promised to pay for the damage, but will not "
        "resume the service until June. A similar accident closed the route in 2019. Nobody was "
        "hurt, and an inquiry blamed the fog.",
    ),
    (
        None,
        "The abbey was founded in 1132 by monks who had fled from York. They cleared the valley "
        "and built a wooden church. In 1146 a mob burnt it down. Rebuilding began the following "
        "year, although money was short. The ruins now belong to a trust.",
    ),
)


def write_probes(name: str, rows: list[Row]) -> None:
    PROBES.mkdir(exist_ok=True)
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    (PROBES / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


@torch.no_grad()
def write_encoder_probes(model: Encoder) -> None:
    rows = []
    for words in map(str.split, SENTENCES):
        batch = pack([Run([sentence(words)])])
        embedded = embed(model.table, batch.rows, word_dropout=0)
        scores = model(embedded, batch)
        vectors = model.stack(embedded, batch.sentence)[: len(words), :8].tolist()
        row: Row = {"words": words, "vectors": [[round(x, 2) for x in v] for v in vectors]}
        clear = torch.ones(len(words), dtype=torch.bool)
        for name in ("upos", "head", "relation"):
            shares, best = scores[name][: len(words)].softmax(1).max(1)
            clear &= shares > CLEAR
            row[name] = [int(b) if c else None for b, c in zip(best, clear, strict=True)]
        rows.append(row)
    write_probes("encoder", rows)


@torch.no_grad()
def write_ranker_probes(tool: Path, model: Ranker) -> None:
    asked = [{"date": date, "text": text, "clauses": []} for date, text in PASSAGES]
    rows = []
    for row in seen_clauses(tool, asked):
        options, anchors = references.decide(*references.track(model, [references.story(row)]))
        clauses = [
            (clause["range"][0], clause["values"][option], labels.ANCHORS[anchor])
            for clause, option, anchor in zip(row["seen"], options[0], anchors[0], strict=True)
        ]
        rows.append({"date": row["date"], "text": row["text"], "clauses": clauses})
    write_probes("references", rows)
