"""Where the programs and the data are, and how to run them."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from core.train.rows import ask

THENCE = Path(os.environ.get("THENCE", "build/release/thence"))
EXAMPLES = Path(os.environ.get("THENCE_EXAMPLES", "build/release/thence-examples"))
SHARED = Path(os.environ.get("THENCE_SHARED", "../shared"))
READER = Path("build/release/thence.reader")

needs_data = unittest.skipUnless((SHARED / "data").is_dir(), f"{SHARED / 'data'} is missing")
needs_timbl = unittest.skipUnless(shutil.which("timbl"), "timbl is missing")


def analyze(rows, *options):
    lines = "".join(
        json.dumps({"id": str(n)} | {k: row[k] for k in ("text", "date", "format") if k in row})
        + "\n"
        for n, row in enumerate(rows)
    )
    command = [THENCE, "analyze", "--input", "jsonl", "--format", "json", *options, "-"]
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def neighbours(instances, labels, ks, queries=None):
    """Our verdicts for each k. Without queries, each instance is left out in turn."""
    row = {"instances": instances, "labels": labels, "ks": ks}
    return next(ask(EXAMPLES, "neighbours", [row | ({"queries": queries} if queries else {})]))


def timbl(instances, labels, k, queries):
    with tempfile.TemporaryDirectory() as folder:
        train, test, out = (Path(folder, name) for name in ("train", "test", "out"))
        for path, rows, classes in (
            (train, instances, labels),
            (test, queries, [0] * len(queries)),
        ):
            lines = (" ".join(map(str, [*row, c])) for row, c in zip(rows, classes, strict=True))
            path.write_text("\n".join(lines) + "\n")
        command = ["timbl", "-f", train, "-t", test, "-o", out, "-a0", "-mO", "-w1", f"-k{k}"]
        subprocess.run(command, capture_output=True, check=True)
        return [int(line.split()[-1]) for line in out.read_text().splitlines()]
