"""Prints a sample of what "Replace with the date" does to real prose, to be read and judged.

python3 -m tests.eval.rewrites [SPLIT] [COUNT]
"""

import json
import random
import sys
import zlib

from tests.lsp.lsp_client import MODERN, Client

from .programs import SHARED

BEFORE, AFTER = 260, 90


def documents(split):
    """Of `train`, only the third that is set aside from tuning."""
    for path in sorted(SHARED.glob(f"data/prose/*.{split}.jsonl")):
        rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        rows = [row for row in rows if split == "dev" or zlib.crc32(row["id"].encode()) % 3 == 0]
        rows = [row for row in rows if row["format"] in ("text", "markdown")]
        yield from random.Random(1).sample(rows, min(len(rows), 150))


def rewrites(client, row):
    uri = "file:///sample." + ("md" if row["format"] == "markdown" else "txt")
    text = (f"---\ndate: {row['date']}\n---\n\n" if row["date"] else "") + row["text"]
    document, origin = {"textDocument": {"uri": uri}}, {"line": 0, "character": 0}
    client.open(text, uri)
    client.request("thence/settled", document)
    asked = {
        "range": {"start": origin, "end": origin},
        "context": {"diagnostics": [], "only": ["source.explicitDates.thence"]},
    }
    actions = client.request("textDocument/codeAction", document | asked)
    client.notify("textDocument/didClose", document)
    lines = text.split("\n")
    for edit in (e for action in actions for e in action["edit"]["documentChanges"][0]["edits"]):
        start, end = (
            sum(len(line) + 1 for line in lines[: at["line"]]) + at["character"]
            for at in (edit["range"]["start"], edit["range"]["end"])
        )
        change = f"«{text[start:end]}|{edit['newText']}»"
        shown = text[max(0, start - BEFORE) : start] + change + text[end : end + AFTER]
        if edit["newText"]:
            yield f"[{row['id']}, {row['date']}] {' '.join(shown.split())}"


def main(split="dev", count="200"):
    client = Client()
    capabilities = MODERN | {"general": {"positionEncodings": ["utf-32"]}}
    client.request("initialize", {"processId": None, "capabilities": capabilities})
    client.notify("initialized", {})
    found = [line for row in documents(split) for line in rewrites(client, row)]
    client.close()
    print(*random.Random(1).sample(found, min(len(found), int(count))), sep="\n")
    print(f"of {len(found)}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
