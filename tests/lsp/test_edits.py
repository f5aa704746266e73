"""After random edits by position, the server says what it says of the same text freshly opened."""

import random
import re

from lsp_client import MODERN, URI, ServerTest, book, position

LANGUAGES = "plaintext markdown mdx html latex rst asciidoc org typst wikitext gitcommit mail"
PIECES = [
    *(
        "",
        "",
        "x",
        " ",
        "😀",
        "é",
        "\n",
        "\r\n",
        "\n\n",
        "\n```\n",
        "<!--",
        "-->",
        "{",
        "}",
        "\ufeff",
    ),
    *("---\ndate: 2020-02-02\n---\n", " It shut on 31 April 1974. ", " It is better then ever. "),
    " Since then it has stood empty. Two years later it fell. ",
]
OPENING = "Ida Marsh 😀 was born in 1950.\r\nShe died in 2010, aged 70.\r\n\r\n"


def edit_at_random(text, encoding, choose):
    """A content change, and the text after it."""
    start = choose.choice([0, 1, choose.randrange(len(text) + 1), choose.randrange(len(text) + 1)])
    ends = [min(at, len(text)) for at in (start, start + choose.choice([0, 0, 1, 3, 400]))]
    # A position cannot lie between a CR and its LF.
    start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in ends)
    piece = choose.choice(PIECES)
    edited = text[:start] + piece + text[end:]
    if choose.random() < 0.1:
        return {"text": edited}, edited
    ends = {"start": position(text, start, encoding), "end": position(text, end, encoding)}
    return {"range": ends, "text": piece}, edited


class Edits(ServerTest):
    def said_of(self, client, uri, version):
        document = {"textDocument": {"uri": uri}}
        said = [
            client.diagnostics(version, uri),
            client.request("textDocument/semanticTokens/full", document),
            client.request("textDocument/documentSymbol", document),
            client.request("thence/timeline", document) | {"version": None},
        ]
        return re.sub(r"untitled:\w+/", "", repr(said))

    def test_in_every_format_and_encoding(self):
        choose = random.Random(8)
        for encoding in ("utf-8", "utf-16", "utf-32"):
            client = self.start(MODERN | {"general": {"positionEncodings": [encoding]}})
            self.assertEqual(client.capabilities["positionEncoding"], encoding)
            for language in LANGUAGES.split():
                with self.subTest(encoding=encoding, language=language):
                    edited, fresh = (f"untitled:{n}/{language}" for n in ("edited", "fresh"))
                    text = OPENING + book(12)
                    client.open(text, edited, language)
                    for version in range(2, 12):
                        changes = []
                        for _ in range(choose.choice([1, 1, 3])):
                            change, text = edit_at_random(text, encoding, choose)
                            changes.append(change)
                        client.change(version, *changes, uri=edited)
                        # Otherwise the next edit overtakes this one.
                        if version % 2 == 0:
                            client.diagnostics(version, edited)
                    client.open(text, fresh, language)
                    self.assertEqual(
                        self.said_of(client, edited, version), self.said_of(client, fresh, 1)
                    )

    def test_typing_goes_on_while_a_book_is_read(self):
        client = self.opened(book(3000))
        top = {"line": 0, "character": 0}
        for version, letter in enumerate(reversed("It shut on 31 April. "), 2):
            client.change(version, {"range": {"start": top, "end": top}, "text": letter})
            client.request("textDocument/hover", {"textDocument": {"uri": URI}, "position": top})
        self.assertEqual([found["code"] for found in client.diagnostics(version)], ["invalid-date"])

    def test_a_timeline_is_of_the_version_asked_about_whatever_is_typed_meanwhile(self):
        client = self.opened(book(1500))
        client.diagnostics()
        document = {"textDocument": {"uri": URI}}
        wanted = client.request("thence/timeline", document)
        asked = client.send("thence/timeline", document)
        client.change(2, {"text": "It shut in 1974."})
        self.assertEqual(client.diagnostics(2), [])
        self.assertEqual(client.response(asked)["result"], wanted)

    def test_hints_for_a_book_come_in_part_and_are_then_asked_for_again(self):
        client = self.opened(book(3000), {"workspace": {"inlayHint": {"refreshSupport": True}}})
        early = client.hints()
        client.message("workspace/inlayHint/refresh")
        self.assertTrue(0 < len(early) < len(client.hints()))
