"""Runs the examples in README.md and docs/, in a folder that holds a copy of examples/.

A `console` block must print what it shows, where "…" stands for any text. In a `sh` block, each
line that runs thence must be accepted. A `toml` block that opens with "# thence.toml" must be
valid settings. THENCE_UPDATE_SNAPSHOTS=1 rewrites the console blocks that differ, and what is
made from the table of settings.
"""

import json
import re
import shutil

from program import ROOT, THENCE, UPDATE, ProgramTest

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
STALE = "stale; run: THENCE_UPDATE_SNAPSHOTS=1 ctest --preset release -R cli.manual"


def blocks(language):
    for page in PAGES:
        for block in re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S):
            yield page, block


def settings_table(schema):
    rows = ["| setting | values | default | meaning |", "| --- | --- | --- | --- |"]
    settings = dict(schema["properties"])
    del settings["checks"]
    settings |= {f"hints.{key}": item for key, item in settings.pop("hints")["properties"].items()}
    for key, item in settings.items():
        kinds = {"boolean": "`true`, `false`", "array": "a list", "string": "a date"}
        kind = item.get("type", "")
        choices = ", ".join(f"`{choice}`" for choice in item.get("enum", []))
        values = choices or kinds.get(kind if isinstance(kind, str) else kind[0], "")
        values = {"baseline": "a file", "people": "tables", "works": "tables"}.get(key, values)
        default = f"`{str(item['default']).lower()}`" if "default" in item else ""
        rows.append(f"| `{key}` | {values} | {default} | {item['description']} |")
    return "\n".join(rows) + "\n"


class Manual(ProgramTest):
    def shell(self, command):
        shutil.copytree(ROOT / "examples", self.folder / "examples", dirs_exist_ok=True)
        command = command.replace("build/release/thence", str(THENCE))
        return self.call(
            "sh", "-c", f"exec 2>&1; {command}", status=None, env=self.with_thence_on_path()
        )

    def assert_fresh(self, page, old, new):
        if UPDATE:
            page.write_text(page.read_text().replace(old, new))
        else:
            self.assertEqual(old, new, f"{page.name} is {STALE}")

    def test_console_blocks_show_what_is_printed(self):
        self.assertTrue(list(blocks("console")))
        for page, block in blocks("console"):
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                with self.subTest(page=page.name, command=command):
                    printed = self.shell(command).stdout.rstrip()
                    pattern = ".*".join(re.escape(part) for part in shown.rstrip().split("…"))
                    if not re.fullmatch(pattern, printed, re.S):
                        self.assert_fresh(
                            page, f"$ {command}\n{shown}", f"$ {command}\n{printed}\n"
                        )

    def test_commands_are_accepted(self):
        for page, block in blocks("sh"):
            for command in re.findall(
                r"^(?:.*\| )?(?:build/release/)?thence (?!lsp).*", block, re.M
            ):
                with self.subTest(page=page.name, command=command):
                    done = self.shell(command)
                    self.assertIn(done.returncode, [0, 1], done.stdout)

    def test_settings_are_valid(self):
        for page, block in blocks("toml"):
            if block.startswith("# thence.toml"):
                with self.subTest(page=page.name):
                    self.thence("check", "--config", self.write("settings.toml", block), "-")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(
                r"\]\((?!\w+:|#)([^)#]+)", re.sub(r"(?s)```.*?```", "", page.read_text())
            ):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_schema_and_the_table_of_settings_are_fresh(self):
        schema = self.thence("schema").stdout
        committed = ROOT / "thence.schema.json"
        self.assert_fresh(committed, committed.read_text(), schema)
        page = ROOT / "docs/configuration.md"
        table = re.search(r"^\| setting \|.*\n(\|.*\n)*", page.read_text(), re.M)[0]
        self.assert_fresh(page, table, settings_table(json.loads(schema)))

    def test_every_option_is_in_the_manual(self):
        page = (ROOT / "docs/command-line.md").read_text()
        for option in set(re.findall(r"--[a-z-]+", self.thence("check", "--help").stdout)):
            self.assertIn(f"`{option}", page)
