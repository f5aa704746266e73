"""How often unchanged text draws a finding. True findings count too, so read them with --errors."""

from ..data import Data
from ..formats import PROSE, RECORD, Row
from ..matching import claims_mistake, describe, is_warning
from ..program import Program
from ..scorecard import Figure, Scorecard


def is_edited(document: Row) -> bool:
    return document.get("genre") != "informal"


def is_question(finding: Row) -> bool:
    return claims_mistake(finding) and not is_warning(finding)


def add_rates(group: str, checked: list[tuple[Row, Row]], card: Scorecard) -> None:
    words = sum(len(row["text"].split()) for row, _ in checked)
    for kind, is_of_kind in (("warnings", is_warning), ("queries", is_question)):
        name, count = f"{group}.{kind}_per_100k_words", 0
        for row, result in checked:
            for finding in filter(is_of_kind, result["diagnostics"]):
                count += 1
                card.show_error(name, row, finding, describe(finding))
        card.add(Figure(name, 100_000 * count / max(words, 1), words))


def score_prose(data: Data, program: Program, card: Scorecard) -> None:
    checked = program.on_rows("check", data.corpus(PROSE, "prose/*.SPLIT.jsonl"))
    add_rates("noise.edited", [pair for pair in checked if is_edited(pair[0])], card)
    add_rates("noise.informal", [pair for pair in checked if not is_edited(pair[0])], card)


def score_records(data: Data, program: Program, card: Scorecard) -> None:
    rows = data.corpus(RECORD, "records/SPLIT.jsonl")
    add_rates("records", [(row, program.on_file("check", row)) for row in rows], card)
