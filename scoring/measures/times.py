"""The spans and values of time expressions, by the measures of TempEval-3."""

from collections import defaultdict
from pathlib import Path

from ..data import Data, find_files, read_rows
from ..formats import TIMES, Row
from ..matching import best_match, overlaps, same_value
from ..program import Program
from ..scorecard import FScore, Scorecard

# These corpora are reported by genre, and any other under its own name.
GENRES = {"timebank": "news", "aquaint": "news", "platinum": "news", "wikiwars": "history"}
# Recognizers' cases have no dev split, and no model is trained on them. Their values are not in
# TIMEX3, and their spans take in prepositions, so only overlap is scored.
RECOGNIZERS = "recognizers"


def score_times(data: Data, program: Program, card: Scorecard) -> None:
    patterns = [f"temporal/*.{data.split}.jsonl"]
    if data.split == "dev":
        patterns.append(f"temporal/{RECOGNIZERS}.train.jsonl")
    groups = defaultdict[str, list[Path]](list)
    for path in find_files(data.corpus_folder, *patterns):
        corpus = path.name.partition(".")[0]
        groups[GENRES.get(corpus, corpus)].append(path)
    for group, paths in groups.items():
        score_group(group, program.on_rows("analyze", read_rows(paths, TIMES)), card)


def score_group(group: str, analyzed: list[tuple[Row, Row]], card: Scorecard) -> None:
    """One span may match several. A label with no value counts neither for nor against a value."""
    name = f"times.{group}"
    relaxed, strict, value = FScore(), FScore(), FScore()
    for row, result in analyzed:
        labelled_spans = {(label["start"], label["end"]) for label in row["times"]}
        for label in row["times"]:
            time = best_match(label, result["times"])
            relaxed.recall.add(time)
            strict.recall.add(
                time and (time["start"], time["end"]) == (label["start"], label["end"])
            )
            is_right = same_value(label.get("value"), time.get("value"))
            if label.get("value") is not None:
                value.recall.add(is_right)
            if not time:
                card.show_error(name, row, label, "missed")
            elif label.get("value") and not is_right and group != RECOGNIZERS:
                card.show_error(name, row, label, f"{time['value']} for {label['value']}")
        for time in result["times"]:
            nearest = best_match(time, row["times"])
            relaxed.precision.add(nearest)
            strict.precision.add((time["start"], time["end"]) in labelled_spans)
            if not nearest or nearest.get("value") is not None:
                values = (label.get("value") for label in row["times"] if overlaps(time, label))
                value.precision.add(any(same_value(time["value"], v) for v in values))
            if not nearest:
                card.show_error(name, row, time, "not labelled as a time")
    card.add(relaxed.figure(f"{name}.relaxed"))
    if group != RECOGNIZERS:
        card.add(strict.figure(f"{name}.strict"))
        card.add(value.figure(f"{name}.value"))
