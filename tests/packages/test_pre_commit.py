"""pre-commit installs the hook from a clone of the last commit, with `pip install .`."""

import os

from program import MENDED, ROOT, SLIP, ProgramTest


class Hook(ProgramTest):
    def test_it_installs_itself_and_stops_a_slip(self):
        commit = self.call("git", "rev-parse", "HEAD", cwd=ROOT).stdout.strip()
        self.call("git", "init", "book")
        config = f"repos: [{{repo: '{ROOT}', rev: '{commit}', hooks: [{{id: thence}}]}}]"
        self.write("book/.pre-commit-config.yaml", config)
        environment = {**os.environ, "PRE_COMMIT_HOME": str(self.folder / "home")}
        for text, status in [(SLIP, 1), (MENDED, 0)]:
            self.write("book/a.md", text)
            command = [self.tool("pre-commit"), "run", "--files", "a.md"]
            done = self.call(*command, cwd=self.folder / "book", env=environment, status=status)
            self.assertIn("then-than" if status else "Passed", done.stdout)
