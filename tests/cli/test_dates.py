"""Which date a document has, and what the present is."""

import datetime
import os

from program import ProgramTest
from test_formats import docx


def stamped(stamp, text):
    body = f"<w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body>"
    return docx(
        {
            "word/document.xml": f"<w:document>{body}</w:document>",
            "docProps/core.xml": f"<cp:core><dcterms:created>{stamp}</dcterms:created></cp:core>",
        }
    )


class Dates(ProgramTest):
    def date_of(self, name, text, *arguments):
        self.write(name, text)
        return self.records("check", name, *arguments, status=None)[0]["date"]["value"]

    def test_today_is_the_clocks_day(self):
        days = [datetime.date.today().isoformat()]
        found = self.date_of("a.md", "Hello.", "--date", "Today")
        self.assertIn(found, [*days, datetime.date.today().isoformat()])

    def test_modified_is_each_files_day(self):
        self.write("thence.toml", 'date = "modified"')
        for day in (3, 4):
            moment = datetime.datetime(2021, 5, day, 23, 30).timestamp()
            os.utime(self.write(f"{day}.md", "Hello."), (moment, moment))
        dates = [record["date"]["value"] for record in self.records("check")]
        self.assertEqual(dates, ["2021-05-03", "2021-05-04"])

    def test_a_dated_post_does_not_go_stale(self):
        text = "The pool will reopen in June 2021.\n"
        self.write("page.md", text)
        self.write("post.md", "---\ndate: 2021-01-10\n---\n" + text)
        self.write("wrong.md", "---\ndate: 2022-01-10\n---\n" + text)
        for work in ([], ["--work"]):
            records = self.records("check", *work, "--now", "today", status=1)
            self.assertEqual(
                [r["id"] for r in records if r["diagnostics"]], ["page.md", "wrong.md"]
            )

    def test_an_agendas_date_is_the_meetings(self):
        for text, date in (
            ("# Board agenda\n\nDate: 14 January 2027\n", None),
            ("Spring fair\n\n**Date:** 14 January 2027\n\n**Venue:** The old mill\n", None),
            ("# Agenda\n\nDate: 14 January 2027\n\nPublished 4 January 2027\n", "2027-01-04"),
            ("# Minutes\n\nDate: 14 January 2027\n\nPlace: The old mill\n", "2027-01-14"),
            ("# Agenda, with notes\n\nDate: 14 January 2027\n", None),
            ("# Budget (30 minutes)\n\nDate: 14 January 2027\n\nPlace: The old mill\n", None),
            ("# Notes on the agenda\n\nDate: 14 January 2027\n", "2027-01-14"),
            ("# Memo\n\nDate: 14 January 2027\n\nThe agenda is attached.\n", "2027-01-14"),
        ):
            self.assertEqual(self.date_of("a.md", text), date, text)

    def test_a_word_templates_stamp_is_nobodys(self):
        for stamp, text, date in (
            ("2024-03-15T09:00:00Z", "We opened in 2024, and close in 2025.", "2024-03-15"),
            ("2024-03-15T09:00:00Z", "We opened last week.", "2024-03-15"),
            ("2016-02-01T09:00:00Z", "We opened on 5 March 2024.", None),
            ("2016-02-01T09:00:00Z", "Published 5 March 2016", "2016-03-05"),
            ("2013-12-23T23:15:00Z", "We opened last week.", None),
        ):
            found = self.date_of("a.docx", stamped(stamp, text))
            self.assertEqual(found and found[:10], date, text)
