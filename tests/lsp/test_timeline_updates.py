"""A timeline that is kept up to date by its changes equals one that is asked for whole."""

import copy
import json
import os
import random

from lsp_client import MODERN, URI, ServerTest, position
from test_works import WORK, WorkTest

EDITS = int(os.environ.get("THENCE_TIMELINE_EDITS", "40"))
NAMES = ["Ada Reed", "Tom Reed", "Zoë Hale", "Ada", "She", "He", "I"]
SENTENCES = [
    "{who} was born in {year}. ",
    "In {year}, at the age of {n}, {who} sailed and wrote home. ",
    "{who} packed, ate, paid and then left before the rain came. ",
    "{who} had sold the house 😀 and was glad. ",
    "{n} days later {who} came back after the mill had burned. ",
    "Then {who} rested. ",
    "Since then it has stood empty. ",
    '"We walked and talked. ',
    'It rained," said {who}. ',
    "It shut on 31 April {year}. ",
    "{who} died on 9 June {year}, aged {n}.\r\n",
    "\n\n",
    "\n\n> ",
    "\n\n## {n} May {year}\n\n",
    "\n\n- 14:{n} Deploy\n- 15:{n} {who} left\n\n",
    "\n\n| day | note |\n| --- | --- |\n| {year}-05-{n} | lot sold |\n\n",
]


def prose(choose, count, sentences=SENTENCES):
    return "".join(
        choose.choice(sentences).format(
            who=choose.choice(NAMES), year=choose.randint(1850, 1900), n=choose.randint(10, 28)
        )
        for _ in range(count)
    )


def edited(text, choose, sentences):
    """A content change, and the text after it."""
    start = choose.choice([0, len(text), *choose.choices(range(len(text) + 1), k=8)])
    if choose.random() < 0.5:
        start = text.find(". ", start) + 1
    ends = (start, min(start + choose.choice([0, 0, 0, 1, 60, 900]), len(text)))
    start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in ends)
    piece = choose.choice(
        ["", "x", "\n", " " + prose(choose, 1, sentences), prose(choose, 20, sentences)]
    )
    where = {"start": position(text, start), "end": position(text, end)}
    return {"range": where, "text": piece}, text[:start] + piece + text[end:]


def with_changes(old, answer):
    """As docs/timeline.md describes it."""
    old, changes = copy.deepcopy(old), answer["changes"]

    def step_at(steps, number):
        return next((step for step in reversed(steps) if step["from"] <= number), {})

    def renumbered(name):
        number = int(name[1:])
        return f"{name[0]}{number + step_at(changes['ids'][name[0]], number).get('by', 0)}"

    for item in old["events"] + old["people"]:
        item["id"] = renumbered(item["id"])
    for event in old["events"]:
        event["repeats"] = event["repeats"] and renumbered(event["repeats"])
        event["people"] = [renumbered(person) for person in event["people"]]
        for age in event["ages"]:
            age["person"] = renumbered(age["person"])
        if move := step_at(changes["moves"], event["told"]):
            for key in ["told", "start", "line", "column"]:
                event[key] += move[key]
            event["end"] += move["start"]
            for end in event["range"].values():
                end["line"] += move["line"]
                end["character"] += move["character"]
    new = {key: value for key, value in answer.items() if key != "changes"}
    for key in ["events", "people"]:
        parts = (old[key][slice(*p)] if isinstance(p, list) else [p] for p in changes[key])
        new[key] = [item for part in parts for item in part]
    return new


def ask(client, uri=URI, **params):
    return client.request("thence/timeline", {"textDocument": {"uri": uri}, **params})


def follow_edits(test, client, texts, choose, sentences=SENTENCES):
    """`texts` are the open documents, by their URIs."""
    shown = ask(client, next(iter(texts)), previousResultId="")
    for version in range(2, EDITS + 2):
        uri = choose.choice(list(texts))
        changes = []
        for _ in range(choose.choice([1, 1, 1, 2])):
            change, texts[uri] = edited(texts[uri], choose, sentences)
            changes.append(change)
        client.change(version, *changes, uri=uri)
        client.request("thence/settled", {"textDocument": {"uri": uri}})
        shown = with_changes(shown, ask(client, uri, previousResultId=shown["resultId"]))
        whole = ask(client, uri) | {"resultId": shown["resultId"]}
        for own, wanted in zip(shown["events"], whole["events"], strict=True):
            test.assertEqual(own, wanted, f"version {version}")
        test.assertEqual(shown, whole)


class Updates(ServerTest):
    def test_after_random_edits(self):
        undated = [s for s in SENTENCES if "{year}" not in s]
        for seed, sentences in enumerate([SENTENCES, undated]):
            with self.subTest(seed):
                choose = random.Random(seed)
                text = prose(choose, 160, sentences)
                follow_edits(self, self.opened(text), {URI: text}, choose, sentences)

    def test_later_rows_are_not_sent_again(self):
        client = self.opened(
            "".join(f"Ada Reed sold lot {n} in {1990 - n}. " for n in range(2, 99))
        )
        whole = ask(client, previousResultId="")
        top = {"line": 0, "character": 0}
        new = "Owen Pryce swam in 1940.\n\nYes. "
        client.change(2, {"range": {"start": top, "end": top}, "text": new})
        update = ask(client, previousResultId=whole["resultId"])
        sent = [part["label"] for part in update["changes"]["events"] if isinstance(part, dict)]
        self.assertEqual(sent, ["Owen Pryce swam in 1940"])
        self.assertLess(len(json.dumps(update)), 2000)

    def test_a_result_that_is_not_remembered_gets_the_whole_timeline(self):
        client = self.opened("The mill shut in 1974.")
        plain = ask(client)
        self.assertNotIn("resultId", plain)
        first = ask(client, previousResultId="")["resultId"]
        self.assertIn("changes", ask(client, previousResultId=first))
        again = ask(client, previousResultId=first)
        self.assertEqual(again, plain | {"resultId": again["resultId"]})
        client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        client.open("The mill shut in 1974.")
        self.assertIn("events", ask(client, previousResultId=again["resultId"]))

    def test_it_goes_with_no_other_parameter(self):
        client = self.opened("The mill shut in 1974.")
        for params in [{"format": "csv"}, {"events": ["e1"]}, {"previousResultId": 1}]:
            asked = {"textDocument": {"uri": URI}, "previousResultId": "", **params}
            self.assertIn("previousResultId", client.error("thence/timeline", asked)["message"])


class UpdatesOfWork(WorkTest):
    def test_after_random_edits_to_each_file(self):
        choose = random.Random(5)
        self.write("thence.toml", WORK)
        texts = {}
        for name in ["1.md", "2.md", "3.md"]:
            text = prose(choose, 50)
            texts[self.write(name, text)] = text
        client = self.start(MODERN)
        for uri, text in texts.items():
            client.open(text, uri)
        follow_edits(self, client, texts, choose)
