"""Coreference: whether a name or a pronoun is joined to the person who was named before."""

from ..data import Data
from ..formats import PEOPLE, Row
from ..matching import best_match
from ..program import Program
from ..scorecard import Scorecard

PRONOUNS = frozenset({"he", "him", "his", "she", "her"})


def last_name_before(position: int, chain: list[Row], names: list[Row]) -> Row:
    """The last labelled name among the program's mentions of one entity."""
    earlier = (best_match(mention, names) for mention in chain if mention["end"] <= position)
    return max((name for name in earlier if name), key=lambda name: name["start"], default={})


def score_people(data: Data, program: Program, card: Scorecard) -> None:
    for row, result in program.on_rows("analyze", data.corpus(PEOPLE, "people/SPLIT.jsonl")):
        names = [label for label in row["mentions"] if label["form"] == "name"]
        mentions = [
            mention | {"chain": entity["mentions"]}
            for entity in result["entities"]
            for mention in entity["mentions"]
        ]
        for label in row["mentions"]:
            start, person = label["start"], label["entity"]
            is_pronoun = row["text"][start : label["end"]].lower() in PRONOUNS
            is_named = any(name["entity"] == person and name["end"] <= start for name in names)
            if not is_named or not (is_pronoun or label["form"] == "name"):
                continue
            mention = best_match(label, mentions)
            name = last_name_before(start, mention.get("chain", []), names)
            is_right = name.get("entity") == person
            is_firm = name and mention["basis"] != "guessed"
            group = "people.pronouns" if is_pronoun else "people.names"
            card.mark(f"{group}.right", is_right)
            card.mark(f"{group}.firm.share", is_firm)
            if is_firm:
                card.mark(f"{group}.firm.right", is_right)
            if not is_right:
                card.show_error(group, row, label, f"{name.get('entity')} for {person}")
