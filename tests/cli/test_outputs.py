"""JSON, TimeML, GitHub's annotations and the places in SARIF."""

import json
from xml.etree import ElementTree

from program import SLIP, ProgramTest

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
