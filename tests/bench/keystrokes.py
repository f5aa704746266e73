"""The time from a keystroke to its findings, and to the update of an open timeline."""

import contextlib
import itertools
import statistics
import time
from collections.abc import Generator, Iterator

from . import shapes
from .editor import URIS, Editor, Json, columns
from .figures import Bench, Figure, NotRun, latency, milliseconds, percentile

BOOK = 100_000
SHELF = 1_000_000
# Each shape, by its name in the table, with its markup.
DOCUMENTS = {
    "a book in Markdown": ("book", "markdown"),
    "a book in plain text": ("book", "plaintext"),
    "a chat": ("chat", "plaintext"),
    "a log": ("log", "plaintext"),
    "a table": ("table", "markdown"),
    "a genealogy": ("genealogy", "plaintext"),
}

# \b is Backspace.
NEW_PARAGRAPH = "\n\n\b\b\n\n"
NEW_LINE = "\n\b\n"
# Each place has its own words, so that no version is found in the cache.
TYPED = {
    "start": " The ferry first sailed on 4 May 1921, and it has run daily since tehn\b\b\bhen."
    f"{NEW_PARAGRAPH}Two years later the pier burned down. Then the owners built a longer one.",
    "middle": " She left Lisbon in March 1987 and by then had sold the hosue\b\b\buse for good."
    f"{NEW_PARAGRAPH}On Friday, 12 June 1987, she wrote home, and then she waited three weeks.",
    "end": " The council met at 9:30 am on 2 October 2019; until then nobdoy\b\b\body knew."
    f"{NEW_PARAGRAPH}It will vote again next spring. If it agrees, then work starts in 2021.",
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


def type_keys(
    editor: Editor, lines: list[str], line: int, keys: str
) -> Generator[float, None, None]:
    """Types at the end of a line or its last cell, a key at a time, and then deletes it all."""
    cursors: list[Json] = [{"line": line, "character": columns(lines[line].removesuffix(" |"))}]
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
    """The times until the deadline, with the one that crosses it, which may be the slowest."""
    deadline = time.perf_counter() + seconds
    taken = []
    for took in times:
        taken.append(took)
        if time.perf_counter() >= deadline:
            break
    return taken


def _typing(editor: Editor, text: str) -> Iterator[Iterator[float]]:
    """The keystrokes at the start, the middle and the end."""
    lines = text.split("\n")
    has_paragraphs = "" in lines[:-1]
    # The first two lines of a table are its head.
    ends = paragraph_ends(lines) if has_paragraphs else range(2, len(lines) - 1)
    for line, keys in zip((ends[0], ends[len(ends) // 2], ends[-1]), TYPED.values(), strict=True):
        typed = keys if has_paragraphs else keys.replace(NEW_PARAGRAPH, NEW_LINE)
        with contextlib.closing(type_keys(editor, lines, line, typed)) as times:
            yield times


def keystrokes_in(bench: Bench, text: str, markup: str) -> tuple[float, list[float]]:
    """The seconds that it took to open, and those of each keystroke."""
    with Editor(bench.program) as editor:
        sent = editor.open(text, markup)
        opened = editor.analysed() - sent
        return opened, [t for keys in _typing(editor, text) for t in within(bench.patience, keys)]


def _measure(bench: Bench, shape: str, markup: str, words: int) -> list[float]:
    text = bench.book(words, markup) if shape == "book" else shapes.made_up(shape, words)
    with bench.reader_on() if bench.has_reader else contextlib.nullcontext():
        opened, times = keystrokes_in(bench, text, markup)
    if (shape, markup) == ("book", "markdown"):
        bench.curves.setdefault("cold open", {})[words] = opened
        bench.curves.setdefault("keystroke, 99%", {})[words] = percentile(times, 0.99)
    return times


def _figures(bench: Bench, words: int, limit: float) -> Iterator[Figure]:
    for name, (shape, markup) in DOCUMENTS.items():
        measure = f"keystroke in {name}, {words:,} words"
        measure += "" if bench.has_reader else ", no reader"
        try:
            yield latency(measure, _measure(bench, shape, markup, words), limit)
        except NotRun as reason:
            yield Figure(measure, f"not run: {reason}")


def in_books(bench: Bench) -> Iterator[Figure]:
    for words in (1_000, 10_000):  # For the plot.
        _measure(bench, "book", "markdown", words)
    yield from _figures(bench, BOOK, 0.005)


def in_shelves(bench: Bench) -> Iterator[Figure]:
    yield from _figures(bench, SHELF, 0.015)


def timeline(bench: Bench) -> Iterator[Figure]:
    book = bench.book(BOOK)
    document = {"textDocument": {"uri": URIS["markdown"]}}
    with Editor(bench.program) as editor:

        def update() -> float:
            previous = (editor.result or {}).get("resultId", "")
            return editor.ask("thence/timeline", document | {"previousResultId": previous})

        editor.open(book)
        editor.analysed()
        whole = statistics.median(editor.ask("thence/timeline", document) for _ in range(3))
        yield Figure(f"the whole timeline of {BOOK:,} words", milliseconds(whole))
        update()
        times = [
            seconds
            for keys in _typing(editor, book)
            for seconds in within(2 * bench.patience, (update() for _ in keys))
        ]
        yield latency("updating it after a keystroke", times, 0.020)
