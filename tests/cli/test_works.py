"""Several files as one work: by --work, by the settings, and by a master file."""

import json

from program import MENDED, SLIP, ProgramTest, posix_only

BIRTH = "Ada Reed was born in 1850 in Leeds. Her father kept a mill.\n"
AGE = "In 1880, at the age of 45, Ada Reed sailed for Lisbon.\n"
FILLER = "The river ran high that winter.\n"


class WorkTest(ProgramTest):
    def findings(self, *arguments, **options):
        """Each as its code and the files of its facts."""
        return [
            (
                found["code"],
                {record["id"], *(r.get("file", record["id"]) for r in found["related"])},
            )
            for record in self.records("check", *arguments, status=None, **options)
            for found in record["diagnostics"]
        ]

    def ids(self, *arguments):
        return [record["id"] for record in self.records("check", *arguments, status=None)]


class Option(WorkTest):
    def setUp(self):
        super().setUp()
        self.write("book/2.md", "# Café 😀\n\n" + BIRTH)
        self.write("book/10.rst", "Lisbon\n======\n\n" + AGE)

    def test_a_conflict_between_files_needs_the_option(self):
        self.assertEqual(self.findings("book"), [])
        both = {"book/2.md", "book/10.rst"}
        self.assertEqual(self.findings("--work", "book"), [("age-mismatch", both)])

    def test_now_is_the_day_of_each_file(self):
        self.write("posts/1.md", "---\ndate: 2010-06-01\n---\n\nAda Reed is 40 years old.\n")
        self.write("posts/2.md", "---\ndate: 2020-06-01\n---\n\nAda Reed is 50 years old.\n")
        self.assertEqual(self.findings("--work", "posts"), [])
        self.write("posts/2.md", "---\ndate: 2020-06-01\n---\n\nAda Reed is 40 years old.\n")
        both = {"posts/1.md", "posts/2.md"}
        self.assertEqual(self.findings("--work", "posts"), [("age-mismatch", both)])

    def test_a_folder_is_in_natural_order_and_paths_are_as_given(self):
        self.assertEqual(self.ids("--work", "book"), ["book/2.md", "book/10.rst"])
        given = ["book/10.rst", "book/2.md"]
        self.assertEqual(self.ids("--work", *given), given)

    def test_places_count_from_the_start_of_their_own_file(self):
        records = self.records("analyze", "--work", "book")
        texts = {r["id"]: (self.folder / r["id"]).read_text() for r in records}
        for record in records:
            self.assertTrue(record["times"])
            for item in record["times"] + record["events"]:
                self.assertEqual(texts[record["id"]][item["start"] : item["end"]], item["text"])
        (found,) = records[1]["diagnostics"]
        self.assertEqual(found["line"], 4)
        elsewhere = [
            texts[r["file"]][r["start"] : r["end"]] for r in found["related"] if "file" in r
        ]
        self.assertIn("1850", " ".join(elsewhere))

    def test_a_person_has_one_id_and_each_file_lists_its_own_mentions(self):
        adas = [
            next(e for e in record["entities"] if e["name"] == "Ada Reed")
            for record in self.records("analyze", "--work", "book")
        ]
        self.assertEqual(adas[0]["id"], adas[1]["id"])
        self.assertEqual([len(ada["mentions"]) for ada in adas], [2, 1])

    def test_every_format_names_the_other_file(self):
        for form, shown in (("text", "in book/2.md:3:"), ("github", "Line 3 of book/2.md")):
            self.assertIn(
                shown, self.thence("check", "--work", "book", "--format", form, status=1).stdout
            )
        log = json.loads(
            self.thence("check", "--work", "book", "--format", "sarif", status=1).stdout
        )
        places = [r["physicalLocation"] for r in log["runs"][0]["results"][0]["relatedLocations"]]
        self.assertIn(
            ("book/2.md", 3),
            [(p["artifactLocation"]["uri"], p["region"]["startLine"]) for p in places],
        )

    def test_a_timeline_is_one_line_for_the_work(self):
        (timeline,) = self.records("timeline", "--work", "book")
        self.assertEqual(timeline["id"], "book")
        self.assertLessEqual({"born", "sailed"}, {event["text"] for event in timeline["events"]})
        self.assertIn("--work", self.thence("timeline", "book", status=2).stderr)

    def test_files_as_people_save_them_give_the_same(self):
        before = self.findings("--work", "book")
        self.write("book/2.md", ("# Café\r\n\r\n" + BIRTH.rstrip()).encode("utf-16"))
        self.write("book/10.rst", b"\xef\xbb\xbf" + AGE.replace("\n", "\r").encode())
        self.write("book/3.md", "")
        self.assertEqual(self.findings("--work", "book"), before)

    def test_markup_and_comments_end_with_their_file(self):
        for ending in ("```\nopen", "<!-- thence-off -->", "<!-- thence-ignore -->", "<!-- open"):
            self.write("book/2.md", BIRTH + "\n" + ending)
            self.write("book/10.rst", AGE)
            self.assertEqual(len(self.findings("--work", "book")), 1, ending)

    def test_a_file_that_cannot_be_read_is_reported_and_the_rest_is_read(self):
        done = self.thence("check", "--work", "book", "gone.md", status=2)
        self.assertIn("gone.md: no such file", done.stderr)
        self.assertIn("age-mismatch", done.stdout)

    def test_each_file_has_its_own_date(self):
        self.write("posts/2021-05-04-a.md", "We opened yesterday. The shop is busy.\n")
        self.write(
            "posts/b.md", "---\ndate: 2024-03-15\n---\nWe moved yesterday. It will end in 2023.\n"
        )
        first, second = self.records("analyze", "--work", "posts")
        self.assertEqual(
            [t["value"] for t in first["times"] + second["times"] if t["text"] == "yesterday"],
            ["2021-05-03", "2024-03-14"],
        )
        self.assertEqual(first["date"], {"value": "2021-05-04", "source": "file-name"})
        self.assertEqual([d["code"] for d in second["diagnostics"]], ["tense-mismatch"])

    def test_an_antecedent_may_lie_in_the_file_before(self):
        self.write("mill/1.md", "The mill shut in 1974.\n")
        self.write("mill/2.md", "It has stood empty since then.\n")
        second = self.records("analyze", "--work", "mill", "--profile", "news")[1]
        antecedent = second["thens"][0]["antecedent"]
        self.assertEqual((antecedent["file"], antecedent["start"]), ("mill/1.md", 17))
        self.assertEqual(second["diagnostics"], [])

    def test_fixes_go_into_their_own_files(self):
        path = self.write("book/3.md", ("Café.\r\n" + SLIP).encode("cp1252"))
        self.assertIn(
            "+" + MENDED, self.thence("check", "--work", "--diff", "book", status=1).stdout
        )
        done = self.thence("check", "--work", "--fix", "book", status=1)
        self.assertIn("fixed 1 finding; 1 warning left", done.stderr)
        self.assertEqual(path.read_bytes(), ("Café.\r\n" + MENDED).encode("cp1252"))


class Settings(WorkTest):
    def setUp(self):
        super().setUp()
        self.write("book/z-early.md", BIRTH)
        self.write("book/late/1.md", AGE)
        self.write("other.md", AGE)
        self.write(
            "thence.toml", '[[works]]\nname = "Life"\nfiles = ["book/z*.md", "book/**/*.md"]\n'
        )

    def test_unrelated_files_stay_unrelated(self):
        self.assertEqual(self.ids(), ["book/z-early.md", "book/late/1.md", "other.md"])
        self.assertEqual(self.findings(), [("age-mismatch", {"book/z-early.md", "book/late/1.md"})])

    def test_one_named_file_is_read_in_its_work(self):
        self.assertEqual(self.ids("book/late/1.md"), ["book/late/1.md"])
        self.assertEqual(len(self.findings("book/late/1.md")), 1)
        self.assertEqual(self.records("timeline", "book/late/1.md")[0]["id"], "Life")

    def test_standard_input_stands_in_for_its_file(self):
        name = ("--stdin-name", "book/late/1.md")
        self.assertEqual(len(self.findings(*name, stdin=AGE)), 1)
        self.assertEqual(self.findings(*name, stdin=AGE.replace("45", "30")), [])

    def test_an_excluded_file_is_no_part_of_it(self):
        self.assertEqual(self.findings("--exclude", "z-*"), [])

    def test_a_person_of_the_settings_needs_no_birth_in_the_text(self):
        self.write("thence.toml", '[people."Ada Holt"]\naliases = ["Ada Reed"]\nborn = 1850-03-15')
        self.assertEqual(self.findings("other.md"), [("age-mismatch", {"other.md"})])

    def test_mistakes_are_named(self):
        for toml, message in (
            ('[[works]]\nname = "A"', "a work needs files"),
            ('[[works]]\nfile = ["a.md"]', 'did you mean "files"'),
            ('[works]\nfiles = ["a.md"]', "write [[works]]"),
            ('[[works]]\nfiles = ["../a.md"]', '"../a.md" does not'),
            ('[[works]]\nfiles = ["*.md"]\nprofile = "news"', "move it above"),
            ('[people."Ada"]\nborn = "soon"', 'people."Ada": born: "soon" is not a date'),
            ('[people."Ada"]\nborn = 1850\ndied = 1849-12-01', "is before born"),
            ('[people."Ada"]\nalias = "A"', 'did you mean "aliases"'),
            ("[people]\nAda = 1850", "a table for each person"),
        ):
            self.write("thence.toml", toml)
            self.assertIn(message, self.thence("check", status=2).stderr)
        self.write("thence.toml", '[[works]]\nfiles = ["boko/*.md"]')
        self.assertIn('matches "boko/*.md"', self.thence("check").stderr)


MASTERS = {
    "main.tex": (
        "\\documentclass{book}\\input{macros}\\begin{document}\n\\include{parts/b}\n"
        "% \\input{parts/c}\n\\begin{verbatim}\\input{parts/c}\\end{verbatim}\n"
        "\\input parts/a.tex\n\\input{figure.pgf}\\end{document}\n",
        ".tex",
    ),
    "main.typ": (
        '#include "parts/b.typ"\n// #include "parts/c.typ"\n`#include "parts/c.typ"`\n'
        '#include "/parts/a.typ"\n',
        ".typ",
    ),
    "main.adoc": (
        "= Life\n:dir: parts\n\ninclude::{dir}/b.adoc[]\n\n----\ninclude::parts/c.adoc[]\n----\n\n"
        "include::parts/a.adoc[leveloffset=+1]\n",
        ".adoc",
    ),
    "SUMMARY.md": (
        "# Summary\n\n- [Leeds](./parts/b.md)\n  - [Lisbon](parts/%61.md#top)\n- [Draft]()\n"
        "<!-- - [Old](parts/c.md) -->\n",
        ".md",
    ),
    "_quarto.yml": (
        "book:\n  chapters:\n    - parts/b.qmd\n"
        "    - part: Abroad\n      chapters: [parts/a.qmd]\n",
        ".qmd",
    ),
}


class Masters(WorkTest):
    def test_each_kind_of_master_gives_its_files_in_order(self):
        for master, (text, extension) in MASTERS.items():
            with self.subTest(master):
                folder = extension[1:]
                self.write(f"{folder}/{master}", text)
                a, b, c = (f"{folder}/parts/{name}{extension}" for name in "abc")
                for name, prose in ((a, AGE), (b, BIRTH), (c, FILLER)):
                    self.write(name, prose)
                own = [f"{folder}/{master}"] if master.startswith("main") else []
                self.assertEqual(self.ids("--work", f"{folder}/{master}"), [*own, b, a])
                self.assertEqual(self.ids("--work", folder), [*own, b, a, c])
                self.assertEqual(
                    self.findings("--work", f"{folder}/{master}"), [("age-mismatch", {a, b})]
                )
                self.write(f"{folder}/{master}", "\ufeff" + text.replace("\n", "\r\n"))
                self.assertEqual(self.ids("--work", f"{folder}/{master}"), [*own, b, a])
                alone = self.thence("check", f"{folder}/{master}")
                self.assertIn("its includes were not read (2 files); --work", alone.stderr)

    @posix_only
    def test_an_include_that_cannot_be_followed_is_reported_and_the_rest_is_read(self):
        self.write("secret.tex", SLIP)
        self.write(
            "book/main.tex",
            "\\input{gone}\n\\input{../secret}\n\\input{link}\n\\input{a}\n\\input{b}\n",
        )
        (self.folder / "book/link.tex").symlink_to("../secret.tex")
        self.write("book/a.tex", BIRTH + "\\input{main}\n")
        self.write("book/b.tex", AGE)
        done = self.thence("check", "--work", "book/main.tex", status=1)
        for line in (
            'book/main.tex:1: "gone.tex" is not read: no such file',
            'book/main.tex:2: "../secret.tex" is not read: it lies outside',
            'book/main.tex:3: "link.tex" is not read: it lies outside',
            'book/a.tex:2: "main.tex" is not read: the includes form a circle',
        ):
            self.assertIn(line, done.stderr)
        self.assertIn("age-mismatch", done.stdout)
        self.assertNotIn("then-than", done.stdout)

    def test_a_chapter_has_its_masters_date(self):
        self.write("main.tex", "\\date{15 March 2024}\\begin{document}\\input{a}\\end{document}")
        self.write("a.tex", "We opened yesterday.\n")
        self.assertEqual(
            self.records("analyze", "--work", "main.tex")[1]["times"][0]["value"], "2024-03-14"
        )
