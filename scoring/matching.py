"""Compares the program's spans, values and findings with labelled ones."""

import re
from collections.abc import Iterable

from .errors import ScoringError
from .formats import Row

# These checks give advice, and claim no mistake.
ADVICE = frozenset({"ambiguous-date", "ambiguous-then", "dangling-then", "relative-time"})


def overlaps(a: Row, b: Row) -> bool:
    return bool(a["end"] > b["start"] and b["end"] > a["start"])


def best_match(span: Row, candidates: Iterable[Row]) -> Row:
    """The overlapping candidate whose ends are nearest to the span's. Empty if none overlaps."""

    def distance(candidate: Row) -> int:
        return sum(abs(candidate[end] - span[end]) for end in ("start", "end"))

    return min((c for c in candidates if overlaps(span, c)), key=distance, default={})


def occurrences(row: Row, words: str) -> list[Row]:
    """Each place where a case's text has the words that its label quotes."""
    matches = list(re.finditer(re.escape(words), row["text"]))
    if not matches:
        raise ScoringError(f"{row['place']}: the text does not hold {words!r}")
    return [{"start": match.start(), "end": match.end()} for match in matches]


def _normalized(value: str) -> str:
    day, separator, clock = value.partition("T")
    if match := re.fullmatch(r"([\d:]+)(?:Z|[+-][\d:]+)?", clock):
        clock = re.sub(r"(:00)+$", "", match[1])
    return day + separator + clock


def same_value(a: str | None, b: str | None) -> bool:
    """Whether two TIMEX3 values agree, apart from a zone and from minutes or seconds of zero."""
    return a is not None and b is not None and _normalized(a) == _normalized(b)


def lies_within(value: str | None, labelled: str) -> bool:
    """A value may be finer than its label: 1974-03 lies within 1974."""
    if value is None:
        return False
    return same_value(value, labelled) or value.startswith((f"{labelled}-", f"{labelled}T"))


def event_date(event: Row) -> str | None:
    return (event.get("placed") or {}).get("value")


def story_day(event: Row) -> int | None:
    return (event.get("placed") or {}).get("day")


def is_warning(finding: Row) -> bool:
    return finding["severity"] in ("warning", "error")


def claims_mistake(finding: Row) -> bool:
    """A warning or a question, of a check that is not mere advice."""
    return finding["severity"] != "hint" and finding["code"] not in ADVICE


def describe(finding: Row) -> str:
    return f"{finding['message']} [{finding['code']}]"
