"""Short passages that are right or wrong as a whole: mistakes, and their innocent near misses."""

import re
from collections.abc import Iterator

from ..data import Data
from ..formats import CHECK, FAULT, Row
from ..matching import (
    best_match,
    claims_mistake,
    describe,
    event_date,
    is_warning,
    occurrences,
    overlaps,
    same_value,
)
from ..program import Program
from ..scorecard import Scorecard

ALTERNATIVES = re.compile("«(?P<right>[^«»]*)[|](?P<wrong>[^«»|]*)»")
# How many characters longer than the quoted words an expected finding may be.
MOST_EXCESS = 40


def false_times(row: Row, result: Row) -> Iterator[str]:
    for words in row.get("no_times") or []:
        if best_match(occurrences(row, words)[0], result["times"]):
            yield f"{words!r} is read as a time"


def wrong_times(row: Row, result: Row) -> Iterator[str]:
    for label in row.get("times") or []:
        spans = occurrences(row, label["text"])
        values = [t["value"] for t in result["times"] if any(overlaps(t, s) for s in spans)]
        if not any("value" not in label or same_value(v, label["value"]) for v in values):
            yield f"{label['text']!r} is read as {values}"


def wrong_findings(row: Row, result: Row) -> Iterator[str]:
    """A text with a mistake may draw further questions, and a correct one only hints."""
    expected = row.get("diagnostics")
    if expected is None:
        return
    for label in expected:
        longest = len(label["text"]) + MOST_EXCESS
        candidates = [
            finding
            for finding in result["diagnostics"]
            if finding["code"] == label["code"] and finding["end"] - finding["start"] <= longest
        ]
        if not any(best_match(span, candidates) for span in occurrences(row, label["text"])):
            yield f"no {label['code']} at {label['text']!r}"
    for finding in result["diagnostics"]:
        matters = is_warning(finding) if expected else finding["severity"] != "hint"
        if matters and all(finding["code"] != label["code"] for label in expected):
            yield describe(finding)


def mark_passage(name: str, row: Row, problems: list[str], card: Scorecard) -> None:
    card.mark(name, not problems)
    if problems:
        card.show_error(name, row, {}, "; ".join(problems))


def differences(row: Row, result: Row) -> list[str]:
    return [*wrong_times(row, result), *false_times(row, result), *wrong_findings(row, result)]


def score_checks(data: Data, program: Program, card: Scorecard) -> None:
    for row, result in program.on_rows("analyze", data.cases(CHECK, "checks.jsonl")):
        name = "checks.found" if row.get("diagnostics") else "checks.silent"
        mark_passage(name, row, differences(row, result), card)


def score_reports(data: Data, program: Program, card: Scorecard) -> None:
    for row, result in program.on_rows("analyze", data.cases(CHECK, "reports.jsonl")):
        mark_passage("reports.pass", row, differences(row, result), card)


def wrong_values(row: Row, result: Row) -> Iterator[str]:
    """The quoted words may be a time, an event or an anaphor such as "then"."""
    readings = [(time, time["value"]) for time in result["times"]]
    readings += [(event, event_date(event)) for event in result["events"]]
    for anaphor in result["thens"] + result["anaphors"]:
        readings.append((anaphor, (anaphor["antecedent"] or {}).get("value")))
    for label in row.get("values") or []:
        quoted = occurrences(row, label["text"])[0]
        values = [value for span, value in readings if overlaps(span, quoted)]
        if not any(same_value(value, label.get("value")) for value in values):
            yield f"{label['text']!r} is read as {values}"


def score_faults(data: Data, program: Program, card: Scorecard) -> None:
    """A text marks «right|wrong». Only the wrong version may draw a finding, and it must."""
    for row in data.cases(FAULT, "faults.jsonl"):
        right, wrong = (
            row | {"text": ALTERNATIVES.sub(rf"\g<{side}>", row["text"])}
            for side in ("right", "wrong")
        )
        result = program.on_file("analyze", right)
        problems = [describe(f) for f in result["diagnostics"] if claims_mistake(f)]
        card.mark("faults.silent", not problems)
        if wrong != right:
            is_found = any(map(claims_mistake, program.on_file("analyze", wrong)["diagnostics"]))
            card.mark("faults.found", is_found)
            if not is_found:
                problems.append("missed")
        problems += [*wrong_values(right, result), *false_times(right, result)]
        card.mark("faults.all", not problems)
        mark_passage(f"faults.{row['area']}", row, problems, card)
