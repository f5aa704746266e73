"""Collects the figures of one measure, and shows the errors behind them."""

import sys
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from .formats import Row

CONTEXT = 120  # The characters that are shown to each side of an error.


class Figure(NamedTuple):
    name: str
    value: float
    items: int


@dataclass
class Share:
    """How many of some items were right."""

    right: int = 0
    items: int = 0

    def add(self, is_right: object) -> None:
        self.right += bool(is_right)
        self.items += 1

    def percent(self) -> float:
        return 100 * self.right / self.items if self.items else 0


class FScore:
    """Recall is over the labelled items, and precision over those that the program gave."""

    def __init__(self) -> None:
        self.recall = Share()
        self.precision = Share()

    def figure(self, name: str) -> Figure:
        recall, precision = self.recall.percent(), self.precision.percent()
        mean = 2 * recall * precision / (recall + precision) if recall else 0
        return Figure(name, mean, self.recall.items)


class Scorecard:
    def __init__(self, most_errors: int) -> None:
        self._most_errors = most_errors
        self._errors = Counter[str]()
        self._shares: dict[str, Share] = {}
        self._others: list[Figure] = []

    def mark(self, name: str, is_right: object) -> None:
        """Counts one item towards the percentage of this name."""
        self._shares.setdefault(name, Share()).add(is_right)

    def add(self, figure: Figure) -> None:
        """A figure over no items means nothing, and is left out."""
        if figure.items:
            self._others.append(figure)

    def show_error(self, name: str, row: Row, span: Row, problem: str) -> None:
        self._errors[name] += 1
        if self._errors[name] > self._most_errors:
            return
        text, start, end = row["text"], span.get("start", 0), span.get("end", 0)
        before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
        excerpt = f"{before}«{text[start:end]}»{after}" if span else text
        print(f"{row['place']}: {name}: {problem}\n   ", *excerpt.split(), file=sys.stderr)

    def figures(self) -> list[Figure]:
        shares = [Figure(name, s.percent(), s.items) for name, s in self._shares.items()]
        return sorted(shares + self._others)
