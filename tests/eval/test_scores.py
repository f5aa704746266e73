"""No figure on dev falls below the table in docs/accuracy.md by more than a point or two items."""

import unittest

from .programs import require_data
from .scores import ScoreTest, stated_in


class Scores(ScoreTest):
    def test_no_figure_falls(self):
        self.assertEqual(self.assert_none_falls("off"), stated_in("off").keys())


if __name__ == "__main__":
    require_data()
    unittest.main()
