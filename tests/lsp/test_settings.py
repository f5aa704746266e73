"""Where settings come from, and that a change shows without a restart."""

import tempfile
from pathlib import Path

from lsp_client import MILL, SLIP, URI, ServerTest, frame, uri_of

NEWS = f"The dam opened yesterday. {MILL}"


def labels(hints):
    return [hint["label"] for hint in hints]


class Settings(ServerTest):
    def folder(self, toml=None):
        temporary = tempfile.TemporaryDirectory(prefix="thence ")
        self.addCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        if toml is not None:
            (folder / "thence.toml").write_text(toml)
        return folder

    def test_full_without_a_reader_warns_once_and_goes_on(self):
        client = self.opened(SLIP, initializationOptions={"reader": "full"})
        self.assertIn("needs the reader", client.message("window/showMessage")["message"])
        self.assertIsNone(client.request("thence/settled", {"textDocument": {"uri": URI}}))
        self.assertEqual(len(client.diagnostics()), 1)

    def test_initialization_options_give_the_date(self):
        client = self.opened(NEWS, initializationOptions={"date": "2024-03-15"})
        self.assertIn("Thursday 14 March 2024", client.hover("yesterday"))

    def test_each_kind_of_hint_can_be_switched_off(self):
        capabilities = {"workspace": {"inlayHint": {"refreshSupport": True}}}
        client = self.opened(NEWS, capabilities, initializationOptions={"date": "2024-03-15"})
        self.assertEqual(labels(client.hints()), ["14 March 2024", "1974"])
        for kind, left in [("times", ["1974"]), ("thens", ["14 March 2024"])]:
            settings = {"thence": {"hints": {kind: False}}}
            client.notify("workspace/didChangeConfiguration", {"settings": settings})
            client.message("workspace/inlayHint/refresh")
            self.assertEqual(labels(client.hints()), left)

    def test_a_watched_thence_toml_is_reloaded(self):
        folder = self.folder('checks.then-than = "error"')
        uri = uri_of(folder / "story.md")
        client = self.start({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        self.assertIn("thence.toml", str(client.message("client/registerCapability")))
        client.open(SLIP, uri)
        self.assertEqual(client.diagnostics(uri=uri)[0]["severity"], 1)
        (folder / "thence.toml").write_text('checks.then-than = "off"')
        change = {"uri": uri_of(folder / "thence.toml"), "type": 2}
        client.notify("workspace/didChangeWatchedFiles", {"changes": [change]})
        self.assertEqual(client.diagnostics(uri=uri), [])

    def test_an_unwatched_thence_toml_is_reloaded_at_the_next_edit(self):
        folder = self.folder()
        uri = uri_of(folder / "story.md")
        client = self.start()
        client.open(SLIP, uri)
        self.assertTrue(client.diagnostics(uri=uri))
        (folder / "thence.toml").write_text('exclude = ["story.md"]')
        client.change(2, {"text": SLIP}, uri=uri)
        self.assertEqual(client.diagnostics(2, uri), [])

    def test_each_workspace_folder_has_its_own_settings_over_its_own_file(self):
        first, second = (self.folder('date = "2001-01-02"') for _ in range(2))
        folders = [{"uri": uri_of(f), "name": f.name} for f in (first, second)]
        client = self.start({"workspace": {"configuration": True}}, workspaceFolders=folders)
        client.sections[uri_of(second)] = {"date": "2020-06-10"}
        client.message("workspace/configuration")
        uris = [uri_of(first / "a.md"), uri_of(second / "a.md"), "untitled:Untitled-1"]
        for uri in uris:
            client.open(NEWS, uri)
        dates = [labels(client.hints(uri))[0] for uri in uris[:2]]
        self.assertEqual(dates, ["1 January 2001", "9 June 2020"])
        self.assertEqual(labels(client.hints(uris[2]))[0], "1 January 2001")

        event = {"added": [], "removed": folders[1:]}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        self.assertEqual(labels(client.hints(uris[1]))[0], "1 January 2001")

    def test_an_older_answer_about_settings_does_not_undo_a_newer(self):
        client = self.opened(NEWS, {"workspace": {"configuration": True}})
        client.message("workspace/configuration")
        client.answers_requests = False
        questions = []
        for _ in range(2):
            client.notify("workspace/didChangeConfiguration", {"settings": None})
            questions.append(client.wait(lambda m: m.get("method") == "workspace/configuration"))
        for question, date in zip(reversed(questions), ["2024-03-15", "2001-01-02"], strict=True):
            client.write(
                frame({"jsonrpc": "2.0", "id": question["id"], "result": [{"date": date}]})
            )
        self.assertIn("14 March 2024", client.hover("yesterday"))

    def test_a_wrong_setting_is_shown_once_and_the_others_hold(self):
        client = self.opened(NEWS, initializationOptions={"profle": "news", "date": "2024-03-15"})
        self.assertIn('did you mean "profile"', client.message("window/showMessage")["message"])
        client.change(2, {"text": NEWS})
        self.assertIn("14 March 2024", client.hover("yesterday"))
        methods = [message.get("method") for message in client.received]
        self.assertEqual(methods.count("window/showMessage"), 1)
