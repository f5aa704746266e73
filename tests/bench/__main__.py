"""Measures the real program's speed and memory, and its peers' speed, as a Markdown table."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from . import command_line, keystrokes, python, reader, report, server, web, works
from .figures import Bench, Figure, NotRun
from .peers import PEERS
from .text import Corpus

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/performance.md"

ROWS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "keys": keystrokes.in_books,
    "long-keys": keystrokes.in_shelves,
    "timeline": keystrokes.timeline,
    "requests": server.requests,
    "open": server.opening,
    "memory": server.memory,
    "work": works.in_editor,
    "work-scaling": works.scaling,
    "throughput": command_line.throughput,
    "against": command_line.other_build,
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
    add("rows", nargs="*", metavar="NAME", help=f"all by default: {', '.join(ROWS)}")
    add("--thence", type=Path, default=ROOT / "build/release/thence", help="the program")
    add(
        "--text",
        type=Path,
        default=ROOT.parent / "shared/data/prose",
        help="a file or a folder of English prose: .txt, .md or .jsonl",
    )
    add("--patience", type=float, default=3, help="the most seconds for typing at one place")
    add("--work-words", type=int, default=500_000, help="the size of the work in 100 files")
    add("--against", type=Path, metavar="PROGRAM", help="another build of thence, to compare with")
    add("--label", default="another build", help="its name in the table, such as its commit")
    add("--write", action="store_true", help="replace these rows in docs/performance.md")
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"no such name: {', '.join(unknown)}. The names are {', '.join(ROWS)}")
    if options.write and options.rows and report.read_table(PAGE).machine != report.machine():
        parser.error("the table is from another machine, so --write must replace all of its rows")
    if options.against and not options.against.is_file():
        parser.error(f"--against: {options.against} is missing")
    if not options.thence.is_file():
        parser.error(f"{options.thence} is missing: run scripts/setup, or give --thence")
    if not options.text.exists():
        parser.error(f"{options.text} is missing: give --text a million words of English prose")
    return options


def measure(name: str, bench: Bench) -> Iterator[Figure]:
    try:
        yield from ROWS[name](bench)
    except NotRun as reason:
        yield Figure("", f"not run: {reason}")


def main() -> None:
    options = parse_options()
    os.environ["THENCE_READER"] = ""
    corpus = Corpus(options.text)
    if corpus.words == 0:
        sys.exit(f"{options.text} holds no .txt, .md or .jsonl file with words in it")
    started = time.perf_counter()
    table = report.Table(report.machine(), os.getloadavg()[0])
    print(table.head(), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            program=options.thence.resolve(),
            corpus=corpus,
            scratch=Path(scratch),
            patience=options.patience,
            work_words=options.work_words,
            other=options.against and options.against.resolve(),
            other_name=options.label,
        )
        for name in options.rows or ROWS:
            lines = table.groups[name] = []
            for figure in measure(name, bench):
                lines.append(report.row("" if lines else f"`{name}`", figure))
                print(lines[-1], flush=True)
    print(f"It took {time.perf_counter() - started:.0f} s.", file=sys.stderr)
    if not options.write:
        return
    if options.rows:
        kept = report.read_table(PAGE)
        table = report.Table(table.machine, max(table.load, kept.load), kept.groups | table.groups)
    report.write_table(PAGE, table, ROWS)
    if bench.curves:
        report.write_plot(PAGE.with_suffix(".svg"), bench.curves)


main()
