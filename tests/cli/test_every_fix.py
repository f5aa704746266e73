"""Each fix of each check's cases changes only its range, clears its finding and raises no other."""

import html
import json
import re

from program import ROOT, ProgramTest

# Each format, how it opens, and how it stresses words.
FORMATS = {
    "text": ("Café 🎉\r\n\r\n", "{}"),
    "markdown": ("# Café 🎉\n\n", "**{}**"),
    "html": ("<h1>Caf&eacute;</h1>", "<em>{}</em>"),
    "latex": ("\\section{Caf\\'e}\n\n", "\\emph{{{}}}"),
    "rst": ("Café\n====\n\n", "*{}*"),
    "typst": ("= Café\n\n", "#emph[{}]"),
}
MARKUP = re.compile(r"\*|</?\w+>|\\emph|#emph|[{}\[\]]|\n")
# Where the stress falls in the marked words: nowhere, on all, on each, and on half of each.
STRESSES = ["$^", r"(?s)\S.*\S", r"\w+", r"\b\w\w(?=\w)"]


def cases():
    for table in sorted(ROOT.glob("tests/unit/checks/cases/*.txt")):
        for line in table.read_text().splitlines():
            if "«" in line:
                date, text = re.fullmatch(r"(?:\[(.*?)\] )?(.*?)(?: => .*)?", line).groups()
                yield date, text.replace("\\n", "\n")


def written(text, name, stressed):
    opening, stress = FORMATS[name]
    if name == "html":
        text = "".join(f"<p>{html.escape(part, quote=False)}</p>" for part in text.split("\n\n"))

    def stress_in(marked):
        return re.sub(stressed, lambda words: stress.format(words[0]), marked[1])

    return opening + re.sub("(?s)«(.*?)»", stress_in, text)


def applied(text, edits):
    for edit in reversed(edits):
        text = text[: edit["start"]] + edit["text"] + text[edit["end"] :]
    return text


def identity(finding, edits=()):
    """Its code, and where it starts once the edits are made."""
    before = [edit for edit in edits if edit["end"] <= finding["start"]]
    growth = sum(len(edit["text"]) - (edit["end"] - edit["start"]) for edit in before)
    return finding["code"], finding["start"] + growth


def faults(text, findings, finding, edits, after):
    places = [finding, *finding["related"]]
    for edit in edits:
        # An article or a verb beside the range may have to agree with it.
        gaps = (text[min(edit["end"], p["end"]) : max(edit["start"], p["start"])] for p in places)
        if all(len(MARKUP.sub("", gap).split()) > 0 for gap in gaps):
            yield "strays from its range"
    if MARKUP.findall(text) != MARKUP.findall(applied(text, edits)):
        yield "changes the markup"
    others = {identity(other, edits) for other in findings if other is not finding}
    for left in after:
        # A "then" that points to nothing is a second fault, which the slip for it was hiding.
        uncovered = (finding["code"], left["code"]) == ("than-then", "dangling-then")
        if identity(left) not in others and not uncovered:
            yield f"leaves {left['code']}: {left['message']}"


class EveryFix(ProgramTest):
    def findings(self, rows):
        corpus = "".join(json.dumps(row) + "\n" for row in rows)
        records = self.records("check", "--input", "jsonl", stdin=corpus, status=None)
        return [record["diagnostics"] for record in records]

    def assert_sound(self, rows):
        """Returns how many fixes there were."""
        trials = [
            (row, findings, finding, fix["edits"])
            for row, findings in zip(rows, self.findings(rows), strict=True)
            for finding in findings
            for fix in finding["fixes"]
        ]
        fixed = [{**row, "text": applied(row["text"], edits)} for row, _, _, edits in trials]
        wrong = [
            f"{row['text']!r} -> {result['text']!r} {fault}"
            for (row, *trial), result, after in zip(
                trials, fixed, self.findings(fixed), strict=True
            )
            for fault in faults(row["text"], *trial, after)
        ]
        self.assertFalse(wrong, "\n" + "\n".join(wrong))
        return len(trials)

    def test_in_the_cases_of_the_checks(self):
        for name in FORMATS:
            with self.subTest(name):
                rows = {
                    (date, written(text, name, stressed))
                    for date, text in cases()
                    for stressed in STRESSES
                }
                rows = [{"date": date, "text": text, "format": name} for date, text in rows]
                self.assertGreater(self.assert_sound(rows), 200)

    def test_a_word_is_mended_on_both_sides_of_its_markup(self):
        text = "<p>We meet on Monday, March 5<sup>th</sup>, 2024."
        ((finding,),) = self.findings([{"text": text, "format": "html"}])
        self.assertIn("March 4<sup>th</sup>", applied(text, finding["fixes"][1]["edits"]))

    def test_around_a_footnote(self):
        text = "The mill\\footnote{It is taller then the barn.} is older then the house."
        self.assertEqual(self.assert_sound([{"text": text, "format": "latex"}]), 2)

    def test_in_the_examples(self):
        rows = [{"text": (ROOT / "examples/mill.md").read_text(), "format": "markdown"}]
        rows += map(json.loads, (ROOT / "examples/corpus.jsonl").read_text().splitlines())
        self.assertGreater(self.assert_sound(rows), 0)
