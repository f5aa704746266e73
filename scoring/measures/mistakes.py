"""Each check's recall of the mistakes that planters.py makes in edited prose.

A trial is one change in one paragraph. Three paragraphs are kept before it: the document's first,
the first that tells of a birth, and the previous one. A trial is left out if its unchanged text
already draws the finding.
"""

import datetime
import random
import re
from collections.abc import Iterator

from ..data import Data
from ..errors import ScoringError
from ..formats import PROSE, Row
from ..program import Program
from ..scorecard import Scorecard
from .noise import is_edited
from .planters import PLANTERS, Change, Paragraph

MOST_TRIALS = 200
NO_CHANGE = Change(0, 0, "")


def day_of(document: Row) -> datetime.date | None:
    written = (document.get("date") or "")[:10]
    try:
        return datetime.date.fromisoformat(written) if len(written) == 10 else None
    except ValueError as error:
        raise ScoringError(f"{document['place']}: {written} is not a date") from error


def paragraphs(document: Row) -> Iterator[Paragraph]:
    parts = document["text"].split("\n\n")
    birth = next((n for n, text in enumerate(parts) if " born " in text), 0)
    day, markup = day_of(document), document.get("format") or "text"
    for n, text in enumerate(parts):
        if "then" in text or re.search(r"\d", text):
            before = "".join(parts[m] + "\n\n" for m in sorted({0, birth, n - 1}) if 0 <= m < n)
            yield Paragraph(before, text, day, markup, document["place"])


def trial_row(paragraph: Paragraph, change: Change) -> Row:
    text, shift = paragraph.before + paragraph.text, len(paragraph.before)
    start = shift + change.start
    return {
        "place": paragraph.place,
        "text": text[:start] + change.text + text[shift + change.end :],
        "date": paragraph.date and str(paragraph.date),
        "format": paragraph.format,
        "start": start,
        "end": start + len(change.text),
    }


def draws(code: str, rows: list[Row], program: Program) -> list[bool]:
    results = (result for _, result in program.on_rows("check", rows))
    return [any(f["code"] == code for f in result["diagnostics"]) for result in results]


def score_mistakes(data: Data, program: Program, card: Scorecard) -> None:
    documents = filter(is_edited, data.corpus(PROSE, "prose/*.SPLIT.jsonl"))
    prose = [paragraph for document in documents for paragraph in paragraphs(document)]
    for planter in PLANTERS:
        code = planter.__name__.replace("_", "-")
        trials = [(paragraph, change) for paragraph in prose for change in planter(paragraph)]
        trials = random.Random(1).sample(trials, min(len(trials), MOST_TRIALS))
        unchanged = [trial_row(paragraph, NO_CHANGE) for paragraph, _ in trials]
        changed = [
            trial_row(*trial)
            for trial, is_drawn in zip(trials, draws(code, unchanged, program), strict=True)
            if not is_drawn
        ]
        for row, is_found in zip(changed, draws(code, changed, program), strict=True):
            card.mark(f"mistakes.{code}", is_found)
            if not is_found:
                card.show_error(f"mistakes.{code}", row, row, "missed")
