"""Finds the files of a data folder, and reads their rows in a checked format."""

import json
from dataclasses import dataclass
from pathlib import Path

from .errors import MissingDataError, ScoringError
from .formats import Format, Row, validate


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise ScoringError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ScoringError(f"{path}: byte {error.start} is not UTF-8") from error


def parse_row(source: str, expected: Format, place: str) -> Row:
    """The row's `place` is kept in it, for messages."""
    try:
        row: Row = json.loads(source)
        validate(row, expected)
    except json.JSONDecodeError as error:
        raise ScoringError(f"{place}: not JSON: {error.msg}") from error
    except ValueError as error:
        raise ScoringError(f"{place}: {error}") from error
    return row | {"place": place}


def read_rows(paths: list[Path], expected: Format) -> list[Row]:
    return [
        parse_row(line, expected, f"{path}:{number}")
        for path in paths
        for number, line in enumerate(read_text(path).split("\n"), start=1)
        if line.strip()
    ]


def find_files(folder: Path, *patterns: str) -> list[Path]:
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    if not paths:
        raise MissingDataError(f"{folder} has no {' or '.join(patterns)}")
    return paths


@dataclass(frozen=True)
class Data:
    corpus_folder: Path
    case_folder: Path
    split: str

    def corpus(self, expected: Format, pattern: str) -> list[Row]:
        """SPLIT in the pattern stands for the chosen split."""
        chosen = pattern.replace("SPLIT", self.split)
        return read_rows(find_files(self.corpus_folder, chosen), expected)

    def cases(self, expected: Format, name: str) -> list[Row]:
        return read_rows(find_files(self.case_folder, name), expected)
