"""What people wrote for the first release means the same today. Never edit released/."""

from pathlib import Path

from lsp_client import ServerTest
from program import ProgramTest

RELEASED = Path(__file__).parent / "released"
STORY_FINDINGS = [
    (5, "then-than", "error"),
    (11, "then-than", "error"),
    (17, "invalid-date", "information"),
    (27, "weekday-mismatch", "hint"),
    (29, "offset-mismatch", "warning"),
]
SEVERITIES = [None, "error", "warning", "information", "hint"]


def findings(record):
    return [(each["line"], each["code"], each["severity"]) for each in record["diagnostics"]]


class ReleasedFiles(ProgramTest, ServerTest):
    def test_the_command_line_follows_every_setting_and_comment(self):
        self.assertEqual(self.thence("check", "--quiet", cwd=RELEASED, status=1).stderr, "")
        story, undated = self.records("check", cwd=RELEASED, status=1)
        self.assertEqual(story["date"], {"value": "2024-03-15", "source": "comment"})
        self.assertEqual(findings(story), STORY_FINDINGS)
        self.assertEqual(undated["date"], {"value": "2020-06-10", "source": "config"})
        self.assertEqual(findings(undated), [(1, "tense-mismatch", "warning")])

    def test_so_does_the_server(self):
        client, story = self.start(), RELEASED / "story.md"
        client.open(story.read_text(), story.as_uri())
        found = [
            (each["range"]["start"]["line"] + 1, each["code"], SEVERITIES[each["severity"]])
            for each in client.diagnostics(uri=story.as_uri())
        ]
        self.assertEqual(found, STORY_FINDINGS)
        hints = [hint["label"] for hint in client.hints(story.as_uri())]
        self.assertIn("14 March 2024", hints)
        self.assertNotIn("1974", hints)
        self.assertNotIn("window/showMessage", [each.get("method") for each in client.received])

    def test_a_corpus_row_keeps_its_keys(self):
        row = '{"id": 7, "text": "`1990` It sank yesterday.", "date": "2024-03-15", "format": "md"}'
        (record,) = self.records("analyze", "--input", "jsonl", stdin=row)
        self.assertEqual((record["id"], [t["value"] for t in record["times"]]), (7, ["2024-03-14"]))
