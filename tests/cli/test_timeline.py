"""The timeline as text."""

from program import ProgramTest


class Timeline(ProgramTest):
    def test_lists_events_under_their_dates(self):
        self.write("a.txt", "The mill shut in 1974.\nIt opened in 1850.")
        self.assertEqual(
            self.thence("timeline", "a.txt").stdout,
            "1850\n  2:4       It opened in 1850\n\n1974\n  1:10      The mill shut in 1974\n",
        )

    def test_marks_a_conflict(self):
        self.write("a.txt", "We met on Monday, 5 March 2024.")
        self.assertRegex(self.thence("timeline", "a.txt").stdout, "(?s) ! .*Tuesday")
