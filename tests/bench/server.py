"""The language server's latency and memory."""

import itertools
import random
import re
import statistics
import time
from collections.abc import Generator, Iterator

from .editor import URIS, Editor, Json, columns
from .figures import Bench, Figure, NotRun, latency, milliseconds, percentile
from .processes import processor_seconds

BOOK = 100_000
SHELF = 1_000_000
PAGE = 500
SCREEN_LINES = 40
KEY_CURVE = "keystroke, 99%"
MARKUPS = {"markdown": "Markdown", "plaintext": "plain text"}

# \b is Backspace. Each place has its own words, so that no version is found in the cache.
TYPED = {
    "start": " The ferry first sailed on 4 May 1921, and it has run daily since tehn\b\b\bhen."
    "\n\n\b\b\n\nTwo years later the pier burned down. Then the owners built a longer one.",
    "middle": " She left Lisbon in March 1987 and by then had sold the hosue\b\b\buse for good."
    "\n\n\b\b\n\nOn Friday, 12 June 1987, she wrote home, and then she waited three weeks.",
    "end": " The council met at 9:30 am on 2 October 2019; until then nobdoy\b\b\body knew."
    "\n\n\b\b\n\nIt will vote again next spring. If it agrees, then work starts in 2021.",
}


def paragraph_ends(lines: list[str]) -> list[int]:
    """The lines that end a sentence and a paragraph."""
    found = [
        number
        for number, (line, following) in enumerate(itertools.pairwise(lines))
        if line.endswith(".") and not following
    ]
    if not found:
        raise NotRun("no paragraph of the text ends with a full stop")
    return found


def type_keys(editor: Editor, lines: list[str], line: int, keys: str) -> Iterator[float]:
    """Types at the end of a line, a key at a time, and at last deletes what it typed."""
    cursors: list[Json] = [{"line": line, "character": columns(lines[line])}]
    try:
        for key in keys:
            at = cursors[-1]
            if key == "\b":
                cursors.pop()
                yield editor.edit(cursors[-1], at, "")
                continue
            moved = (at["line"] + 1, 0) if key == "\n" else (at["line"], at["character"] + 1)
            cursors.append({"line": moved[0], "character": moved[1]})
            yield editor.edit(at, at, key)
    finally:
        editor.edit(cursors[0], cursors[-1], "")


def within(seconds: float, times: Iterator[float]) -> list[float]:
    deadline = time.perf_counter() + seconds
    return list(itertools.takewhile(lambda _: time.perf_counter() < deadline, times))


def keystrokes_in(bench: Bench, words: int, markup: str) -> dict[str, list[float]]:
    book = bench.book(words, markup)
    lines = book.split("\n")
    ends = paragraph_ends(lines)
    places = {"start": ends[0], "middle": ends[len(ends) // 2], "end": ends[-1]}
    with Editor(bench.program) as editor:
        sent = editor.open(book, markup)
        bench.curves.setdefault("cold open", {}).setdefault(words, editor.analysed() - sent)
        times = {
            place: within(bench.patience, type_keys(editor, lines, line, TYPED[place]))
            for place, line in places.items()
        }
    if not all(times.values()):
        raise NotRun(f"one keystroke took over {bench.patience} s")
    every = list(itertools.chain(*times.values()))
    bench.curves.setdefault(KEY_CURVE, {}).setdefault(words, percentile(every, 0.99))
    return times


def keystrokes(bench: Bench) -> Iterator[Figure]:
    for markup, name in MARKUPS.items():
        for place, times in keystrokes_in(bench, BOOK, markup).items():
            yield latency(f"keystroke at the {place} of {BOOK:,} words, {name}", times, 0.010)


def long_keystrokes(bench: Bench) -> Iterator[Figure]:
    for words in (1_000, 10_000, BOOK):
        keystrokes_in(bench, words, "markdown")
    for markup, name in MARKUPS.items():
        for place, times in keystrokes_in(bench, SHELF, markup).items():
            yield latency(f"keystroke at the {place} of {SHELF:,} words, {name}", times, 0.030)
    ratio = bench.curves[KEY_CURVE][SHELF] / bench.curves[KEY_CURVE][BOOK]
    measure = f"keystroke in {SHELF:,} words against {BOOK:,}, Markdown, 99%"
    yield Figure(measure, f"{ratio:.1f} times", "3 times", ratio <= 3)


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
    for kind in sorted(warm):
        yield latency(f"{kind}, once analysed", warm[kind], 0.005)
    for kind in sorted(cold):
        yield latency(f"{kind}, during a cold open", cold[kind], 0.050)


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
