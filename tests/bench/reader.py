"""The reader's speed and size. Of the other rows, only the keystrokes have it on."""

import statistics
import subprocess
from collections.abc import Iterator

from . import command_line
from .editor import URIS, Editor
from .figures import Bench, Figure, milliseconds, percentile
from .keystrokes import BOOK
from .peers import PEERS

# Of the dense layers, for each piece. The last layer mostly works on a few pieces only.
PRODUCTS = 768 * 768 * (11 * 12 + 3)


def _questions(bench: Bench) -> Iterator[Figure]:
    def run(name: str, text: str = "") -> str:
        return subprocess.check_output([bench.program.with_name(name)], input=text, text=True)

    lines = run("thence-reader-bench", bench.book(BOOK)).splitlines()
    seconds, pieces = zip(*(map(float, line.split()) for line in lines), strict=True)
    usual, slow = statistics.median(seconds), percentile(seconds, 0.99)
    result = f"{milliseconds(usual)} at the median of {len(lines)}; 99% in {milliseconds(slow)}"
    yield Figure("one question to the reader", result, "under 150 ms", usual < 0.15)
    if peak := float(run("thence-encoder-bench").split()[0]):
        share = PRODUCTS * sum(pieces) / sum(seconds) / 1e9 / peak
        yield Figure("the whole reader", f"{share:.0%} of the int8 peak", "half", share >= 0.5)


def _editor(bench: Bench) -> Iterator[Figure]:
    with Editor(bench.program) as editor:
        editor.open(bench.book(BOOK))
        seconds = editor.ask("thence/settled", {"textDocument": {"uri": URIS["markdown"]}})
        yield Figure(f"until it has read {BOOK:,} words in the editor", f"{seconds:.1f} s")
        own = editor.megabytes() - editor.mapped_megabytes("thence.reader")
        yield Figure(
            "the server's memory then, beside its file", f"{own:.1f} MB", "80 MB", own <= 80
        )


def figures(bench: Bench) -> Iterator[Figure]:
    without = command_line.speed(bench, "check", command_line.CORPUS, repeats=2)
    with bench.reader_on():
        size = bench.reader_file.stat().st_size / 1e6
        yield Figure("the reader's file", f"{size:.1f} MB", "130 MB", size <= 130)
        yield from _questions(bench)
        share = command_line.speed(bench, "check", command_line.CORPUS, repeats=2) / without
        yield Figure(
            "`check`, `auto` against `off`", f"{share:.0%} of its speed", "80%", share >= 0.8
        )
        yield from _editor(bench)
        speed = command_line.speed(bench, "analyze", repeats=2)
        yield Figure("`analyze` with `auto`, one core", f"{speed:,.0f} words/s")
        ratio = speed / command_line.speed_of(PEERS["sutime"], bench)[0]
        yield Figure("that against SUTime", f"{ratio:.1f} times", "5 times", ratio >= 5)
