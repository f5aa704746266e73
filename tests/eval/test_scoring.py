"""scripts/score gives the figures that one works out by hand, and names the fault in bad data."""

import json
import tempfile
from pathlib import Path

from .scores import ScoreTest, run_score

WRONG_DAY = "We met on Monday, 6 April 2024."
RIGHT_DAY = "We met on Saturday, 6 April 2024."


class Scoring(ScoreTest):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, *rows):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in rows))
        return path

    def figures(self, *measures):
        return self.score("--data", self.folder, *measures)

    def assert_refused(self, message, *arguments):
        done = run_score("--data", self.folder, *arguments)
        self.assertEqual(done.returncode, 2)
        self.assertIn(message, done.stderr)
        self.assertNotIn("Traceback", done.stderr)

    def test_f_weighs_missed_unlabelled_and_wrongly_valued_times(self):
        times = [
            {"start": 3, "end": 7, "value": "1974"},
            {"start": 12, "end": 16, "value": "0000"},
            {"start": 31, "end": 35, "value": "1990"},
        ]
        text = "In 1974, in 1980 and in 1985 a mill burnt."
        self.write("temporal/mine.dev.jsonl", {"text": text, "times": times})
        figures = self.figures("times")
        self.assertEqual(figures["times.mine.relaxed"], (66.7, 3))
        self.assertEqual(figures["times.mine.value"], (33.3, 3))

    def test_a_fault_needs_silence_on_one_side_and_a_finding_on_the_other(self):
        sides = ("«Saturday|Monday»", "«Monday|Friday»", "«Saturday|Sat.»")
        texts = (RIGHT_DAY.replace("Saturday", side) for side in sides)
        self.write("faults.jsonl", *({"area": "day", "name": "a.md", "text": t} for t in texts))
        figures = self.figures()
        self.assertEqual(figures["faults.silent"], (66.7, 3))
        self.assertEqual(figures["faults.found"], (66.7, 3))
        self.assertEqual(figures["faults.day"], (33.3, 3))

    def test_a_slip_is_not_found_by_an_old_finding(self):
        self.write("works/w/1.md", WRONG_DAY)
        self.write("works/w/2.md", "It rained on 30 June 2024.")
        slips = [
            {"file": "1.md", "quote": "We «met»", "wrong": "ate", "kind": "harmless"},
            {"file": "2.md", "quote": "«30» June", "wrong": "31", "kind": "day"},
        ]
        self.write("works/w.json", {"slips": slips, "events": []})
        figures = self.figures("works")
        self.assertEqual(figures["works.kind.harmless"], (0, 1))
        self.assertEqual(figures["works.kind.day"], (100, 1))
        self.assertEqual(figures["works.false_findings"], (1, 1))

    def test_noise_is_a_rate_over_the_words(self):
        self.write("prose/a.dev.jsonl", {"id": "a", "text": f"{WRONG_DAY} It was wet."})
        self.assertEqual(self.figures()["noise.edited.warnings_per_100k_words"], (10_000, 10))

    def test_a_byte_order_mark_and_windows_line_ends_change_nothing(self):
        path = self.write("checks.jsonl", {"text": RIGHT_DAY, "diagnostics": []}, "")
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.figures(), {"checks.silent": (100, 1)})

    def test_a_bad_row_is_named_with_its_line(self):
        good = {"text": "Eat, then go.", "start": 5, "end": 9, "class": "sequential"}
        for row, message in (
            ("{", "not JSON"),
            ("[]", "row must be an object"),
            (good | {"class": None}, 'row has no "class"'),
            (good | {"start": "5"}, "row.start must be a whole number"),
            (good | {"end": 99}, "row spans 5 to 99, in a text of 13 characters"),
            (good | {"date": "soon"}, ""),
        ):
            with self.subTest(row):
                path = self.write("then/dev.jsonl", good, row)
                self.assert_refused(f"{path}:2: {message}")

    def test_labels_that_do_not_fit_their_text_are_refused(self):
        self.write("works/w/1.md", RIGHT_DAY)
        self.write("works/w.json", {"slips": [], "events": [{"file": "1.md", "quote": "«left»"}]})
        self.assert_refused("'«left»' is not in 1.md", "works")
        self.write("prose/a.dev.jsonl", {"id": "a", "text": RIGHT_DAY})
        slip = {"doc": "a", "start": 0, "end": 2, "right": "He", "wrong": "It", "kind": "k"}
        self.write("planted.jsonl", slip)
        self.assert_refused("the document has 'We' for 'He'", "planted")

    def test_what_is_missing_is_named(self):
        self.assert_refused("nothing to score")
        self.assert_refused("has no then/train.jsonl", "then", "--split", "train")
        self.assert_refused("thens is not a measure", "thens")
        self.assert_refused("is not a folder", "--cases", self.folder / "absent")
        self.write("checks.jsonl", {"text": RIGHT_DAY})
        self.assert_refused("cannot run", "--thence", self.folder / "absent")
