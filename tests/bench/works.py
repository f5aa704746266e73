"""A work of many files: in the editor, and against its size on the command line."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path

from .editor import Editor
from .figures import Bench, Figure, growth, latency, milliseconds
from .keystrokes import TYPED, paragraph_ends, type_keys, within
from .processes import run
from .server import size

FILES = 100
MOST_FILES = 1_000
# The first file's year decides whether the last file has a finding.
BIRTH = "Ottoline Quarrendon was born in 1850."
AGE = "In 1880, at the age of 30, Ottoline Quarrendon sailed for Lisbon."


def _write(folder: Path, texts: list[str]) -> list[Path]:
    folder.mkdir()
    (folder / "thence.toml").write_text('[[works]]\nfiles = ["*.md"]\n')
    paths = [folder / f"{number}.md" for number in range(1, len(texts) + 1)]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def _chapters(bench: Bench, words: int, files: int) -> list[str]:
    paragraphs = bench.book(words).split("\n\n")
    share = sum(map(len, paragraphs)) / files
    chapters = [""] * files
    before = 0
    for paragraph in paragraphs:
        chapters[min(int(before / share), files - 1)] += paragraph + "\n\n"
        before += len(paragraph)
    return chapters


def _to_other_file(editor: Editor, other: str) -> Iterator[float]:
    """Changes a digit of the birth, back and forth."""
    digit = BIRTH.index("50")
    start, end = ({"line": 0, "character": at} for at in (digit, digit + 1))
    for key in itertools.cycle("35"):
        sent = time.perf_counter()
        editor.edit(start, end, key)
        yield editor.published(other) - sent


def in_editor(bench: Bench) -> Iterator[Figure]:
    work = f"{bench.work_words:,} words in {FILES} files"
    chapters = _chapters(bench, bench.work_words, FILES)
    chapters[0] = f"{BIRTH}\n\n{chapters[0]}"
    chapters[-1] += f"{AGE}\n"
    first, *_, last = (path.as_uri() for path in _write(bench.scratch / "work", chapters))
    settled = {"textDocument": {"uri": first}}
    with Editor(bench.program) as editor:
        sent = editor.open(chapters[0], uri=first)
        editor.ask("thence/settled", settled)
        cold = time.perf_counter() - sent
        yield Figure(f"cold open of {work}", milliseconds(cold), "under 4,000 ms", cold < 4)
        time.sleep(0.5)
        yield size(f"memory with {work}", editor.megabytes(), 150)
        editor.forget_published()
        across = within(bench.patience, _to_other_file(editor, last))
        lines = chapters[0].split("\n")
        keys = type_keys(editor, lines, paragraph_ends(lines)[-1], TYPED["start"])
        yield latency(
            f"keystroke to its file's findings, in {work}", within(bench.patience, keys), 0.010
        )
        yield latency(f"keystroke to another file's findings, in {work}", across, 0.100)


def _lives(people: int) -> list[str]:
    """Each is born in one file, and has an age in another."""
    syllables = itertools.product(
        *[("ba", "de", "ki", "lo", "mu", "na", "pe", "ri", "so", "tu")] * 4
    )
    names = [f"{a}{b}n {c}{d}{a}ck".title() for a, b, c, d in itertools.islice(syllables, people)]
    births = [f"{name} was born in {1700 + n % 200}." for n, name in enumerate(names)]
    ages = [f"In {1730 + n % 200}, aged 30, {name} left." for n, name in enumerate(names)]
    return ["\n\n".join(lines[part::5]) for lines in (births, ages) for part in range(5)]


def scaling(bench: Bench) -> Iterator[Figure]:
    words, people = bench.work_words, bench.work_words // 50
    for what, most, small, large in (
        (
            "files",
            MOST_FILES,
            _chapters(bench, words // 10, MOST_FILES // 10),
            _chapters(bench, words, MOST_FILES),
        ),
        ("people", people, _lives(people // 10), _lives(people)),
    ):
        seconds = []
        for name, texts in (("small", small), ("large", large)):
            folder = _write(bench.scratch / f"{what}-{name}", texts)[0].parent
            seconds.append(run([bench.program, "check", folder], repeats=2).processor)
        yield growth(f"{what} of a work, to {most:,}", seconds[1] / seconds[0])
