"""VS Code's manifest offers the settings of thence.toml, and describes each check and profile."""

import json

from program import ROOT, UPDATE, ProgramTest

MANIFEST = ROOT / "editors/vscode/package.json"
STALE = "stale; run: THENCE_UPDATE_SNAPSHOTS=1 ctest --preset release -R cli.editor_settings"


class EditorSettings(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.schema = json.loads(self.thence("schema").stdout)["properties"]

    def test_the_schema_describes_each_profile(self) -> None:
        profile = self.schema["profile"]
        described = dict(zip(profile["enum"], profile["enumDescriptions"], strict=True))
        self.assertIn("story", described["fiction"])
        self.assertEqual(profile["x-taplo"]["docs"]["enumValues"], list(described.values()))

    def test_the_manifest_is_fresh(self) -> None:
        manifest = json.loads(MANIFEST.read_text())
        settings = manifest["contributes"]["configuration"]["properties"]
        for key in ("enum", "enumDescriptions"):
            settings["thence.profile"][key] = self.schema["profile"][key]
        # With no defaults, since those depend on the profile.
        checks = {
            code: {"type": "string", "enum": check["enum"], "description": check["description"]}
            for code, check in self.schema["checks"]["properties"].items()
        }
        settings["thence.checks"]["properties"] = checks
        settings["thence.checks"]["markdownDescription"] = "\n".join(
            ["The severity of each check, which outranks the profile.", ""]
            + [f"- `{code}`: {check['description']}" for code, check in checks.items()]
        )
        fresh = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
        if UPDATE:
            MANIFEST.write_text(fresh)
        self.assertEqual(MANIFEST.read_text(), fresh, STALE)
