"""What a benchmark is given, and what it reports."""

import contextlib
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .text import Corpus

# For the plot: seconds by number of words, for each line.
Curves = dict[str, dict[int, float]]


class NotRun(Exception):
    """A measure cannot be taken here. The message says why."""


@dataclass
class Figure:
    measure: str
    result: str
    reach: str = ""
    met: bool | None = None  # None where there is nothing to reach.


@dataclass
class Bench:
    program: Path
    corpus: Corpus
    scratch: Path
    # The most seconds for one series of edits, so that a slow build still ends.
    patience: float
    work_words: int
    other: Path | None  # Another build of thence, to compare with.
    other_name: str
    curves: Curves = field(default_factory=dict)
    # Words a second, and how it was warmed up.
    peer_speeds: dict[str, tuple[float, str]] = field(default_factory=dict)

    @property
    def reader_file(self) -> Path:
        return self.program.with_name("thence.reader")

    @property
    def has_reader(self) -> bool:
        return self.reader_file.is_file()

    @contextlib.contextmanager
    def reader_on(self) -> Iterator[None]:
        """The programs that are started outside this have no reader."""
        if not self.has_reader:
            raise NotRun("the reader is not installed")
        os.environ["THENCE_READER"] = str(self.reader_file)
        try:
            yield
        finally:
            os.environ["THENCE_READER"] = ""

    def book(self, words: int, markup: str = "markdown") -> str:
        if self.corpus.words < words:
            raise NotRun(f"it needs {words:,} words, and the text has {self.corpus.words:,}")
        return self.corpus.book(words, markup)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def latency(measure: str, seconds: Sequence[float], limit: float) -> Figure:
    slow, usual = percentile(seconds, 0.99), percentile(seconds, 0.5)
    result = f"{milliseconds(slow)} (median {milliseconds(usual)} of {len(seconds):,})"
    return Figure(measure, result, f"99% under {limit * 1000:.0f} ms", slow < limit)


def growth(what: str, ratio: float) -> Figure:
    return Figure(f"ten times the {what}", f"{ratio:.1f} times the time", "11 times", ratio <= 11)
