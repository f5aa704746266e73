"""Measures the real program's speed and memory, and its peers' speed, as a Markdown table."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from . import command_line, python, reader, report, server, web, works
from .figures import Bench, Figure, NotRun
from .peers import PEERS
from .text import Corpus

ROOT = Path(__file__).parents[2]

ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "keys": server.keystrokes,
    "long-keys": server.long_keystrokes,
    "requests": server.requests,
    "open": server.opening,
    "memory": server.memory,
    "work": works.in_editor,
    "work-scaling": works.scaling,
    "throughput": command_line.throughput,
    "encoder": command_line.encoder,
    **{name: command_line.against(peer) for name, peer in PEERS.items()},
    "cores": command_line.cores,
    "scaling": command_line.scaling,
    "reader": reader.figures,
    "web": web.figures,
    "python": python.figures,
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python3 -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=f"all by default: {', '.join(ROWS)}")
    add("--thence", type=Path, default=ROOT / "build/release/thence", help="the program")
    add(
        "--text",
        type=Path,
        default=ROOT.parent / "shared/data/prose",
        help="a file or a folder of English prose: .txt, .md or .jsonl",
    )
    add("--patience", type=float, default=8, help="the most seconds for typing at one place")
    add("--work-words", type=int, default=500_000, help="the size of the work in 100 files")
    add("--write", action="store_true", help="put the table and the plot in docs/performance.md")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no such row: {', '.join(unknown)}. The rows are {', '.join(ROWS)}")
    if options.write and options.rows:
        parser.error("--write replaces the whole table, so it takes no rows")
    if not options.thence.is_file():
        parser.error(f"{options.thence} is missing: run scripts/setup, or give --thence")
    if not options.text.exists():
        parser.error(f"{options.text} is missing: give --text a million words of English prose")
    return options


def measure(name: str, bench: Bench) -> Iterator[Figure]:
    try:
        yield from ROWS[name](bench)
    except NotRun as reason:
        yield Figure(name, f"not run: {reason}")


def main() -> None:
    options = parse_options()
    os.environ["THENCE_READER"] = ""
    corpus = Corpus(options.text)
    if corpus.words == 0:
        sys.exit(f"{options.text} holds no .txt, .md or .jsonl file with words in it")
    started = time.perf_counter()
    lines = [f"Measured on {report.machine()}.", report.load(), "", report.HEAD]
    print(*lines, sep="\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            options.thence.resolve(), corpus, Path(scratch), options.patience, options.work_words
        )
        for name in options.rows or ROWS:
            for figure in measure(name, bench):
                lines.append(report.row(figure))
                print(lines[-1], flush=True)
    print(f"It took {time.perf_counter() - started:.0f} s.", file=sys.stderr)
    if options.write:
        report.rewrite(ROOT / "docs/performance.md", "\n".join(lines))
        (ROOT / "docs/performance.svg").write_text(report.plot(bench.curves), encoding="utf-8")


main()
