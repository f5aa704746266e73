"""JSON, TimeML, Mermaid, GitHub's annotations and SARIF."""

import json
import re
from xml.etree import ElementTree

from program import SLIP, ProgramTest, posix_only

STORY = "The <mill> & 🎉 race\x01 shut in 1974.\r\nIt opened, and then it burnt on Friday."


def spans_in(element, at=0):
    """The tagged spans under an element, and where its text ends."""
    spans = []
    at += len(element.text or "")
    for child in element:
        inner, end = spans_in(child, at)
        spans += [(child.get("tid") or child.get("eid"), at, end), *inner]
        at = end + len(child.tail or "")
    return spans, at


class Outputs(ProgramTest):
    def test_json_has_the_documented_keys(self):
        text = "The mill shut in 1974. It has stood empty since then. " + SLIP
        (found,) = self.records("analyze", "-", stdin=text)
        (checked,) = self.records("check", "-", stdin=text, status=1)
        for item, keys in [
            (checked, "schema id date reader diagnostics"),
            (found, "schema id date reader times thens anaphors events links entities diagnostics"),
            (found["times"][0], "id start end text type value mod basis"),
            (found["thens"][0], "start end class confidence antecedent"),
            (found["thens"][0]["antecedent"], "kind start end text value confidence"),
            (
                found["events"][0],
                "id start end text class tense aspect clause reference move anchor basis placed",
            ),
            (found["events"][0]["placed"], "value earliest latest day basis"),
            (found["events"][0]["clause"], "type start end"),
            (found["links"][0], "from to rel basis"),
            (found["diagnostics"][0], "code severity start end line column message related fixes"),
            (found["diagnostics"][0]["fixes"][0]["edits"][0], "start end text"),
        ]:
            self.assertEqual(list(item), keys.split())
        self.assertEqual(checked["diagnostics"], found["diagnostics"])

    def test_timeml_reads_back_to_the_same_spans(self):
        (found,) = self.records("analyze", "-", stdin=STORY)
        root = ElementTree.fromstring(
            self.thence("analyze", "--format", "timeml", "-", stdin=STORY).stdout
        )
        marked = found["times"] + [event for event in found["events"] if event["class"]]
        spans, size = spans_in(root.find("TEXT"))
        self.assertCountEqual(spans, [(item["id"], item["start"], item["end"]) for item in marked])
        self.assertEqual(size, len(STORY))

        ids = {element.get("tid") or element.get("eiid") for element in root.iter()}
        links = root.findall("TLINK")
        self.assertTrue(any(link.get("relatedToEventInstance") for link in links))
        for link in links:
            self.assertIn(link.attrib["eventInstanceID"], ids)
            self.assertIn(link.get("relatedToTime") or link.attrib["relatedToEventInstance"], ids)

    def timexes(self, text: str) -> dict[str | None, dict[str, str]]:
        xml = self.thence("analyze", "--format", "timeml", "-", stdin=text).stdout
        found = ElementTree.fromstring(xml).findall("TEXT//TIMEX3")
        self.assertEqual(len({each.get("tid") for each in found}), len(found))
        return {each.text: each.attrib for each in found}

    def test_timeml_marks_a_then_that_points_to_a_time(self) -> None:
        times = self.timexes("The mill shut in 1974. It has stood empty since then.")
        anchored = {"temporalFunction": "true", "anchorTimeID": times["1974"]["tid"]}
        self.assertEqual(times["then"], {"tid": "t2", "type": "DATE", "value": "1974", **anchored})
        times = self.timexes("We shut at 5 pm. Until then we had been busy.")
        self.assertEqual(times["then"]["type"], "TIME")
        self.assertEqual(self.timexes("It has stood empty since then.")["then"]["value"], "XXXX")
        self.assertEqual(self.timexes("She locked the door, and then she left."), {})

    def test_timeml_says_how_often_a_set_recurs(self) -> None:
        for words, value, frequency, quantifier in [
            ("twice a week", "P1W", "2X", None),
            ("once per month", "P1M", "1X", None),
            ("three times each day", "P1D", "3X", "EACH"),
            ("several times a year", "P1Y", "XX", None),
            ("twice daily", "P1D", "2X", None),
            ("every three months", "P3M", None, "EVERY"),
            ("annually", "P1Y", None, "EVERY"),
        ]:
            with self.subTest(words):
                time = self.timexes(f"We test the pump {words}.")[words]
                said = [time.get(key) for key in ("type", "value", "freq", "quant")]
                self.assertEqual(said, ["SET", value, frequency, quantifier])

    def test_timeml_of_several_documents_has_one_root(self):
        self.write("a.txt", STORY)
        self.write("b.txt", STORY)
        root = ElementTree.fromstring(self.thence("analyze", "--format", "timeml", ".").stdout)
        self.assertEqual([name.text for name in root.findall("TimeML/DOCID")], ["a.txt", "b.txt"])

    def test_a_github_annotation_escapes_the_name(self):
        self.write("a,b::c.txt", SLIP)
        self.assertRegex(
            self.thence("check", "--format", "github", status=1).stdout,
            r"^::warning file=a%2Cb%3A%3Ac.txt,line=1,endLine=1,"
            r"col=20,endColumn=24,title=then-than::.+\n$",
        )

    def test_one_sarif_log_holds_every_file(self):
        for name, text in {"a b.txt": SLIP, "clean.txt": "", "z.txt": SLIP}.items():
            self.write(name, text)
        (run,) = json.loads(self.thence("check", "--format", "sarif", status=1).stdout)["runs"]
        places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
        self.assertEqual(
            [place["artifactLocation"]["uri"] for place in places], ["a%20b.txt", "z.txt"]
        )
        self.assertEqual(list(places[0]["region"].values()), [1, 20, 1, 24])

    def test_each_sarif_rule_has_help_with_its_examples(self) -> None:
        (run,) = json.loads(self.thence("check", "--format", "sarif", "-").stdout)["runs"]
        self.assertTrue(run["tool"]["driver"]["rules"])
        for rule in run["tool"]["driver"]["rules"]:
            self.assertIn(rule["fullDescription"]["text"], rule["help"]["text"])
            self.assertRegex(rule["help"]["text"], r"(?s)Flagged.*«.+».*Accepted")

    @posix_only
    def test_findings_for_ci_are_in_the_file_that_a_link_leads_to(self) -> None:
        real = self.write("repo/docs/a.md", SLIP)
        outside = self.write("b.md", SLIP)
        repo = self.folder / "repo"
        for link, target in [("link.md", "docs/a.md"), ("manual", "docs"), ("out.md", outside)]:
            (repo / link).symlink_to(target)
        for name, uri in [
            ("link.md", "docs/a.md"),
            ("manual/a.md", "docs/a.md"),
            ("../b.md", "../b.md"),
            ("out.md", outside.resolve().as_uri()),
            (repo / "link.md", real.resolve().as_uri()),
        ]:
            log = self.thence("check", "--format", "sarif", name, cwd=repo, status=1).stdout
            self.assertEqual(set(re.findall(r'"uri":"(.*?)"', log)), {uri})
        done = self.thence("check", "--format", "github", "link.md", cwd=repo, status=1)
        self.assertIn("file=docs/a.md,", done.stdout)

    def test_mermaid_fits_its_limit_and_says_what_it_left_out(self) -> None:
        def diagram(count: int) -> str:
            ships = (f"Ship {n} (a brig) was built in {1200 + n % 800}." for n in range(2, count))
            text = "\n\n".join([*ships, "We met on Monday, 5 March 2024."])
            return self.thence("timeline", "--format", "mermaid", "-", stdin=text).stdout

        self.assertNotIn("left out", diagram(20))
        long = diagram(1500)
        self.assertTrue(45_000 < len(long) < 50_000, len(long))
        left_out, total = map(int, re.search(r"title .* (\d+) of (\d+) events", long).groups())
        self.assertEqual(long.count("\n    : "), total - left_out)
        self.assertGreaterEqual(total, 1499)
        self.assertIn("(in conflict)", long)
        self.assertEqual(len(set(re.findall(r"^  (1\d)\d\d$", long, re.M))), 8)
