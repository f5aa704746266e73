"""Events, their order and their days, on corpora labelled as in TimeML."""

import re

from ..data import Data
from ..errors import ScoringError
from ..formats import EVENTS, Row
from ..matching import best_match, event_date, lies_within
from ..program import Program
from ..scorecard import FScore, Scorecard

# These leave events unlabelled, or define them otherwise, so they cannot score detection.
PARTLY_LABELLED = ("aquaint", "meantime", "tcr")
INVERSE = {"before": "after", "after": "before"}


def with_events(data: Data) -> list[Row]:
    return [row for row in data.corpus(EVENTS, "temporal/*.SPLIT.jsonl") if row.get("events")]


def score_events(data: Data, program: Program, card: Scorecard) -> None:
    events, order = FScore(), FScore()
    for row, result in program.on_rows("analyze", with_events(data)):
        if row.get("corpus") not in PARTLY_LABELLED:
            classified = [event for event in result["events"] if event.get("class")]
            for label in row["events"]:
                events.recall.add(best_match(label, classified))
            for event in classified:
                events.precision.add(best_match(event, row["events"]))
        score_order(row, result, order, card)
    card.add(events.figure("events.f"))
    card.add(order.figure("order.f"))


def score_order(row: Row, result: Row, order: FScore, card: Scorecard) -> None:
    """As in MATRES, "vague" is no answer: it counts towards neither recall nor precision."""
    labels = {label["id"]: label for label in row["events"]}
    relations = {}
    for link in result["links"]:
        relations[link["from"], link["to"]] = link["rel"]
        relations[link["to"], link["from"]] = INVERSE.get(link["rel"], link["rel"])
    for pair in (link for link in row.get("links") or [] if link["set"] == "matres"):
        if unknown := {pair["from"], pair["to"]} - labels.keys():
            raise ScoringError(f"{row['place']}: a link names {min(unknown)}, which is no event")
        first, second = (best_match(labels[pair[end]], result["events"]) for end in ("from", "to"))
        given = relations.get((first.get("id"), second.get("id")), "vague")
        if given != "vague":
            order.precision.add(given == pair["rel"])
        if pair["rel"] != "vague":
            order.recall.add(given == pair["rel"])
            if given != pair["rel"]:
                other = row["text"][labels[pair["to"]]["start"] : labels[pair["to"]]["end"]]
                problem = f"{given} for {pair['rel']} {other!r}"
                card.show_error("order", row, labels[pair["from"]], problem)


def score_days(data: Data, program: Program, card: Scorecard) -> None:
    """Scores the events that are labelled with a single day."""
    for row, result in program.on_rows("analyze", with_events(data)):
        for label in row["events"]:
            if re.fullmatch(r"\d{4}(-\d\d){2}", label.get("date") or ""):
                date = event_date(best_match(label, result["events"]))
                is_right = lies_within(date, label["date"])
                card.mark("days.right", is_right)
                if not is_right:
                    card.show_error("days", row, label, f"{date} for {label['date']}")
