"""One story, in every format and as people save it, gets one analysis."""

import base64
import io
import textwrap
import unicodedata
import zipfile

from program import SLIP, ProgramTest

# Each holds the same date, heading, paragraph and ignored slip, and code that is not prose.
STORY = {
    "a.txt": """\
---
date: 2024-03-15
---
The mill

The café by the mill shut on 5 March 1974. It has stood empty
since then. The wheel is older then the house. It turned yesterday.

thence-ignore
The race is longer then the lane.
""",
    "a.md": """\
---
date: 2024-03-15
---
# The mill

The caf&eacute; by the [mill](a/2019-02-31) shut on **5 March 1974**. It has stood empty
since then. The wheel is *older* then the house. It turned yesterday.

```
if a then 30 February
```

<!-- thence-ignore -->
The race is longer then the lane.
""",
    "a.html": """\
<html><head><meta name="date" content="2024-03-15"><script>a.then(b)</script></head>
<h1>The mill</h1>
<p>The caf&#233; by the <a href="2019-02-31">mill</a> shut on <b>5 March 1974</b>. It has stood
empty since then. The wheel is <i>older</i> then the house. It turned yesterday.</p>
<!-- thence-ignore -->
<p>The race is longer then the lane.</p>
""",
    "a.tex": r"""\documentclass{article}
\date{15 March 2024}
\begin{document}
\section{The mill}\label{then}
The caf\'e by the mill~\cite{a1990} shut on \textbf{5 March 1974}. It has stood empty % then
since then. The wheel is \emph{older} then the house. It turned yesterday.

% thence-ignore
The race is longer then the lane.
\end{document}
""",
    "a.rst": """\
The mill
========

:date: 2024-03-15

The café by the `mill <a/2019-02-31>`_ shut on **5 March 1974**. It has stood empty
since then. The wheel is *older* then the house. It turned yesterday.

.. code:: sh

   if a then 30 February

.. thence-ignore

The race is longer then the lane.
""",
    "a.adoc": """\
= The mill
:revdate: 2024-03-15

The café by the https://example.org/2019-02-31[mill] shut on *5 March 1974*. It has stood empty
since then. The wheel is _older_ then the house. It turned yesterday.

----
if a then 30 February
----

// thence-ignore
The race is longer then the lane.
""",
    "a.org": """\
#+DATE: <2024-03-15 Fri>
* The mill
The café by the [[file:2019-02-31][mill]] shut on *5 March 1974*. It has stood empty
since then. The wheel is /older/ then the house. It turned yesterday.
#+begin_src sh
if a then 30 February
#+end_src
# thence-ignore
The race is longer then the lane.
""",
    "a.typ": """\
#set document(date: datetime(year: 2024, month: 3, day: 15))
= The mill
The café by the #link("2019-02-31")[mill] shut on *5 March 1974*. It has stood empty /* then */
since then. The wheel is _older_ then the house. It turned yesterday.

// thence-ignore
The race is longer then the lane.
""",
    "a.wiki": """\
{{date|March 15, 2024}}
== The mill ==
The café by the [[Mill of 1990|mill]] shut on '''5 March 1974'''.{{cn|date=May 2020}} It has
stood empty since then. The wheel is ''older'' then the house. It turned yesterday.

<!-- thence-ignore -->
The race is longer then the lane.
""",
    "COMMIT_EDITMSG": """\
The mill

The café by the mill shut on 5 March 1974. It has stood empty
since then. The wheel is older then the house. It turned yesterday.

# thence-ignore
The race is longer then the lane.

# Date:      2024-03-15
# Lines that start with '#' are then ignored.
""",
    "a.eml": """\
Date: 15 Mar 2024
Subject: The mill
Content-Transfer-Encoding: quoted-printable

The caf=C3=A9 by the mill shut on 5 March 1974. It has stood empty since =
then. The wheel is older then the house. It turned yesterday.

thence-ignore
The race is longer then the lane.
""",
}
STORY["a.qmd"] = STORY["a.md"].replace("# The mill", "# The mill {#sec-then}")
STORY["a.mdx"] = STORY["a.md"].replace("<!-- thence-ignore -->", "{/* thence-ignore */}")


def docx(parts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, xml in parts.items():
            file.writestr(name, xml)
    return archive.getvalue()


WORD_STORY = docx(
    {
        "word/document.xml": """<w:document><w:body>
<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>The mill</w:t></w:r></w:p>
<w:p><w:r><w:t>The café by the mill shut on 5 Mar</w:t></w:r><w:r><w:t>ch</w:t></w:r>
<w:r><w:t> </w:t></w:r><w:del><w:r><w:delText>1990</w:delText></w:r></w:del>
<w:r><w:t>1974. It has stood empty since then. The wheel is older then the house.</w:t></w:r>
<w:r><w:t> It turned yesterday.</w:t></w:r></w:p>
<w:p><w:r><w:t>The race is longer then the lane.</w:t><w:commentReference w:id="1"/></w:r></w:p>
</w:body></w:document>""",
        "word/comments.xml": """<w:comments><w:comment w:id="1">
<w:p><w:r><w:t>thence-ignore</w:t></w:r></w:p></w:comment></w:comments>""",
        "docProps/core.xml": "<cp:core><dcterms:created>2024-03-15</dcterms:created></cp:core>",
    }
)


def without_places(value):
    if isinstance(value, list):
        return [without_places(item) for item in value]
    if not isinstance(value, dict):
        return value
    places = {"start", "end", "line", "column"}
    return {key: without_places(item) for key, item in value.items() if key not in places}


class OneStory(ProgramTest):
    def analysis(self, name, content):
        self.write(name, content)
        (record,) = self.records("analyze", name)
        return {**record, "id": None}

    def test_gets_the_same_analysis_in_every_format(self):
        plain = self.analysis("a.txt", STORY["a.txt"])
        self.assertEqual(plain["date"], {"value": "2024-03-15", "source": "metadata"})
        self.assertEqual([time["value"] for time in plain["times"]], ["1974-03-05", "2024-03-14"])
        self.assertEqual([finding["code"] for finding in plain["diagnostics"]], ["then-than"])
        for name, content in {**STORY, "a.docx": WORD_STORY}.items():
            with self.subTest(name):
                self.assertEqual(
                    without_places(self.analysis(name, content)), without_places(plain)
                )

    def test_has_every_range_on_its_own_characters(self):
        for name, story in STORY.items():
            text = story.replace("The mill", "The mill 🎉").replace("\n", "\r\n")
            with self.subTest(name):
                found = self.analysis(name, "\ufeff" + text)
                for item in found["times"] + found["events"] + found["thens"]:
                    self.assertEqual(text[item["start"] : item["end"]], item.get("text", "then"))
                (finding,) = found["diagnostics"]
                line = text.splitlines()[finding["line"] - 1]
                self.assertTrue(line[finding["column"] - 1 :].startswith("then the house"))

    def test_gets_the_same_analysis_however_it_is_saved(self):
        text = STORY["a.md"].replace("&eacute;", "é")
        paragraph = text.split("\n\n")[1]
        clean = without_places(self.analysis("a.md", text))
        for way, content in {
            "CR": text.replace("\n", "\r"),
            "UTF-16": text.encode("utf-16"),
            "Windows-1252": text.encode("cp1252"),
            "decomposed": unicodedata.normalize("NFD", text),
            "invisible": text.replace("wheel is", "whe\u00adel\u00a0is"),
            "narrow": text.replace(paragraph, textwrap.fill(paragraph, 24)).replace(
                "\n1974", " 1974"
            ),
            "broken front matter": text.replace("date:", "title: a: 'b\nDate :"),
            "spelt date": text.replace("2024-03-15", '"March 15th, 2024"'),
        }.items():
            with self.subTest(way):
                self.assertEqual(without_places(self.analysis("a.md", content)), clean)

    def test_another_language_gets_no_findings(self):
        self.write("a.txt", "Die Sitzung wurde am 31 April 2024 in Bonn mit der Wahl eröffnet.\n")
        self.assertEqual(self.records("check", "a.txt")[0]["diagnostics"], [])


def mail(headers: str, body: str) -> str:
    return f"From: a@example.org\n{headers}\n\n{body}"


class Mail(ProgramTest):
    def test_a_finding_in_encoded_text_has_its_bytes_and_no_fix(self) -> None:
        encoded = base64.encodebytes(("It rained. " * 6 + SLIP).encode()).decode()
        for content, line in [
            (mail("Content-Transfer-Encoding: base64", encoded), 5),
            (mail("Subject: =?utf-8?Q?The_wheel_is_older_then_the_house.?=", ""), 2),
        ]:
            path = self.write("a.eml", content)
            (finding,) = self.records("check", "a.eml", status=1)[0]["diagnostics"]
            self.assertEqual((finding["code"], finding["line"]), ("then-than", line))
            self.assertIn(finding["end"] - finding["start"], range(4, 7))
            self.assertEqual(finding["fixes"], [])
            self.thence("check", "--fix", "a.eml", status=1)
            self.assertEqual(path.read_text(), content)

    def test_plain_words_in_quoted_printable_are_fixed(self) -> None:
        content = mail(
            "Content-Transfer-Encoding: quoted-printable", "Caf=C3=A9s clo=\nse. " + SLIP
        )
        path = self.write("a.eml", content)
        self.thence("check", "--fix", "a.eml")
        self.assertEqual(path.read_text(), content.replace("then", "than"))

    def test_an_attached_message_gets_a_remark(self) -> None:
        body = "--a\n\nSee below.\n--a\nContent-Type: message/rfc822\n\n" + mail("To: b", SLIP)
        self.write("a.eml", mail("Content-Type: multipart/mixed; boundary=a", body))
        self.assertIn(
            "a.eml:8: an attached message is not read", self.thence("check", "a.eml").stderr
        )


def relationships(**targets: str) -> str:
    kinds = "http://purl.oclc.org/ooxml/officeDocument/relationships"
    rows = "".join(f'<r:Relationship Type="{kinds}/{k}" Target="{t}"/>' for k, t in targets.items())
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<r:Relationships xmlns:r="{space}">{rows}</r:Relationships>'


class Word(ProgramTest):
    def test_parts_elements_and_styles_are_found_whatever_they_are_called(self) -> None:
        strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
        spaces = f'xmlns="{strict}" xmlns:a="{strict}"'
        slip = f"<r><t>{SLIP}</t></r>"
        parts = {
            "_rels/.rels": relationships(officeDocument="/Text/main.xml"),
            "text/_rels/main.xml.rels": relationships(styles="../s.xml", footnotes="./n.xml"),
            "text/main.xml": f"""<document {spaces}><body>
<p><pPr><pStyle a:val="1"/></pPr><r><t>15 March 2024</t></r></p>
<p><pPr><pStyle a:val="3"/></pPr>{slip}</p>
<w:p xmlns:w="urn:other"><w:t>{SLIP}</w:t></w:p>
<p><pPr><pStyle a:val="Postcode"/></pPr>{slip}</p></body></document>""",
            "s.xml": f"""<styles {spaces}><style a:styleId="1"><name a:val="Date"/></style>
<style a:styleId="2"><name a:val="HTML Preformatted"/></style>
<style a:styleId="3"><name a:val="Shell"/><basedOn a:val="2"/></style>
<style a:styleId="Postcode"><name a:val="Body Text"/><basedOn a:val="Postcode"/></style>
</styles>""",
            "text/n.xml": f"<footnotes {spaces}><footnote><p>{slip}</p></footnote></footnotes>",
        }
        self.write("a.docx", docx(parts))
        (record,) = self.records("analyze", "a.docx")
        self.assertEqual(record["date"]["value"], "2024-03-15")
        self.assertEqual([finding["line"] for finding in record["diagnostics"]], [3, 4])

    def test_what_is_not_read_gets_a_remark(self) -> None:
        parts = {
            "word/document.xml": "<w:document><w:p/><w:altChunk/></w:document>",
            "word/_rels/document.xml.rels": relationships(header="a.xml", footer="b.xml"),
            "word/a.xml": f"<w:hdr><w:p><w:t>{SLIP}</w:t></w:p></w:hdr>",
            "word/b.xml": "<w:ftr><w:p><w:t>Page 1</w:t></w:p></w:ftr>",
        }
        self.write("a.docx", docx(parts))
        remarks = self.thence("check", "a.docx").stderr
        self.assertIn("a.docx:2: an embedded file is not read", remarks)
        self.assertEqual(remarks.count("headers and footers of pages are not read"), 1)

    def test_a_finding_is_placed_by_its_paragraph(self):
        self.write("a.docx", WORD_STORY)
        self.assertIn("a.docx:2:94: warning", self.thence("check", "a.docx", status=1).stdout)

    def test_fix_declines_it(self):
        path = self.write("a.docx", WORD_STORY)
        self.assertIn("a.docx: not fixed", self.thence("check", "--fix", "a.docx", status=2).stderr)
        self.assertEqual(path.read_bytes(), WORD_STORY)

    def test_bytes_that_are_not_utf8_are_replaced(self):
        xml = b"<w:p><w:t>The \xff\xff wheel is older then the house.</w:t></w:p>"
        self.write("a.docx", docx({"word/document.xml": xml}))
        self.assertIn("a.docx:1:23: warning", self.thence("check", "a.docx", status=1).stdout)

    def test_paragraphs_within_paragraphs_are_read_once(self):
        xml = "<w:p>" * 100_000 + "<w:t>It is older then the house.</w:t>" + "</w:p>" * 100_000
        self.write("a.docx", docx({"word/document.xml": xml}))
        self.assertEqual(self.thence("check", "a.docx", status=1).stdout.count("warning: "), 1)

    def test_a_bad_one_gets_its_cause(self):
        for content, cause in [
            (b"plain words", "not a Word document"),
            (
                docx(
                    {"_rels/.rels": relationships(officeDocument="a.xml"), "a.xml": "<workbook/>"}
                ),
                "not a Word document",
            ),
            (docx({"word/document.xml": "<w:document><w:p>"}), "damaged"),
            (docx({"word/document.xml": b" " * (129 << 20)}), "limit of 128 MiB"),
            (docx({"word/document.xml": b"<a/>" * 10_000_001}), "limit of 10 million tags"),
        ]:
            self.write("a.docx", content)
            self.assertIn(cause, self.thence("check", "a.docx", status=2).stderr)
