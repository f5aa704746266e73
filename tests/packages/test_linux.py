"""The Linux program needs nothing of the system but its kernel."""

import os
import shutil
import unittest

from program import SLIP, THENCE, ProgramTest


class Alone(ProgramTest):
    def test_it_names_no_library(self):
        self.assertNotRegex(self.call("readelf", "-dl", THENCE).stdout, "NEEDED|INTERP")

    @unittest.skipUnless(os.geteuid() == 0, "only root can change the root folder")
    def test_it_runs_in_an_empty_file_system(self):
        shutil.copy(THENCE, self.folder)
        self.write("a.md", SLIP + "\nWe met at 2 pm EDT on 10 January 2024.\n")
        done = self.call("chroot", self.folder, "/thence", "check", "a.md", status=1)
        self.assertRegex(done.stdout, r"(?s)\[then-than\].*\[zone-mismatch\]")
