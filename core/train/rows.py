"""Reads the data's files, and asks thence-examples what the analysis sees in them."""

import gzip
import json
import re
import subprocess
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
MORE_LABELS = Path(__file__).parent / "more_labels"
NEWS = ("reuters", "wikinews")


def read_jsonl(path: Path) -> Iterator[Row]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def is_set_aside(document: str) -> bool:
    """A third of the training prose is held out from the fact models, to measure the checks."""
    return zlib.crc32(document.encode()) % 3 == 0


def training_prose(data: Path) -> list[Row]:
    files = sorted((data / "prose").glob("*.train.jsonl"))
    return [row for file in files for row in read_jsonl(file) if not is_set_aside(row["id"])]


def read_conllu(path: Path) -> Iterator[Row]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
        if rows:
            names = {"words": 1, "upos": 3, "xpos": 4, "rel": 7}
            columns = {name: [r[n] for r in rows] for name, n in names.items()}
            yield {**columns, "head": [int(r[6]) for r in rows]}


def ask(tool: Path, job: str, rows: Iterable[Row]) -> Iterator[Any]:
    lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
    done = subprocess.run([tool, job], input=lines, stdout=subprocess.PIPE, check=True)
    return map(json.loads, done.stdout.splitlines())


def byte_range(text: str, span: Row) -> tuple[int, int]:
    """The data counts code points, and the analysis bytes."""
    return len(text[: span["start"]].encode()), len(text[: span["end"]].encode())


def overlap(a: tuple[int, int], b: tuple[int, int]) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def same_value(a: str | None, b: str | None) -> bool:
    """Whether two TIMEX3 values are equal, ignoring zones and how a whole hour is written."""

    def plain(value: str) -> str:
        day, _, clock = value.partition("T")
        return day + "T" + re.sub(r"(:00)*(Z|[+-][\d:]+)?$", "", clock)

    return bool(a and b and plain(a) == plain(b))


def seen_thens(tool: Path, rows: Iterable[Row]) -> list[Row]:
    """The rows of data/then, each with the analysis's features for its "then" under "seen"."""
    listed = list(rows)
    asked = ({**row, "start": byte_range(row["text"], row)[0]} for row in listed)
    answers = zip(listed, ask(tool, "then", asked), strict=True)
    return [{**row, "seen": seen} for row, seen in answers if seen]


def seen_clauses(tool: Path, rows: Iterable[Row]) -> list[Row]:
    """The rows of data/clauses, each with its clauses under "seen". Most have a "gold" label."""
    listed = [{"format": "text", **row} for row in rows]
    for row, seen in zip(listed, ask(tool, "clauses", listed), strict=True):
        row["seen"] = seen
        current = row["date"] or "PRESENT_REF"
        visited = {current}
        for gold in row["clauses"]:
            value = gold["reference"] or current
            move = "keep" if value == current else "revert" if value in visited else "shift"
            current = value
            visited.add(value)
            place = byte_range(row["text"], gold)
            for clause in seen:
                if overlap(place, clause["range"]):
                    clause["gold"] = {**gold, "move": move}
    return listed


def with_text(data: Path, path: Path) -> list[Row]:
    """Reads labels that point into the training prose, shaped like data/then or data/clauses."""
    labelled = list(read_jsonl(path))
    wanted = {row["doc"] for row in labelled}
    prose = (row for file in (data / "prose").glob("*.train.jsonl") for row in read_jsonl(file))
    documents = {row["id"]: row for row in prose if row["id"] in wanted}
    keys = ("start", "end", "anchor", "reference")
    rows = []
    for row in labelled:
        document = documents[row["doc"]]
        text = document["text"][row["offset"] : row["offset"] + row["length"]]
        clauses = [dict(zip(keys, clause, strict=True)) for clause in row.get("clauses", [])]
        rows.append({**document, **row, "text": text, "clauses": clauses})
    return rows
