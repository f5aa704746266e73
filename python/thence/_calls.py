"""Checks the arguments of a call, and hands them to the native module."""

import datetime
import json
import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, NotRequired, TypedDict, TypeVar, Unpack

from thence import _native
from thence._record import Document
from thence.results import Analysis, Report, Severity, Timeline

Date = str | datetime.date
Result = TypeVar("Result", bound=Document)
MOST_JOBS = 1024


class ThenceWarning(UserWarning):
    """What the command line would print as a warning, such as a date that was not used."""


class Row(TypedDict):
    """One text of a batch, with its own id, date and format."""

    text: str
    id: NotRequired[str | int | None]
    date: NotRequired[Date | None]
    format: NotRequired[str | None]


class Settings(TypedDict, total=False):
    """As in thence.toml. `config` names such a file, and the others override it."""

    config: str | os.PathLike[str] | None
    checks: Mapping[str, Severity | Literal["off"]] | None
    method: Literal["default", "papers"] | None
    now: Date | None
    people: Mapping[str, Mapping[str, Date | int | Sequence[str]]] | None
    profile: Literal["default", "news", "history", "fiction", "docs"] | None
    reader: Literal["off", "auto", "full"] | None
    style: Literal["consistent", "ap", "chicago", "british", "iso"] | None


def analyze(
    text: str, date: Date | None = None, format: str = "text", **settings: Unpack[Settings]
) -> Analysis:
    """Every time, "then", event and person of a text, and its findings.

    `date` is the day on which it was written, and `format` its markup, such as "markdown".
    """
    return _run(Analysis, "analyze", [_row(text, date, format)], settings)[0]


def check(
    text: str, date: Date | None = None, format: str = "text", **settings: Unpack[Settings]
) -> Report:
    """The findings alone, which takes less time than `analyze`."""
    return _run(Report, "check", [_row(text, date, format)], settings)[0]


def timeline(
    text: str, date: Date | None = None, format: str = "text", **settings: Unpack[Settings]
) -> Timeline:
    """The events in the order in which they happened."""
    return _run(Timeline, "timeline", [_row(text, date, format)], settings)[0]


def analyze_many(
    texts: Iterable[str | Row],
    date: Date | None = None,
    format: str = "text",
    *,
    jobs: int | None = None,
    **settings: Unpack[Settings],
) -> list[Analysis]:
    """`analyze` for each text, in order, on `jobs` threads or else on all cores."""
    return _run(Analysis, "analyze", _rows(texts, date, format), settings, True, jobs)


def check_many(
    texts: Iterable[str | Row],
    date: Date | None = None,
    format: str = "text",
    *,
    jobs: int | None = None,
    **settings: Unpack[Settings],
) -> list[Report]:
    """`check` for each text, in order, on `jobs` threads or else on all cores."""
    return _run(Report, "check", _rows(texts, date, format), settings, True, jobs)


def _require(name: str, value: object, kinds: tuple[type, ...], wanted: str) -> None:
    if not isinstance(value, kinds):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def _row(text: object, date: object, format: object, id: object = None, within: str = "") -> Row:
    _require(f"{within}text", text, (str,), "a str")
    _require(f"{within}date", date, (str, datetime.date, type(None)), "a str, a date or None")
    _require(f"{within}format", format, (str,), "a str")
    return {"text": text, "date": date, "format": format, "id": id}  # type: ignore[typeddict-item]


def _rows(texts: Iterable[str | Row], date: Date | None, format: str) -> list[Row]:
    if isinstance(texts, str | bytes | Mapping):
        raise TypeError(f"texts must be an iterable of texts, not one {type(texts).__name__}")
    rows = []
    for number, item in enumerate(texts):
        row = item if isinstance(item, Mapping) else Row(text=item)
        own = (row.get("date") or date, row.get("format") or format, row.get("id"))
        rows.append(_row(row.get("text"), *own, within=f"texts[{number}]: "))
    return rows


def _plain(value: object) -> object:
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__index__"):  # NumPy's integers.
        return operator.index(value)
    raise TypeError(f"{type(value).__name__} is not a value that thence takes")


_encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain)


def _run(
    kind: type[Result],
    command: str,
    rows: list[Row],
    settings: Settings,
    is_batch: bool = False,
    jobs: int | None = None,
) -> list[Result]:
    if unknown := settings.keys() - Settings.__optional_keys__:
        known = ", ".join(sorted(Settings.__optional_keys__))
        raise TypeError(f"unknown setting {min(unknown)!r}; the settings are {known}")
    _require("jobs", jobs, (int, type(None)), "an int or None")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise ValueError(f"jobs must be from 1 to {MOST_JOBS}, not {jobs}")
    named = settings.pop("config", None)
    config = None if named is None else Path(named)
    if config:
        config.stat()  # Raises FileNotFoundError or the like.
    outputs, remarks = _native.run(
        command,
        [_encoder.encode(row).encode() for row in rows],
        is_batch,
        _encoder.encode(settings).encode(),
        config,
        jobs if is_batch else 1,
    )
    for remark in remarks:
        warnings.warn(remark, ThenceWarning, stacklevel=3)
    return [
        kind(output, row["text"].startswith("\ufeff"))
        for output, row in zip(outputs, rows, strict=True)
    ]
