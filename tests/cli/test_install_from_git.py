"""A clone of the last commit builds and runs. That takes a whole build, so it runs on request."""

import os
import unittest

from program import ROOT, ProgramTest


@unittest.skipUnless(
    os.environ.get("THENCE_SLOW_TESTS") == "1", "set THENCE_SLOW_TESTS=1 to run it"
)
class InstallFromGit(ProgramTest):
    def test_setup_builds_a_clone_and_analyses_the_sample(self):
        self.call("git", "clone", ROOT.as_uri(), "clone")
        self.assertIn('at that time: "1974"', self.call(self.folder / "clone/scripts/setup").stdout)
