"""The language server's answers to requests, its start and its memory."""

import itertools
import random
import re
import statistics
import time
from collections.abc import Generator, Iterator

from .editor import URIS, Editor, Json, columns
from .figures import Bench, Figure, NotRun, latency, milliseconds, percentile
from .keystrokes import BOOK, paragraph_ends, type_keys, within
from .processes import processor_seconds

PAGE = 500
SCREEN_LINES = 40


def _questions(book: str) -> Iterator[tuple[str, str, Json]]:
    """Each kind in turn, without end, at years and "then"s all over the book."""
    lines = book.split("\n")
    spots = [
        (number, columns(line[: found.start()]))
        for number, line in enumerate(lines)
        for found in re.finditer(r"\b(then|1[6-9]\d\d|20\d\d)\b", line)
    ]
    if not spots:
        raise NotRun('the text has no year and no "then"')
    choose = random.Random(1).choice
    document = {"textDocument": {"uri": URIS["markdown"]}}
    while True:
        line, character = choose(spots)
        at = {"line": line, "character": character}
        yield "hover", "textDocument/hover", document | {"position": at}
        cursor = {"range": {"start": at, "end": at}, "context": {"diagnostics": []}}
        yield "code actions", "textDocument/codeAction", document | cursor
        top = choose(spots)[0]
        screen = {
            "start": {"line": top, "character": 0},
            "end": {"line": min(top + SCREEN_LINES, len(lines) - 1), "character": 0},
        }
        yield "a screen of hints", "textDocument/inlayHint", document | {"range": screen}


def requests(bench: Bench) -> Iterator[Figure]:
    book = bench.book(BOOK)
    cold: dict[str, list[float]] = {}
    warm: dict[str, list[float]] = {}
    questions = _questions(book)
    next(questions)  # The search of the book must not delay the first question.
    for _ in range(5):
        with Editor(bench.program) as editor:
            editor.open(book)
            while editor.analysed_at is None:
                kind, method, params = next(questions)
                cold.setdefault(kind, []).append(editor.ask(method, params))
                time.sleep(0.01)
            for kind, method, params in itertools.islice(questions, 300):
                warm.setdefault(kind, []).append(editor.ask(method, params))
    for when, kinds, limit in (("once analysed", warm, 0.005), ("during a cold open", cold, 0.050)):
        slowest = max(kinds.values(), key=lambda times: percentile(times, 0.99))
        yield latency(f"hover, code actions or hints, {when}", slowest, limit)


def opening(bench: Bench) -> Iterator[Figure]:
    def seconds(text: str) -> float:
        with Editor(bench.program) as editor:
            editor.open(text)
            return editor.analysed() - editor.started

    for measure, words, repeats, limit in (
        (f"start to first diagnostics on {PAGE} words", PAGE, 15, 0.050),
        (f"start and cold open of {BOOK:,} words", BOOK, 3, 1.5),
    ):
        text = bench.book(words)
        usual = statistics.median(seconds(text) for _ in range(repeats))
        yield Figure(measure, milliseconds(usual), f"under {limit * 1000:,.0f} ms", usual < limit)


def _edits(editor: Editor, book: str) -> Generator[float, None, None]:
    """Without end, and never the same sentence twice."""
    lines = book.split("\n")
    ends = paragraph_ends(lines)
    choose = random.Random(2).choice
    for number in itertools.count(2):
        keys = f" Some {number} ships left in {1700 + number}, and then the port shut.\n\nIt"
        yield from type_keys(editor, lines, choose(ends), keys)


def size(measure: str, megabytes: float, limit: int) -> Figure:
    return Figure(measure, f"{megabytes:.1f} MB", f"{limit} MB", megabytes <= limit)


def memory(bench: Bench) -> Iterator[Figure]:
    book = bench.book(BOOK)
    with Editor(bench.program) as editor:
        time.sleep(0.2)
        yield size("memory, idle", editor.megabytes(), 30)
        editor.open(book)
        editor.analysed()
        time.sleep(0.5)
        yield size(f"memory with {BOOK:,} words", editor.megabytes(), 60)
        before = processor_seconds(editor.pid)
        time.sleep(2)
        idle = processor_seconds(editor.pid) - before
        yield Figure("processor time in 2 s of rest", milliseconds(idle), "none", idle == 0)

        edits = _edits(editor, book)
        sizes, done = [], 0
        for count in (1_000, 9_000):
            done += len(within(count / 1000 * bench.patience, itertools.islice(edits, count)))
            time.sleep(0.2)
            sizes.append((done, editor.megabytes()))
        edits.close()
        (first, early), (last, late) = sizes
        yield size(f"memory after {last:,} edits", late, 60)
        growth = late - early
        measure = f"growth from edit {first:,} to edit {last:,}"
        yield Figure(measure, f"{growth:+.1f} MB", "under 1 MB", growth < 1)
        yield Figure("most memory at any time", f"{editor.megabytes('VmHWM'):.1f} MB")
