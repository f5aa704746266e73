"""Runs one unittest module for CTest: python3 run_module.py MODULE

The status is 1 if anything failed or the module has no tests, 77 if all its tests were skipped, and
otherwise 0. CTest hides the output of a module that passes, so the skips of such a module are also
appended to the file that THENCE_SKIP_LOG names.
"""

import os
import sys
import unittest
from pathlib import Path

SKIPPED = 77


class Result(unittest.TextTestResult):
    """Counting skips is not enough: one may stand for a subtest, a test or a whole class."""

    has_passed = False

    def addSuccess(self, test):
        super().addSuccess(test)
        self.has_passed = True

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        self.has_passed |= err is None


def main(module):
    sys.path.insert(0, str(Path.cwd()))
    tests = unittest.defaultTestLoader.loadTestsFromName(module)
    result = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(tests)
    if not result.wasSuccessful():
        return 1
    if not result.has_passed and not result.expectedFailures:
        return SKIPPED if result.skipped else f"{module} has no tests"
    if log := os.environ.get("THENCE_SKIP_LOG"):
        with Path(log).open("a", encoding="utf-8") as lines:
            lines.writelines(f"Skipped {test.id()}: {reason}\n" for test, reason in result.skipped)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
