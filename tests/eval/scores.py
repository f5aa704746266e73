"""Holds what score.py measures to the table in docs/accuracy.md."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from .programs import SHARED, THENCE

# | what | `figure` | items | off | auto | full | ...
TABLE_ROW = re.compile(r"^\|[^|]+\| `([\w.-]+)` \| [\d,]+ \|([^|]*)\|([^|]*)\|([^|]*)\|", re.M)
MODES = ("off", "auto", "full")


def stated_in(mode):
    """An empty cell has the figure of the mode before."""
    rows = TABLE_ROW.findall(Path("docs/accuracy.md").read_text(encoding="utf-8"))
    upto = MODES.index(mode) + 1
    return {
        name: float([c for c in cells[:upto] if c.strip()][-1].split()[0]) for name, *cells in rows
    }


class ScoreTest(unittest.TestCase):
    def assert_none_falls(self, mode, *tasks):
        """Returns the names of the figures."""
        command = [
            sys.executable,
            SHARED / "tools/score.py",
            *tasks,
            "--thence",
            THENCE,
            "--reader",
            mode,
        ]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        print(printed)
        measured = {n: (float(v), int(c)) for n, v, c in map(str.split, printed.splitlines())}
        stated = stated_in(mode)
        for name, (value, items) in measured.items():
            with self.subTest(name):
                self.assertGreaterEqual(value + max(1, 200 / items) + 0.05, stated[name])
        return measured.keys()
