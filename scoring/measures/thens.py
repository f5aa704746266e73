"""The class of each labelled "then", and the antecedent of an anaphoric one."""

from ..data import Data
from ..errors import ScoringError
from ..formats import THEN, Row
from ..matching import best_match, overlaps, same_value
from ..program import Program
from ..scorecard import Scorecard

NEWS_GENRES = ("news", "reuters", "wikinews")
CONFIDENT_CLASS = 0.9
CONFIDENT_ANTECEDENT = 0.8


def score_thens(data: Data, program: Program, card: Scorecard) -> None:
    for row, result in program.on_rows("analyze", data.corpus(THEN, "then/SPLIT.jsonl")):
        then = best_match(row, result["thens"])
        group = "then.news" if row.get("genre") in NEWS_GENRES else "then.other"
        is_right = then.get("class") == row["class"]
        is_anaphoric = row["class"] == "anaphoric"
        is_confident = (then.get("confidence") or 0) >= CONFIDENT_CLASS
        card.mark(f"{group}.class", is_right)
        card.mark(f"{group}.anaphoric", then and (then["class"] == "anaphoric") == is_anaphoric)
        card.mark("then.confident.share", is_confident)
        if is_confident:
            card.mark("then.confident.class", is_right)
        if not is_right:
            card.show_error(group, row, row, f"{then.get('class')} for {row['class']}")
        elif is_anaphoric:
            score_antecedent(row, then.get("antecedent") or {"kind": "none"}, card)


def score_antecedent(row: Row, given: Row, card: Scorecard) -> None:
    """It is right if it overlaps the labelled one, or has its value."""
    label = row.get("antecedent")
    if not label or (label["kind"] != "none" and label.get("start") is None):
        raise ScoringError(f'{row["place"]}: an anaphoric "then" needs its antecedent and span')
    has_value = same_value(label.get("value"), given.get("value"))
    if label["kind"] == "none" or given["kind"] == "none":
        is_right = label["kind"] == given["kind"]
    else:
        is_right = has_value or overlaps(label, given)
    name = "antecedent." + ("event" if label["kind"] == "clause" else label["kind"])
    card.mark(name, is_right)
    card.mark("antecedent.all", is_right)
    if not is_right:
        card.show_error(name, row, row, f"points to {given.get('text')!r}")
    if label.get("value"):
        card.mark("antecedent.value", has_value)
    if "confidence" in given:
        is_confident = given["confidence"] >= CONFIDENT_ANTECEDENT
        card.mark("antecedent.confident.share", is_confident)
        if is_confident:
            card.mark("antecedent.confident.right", is_right)
