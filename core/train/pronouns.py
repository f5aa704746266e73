"""Trains the ranker of "he" and "she" (core/entities/pronoun_choice.cpp).

The candidates are the entities that the program builds with the weights so far, including its
mistakes. A candidate is correct if its latest name belongs to the pronoun's person, so a
probability covers the whole coreference chain.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from .ranker import Choices, Plan, Ranker, Shape, fit
from .ranking_loss import Example, ranking_loss
from .rows import Row, ask, byte_range, overlap

SHAPE = Shape(
    rows=4096, hidden=32, common=16, option=16, outputs=1, feature_dropout=0.15, hidden_dropout=0.1
)
PLAN = Plan(epochs=3, batch=64, rate=0.006)
# Fiction has most of the pronouns, and few of the dates.
REPEATS_OF_FACT = 2


def _examples(row: Row, seen: list[Row]) -> Iterator[Example]:
    golds = [(byte_range(row["text"], gold), gold["entity"]) for gold in row["mentions"]]

    def entity_at(place: Sequence[int]) -> str | None:
        near = [gold for gold in golds if overlap(gold[0], (place[0], place[1]))]
        best = min(near, key=lambda gold: gold[0][1] - gold[0][0], default=None)
        return best[1] if best else None

    for pronoun in seen:
        if (entity := entity_at(pronoun["range"])) is None:
            continue
        candidates = pronoun["candidates"]
        right = [entity_at(candidate["noun"]) == entity for candidate in candidates]
        named = [is_right and c["is_named"] for is_right, c in zip(right, candidates, strict=True)]
        # If a named candidate and "the old man" are both correct, only the name counts.
        right = named if any(named) else right
        yield Example(Choices.of([pronoun]), torch.tensor([not any(right), *right]))


def _pointed_examples(row: Row, seen: Row) -> Iterator[Example]:
    """For rows whose `pronouns` pair a pronoun's offset with that of a mention of its person."""
    text = row["text"]
    antecedents = {len(text[:a].encode()): len(text[:b].encode()) for a, b in row["pronouns"]}
    for pronoun in seen["questions"]:
        at = antecedents.get(pronoun["range"][0], -1)
        if meant := [j["entity"] for j in seen["joins"] if j["range"][0] <= at < j["range"][1]]:
            right = [candidate["entity"] in meant for candidate in pronoun["candidates"]]
            yield Example(Choices.of([pronoun]), torch.tensor([not any(right), *right]))


def pronoun_examples(tool: Path, labelled: list[Row]) -> list[Example]:
    examples = []
    for row, seen in zip(labelled, ask(tool, "pronouns", labelled), strict=True):
        if "pronouns" in row:
            found = [*_pointed_examples(row, seen)]
        else:
            found = [*_examples(row, seen["questions"])]
        examples += found * (1 if row["genre"] == "fiction" else REPEATS_OF_FACT)
    return examples


def train_pronouns(examples: Sequence[Example]) -> Ranker:
    return fit(SHAPE, PLAN, examples, ranking_loss)
