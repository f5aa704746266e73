"""No figure on dev falls below docs/accuracy.md by more than a point or two items."""

from .programs import needs_data
from .scores import ScoreTest, stated_in

MEASURES = "then times events days clauses people checks reports faults planted works swaps".split()


@needs_data
class Scores(ScoreTest):
    def test_no_figure_falls(self):
        self.assertEqual(self.assert_none_falls("off", *MEASURES), set(stated_in("off")))
