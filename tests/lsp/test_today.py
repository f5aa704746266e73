"""The editor assumes the day of an undated note's file, and says that it does."""

import datetime
import os
import shutil
import tempfile
from pathlib import Path

from lsp_client import MODERN, ServerTest, applied, span, uri_of

NOTE = "The review is on Monday, January 6. Send your slides tomorrow.\n"
STATUS = MODERN | {"experimental": {"thenceStatus": True}}
INFORMATION = 3


class Today(ServerTest):
    def setUp(self):
        folder = Path(tempfile.mkdtemp(prefix="thence-"))
        self.addCleanup(shutil.rmtree, folder)
        self.path = folder / "note.md"
        self.uri = uri_of(self.path)

    def touch(self, *day):
        moment = datetime.datetime(*day, 12).timestamp()
        os.utime(self.path, (moment, moment))

    def note(self, text=NOTE, **settings):
        self.path.write_text(text)
        self.touch(2026, 1, 2)
        client = self.start(STATUS, initializationOptions=settings)
        client.open(text, self.uri)
        return client

    def actions(self, client, words):
        params = {
            "textDocument": {"uri": self.uri},
            "range": span(NOTE, words),
            "context": {"diagnostics": []},
        }
        return client.request("textDocument/codeAction", params)

    def test_the_status_the_hover_the_hints_and_the_finding_say_that_it_is_assumed(self):
        client = self.note()
        date = client.message("thence/status")["date"]
        self.assertEqual((date["value"], date["source"]), ("2026-01-02", "assumed"))
        hover = client.hover("January", self.uri)
        self.assertIn("2026-01-06", hover)
        self.assertIn("assumes", hover)
        self.assertEqual({hint["label"][-1] for hint in client.hints(self.uri)}, {"?"})
        (found,) = client.diagnostics(uri=self.uri)
        self.assertEqual((found["code"], found["severity"]), ("weekday-mismatch", INFORMATION))
        self.assertIn("assumes", found["message"])

    def test_a_finding_that_needs_no_date_is_as_it_was(self):
        text = NOTE + "\nThe next is on Monday, 5 March 2024, and is longer then this.\n"
        with_date = self.note(text).diagnostics(uri=self.uri)
        without = self.note(text, **{"assume-date": "never"}).diagnostics(uri=self.uri)
        self.assertEqual(len(without), 2)
        self.assertEqual([d for d in with_date if d["severity"] < INFORMATION], without)

    def test_the_date_can_be_written_down_but_replaces_no_words(self):
        client = self.note()
        (action,) = self.actions(client, "tomorrow")
        text = applied(NOTE, action["edit"])
        self.assertEqual(text, "<!-- thence-date: 2026-01-02 -->\n\n" + NOTE)
        client.change(2, {"text": text}, uri=self.uri)
        (found,) = client.diagnostics(2, self.uri)
        self.assertNotIn("assumes", found["message"])

    def test_a_story_has_no_date_assumed_until_it_turns_into_a_note(self):
        client = self.note(
            "It was Monday, January 6. She left. “I will write tomorrow,” she said.\n"
        )
        self.assertIsNone(client.message("thence/status")["date"])
        client.change(2, {"text": NOTE}, uri=self.uri)
        self.assertEqual(client.message("thence/status")["date"]["source"], "assumed")
        self.assertIsNone(self.note(profile="fiction").message("thence/status")["date"])

    def test_old_minutes_are_not_of_the_day_that_they_were_copied(self):
        old = "The freeze is on 3 May 2021, and the release on 7 June 2021.\n\n" + NOTE
        self.assertIsNone(self.note(old).message("thence/status")["date"])

    def test_saving_moves_the_day(self):
        client = self.note()
        client.message("thence/status")
        self.touch(2026, 1, 3)
        client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri}})
        self.assertEqual(client.message("thence/status")["date"]["value"], "2026-01-03")

    def test_a_new_note_is_of_today_and_the_command_takes_that_word(self):
        days = [datetime.date.today().isoformat()]
        client = self.start(STATUS)
        client.open(NOTE, "untitled:1")
        assumed = client.message("thence/status")["date"]["value"]
        client.request(
            "workspace/executeCommand",
            {"command": "thence.setDate", "arguments": ["untitled:1", "today"]},
        )
        written = applied(NOTE, client.message("workspace/applyEdit")["edit"]).split()[2]
        self.assertLessEqual({assumed, written}, {*days, datetime.date.today().isoformat()})

    def test_a_hover_that_lacks_a_date_says_how_to_give_one(self):
        client = self.note(**{"assume-date": "never"})
        for words in ("January", "tomorrow"):
            self.assertIn("`<!-- thence-date: YYYY-MM-DD -->`", client.hover(words, self.uri))
