"""A baseline hides the findings that it records, and no others."""

import json

from program import MENDED, SLIP, ProgramTest

OTHER = "We met on 31 April 2020 at the mill.\n"


class Baseline(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("thence.toml", 'baseline = "known.json"\n')
        self.write("site/a.md", SLIP + "\n" + OTHER)
        self.write("site/b.md", SLIP)
        self.assertIn("records 3 findings", self.thence("check", "--write-baseline").stderr)

    def recorded(self):
        baseline = json.loads((self.folder / "known.json").read_text())
        self.assertEqual(baseline["version"], 1)
        return {
            name: [e["words"] for e in entries] for name, entries in baseline["findings"].items()
        }

    def reported(self, *arguments, **options):
        records = self.records("check", *arguments, status=None, **options)
        return [(r["id"], d["line"]) for r in records for d in r["diagnostics"]]

    def test_it_survives_moved_and_wrapped_lines_and_other_line_ends(self):
        moved = "# Mill\n\nIt is old.\n\n" + OTHER.replace("April ", "April\n") + "\n" + SLIP
        self.write("site/a.md", b"\xef\xbb\xbf" + moved.replace("\n", "\r\n").encode())
        self.assertNotIn("Mended", self.thence("check").stderr)
        self.assertEqual(self.reported("a.md", cwd=self.folder / "site"), [])

    def test_a_new_finding_is_reported_even_in_the_same_words(self):
        self.write("site/b.md", SLIP + "\n" + SLIP)
        self.write("site/a.md", "The barn is taller then the mill.\n\n" + OTHER)
        self.assertEqual(self.reported(), [("site/a.md", 1), ("site/b.md", 3)])

    def test_it_shrinks_as_findings_are_mended_and_pruning_adds_none(self):
        self.write("site/a.md", MENDED + "\n" + OTHER)
        (self.folder / "site/b.md").unlink()
        self.write("site/c.md", SLIP)
        before = self.recorded()
        self.assertIn("Mended: 1 finding of known.json", self.thence("check", status=1).stderr)
        self.assertEqual(self.recorded(), before)
        self.thence("check", "--prune-baseline", status=1)
        self.assertEqual(self.recorded(), {"site/a.md": ["31 April 2020"]})

    def test_writing_for_some_files_keeps_the_others(self):
        self.write("site/b.md", MENDED)
        self.thence("check", "--write-baseline", "site/b.md")
        self.assertEqual(list(self.recorded()), ["site/a.md"])

    def test_it_holds_in_a_work(self):
        self.write("site/0.md", "Ada Reed was born in 1850.\n")
        self.write("site/c.md", "In 1880, at the age of 45, Ada Reed sailed for Lisbon.\n")
        self.assertEqual(self.reported("--work", "site"), [("site/c.md", 1)])
        self.thence("check", "--work", "site", "--write-baseline")
        self.assertEqual(self.reported("--work", "site"), [])

    def test_a_file_that_is_no_baseline_is_named_and_left_alone(self):
        for text, message in (
            (SLIP, "is not a baseline: line 1"),
            ('{"name": "site"}', "is not a baseline"),
            ('{"version": 2, "findings": {}}', "has the version 2"),
        ):
            path = self.write("other.json", text)
            done = self.thence("check", "--baseline", "other.json", "--write-baseline", status=2)
            self.assertIn(message, done.stderr)
            self.assertEqual(path.read_text(), text)
        self.assertIn("no such baseline", self.thence("check", "--baseline", "x", status=2).stderr)
        self.write("thence.toml", "")
        self.assertIn("--baseline FILE", self.thence("check", "--write-baseline", status=2).stderr)
