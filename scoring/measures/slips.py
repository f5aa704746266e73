"""Recall of slips that are planted, one at a time, in whole documents."""

from ..data import Data, find_files, read_rows
from ..errors import ScoringError
from ..formats import PLANTED, PROSE, RECORD, Row, validate_span
from ..matching import claims_mistake, is_warning, overlaps
from ..program import Program
from ..scorecard import Scorecard

# How many characters may lie between a slip and the finding that catches it.
MOST_DISTANCE = 40


def with_slip(text: str, slip: Row) -> str:
    return f"{text[: slip['start']]}{slip['wrong']}{text[slip['end'] :]}"


def catches(finding: Row, file: str, slip: Row) -> bool:
    """Whether a finding in this file stands near the slip, or points there as a related fact."""
    end = slip["start"] + len(slip["wrong"])
    area = {"start": slip["start"] - MOST_DISTANCE, "end": end + MOST_DISTANCE}
    return any(
        overlaps(area, span) and slip.get("file") in (None, span.get("file") or file)
        for span in [finding, *finding["related"]]
    )


def mark_slip(
    name: str, slip: Row, document: Row, before: list[Row], after: list[Row], card: Scorecard
) -> None:
    """`before` and `after` are the results without and with the slip. Only new findings count."""
    old = {(f["code"], f["message"]) for result in before for f in result["diagnostics"]}
    new = [
        finding
        for result in after
        for finding in result["diagnostics"]
        if (finding["code"], finding["message"]) not in old and catches(finding, result["id"], slip)
    ]
    is_found = any(map(is_warning, new))
    card.mark(f"{name}.found", is_found)
    card.mark(f"{name}.found_or_queried", any(map(claims_mistake, new)))
    card.mark(f"{name}.kind.{slip['kind']}", is_found)
    if slip.get("reach"):
        card.mark(f"{name}.reach.{slip['reach']}", is_found)
    if not is_found:
        card.show_error(
            name, document, slip, f"no warning of {slip['wrong']!r}. {slip.get('why') or ''}"
        )


def document_of(slip: Row, documents: dict[str, Row]) -> Row:
    if slip["doc"] not in documents:
        raise ScoringError(f"{slip['place']}: no document in prose or records is {slip['doc']}")
    document = documents[slip["doc"]]
    try:
        validate_span(slip, document["text"], "the slip")
    except ValueError as error:
        raise ScoringError(f"{slip['place']}: {error}") from error
    words = document["text"][slip["start"] : slip["end"]]
    if slip.get("right") not in (None, words):
        raise ScoringError(f"{slip['place']}: the document has {words!r} for {slip['right']!r}")
    return document


def score_planted(data: Data, program: Program, card: Scorecard) -> None:
    """A slip's document may be in any split."""
    slips = data.cases(PLANTED, "planted.jsonl")
    documents = {
        row["id"]: row
        for path in find_files(data.corpus_folder, "prose/*.jsonl", "records/*.jsonl")
        for row in read_rows([path], RECORD if path.parent.name == "records" else PROSE)
    }

    def check(row: Row) -> Row:
        return (
            program.on_file("check", row)
            if "name" in row
            else program.on_rows("check", [row])[0][1]
        )

    for slip in slips:
        document = document_of(slip, documents)
        changed = document | {"text": with_slip(document["text"], slip)}
        mark_slip("planted", slip, document, [check(document)], [check(changed)], card)
