"""Usage: cut_icu_data.py ALL_DATA OUTPUT ON|OFF

Copies from ICU's 31 MB of data what thence uses: the sentence breaks, NFKC, and the charsets of
mail. The last argument says whether those of East Asia, which are most of the size, are among them.

The file is a header, a count, the offsets of each item's name and bytes, the names and the items.
"""

import re
import struct
import sys
from pathlib import Path

TEXT = r"brkitr/(root|en|res_index)\.res|brkitr/sent\.brk|nfkc\.nrm|cnvalias\.icu"
# ICU's names for the charsets that the WHATWG Encoding Standard lists.
ALPHABETS = (
    r"(ibm-(53(4[6-9]|5[0-4])|944[7-9]|91[2-6]|92[013]|1089|9005|5012|878|1168|866|437|850)_"
    r"|iso-8859_|macos-(0_2|7_3)-|windows-874-).*\.cnv"
)
EAST_ASIAN = (
    r"(gb18030|ibm-943_P15A|euc-jp-2007|jisx-212|windows-9(36|49|50)-|ibm-(970|1373|138[36]|5478)_"
    r"|ibm-1363_P11B).*\.cnv"
)
ALIGNMENT = 16


def read(data: bytes) -> tuple[bytes, dict[bytes, bytes]]:
    (header_size,) = struct.unpack_from("<H", data)
    body = data[header_size:]
    (count,) = struct.unpack_from("<I", body)
    entries = list(struct.iter_unpack("<II", body[4 : 4 + 8 * count]))
    ends = [start for _, start in entries[1:]] + [len(body)]
    return data[:header_size], {
        body[name : body.index(0, name)]: body[start:end]
        for (name, start), end in zip(entries, ends, strict=True)
    }


def write(header: bytes, items: dict[bytes, bytes]) -> bytes:
    table_size = 4 + 8 * len(items)
    rest = bytearray()
    names = []
    for name in items:
        names.append(table_size + len(rest))
        rest += name + b"\0"
    table = struct.pack("<I", len(items))
    for name_at, item in zip(names, items.values(), strict=True):
        rest += bytes(-(len(header) + table_size + len(rest)) % ALIGNMENT)
        table += struct.pack("<II", name_at, table_size + len(rest))
        rest += item
    return header + table + rest


def cut(data: bytes, east_asian: bool) -> bytes:
    patterns = [TEXT, ALPHABETS, EAST_ASIAN] if east_asian else [TEXT, ALPHABETS]
    wanted = re.compile(rf"icudt\d+l/({'|'.join(patterns)})".encode())
    header, items = read(data)
    return write(header, {name: item for name, item in items.items() if wanted.fullmatch(name)})


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(cut(Path(sys.argv[1]).read_bytes(), sys.argv[3] == "ON"))
