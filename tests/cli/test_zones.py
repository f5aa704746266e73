"""The findings on zones do not depend on how the tz database was compiled."""

import os
import shutil
from pathlib import Path

from program import ProgramTest

SYSTEM = Path("/usr/share/zoneinfo")
# Lisbon's last listed change is from CET, so its later years are in the file's footer alone.
RIGHT = (
    "We met at 2 pm EST on 10 January 2024.\n\n"
    "We met at 2 pm ET (19:00 UTC) on 10 January 2061.\n\n"
    "We met at 2 pm ET (18:00 UTC) on 10 July 2061.\n\n"
    "We met at 14:00 WET (14:00 UTC) on 10 January 2024.\n"
)
WRONG = "We met at 2 pm EDT on 10 January 2024.\n\nWe met at 14:00 WEST on 10 January 2061.\n"
FOUND = [
    "On 10 January, clocks there are on EST, not EDT.",
    "On 10 January, clocks there are on WET, not WEST.",
]


class Zones(ProgramTest):
    def compile_slim(self) -> Path:
        zic = shutil.which("zic", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        if not zic or not (SYSTEM / "tzdata.zi").is_file():
            self.skipTest("zic or tzdata.zi is missing; libc-bin and tzdata have them")
        database = self.folder / "zoneinfo"
        self.call(zic, "-b", "slim", "-d", database, SYSTEM / "tzdata.zi")
        for table in ("zone.tab", "iso3166.tab"):
            shutil.copy(SYSTEM / table, database)
        return database

    def messages(self, text: str, database: Path) -> list[str]:
        environment = {**os.environ, "TZDIR": str(database)}
        (record,) = self.records("check", "-", stdin=text, status=None, env=environment)
        return [finding["message"] for finding in record["diagnostics"]]

    def test_slim_files_are_read_with_their_footer(self) -> None:
        database = self.compile_slim()
        self.assertEqual(self.messages(RIGHT, database), [])
        self.assertEqual(self.messages(WRONG, database), FOUND)

    def test_without_a_database_the_carried_one_is_used(self) -> None:
        self.assertEqual(self.messages(RIGHT, self.folder), [])
        self.assertEqual(self.messages(WRONG, self.folder), FOUND)

    def test_the_systems_database_comes_first(self) -> None:
        self.write("America/New_York", (SYSTEM / "America/Panama").read_bytes())
        summer = "We met at 2 pm ET (18:00 UTC) on 10 July 2024.\n"
        self.assertEqual(self.messages(summer, SYSTEM), [])
        self.assertEqual(len(self.messages(summer, self.folder)), 1)
