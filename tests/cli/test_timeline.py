"""The timeline as text and as tables: which events it lists, and under what words."""

import csv
import io

from program import ProgramTest

LIFE = """\
Ada Quill was born on 3 May 1850. She liked the river.

Tom Reed came to the town in 1871. In 1880 Ada built the mill.
Ada died in 1921.
"""
STORY = """\
On a Monday Nell reached the harbour. "It is cold," she said.

Three days later she sailed north. The next morning she saw the island.
"""


class TimelineTest(ProgramTest):
    def timeline(self, text: str | bytes, *options: str, name: str = "a.txt") -> str:
        self.write(name, text)
        return self.thence("timeline", *options, "--", name).stdout

    def table(self, text: str | bytes, *options: str, name: str = "a.txt") -> list[dict[str, str]]:
        written = self.timeline(text, "--format", "csv", *options, name=name)
        return list(csv.DictReader(io.StringIO(written.removeprefix("\ufeff"), newline="")))

    def rows(self, text: str, *options: str) -> list[tuple[str, str]]:
        return [(row["date"], row["event"]) for row in self.table(text, *options)]


class Text(TimelineTest):
    def test_lists_events_under_their_dates(self) -> None:
        self.assertEqual(
            self.timeline("The mill shut in 1974.\nIt opened in 1850."),
            "1850\n  2:4       It opened in 1850\n\n1974\n  1:10      The mill shut in 1974\n",
        )

    def test_gives_a_conflict_with_its_chain(self) -> None:
        text = self.timeline("Ada was born on 3 May 1850.\nShe died on 9 June 1921, aged 77.")
        self.assertRegex(text, r"  1:9     ! Ada was born")
        self.assertRegex(text, r'(?s)\nConflict\n  2:\d+ +! .*not 77.*  1:17 +"3 May 1850": ')

    def test_says_how_to_see_the_events_with_no_time(self) -> None:
        self.assertEqual(
            self.timeline("She left the town."),
            "a.txt: no event has a time\n\n--all also lists 1 event with no time.\n",
        )
        self.assertIn("She left the town\n", self.timeline("She left the town.", "--all"))

    def test_json_lists_every_event(self) -> None:
        self.write("a.txt", LIFE)
        (timeline,) = self.records("timeline", "a.txt")
        listed = {event["text"]: event["listed"] for event in timeline["events"]}
        self.assertEqual(
            listed, {"born": True, "liked": False, "came": True, "built": True, "died": True}
        )

    def test_json_gives_the_main_people_and_their_ages(self) -> None:
        self.write("a.txt", LIFE)
        (timeline,) = self.records("timeline", "a.txt")
        (ada,) = (person for person in timeline["people"] if person["main"])
        self.assertEqual((ada["name"], ada["died"]["when"]), ("Ada Quill", "1921"))
        (came,) = (event for event in timeline["events"] if event["text"] == "came")
        self.assertEqual(came["ages"], [{"person": ada["id"], "least": 20, "most": 21}])


class Person(TimelineTest):
    def test_any_word_of_the_name_will_do(self) -> None:
        for name in ["Ada Quill", "quill", "ADA"]:
            dates = [date for date, _ in self.rows(LIFE, "--person", name)]
            self.assertEqual(dates, ["Friday 3 May 1850", "1880", "1921"])

    def test_a_pronoun_counts(self) -> None:
        self.assertIn("She liked the river", self.timeline(LIFE, "--all", "--person", "Ada"))

    def test_an_unknown_name_is_an_error_that_lists_the_people(self) -> None:
        self.write("a.txt", LIFE)
        done = self.thence("timeline", "--person", "Quil", "a.txt", status=2)
        self.assertRegex(done.stderr, '"Quil".*Ada Quill, Tom Reed')
        self.assertEqual(done.stdout, "")

    def test_a_shared_surname_is_not_guessed(self) -> None:
        self.write("a.txt", "Ann Reed sailed in 1850. Tom Reed stayed at home in 1851.")
        done = self.thence("timeline", "--person", "Reed", "a.txt", status=2)
        self.assertIn("fits Ann Reed, Tom Reed", done.stderr)


class Tables(TimelineTest):
    def test_csv_has_a_row_for_each_event_with_a_time(self) -> None:
        self.assertEqual(
            self.timeline(LIFE, "--format", "csv").split("\r\n"),
            [
                "date,event,people,basis,file,line",
                "Friday 3 May 1850,Ada Quill was born on 3 May 1850,Ada Quill,stated,a.txt,1",
                "1871,Tom Reed came to the town in 1871,Tom Reed,stated,a.txt,3",
                "1880,In 1880 Ada built the mill,Ada Quill,stated,a.txt,3",
                "1921,Ada died in 1921,Ada Quill,stated,a.txt,4",
                "",
            ],
        )

    def test_a_file_from_windows_gives_the_same_table(self) -> None:
        saved = b"\xef\xbb\xbf" + LIFE.replace("\n", "\r\n").encode()
        self.assertEqual(self.table(saved), self.table(LIFE))

    def test_no_cell_opens_as_a_formula(self) -> None:
        for sign in "=+-@":
            (row,) = self.table(f"{sign}SUM sailed in 1850.", name=f"{sign}a.txt")
            self.assertEqual(row["file"], f"'{sign}a.txt")
            self.assertRegex(row["event"], r"^('.)?SUM sailed in 1850$")

    def test_commas_and_quotation_marks_stay_in_their_cell(self) -> None:
        clause = 'In 1850, the "Heron" sailed to Hull, Leith and Wick'
        self.assertEqual(self.rows(clause + "."), [("1850", clause)])

    def test_accents_are_marked_as_utf8_for_excel(self) -> None:
        self.assertEqual(self.timeline("The café shut in 1974.", "--format", "csv")[0], "\ufeff")

    def test_a_date_with_no_year_says_so(self) -> None:
        self.assertEqual(self.rows("The mill shut on 5 March.")[0][0], "5 March (no year)")

    def test_an_undated_story_is_listed_by_its_days(self) -> None:
        self.assertEqual(
            self.rows(STORY),
            [
                ("Day 1, a Monday", "On a Monday Nell reached the harbour"),
                ("Day 4, a Thursday", "Three days later she sailed north"),
                ("Day 5, a Friday", "The next morning she saw the island"),
            ],
        )

    def test_a_tables_rows_take_their_day_from_its_heading(self) -> None:
        text = (
            "The vendor wrote on 1 May 2024.\n\n## Outage (2 May 2024)\n\n"
            "| Time | Event |\n|---|---|\n"
            "| 14:02 | Deploy started |\n| 14:10 | First alert |\n"
        )
        rows = self.table(text, name="a.md")
        self.assertEqual([row["event"] for row in rows[2:]], ["Deploy started", "First alert"])
        self.assertRegex(rows[3]["date"], "14:10.*2 May 2024|2 May 2024.*14:10")

    def test_a_scene_that_names_no_day_gets_a_remark(self) -> None:
        self.write("a.md", "<!-- thence-scene: soon -->\n\nIt rained.\n")
        self.assertIn("a.md:1: a scene needs a date or a day", self.thence("check", "a.md").stderr)

    def test_markdown_escapes_the_text(self) -> None:
        self.assertEqual(
            self.timeline("In 1850 she wrote a|b and <i>c_d.", "--format", "markdown"),
            "| date | event | people | basis | file | line |\n"
            "| --- | --- | --- | --- | --- | --: |\n"
            "| 1850 | In 1850 she wrote a\\|b and \\<i\\>c\\_d |  | stated | a.txt | 1 |\n",
        )

    def test_markdown_ends_with_the_conflicts(self) -> None:
        text = self.timeline("We met on Monday, 5 March 2024.", "--format", "markdown")
        self.assertRegex(text, r'\n\nConflicts:\n\n- "Monday.*": .*Tuesday.* \(a.txt, line 1\)')
