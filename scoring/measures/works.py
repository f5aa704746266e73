"""Works of several files: planted slips, false findings, and the order and dates of events."""

import re
from collections import Counter
from itertools import combinations
from pathlib import Path

from ..data import Data, find_files, parse_row, read_text
from ..errors import ScoringError
from ..formats import WORK, Row
from ..matching import best_match, claims_mistake, describe, event_date, lies_within, story_day
from ..program import Program
from ..scorecard import Figure, Scorecard
from .slips import mark_slip, with_slip


class Work:
    """NAME.json labels the Markdown files in the folder NAME."""

    def __init__(self, path: Path) -> None:
        self._path = path
        chapters = sorted(path.with_suffix("").glob("*.md"))
        if not chapters:
            raise ScoringError(f"{path}: {path.with_suffix('')} has no .md files")
        self.files = {chapter.name: read_text(chapter) for chapter in chapters}
        labels = parse_row(read_text(path), WORK, str(path))
        self.slips = [self._located(slip) for slip in labels["slips"]]
        self.events = [self._located(event) for event in labels["events"]]

    def document(self, file: str) -> Row:
        return {"place": str(self._path.with_suffix("") / file), "text": self.files[file]}

    def _located(self, label: Row) -> Row:
        """Adds the span of the words that the label's quote marks."""
        file, quote = label["file"], label["quote"]
        parts = re.fullmatch("([^«»]*)«([^«»]*)»([^«»]*)", quote)
        if not parts:
            raise ScoringError(f"{self._path}: {quote!r} must mark its words once with « and »")
        offset = self.files.get(file, "").find("".join(parts.groups()))
        if offset < 0:
            raise ScoringError(f"{self._path}: {quote!r} is not in {file}")
        start = offset + len(parts[1])
        return label | {"start": start, "end": start + len(parts[2])}


def score_works(data: Data, program: Program, card: Scorecard) -> None:
    works = [Work(path) for path in find_files(data.case_folder, "works/*.json")]
    false_findings = 0
    for work in works:
        clean = program.on_work("check", work.files)
        for result in clean:
            for finding in filter(claims_mistake, result["diagnostics"]):
                false_findings += 1
                card.show_error(
                    "works.false", work.document(result["id"]), finding, describe(finding)
                )
        for slip in work.slips:
            file = slip["file"]
            changed = program.on_work(
                "check", work.files | {file: with_slip(work.files[file], slip)}
            )
            mark_slip("works", slip, work.document(file), clean, changed, card)
        score_timeline(work, program.on_work("timeline", work.files)[0], card)
    card.add(Figure("works.false_findings", false_findings, len(works)))


def score_timeline(work: Work, timeline: Row, card: Scorecard) -> None:
    """The labels are in order of time. A pair is wrong if the timeline lacks either event."""
    rows = [event | {"row": index} for index, event in enumerate(timeline["events"])]
    events = [
        best_match(
            label, (row for row in rows if (row.get("file") or timeline["id"]) == label["file"])
        )
        for label in work.events
    ]
    for earlier, later in combinations(events, 2):
        card.mark("works.order", earlier and later and earlier["row"] < later["row"])
    pairs = list(zip(work.events, events, strict=True))
    shifts = [day_shift(label, event) for label, event in pairs]
    # The labels may count from another day than the program, so the commonest shift is right.
    counts = Counter(shift for shift in shifts if shift is not None)
    usual_shift = max(counts, key=counts.__getitem__, default=0)
    for (label, event), shift in zip(pairs, shifts, strict=True):
        if label.get("value"):
            name, is_right = "works.dated", lies_within(event_date(event), label["value"])
            problem = f"{event_date(event)} for {label['value']}"
        elif label.get("day") is not None:
            name, is_right = "works.day", shift == usual_shift
            problem = f"day {story_day(event)} for {label['day'] + usual_shift}"
        else:
            continue
        card.mark(name, is_right)
        if not is_right:
            card.show_error(name, work.document(label["file"]), label, problem)


def day_shift(label: Row, event: Row) -> int | None:
    day = story_day(event)
    return None if day is None or label.get("day") is None else day - label["day"]
