"""The output depends on the input alone."""

import os
import platform

from program import ROOT, THENCE, ProgramTest

# Times that would tempt a program to ask the clock, the zone or the locale.
UNDATED = """IN ISTANBUL, FRIDAY'S FIRE BEGAN AT MIDNIGHT. It had rained last Tuesday, and then it
froze. We leave tomorrow at 3 pm EST (19:00 UTC), or on 03/04/21, or 1,000.5 days from now. The
call is on 5 July 2024 at 9 am London time (9 am New York time). She will be 40 in May.

"""


class Sameness(ProgramTest):
    def setUp(self):
        super().setUp()
        lines = (ROOT / "tests/unit/checks/cases/offset-mismatch.txt").read_text().splitlines()
        cases = (line.split(" => ")[0].replace("«", "").replace("»", "") for line in lines)
        self.text = UNDATED + "\n\n".join(cases)
        self.write("undated.txt", self.text)
        self.write("Mill.md", (ROOT / "examples/mill.md").read_text())
        self.write("é.txt", UNDATED)

    def outputs(self, *under, options=(), **environment):
        commands = [
            ["analyze", "--format", "json", "."],
            ["analyze", "--method", "papers", "--date", "2024-03-15", "undated.txt"],
            ["timeline", "--format", "html", "Mill.md"],
        ]
        env = {**os.environ, **environment}
        return [self.call(*under, THENCE, *each, *options, env=env).stdout for each in commands]

    def test_in_any_locale_and_time_zone(self):
        plain = self.outputs(LC_ALL="C", TZ="UTC")
        for locale, zone in [
            ("tr_TR.UTF-8", "Pacific/Kiritimati"),
            ("th_TH@calendar=buddhist", "America/Adak"),
            ("de_DE.ISO-8859-1", "No/Where"),
            ("ja_JP.eucJP", "Asia/Kathmandu"),
        ]:
            with self.subTest(locale):
                found = self.outputs(LC_ALL=locale, LANG=locale, LANGUAGE=locale, TZ=zone)
                self.assertEqual(found, plain)

    def test_on_any_number_of_threads(self):
        self.write(
            "undated.txt", "".join(self.text.replace("The ", f"The {n} ") for n in range(20))
        )
        self.assertEqual(self.outputs(options=["--jobs", "7"]), self.outputs(options=["--jobs=1"]))

    def test_on_any_day(self):
        plain = self.outputs()
        for moment in ["1980-02-29 23:59:59", "2090-07-01 12:00:00"]:
            self.assertEqual(self.outputs(self.watcher("faketime"), moment), plain)

    def test_on_any_instruction_set(self):
        if platform.machine() != "x86_64":
            self.skipTest("the processors to try are x86-64's")
        plain = self.outputs()
        for processor in ["qemu64", "Westmere", "Haswell"]:  # SSE2, SSE4 and AVX2.
            with self.subTest(processor):
                found = self.outputs(self.watcher("qemu-x86_64"), "-cpu", processor)
                self.assertEqual(found, plain)
