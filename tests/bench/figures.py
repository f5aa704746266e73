"""What a benchmark is given, and what it reports."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .text import Corpus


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
    # For the plot: seconds by number of words, for each line.
    curves: dict[str, dict[int, float]] = field(default_factory=dict)
    peer_speeds: dict[str, float] = field(default_factory=dict)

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
