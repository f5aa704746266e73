"""The reference time and anchor of each labelled clause. A missed clause is wrong in all."""

from ..data import Data
from ..formats import CLAUSES, Row
from ..matching import best_match, same_value
from ..program import Program
from ..scorecard import Scorecard


def moves(clauses: list[Row], document_date: str | None) -> list[str]:
    """Whether each clause keeps the reference time, reverts to an earlier one or shifts it."""
    history = [document_date or "PRESENT_REF"]
    result = []
    for clause in clauses:
        reference = clause.get("reference") or history[-1]
        if reference == history[-1]:
            result.append("keep")
        else:
            result.append("revert" if reference in history else "shift")
            history.append(reference)
    return result


def score_clauses(data: Data, program: Program, card: Scorecard) -> None:
    for row, result in program.on_rows("analyze", data.corpus(CLAUSES, "clauses/SPLIT.jsonl")):
        labels = row["clauses"]
        events = [best_match(label, result["events"]) for label in labels]
        labelled_moves, given_moves = (moves(side, row.get("date")) for side in (labels, events))
        for index, (label, event) in enumerate(zip(labels, events, strict=True)):
            is_right = event.get("anchor") == label["anchor"]
            card.mark("clauses.found", event)
            card.mark("clauses.anchor", is_right)
            if label.get("reference"):
                has_reference = same_value(label["reference"], event.get("reference"))
                is_right = is_right and has_reference
                card.mark("clauses.reference", has_reference)
                card.mark("clauses.both", is_right)
                card.mark("clauses.move", event and given_moves[index] == labelled_moves[index])
            if not is_right:
                given, wanted = (f"{c.get('anchor')} {c.get('reference')}" for c in (event, label))
                card.show_error("clauses", row, label, f"{given} for {wanted}")
