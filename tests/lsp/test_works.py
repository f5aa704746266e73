"""A work in the editor: buffers over files, findings across them, and files that come and go."""

import random
import shutil
import subprocess
import tempfile
from pathlib import Path

from lsp_client import MODERN, PROGRAM, SLIP, ServerTest, book, span, uri_of

BIRTH = "# Café 😀\n\nAda Reed was born in 1850 in Leeds.\n"
AGE = "# Lisbon\n\nIn 1880, at the age of 45, Ada Reed sailed for Lisbon.\n"
WORK = '[[works]]\nname = "Life"\nfiles = ["*.md"]\n'


class WorkTest(ServerTest):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="thence-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return uri_of(path)

    def shown(self, client, uri, opened=None):
        """The last diagnostics that were published, once the work of `opened` is settled."""
        client.request("thence/settled", {"textDocument": {"uri": opened or uri}})
        published = [
            message["params"]["diagnostics"]
            for message in client.received
            if message.get("method") == "textDocument/publishDiagnostics"
            and message["params"]["uri"] == uri
        ]
        return published[-1] if published else []

    def codes(self, client, uri, opened=None):
        return [found["code"] for found in self.shown(client, uri, opened)]


class Configured(WorkTest):
    def setUp(self):
        super().setUp()
        self.write("thence.toml", WORK)
        self.first, self.ninth = self.write("1.md", BIRTH), self.write("9 é.md", AGE)

    def opened_ninth(self, capabilities=MODERN):
        client = self.start(capabilities)
        client.open(AGE, self.ninth)
        self.assertEqual(self.codes(client, self.ninth), ["age-mismatch"])
        return client

    def test_a_finding_points_into_a_file_that_is_not_open(self):
        (found,) = self.shown(self.opened_ninth(), self.ninth)
        places = [related["location"] for related in found["relatedInformation"]]
        self.assertIn(
            span(BIRTH, "1850")["end"],
            [p["range"]["end"] for p in places if p["uri"] == self.first],
        )

    def test_an_unsaved_edit_in_one_chapter_updates_another(self):
        client = self.opened_ninth()
        client.open(BIRTH, self.first)
        client.change(2, {"range": span(BIRTH, "1850"), "text": "1835"}, uri=self.first)
        self.assertEqual(self.codes(client, self.ninth), [])
        client.notify("textDocument/didClose", {"textDocument": {"uri": self.first}})
        self.assertEqual(self.codes(client, self.ninth), ["age-mismatch"])

    def test_a_file_that_is_not_open_shows_its_findings_while_the_work_is(self):
        client = self.start()
        client.open(BIRTH, self.first)
        self.assertEqual(self.codes(client, self.ninth, self.first), ["age-mismatch"])
        client.notify("textDocument/didClose", {"textDocument": {"uri": self.first}})
        client.open("Hello.")
        self.assertEqual(self.codes(client, self.ninth, "file:///thence-tests/story.md"), [])

    def test_a_finding_stays_while_other_words_are_typed(self):
        client = self.opened_ninth()
        client.change(
            2, {"range": span(AGE, "# Lisbon"), "text": "# To\n\nthe sea"}, uri=self.ninth
        )
        (found,) = client.diagnostics(2, self.ninth)
        self.assertEqual(found["range"]["start"]["line"], 4)

    def test_a_then_that_the_chapter_before_explains_is_never_called_dangling(self):
        text = "It has stood empty since then.\n"
        self.write("1.md", "The mill shut in 1974.\n")
        client = self.start(initializationOptions={"profile": "news"})
        client.open(text, self.ninth)
        self.assertEqual(client.diagnostics(1, self.ninth), [])
        self.assertEqual(self.codes(client, self.ninth), [])
        client.open("", self.first)
        self.assertEqual(self.codes(client, self.ninth), ["dangling-then"])

    def test_files_that_are_deleted_added_and_renamed_are_noticed(self):
        workspace = {"didChangeWatchedFiles": {"dynamicRegistration": True}}
        client = self.opened_ninth(MODERN | {"workspace": workspace})
        watched = [
            watcher["globPattern"]
            for message in client.received
            if message.get("method") == "client/registerCapability"
            for each in message["params"]["registrations"]
            for watcher in each["registerOptions"]["watchers"]
        ]
        self.assertIn("**/*", watched)

        def after(uri, kind):
            client.notify(
                "workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": kind}]}
            )
            found = client.diagnostics(1, self.ninth)
            return {r["location"]["uri"] for each in found for r in each["relatedInformation"]}

        while not client.diagnostics(1, self.ninth):
            pass
        (self.folder / "1.md").rename(self.folder / "2.md")
        self.assertIn(uri_of(self.folder / "2.md"), after(self.first, 3))
        (self.folder / "2.md").unlink()
        self.assertEqual(after(uri_of(self.folder / "2.md"), 3), set())
        self.write("1.md", BIRTH)
        client.notify(
            "workspace/didChangeWatchedFiles", {"changes": [{"uri": self.first, "type": 1}]}
        )
        while not client.diagnostics(1, self.ninth):
            pass

    def test_a_client_that_pulls_is_told_to_pull_again(self):
        capabilities = {
            "textDocument": {"diagnostic": {}},
            "workspace": {"diagnostics": {"refreshSupport": True}},
        }
        client = self.opened_ninth(capabilities)
        ninth = {"textDocument": {"uri": self.ninth}}
        before = client.request("textDocument/diagnostic", ninth)
        client.open(BIRTH.replace("1850", "1835"), self.first)
        client.message("workspace/diagnostic/refresh")
        after = client.request(
            "textDocument/diagnostic", ninth | {"previousResultId": before["resultId"]}
        )
        self.assertEqual((len(before["items"]), after["items"]), (1, []))

    def test_hovers_and_navigation_know_the_other_files(self):
        client = self.opened_ninth()
        self.assertIn("1850", client.hover("Ada", self.ninth))
        at = client.at("Ada", self.ninth)
        (link,) = client.request("textDocument/definition", at)
        self.assertEqual(
            (link["targetUri"], link["targetRange"]), (self.first, span(BIRTH, "Ada Reed"))
        )
        uses = client.request(
            "textDocument/references", at | {"context": {"includeDeclaration": True}}
        )
        self.assertEqual([use["uri"] for use in uses], [self.first, self.ninth])
        highlights = client.request("textDocument/documentHighlight", at)
        self.assertEqual([each["range"] for each in highlights], [span(AGE, "Ada Reed")])

    def test_symbols_and_the_timeline_cover_the_work(self):
        client = self.opened_ninth()
        (ada, *events) = client.request("workspace/symbol", {"query": "reed ADA"})
        self.assertEqual(ada["location"], {"uri": self.first, "range": span(BIRTH, "Ada Reed")})
        self.assertEqual({event["location"]["uri"] for event in events}, {self.first, self.ninth})
        timeline = client.request("thence/timeline", {"textDocument": {"uri": self.ninth}})
        self.assertEqual(timeline["id"], "Life")
        ranges = {event["text"]: event["range"] for event in timeline["events"]}
        self.assertEqual(ranges, {"born": span(BIRTH, "born"), "sailed": span(AGE, "sailed")})

    def test_the_timeline_of_a_long_work_has_its_name(self):
        self.write("5.md", book(300))
        timeline = self.opened_ninth().request(
            "thence/timeline", {"textDocument": {"uri": self.ninth}}
        )
        self.assertEqual(timeline["id"], "Life")

    def test_a_fix_in_another_file_edits_that_file(self):
        client = self.opened_ninth()
        (found,) = self.shown(client, self.ninth)
        params = {
            "textDocument": {"uri": self.ninth},
            "range": found["range"],
            "context": {"diagnostics": [found]},
        }
        texts = {self.first: BIRTH, self.ninth: AGE}
        changes = [
            change
            for action in client.request("textDocument/codeAction", params)
            if action["title"].startswith("Change")
            for change in action["edit"]["documentChanges"]
        ]
        self.assertTrue(changes)
        for change in changes:
            uri = change["textDocument"]["uri"]
            self.assertEqual(change["textDocument"]["version"], 1 if uri == self.ninth else None)
            numbers = [span(texts[uri], n) for n in ("1850", "1880", "45") if n in texts[uri]]
            self.assertIn(change["edits"][0]["range"], numbers)

    def test_random_edits_across_a_work_equal_a_fresh_open(self):
        choose = random.Random(16)
        lines = [
            *(f"Ada Reed was born in {year}.\n\n" for year in (1850, 1835)),
            *(f"In 1880, at the age of {age}, Ada Reed sailed.\n\n" for age in (30, 45)),
            "Ada Reed died in 1870.\n\n",
            "It has stood empty since then.\n\n",
            "The café is older then the mill.\n\n",
            "<!-- thence-date: 2024-03-15 -->\n\n",
            "It will end in 2023.\n\n",
            "```\n",
        ]
        uris = [self.first, self.ninth, self.write("5.md", "")]
        texts = {uri: [] for uri in uris}
        client = self.start()
        for uri in uris:
            client.open("", uri)
        seen = set()
        for version in range(2, 62):
            uri = choose.choice(uris)
            at = choose.randint(0, len(texts[uri]))
            texts[uri][at : at + choose.randint(0, 1)] = choose.choices(
                lines, k=choose.randint(0, 2)
            )
            client.change(version, {"text": "".join(texts[uri])}, uri=uri)
            if version % 6 == 1:
                fresh = self.start()
                for each in uris:
                    fresh.open("".join(texts[each]), each)
                for each in uris:
                    self.assertEqual(self.shown(client, each), self.shown(fresh, each), texts)
                    seen |= set(self.codes(client, each))
        self.assertLessEqual({"age-mismatch", "then-than"}, seen)


class Unconfigured(WorkTest):
    def test_files_are_unrelated_until_the_folder_is_made_a_work(self):
        self.write("thence.toml", 'profile = "history"')
        self.write("book/1.md", BIRTH)
        ninth = self.write("book/9.md", AGE)
        client = self.start(MODERN | {"experimental": {"thenceStatus": True}})
        client.open(AGE, ninth)
        self.assertEqual(self.codes(client, ninth), [])
        self.assertIsNone(client.message("thence/status")["work"])
        params = {
            "textDocument": {"uri": ninth},
            "range": span(AGE, "#"),
            "context": {"diagnostics": []},
        }
        (offer,) = client.request("textDocument/codeAction", params)
        self.assertEqual(offer["title"], "Treat this folder as one work")
        client.request("workspace/executeCommand", offer["command"])
        self.assertEqual(
            (self.folder / "thence.toml").read_text(),
            'profile = "history"\n\n[[works]]\nname = "book"\nfiles = ["book/*.md"]\n',
        )
        self.assertEqual(self.codes(client, ninth), ["age-mismatch"])
        self.assertEqual(client.message("thence/status")["work"], {"name": "book", "files": 2})
        self.assertEqual(client.request("textDocument/codeAction", params), [])
        self.assertIn(
            "already", client.error("workspace/executeCommand", offer["command"])["message"]
        )

    def test_a_chapter_finds_its_master_whose_buffer_counts(self):
        main = "\\input{parts/a}\n\\input{gone}\n\\input{parts/b}\n"
        master = self.write("main.tex", main)
        self.write("parts/a.tex", BIRTH[10:])
        chapter, draft = self.write("parts/b.tex", AGE[10:]), self.write("parts/c.tex", AGE[10:])
        client = self.start()
        client.open(AGE[10:], chapter)
        client.open(AGE[10:], draft)
        self.assertEqual(self.codes(client, chapter), ["age-mismatch"])
        self.assertEqual(self.codes(client, draft), [])
        client.open(main, master)
        (missing,) = self.shown(client, master)
        self.assertEqual(
            (missing["code"], missing["range"]), ("unread-text", span(main, "\\input{gone}"))
        )
        client.change(2, {"range": span(main, "\\input{parts/a}"), "text": ""}, uri=master)
        self.assertEqual(self.codes(client, chapter), [])

    def test_random_includes_under_a_baseline_equal_a_fresh_open(self):
        choose = random.Random(19)
        self.write("thence.toml", 'baseline = "known.json"\n[[works]]\nfiles = ["main.tex"]\n')
        known = {"main": "\\input{a}\n\\input{b}\n", "a": BIRTH[10:], "b": f"{AGE[10:]}\n{SLIP}\n"}
        uris = {name: self.write(f"{name}.tex", text) for name, text in known.items()}
        subprocess.run(
            [PROGRAM, "check", "--write-baseline", "--quiet"], cwd=self.folder, check=True
        )
        lines = [*known.values(), *(f"\\input{{{name}}}\n" for name in [*known, "gone"])]
        texts = {name: [text] for name, text in known.items()}

        def opened():
            client = self.start()
            for name, uri in uris.items():
                client.open("\n".join(texts[name]), uri, "latex")
            return client

        client = opened()
        self.assertEqual(self.codes(client, uris["b"]), [])
        seen = set()
        for version in range(2, 32):
            name = choose.choice(list(known))
            at = choose.randint(0, len(texts[name]))
            texts[name][at : at + choose.randint(0, 1)] = [choose.choice(lines)]
            client.change(version, {"text": "\n".join(texts[name])}, uri=uris[name])
            if version % 5 == 1:
                fresh = opened()
                for uri in uris.values():
                    self.assertEqual(self.shown(client, uri), self.shown(fresh, uri), texts)
                    seen |= set(self.codes(client, uri))
        self.assertLessEqual({"age-mismatch", "then-than", "unread-text"}, seen)

    def test_the_baseline_holds_in_the_editor(self):
        self.write("thence.toml", 'baseline = "known.json"')
        uri = self.write("a.md", SLIP)
        subprocess.run(
            [PROGRAM, "check", "--write-baseline", "--quiet"], cwd=self.folder, check=True
        )
        client = self.start()
        client.open("We met on 31 April 2020.\n\n" + SLIP, uri)
        self.assertEqual(self.codes(client, uri), ["invalid-date"])
