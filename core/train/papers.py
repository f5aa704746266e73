"""Stores the examples and learns the rule lists that `--method papers` runs on."""

from collections.abc import Sequence

import numpy as np

from . import labels
from .rows import Row
from .rules import learn_rules, rule_text
from .weights import Arrays


def train_papers(thens: Sequence[Row], passages: Sequence[Row]) -> Arrays:
    clauses = [clause for row in passages for clause in row["seen"] if "gold" in clause]

    def rules(key: str, names: list[str]) -> str:
        return rule_text(learn_rules([(c["papers"], names.index(c["gold"][key])) for c in clauses]))

    return {
        "then.features": np.array([row["seen"]["papers"] for row in thens], np.uint32),
        "then.classes": np.array([labels.THEN.index(row["class"]) for row in thens], np.uint32),
        "anchor.rules": rules("anchor", labels.ANCHORS),
        "move.rules": rules("move", labels.MOVES),
    }
