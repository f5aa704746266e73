"""The Python package, from the wheel in build/python, against the command line."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from . import command_line, peers
from .figures import Bench, Figure, NotRun, latency

WHEELS = Path(__file__).parents[2] / "build/python"
# Prints processor times: of single calls, of a batch, and of reading all its results.
TIMER = """
import json, re, sys, time
import thence

def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), time.process_time() - start

rows = [json.loads(line) for line in open(sys.argv[1], encoding="utf-8")]
sentences = [s for row in rows for s in re.findall(r"[A-Z][^.\\n]{40,200}[.]", row["text"])]
single = [timed(lambda: thence.analyze(s).events)[1] for s in sentences[:2000]]
batch = reading = float("inf")
for _ in range(3):
    results, seconds = timed(lambda: thence.analyze_many(rows, jobs=1))
    batch = min(batch, seconds)
    reading = min(reading, timed(lambda: [result.times for result in results])[1])
print(json.dumps([single, batch, reading]))
"""


def figures(bench: Bench) -> Iterator[Figure]:
    wheel = next(WHEELS.glob("*.whl"), None)
    if wheel is None:
        raise NotRun("`scripts/build-for python` builds it")
    folder = bench.scratch / "python"
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, folder], check=True)
    documents = bench.corpus.take(command_line.CORPUS)
    corpus = folder / "corpus.jsonl"
    corpus.write_text(peers.as_lines(documents), encoding="utf-8")
    timer = [sys.executable, "-c", TIMER, corpus]
    single, batch, reading = json.loads(subprocess.check_output(timer, cwd=folder))
    yield latency("Python, `analyze` of one sentence", single, 0.001)
    native = command_line.speed(bench, "analyze", command_line.CORPUS, 3)
    words = sum(document.words for document in documents)
    for what, seconds in (("of a corpus", batch), ("with every result read", batch + reading)):
        share = words / seconds / native
        result = f"{share:.0%} of the command line's speed"
        yield Figure(f"Python, `analyze_many` {what}", result, "90%", share >= 0.9)
