"""Scores thence on labelled data, and prints a figure a line: its name, value and number of items.

Without --data or --cases it scores the project's own cases. Without a MEASURE it runs each one that
has data. docs/measuring.md defines the measures and the formats.
"""

import argparse
import sys
from pathlib import Path

from .data import Data
from .errors import MissingDataError, ScoringError
from .measures import MEASURES
from .program import Program
from .scorecard import Scorecard

ROOT = Path(__file__).resolve().parent.parent
OWN_CASES = ROOT / "tests/eval/cases"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/score", description=__doc__)
    add = parser.add_argument
    add("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    add("--data", type=Path, metavar="DIR", help="the corpora")
    add("--cases", type=Path, metavar="DIR", help="the cases, if they are not with the corpora")
    add("--split", default="dev", help="dev (the default), train, or another that the data has")
    add("--thence", type=Path, default=ROOT / "build/release/thence", metavar="PROGRAM")
    add("--reader", choices=("off", "auto", "full"), default="off", help="off by default")
    add("--method", help="the program's --method")
    add("--errors", type=int, default=0, metavar="N", help="show up to N errors for each figure")
    options = parser.parse_intermixed_args()
    for name in options.measures:
        if name not in MEASURES:
            parser.error(f"{name} is not a measure; choose from {', '.join(MEASURES)}")
    for folder in filter(None, (options.data, options.cases)):
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    return options


def score(options: argparse.Namespace) -> None:
    corpora = options.data or options.cases or OWN_CASES
    data = Data(corpora, options.cases or corpora, options.split)
    program = Program(options.thence, options.reader, options.method)
    has_figures = False
    for name in options.measures or MEASURES:
        card = Scorecard(options.errors)
        try:
            MEASURES[name](data, program, card)
            if not card.figures():
                raise MissingDataError("its data holds nothing to score")
        except MissingDataError as missing:
            if options.measures:
                raise ScoringError(f"{name}: {missing}") from missing
            print(f"skipped {name}: {missing}", file=sys.stderr)
            continue
        has_figures = True
        for figure in card.figures():
            print(f"{figure.name:44}{figure.value:8.1f}{figure.items:10}", flush=True)
    if not has_figures:
        raise ScoringError(f"nothing to score in {corpora}; docs/measuring.md gives the layout")


if __name__ == "__main__":
    try:
        score(parse_arguments())
    except ScoringError as error:
        print(f"scripts/score: {error}", file=sys.stderr)
        sys.exit(2)
