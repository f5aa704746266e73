"""Runs scripts/score, and holds its figures on the corpora to the tables in docs/accuracy.md."""

import re
import subprocess
import unittest
from pathlib import Path

from .programs import SHARED, THENCE

# | what | `figure` | items | off | and in some tables: auto | full | ...
TABLE_ROW = re.compile(r"^\|[^|]+\| `([\w.-]+)` \| [\d,]+ \|(.*)\|$", re.M)
MODES = ("off", "auto", "full")


def run_score(*arguments):
    command = ["scripts/score", "--thence", THENCE, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def stated_in(mode):
    """An empty cell has the figure of the mode before."""
    stated = {}
    for name, row in TABLE_ROW.findall(Path("docs/accuracy.md").read_text(encoding="utf-8")):
        cells = [cell for cell in row.split("|")[: MODES.index(mode) + 1] if cell.strip()]
        stated[name] = float(cells[-1].split()[0])
    return stated


class ScoreTest(unittest.TestCase):
    def score(self, *arguments):
        """Each figure's value and number of items, by name."""
        done = run_score(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = map(str.split, done.stdout.splitlines())
        return {name: (float(value), int(items)) for name, value, items in rows}

    def assert_none_falls(self, mode, *measures):
        """Returns the names of the figures that were compared."""
        folders = ["--data", SHARED / "data", "--cases", SHARED / "cases"]
        measured, stated = self.score(*folders, "--reader", mode, *measures), stated_in(mode)
        names = measured.keys() & stated.keys()
        self.assertTrue(names)
        for name in sorted(names):
            value, items = measured[name]
            with self.subTest(name):
                self.assertGreaterEqual(value + max(1, 200 / items) + 0.05, stated[name])
        return names
