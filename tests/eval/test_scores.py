"""No figure on dev falls below the table in docs/accuracy.md by more than a point or two items."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from .programs import SHARED, THENCE, require_data

# | what | `figure` | items | default | ...
TABLE_ROW = re.compile(r"^\|[^|]+\| `([\w.-]+)` \| [\d,]+ \| \**([\d.]+)", re.MULTILINE)


class Scores(unittest.TestCase):
    def test_no_figure_falls(self):
        command = [sys.executable, SHARED / "tools/score.py", "--thence", THENCE]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        print(printed)
        measured = {n: (float(v), int(c)) for n, v, c in map(str.split, printed.splitlines())}
        stated = dict(TABLE_ROW.findall(Path("docs/accuracy.md").read_text(encoding="utf-8")))
        self.assertEqual(stated.keys(), measured.keys())
        for name, (value, items) in measured.items():
            with self.subTest(name):
                self.assertGreaterEqual(value + max(1, 200 / items) + 0.05, float(stated[name]))


if __name__ == "__main__":
    require_data()
    unittest.main()
