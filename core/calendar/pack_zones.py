"""Usage: pack_zones.py ZONEINFO OUTPUT

Packs the files of a tz database that thence reads into the one that it carries. Each is a line with
its name and size, and then its bytes.
"""

import sys
from pathlib import Path

TABLES = ["iso3166.tab", "zone.tab"]


def names_in(database: Path) -> list[str]:
    rows = (database / "zone.tab").read_text(encoding="utf-8").splitlines()
    regions = [row.split("\t")[2] for row in rows if row and not row.startswith("#")]
    offsets = [f"Etc/{path.name}" for path in (database / "Etc").iterdir()]
    return sorted(TABLES + regions + offsets)


def pack(database: Path) -> bytes:
    files = {name: (database / name).read_bytes() for name in names_in(database)}
    return b"".join(f"{name} {len(data)}\n".encode() + data for name, data in files.items())


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(pack(Path(sys.argv[1])))
