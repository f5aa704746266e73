"""Asks the program and the editors' manifests for every name that a user may depend on."""

import json
import re
from pathlib import Path

from lsp_client import MODERN, URI, ServerTest
from program import MENDED, ROOT, SLIP, ProgramTest

HERE = Path(__file__).parent
STORY = (HERE / "released/story.md").read_text()
COUSIN = "\nThe school shut in 1980. It had forty pupils at the time.\n"
DOCUMENT = {"textDocument": {"uri": URI}}


def recorded(kind):
    path = HERE / f"names/{kind}.txt"
    return set(path.read_text().splitlines()) if path.exists() else set()


def keys_of(value, path, with_values=False):
    """Each key as a path, and if asked each string, number and switch that it holds."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys_of(item, f"{path}.{key}", with_values)
    elif isinstance(value, list):
        for item in value:
            yield from keys_of(item, f"{path}[]", with_values)
    elif with_values:
        yield f"{path} = {json.dumps(value)}"


class Surface(ProgramTest, ServerTest):
    def commands(self):
        overview = self.thence("--help").stdout
        yield from re.findall(r"(?<= )--?[a-zA-Z]+\b", overview.split("Examples:")[0])
        listed = overview.split("Commands:")[1].split("Options:")[0]
        for command in [*re.findall(r"^  ([\w-]+)", listed, re.M), "analyse"]:
            yield command
            usage = self.thence(command, "--help").stdout.split("Examples:")[0]
            for names, text in re.findall(r"^  (\S.*?)  +(.*(?:\n {4}.*)*)", usage, re.M):
                choices = re.search(r":\s+(\w+(?:,\s+\w+)+)$", text)
                for name in names.split(", "):
                    yield f"{command} {name}"
                for choice in re.findall(r"\w+", choices[1]) if choices else []:
                    yield f"{command} {names.split()[0]} {choice}"

    def exit_statuses(self):
        for case, arguments, text in [
            ("check finds nothing", ["check", "-"], MENDED),
            ("check finds information", ["check", "-"], "It is dated 04/11/2022."),
            ("check finds a warning", ["check", "-"], SLIP),
            ("check finds an error", ["check", "-"], "It shut on 31 April 2020."),
            ("check fixes all", ["check", "--fix", "-"], SLIP),
            ("check shows a diff", ["check", "--diff", "-"], SLIP),
            ("analyze finds a warning", ["analyze", "-"], SLIP),
            ("timeline finds a warning", ["timeline", "-"], SLIP),
            ("an option is unknown", ["check", "--unknown"], ""),
            ("a file is missing", ["check", "missing.md"], ""),
            ("a corpus has a bad line", ["analyze", "--input", "jsonl"], "{"),
            ("the server's input ends early", ["lsp"], ""),
        ]:
            yield f"{case}: {self.thence(*arguments, stdin=text, status=None).returncode}"

    def json_keys(self):
        for command in ["check", "analyze", "timeline"]:
            found = self.records(command, "--stdin-name", "a.md", stdin=STORY + COUSIN, status=None)
            yield from keys_of(found[0], command)
        (bad,) = self.records("check", "--input", "jsonl", stdin="{}", status=2)
        yield from keys_of(bad, "bad line")

    def checks(self):
        return re.findall(r"^[a-z-]+", self.thence("explain").stdout, re.M)

    def settings(self, table=None, path=""):
        for key, item in (table or json.loads(self.thence("schema").stdout))["properties"].items():
            yield path + key
            yield from (f"{path}{key} = {json.dumps(value)}" for value in item.get("enum", []))
            if "properties" in item:
                yield from self.settings(item, f"{path}{key}.")

    def formats(self):
        rows = re.findall(r"^\| `(.*?)` \|(.*?)\|", (ROOT / "docs/formats.md").read_text(), re.M)
        names = {name for row in rows for name in [row[0], *re.findall(r"`(\.\w+)`", row[1])]}
        corpus = "".join(
            json.dumps({"id": name, "format": name, "text": ""}) + "\n"
            for name in names | recorded("formats")
        )
        results = self.records("check", "--input", "jsonl", stdin=corpus, status=None)
        return [each["id"] for each in results if "unknown format" not in each.get("error", "")]

    def lsp(self):
        client = self.opened(STORY, {**MODERN, "experimental": {"thenceStatus": True}})
        yield from keys_of(client.capabilities, "capabilities", with_values=True)
        yield from keys_of(client.message("thence/status"), "thence/status")
        for params in [DOCUMENT, {**DOCUMENT, "format": "html"}]:
            yield from keys_of(client.request("thence/timeline", params), "thence/timeline")
        whole = client.request("thence/timeline", {**DOCUMENT, "previousResultId": ""})
        client.change(2, {"text": STORY.replace("\n\n", "\n\nOwen Pryce left in 1801.\n\n", 1)})
        update = client.request(
            "thence/timeline", {**DOCUMENT, "previousResultId": whole["resultId"]}
        )
        # A new event or person has the same keys as in the whole timeline.
        update["changes"] |= {"events": [], "people": []}
        yield from keys_of(update, "thence/timeline")
        source = "".join(path.read_text() for path in ROOT.glob("server/handlers/*.cpp"))
        methods = set(re.findall(r'"(\w+/[\w/]+)"', source))
        methods |= {line.split()[1] for line in recorded("lsp") if line.startswith("request ")}
        for method in methods:
            if client.error(method, {})["code"] != -32601:
                yield f"request {method}"

    def editors(self):
        manifest = json.loads((ROOT / "editors/vscode/package.json").read_text())
        yield f"vscode extension {manifest['publisher']}.{manifest['name']}"
        yield from (f"vscode {event}" for event in manifest["activationEvents"])
        yield from (f"vscode command {c['command']}" for c in manifest["contributes"]["commands"])
        settings = self.settings(manifest["contributes"]["configuration"])
        yield from (f"vscode setting {name}" for name in settings)
        plugin = (ROOT / "editors/neovim/plugin/thence.lua").read_text()
        yield from (f"neovim :{name}" for name in re.findall(r"user_command\('(\w+)", plugin))
        yield from (f"neovim {name}" for name in re.findall(r"vim\.g\.thence_\w+", plugin))
        hooks = (ROOT / ".pre-commit-hooks.yaml").read_text()
        yield from (f"pre-commit {name}" for name in re.findall(r"- id: (.*)", hooks))
