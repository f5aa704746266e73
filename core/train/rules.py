"""Learns a rule list as C4.5 and C5.0 do (Quinlan, 1993).

A tree is grown by gain ratio and each path becomes a rule. A rule loses the conditions that its
pessimistic error does not need. The rules are ranked by confidence, and those that do not help on
the training cases are dropped.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Case = tuple[Sequence[str], int]
Conditions = tuple[tuple[int, str], ...]

LEAST_CASES = 4
DEVIATIONS = 0.69  # For the usual confidence level of 25%.


class Rule(NamedTuple):
    conditions: Conditions
    label: int

    def covers(self, features: Sequence[str]) -> bool:
        return all(features[n] == value for n, value in self.conditions)


def _entropy(counts: Sequence[int]) -> float:
    total = sum(counts)
    return -sum(n / total * math.log2(n / total) for n in counts)


def _labels(cases: Sequence[Case]) -> Counter[int]:
    return Counter(label for _, label in cases)


def _best_split(cases: Sequence[Case]) -> tuple[int, dict[str, list[Case]]] | None:
    """The best gain ratio among the splits of at least average gain."""
    splits = []
    whole = _entropy([*_labels(cases).values()])
    for feature in range(len(cases[0][0])):
        parts: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            parts[case[0][feature]].append(case)
        if sum(len(part) >= LEAST_CASES for part in parts.values()) >= 2:
            rest = sum(len(p) * _entropy([*_labels(p).values()]) for p in parts.values())
            gain = whole - rest / len(cases)
            splits.append((gain, gain / _entropy([*map(len, parts.values())]), feature, parts))
    mean = sum(split[0] for split in splits) / max(len(splits), 1)
    good = [split for split in splits if split[0] >= max(mean - 1e-9, 1e-9)]
    return max(good, key=lambda split: split[1])[2:] if good else None


def _paths(cases: Sequence[Case], conditions: Conditions) -> Iterator[Rule]:
    if split := _best_split(cases):
        for value, part in split[1].items():
            yield from _paths(part, (*conditions, (split[0], value)))
    elif len(cases) >= LEAST_CASES:
        yield Rule(conditions, _labels(cases).most_common(1)[0][0])


class _Cases:
    """Sets of cases, as the bits of an integer."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.all = (1 << len(cases)) - 1
        self.having: dict[tuple[int, str], int] = defaultdict(int)
        self.labelled: dict[int, int] = defaultdict(int)
        for n, (features, label) in enumerate(cases):
            self.labelled[label] |= 1 << n
            for condition in enumerate(features):
                self.having[condition] |= 1 << n

    def covered(self, rule: Rule) -> int:
        cases = self.all
        for condition in rule.conditions:
            cases &= self.having[condition]
        return cases

    def pessimistic_error(self, rule: Rule) -> float:
        covered = self.covered(rule)
        n, z = covered.bit_count(), DEVIATIONS
        rate = (covered & ~self.labelled[rule.label]).bit_count() / n
        spread = z * math.sqrt(rate * (1 - rate) / n + z * z / (4 * n * n))
        return (rate + z * z / (2 * n) + spread) / (1 + z * z / n)

    def errors(self, rules: Sequence[Rule]) -> int:
        left, wrong = self.all, 0
        for rule in rules:
            taken = left & self.covered(rule)
            wrong += (taken & ~self.labelled[rule.label]).bit_count()
            left &= ~taken
        return wrong


def _simplified(rule: Rule, cases: _Cases) -> Rule:
    while len(rule.conditions) > 1:
        shorter = [
            Rule(tuple(c for c in rule.conditions if c != dropped), rule.label)
            for dropped in rule.conditions
        ]
        best = min(shorter, key=cases.pessimistic_error)
        if cases.pessimistic_error(best) > cases.pessimistic_error(rule):
            break
        rule = best
    return Rule(tuple(sorted(rule.conditions)), rule.label)


def learn_rules(training: Sequence[Case]) -> list[Rule]:
    """The last rule is the default, with no condition."""
    cases = _Cases(training)
    default = Rule((), _labels(training).most_common(1)[0][0])
    found = {_simplified(rule, cases) for rule in _paths(training, ()) if rule.conditions}
    rules = sorted(found, key=lambda rule: (cases.pessimistic_error(rule), rule))
    for rule in rules[::-1]:
        others = [other for other in rules if other != rule]
        # A rule must pay for its length, as under the minimum description length.
        saved = cases.errors([*others, default]) - cases.errors([*rules, default])
        if saved <= len(rule.conditions):
            rules = others
    return [*rules, default]


def rule_text(rules: Sequence[Rule]) -> str:
    """In the form that core/learn/rule_list.h reads."""
    lines = ([rule.label, *(part for c in rule.conditions for part in c)] for rule in rules)
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)
