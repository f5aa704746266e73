"""Recall of "then" typed for "than" and the reverse, planted in paragraphs of edited plain text."""

import random
import re
from collections.abc import Iterator

from ..data import Data
from ..formats import PROSE, Row
from ..matching import best_match, is_warning
from ..program import Program
from ..scorecard import Scorecard
from .noise import is_edited

MOST_TRIALS = 500


def swapped(documents: list[Row], typed: str, meant: str) -> Iterator[Row]:
    for document in documents:
        for paragraph in document["text"].split("\n\n"):
            for word in re.finditer(rf"\b{meant}\b", paragraph):
                start, end = word.span()
                text = paragraph[:start] + typed + paragraph[end:]
                yield {"place": document["place"], "text": text, "start": start, "end": end}


def score_swaps(data: Data, program: Program, card: Scorecard) -> None:
    prose = data.corpus(PROSE, "prose/*.SPLIT.jsonl")
    plain = [row for row in prose if is_edited(row) and row.get("format") in (None, "text")]
    for typed, meant in (("then", "than"), ("than", "then")):
        code, trials = f"{typed}-{meant}", list(swapped(plain, typed, meant))
        trials = random.Random(1).sample(trials, min(len(trials), MOST_TRIALS))
        for trial, result in program.on_rows("check", trials):
            warnings = (f for f in result["diagnostics"] if f["code"] == code and is_warning(f))
            warning = best_match(trial, warnings)
            card.mark(f"swaps.{code}", warning)
            if not warning:
                card.show_error(f"swaps.{code}", trial, trial, "missed")
