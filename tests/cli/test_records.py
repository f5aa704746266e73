"""Tables, front matter and the style setting, through the program."""

from program import ProgramTest
from test_formats import docx


def word_table(*rows: list[str]) -> bytes:
    def cell(text: str) -> str:
        return (
            "<w:tc>" + "".join(f"<w:p><w:t>{p}</w:t></w:p>" for p in text.split("\n")) + "</w:tc>"
        )

    body = "".join("<w:tr>" + "".join(map(cell, row)) + "</w:tr>" for row in rows)
    return docx({"word/document.xml": f"<w:document><w:tbl>{body}</w:tbl></w:document>"})


class Records(ProgramTest):
    def found(self, name: str, status: int = 1) -> list[tuple[str, int]]:
        (record,) = self.records("check", name, status=status)
        return [(finding["code"], finding["line"]) for finding in record["diagnostics"]]

    def test_a_row_of_a_word_table_is_checked_across_its_cells(self) -> None:
        table = word_table(
            ["Session", "Room", "Start", "End", "Length"],
            ["Welcome\nwith tea", "", "9:00 am", "9:30 am", "30 min"],
            ["Talk", "Hall", "9:30 am", "10:15 am", "30 min"],
        )
        self.write("a.docx", table)
        self.assertEqual(self.found("a.docx"), [("duration-mismatch", 16)])

    def test_front_matter_is_held_against_the_name_however_it_is_saved(self) -> None:
        text = "---\ntitle: Ferry\ndate: 2023-01-08\n---\n"
        for content in (text, "\ufeff" + text.replace("\n", "\r\n"), text.encode("utf-16")):
            self.write("2024-01-08-ferry.md", content)
            self.assertEqual(self.found("2024-01-08-ferry.md"), [("date-conflict", 3)])

    def test_a_comment_in_front_matter_switches_a_check_off(self) -> None:
        self.write("a.md", "---\n# thence-off: invalid-date\nend: 2023-06-31\n# thence-on\n---\n")
        self.assertEqual(self.found("a.md", status=0), [])

    def test_the_style_setting_turns_date_style_on(self) -> None:
        self.write("a.md", "We met on 5 September 2024.\n")
        self.assertEqual(self.found("a.md", status=0), [])
        self.write("thence.toml", 'style = "ap"\n')
        self.assertEqual(self.found("a.md"), [("date-style", 1)])
