"""Guards recall and noise on the project's own cases, which need no outside data.

`scripts/score --errors 20` shows what is missed. Raise a number here when the program improves.
"""

from .scores import ScoreTest

# How many items the program gets right. Each count may fall by one item, or by 1% of the items.
RIGHT = {
    "then.other.class": 45,
    "antecedent.all": 17,
    "days.right": 9,
    "clauses.anchor": 18,
    "clauses.reference": 16,
    "people.names.right": 8,
    "people.pronouns.right": 14,
    "checks.found": 15,
    "faults.found": 33,
    "planted.found": 9,
    "planted.found_or_queried": 15,
    "works.found": 21,
    "works.found_or_queried": 58,
    "works.order": 1171,
    "works.dated": 115,
    "works.day": 17,
    "swaps.then-than": 11,
    "swaps.than-then": 11,
    "mistakes.invalid-date": 6,
    "mistakes.ambiguous-date": 3,
}
# Each floor leaves room for one more error.
F_SCORE_FLOORS = {
    "times.samples.strict": 96,
    "times.samples.value": 96,
    "events.f": 96,
    "order.f": 93,
}
# Correct text draws no finding, with no margin.
NOISE = {
    "checks.silent": 100,
    "faults.silent": 100,
    "works.false_findings": 0,
    "noise.edited.warnings_per_100k_words": 0,
    "noise.edited.queries_per_100k_words": 0,
    "records.warnings_per_100k_words": 0,
    "records.queries_per_100k_words": 0,
}


class OwnCases(ScoreTest):
    def test_recall_and_noise_hold(self):
        figures = self.score()
        for name, right in RIGHT.items():
            with self.subTest(name):
                percent, items = figures[name]
                self.assertGreaterEqual(round(percent * items / 100), right - max(1, items // 100))
        for name, floor in F_SCORE_FLOORS.items():
            with self.subTest(name):
                self.assertGreaterEqual(figures[name][0], floor)
        for name, expected in NOISE.items():
            with self.subTest(name):
                self.assertEqual(figures[name][0], expected)
