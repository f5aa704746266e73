"""What only another program can judge. scripts/install-tools installs those programs."""

import shutil

from program import MENDED, ROOT, SLIP, TOOLS, ProgramTest


class Validators(ProgramTest):
    def test_sarif_is_valid(self):
        schema = TOOLS / "sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json"
        if not schema.exists():
            self.skipTest("the SARIF schema is missing; scripts/install-tools installs it")
        self.write(
            "a é.txt", SLIP + "We meet on Monday, 5 March 2024. He served from 2019 to 2015."
        )
        self.write("log.json", self.thence("check", "--format", "sarif", status=1).stdout)
        self.call(
            self.tool("check-jsonschema"),
            "--regex-variant=python",
            "--schemafile",
            schema,
            "log.json",
        )

    def test_the_settings_schema_agrees_with_the_program(self):
        validate = [self.tool("check-jsonschema"), "--schemafile", ROOT / "thence.schema.json"]
        for settings, valid in [
            (
                'date = 2024-03-15\nexclude = ["a"]\nhints.times = false\nchecks.then-than = "off"',
                True,
            ),
            ('profile = "poetry"', False),
            ('checks.then-thn = "off"', False),
        ]:
            with self.subTest(settings):
                self.write("thence.toml", settings)
                self.call(*validate, "thence.toml", status=0 if valid else 1)
                self.thence("check", status=0 if valid else 2)

    def test_the_man_page_is_clean_roff(self):
        done = self.call(
            self.tool("groff"),
            "-man",
            "-ww",
            "-k",
            "-Tutf8",
            "-P-cbou",
            stdin=self.thence("man").stdout,
        )
        self.assertEqual(done.stderr, "")
        self.assertIn("stdin", done.stdout)

    def test_zsh_and_fish_take_their_completions(self):
        self.call(
            self.tool("zsh"), "-n", self.write("_thence", self.thence("completions", "zsh").stdout)
        )
        script = self.thence("completions", "fish").stdout + "complete -C 'thence check --format s'"
        self.assertRegex(self.call(self.tool("fish"), "--no-config", "-c", script).stdout, "^sarif")

    def test_the_pre_commit_hook_can_run_the_program_on_the_path(self):
        hooks = self.folder / "hooks"
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", hooks)
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
        self.call(*git, "add", ".", cwd=hooks)
        self.call(*git, "commit", "-m", "Hooks", cwd=hooks)
        self.call(*git, "init", "book")
        commit = self.call("git", "rev-parse", "HEAD", cwd=hooks).stdout.strip()
        hook = "{id: thence, language: system}"
        config = f"repos: [{{repo: '{hooks}', rev: '{commit}', hooks: [{hook}]}}]"
        self.write("book/.pre-commit-config.yaml", config)
        environment = {**self.with_thence_on_path(), "PRE_COMMIT_HOME": str(self.folder / "home")}
        for text, status in [(SLIP, 1), (MENDED, 0)]:
            self.write("book/a.md", text)
            command = [self.tool("pre-commit"), "run", "--files", "a.md"]
            done = self.call(*command, cwd=self.folder / "book", env=environment, status=status)
            self.assertIn("then-than" if status else "Passed", done.stdout)
