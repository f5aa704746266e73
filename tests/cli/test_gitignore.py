"""A folder gives the files that git does not ignore. Git itself is the judge."""

import os
import random
from pathlib import Path

from program import ProgramTest, posix_only

NAMES = ["a.md", "b.md", "ab.md", " a.md", "#a.md", "!a.md", "[a.md", "[a].md", "é.md", "A.md"]
FOLDERS = ["", "d/", "e/", "d/e/", "d/e/d/", "d /"]
PATTERNS = [
    *("a.md", "/a.md", "*.md", "!a.md", "!*.md", "?.md", "??.md", "[ab].md", "[!a].md", "[^a].md"),
    *("[[:upper:]].md", "[a.md", "[a].md", "\\[a].md", "[]a].md", "a.md\\", "a.md/", "a**.md"),
    *(" a.md", "a.md  ", "a.md\t", "a.md\\ ", "d\\ ", "d\\  ", "d /", "a.md\r", "a.md\rb.md"),
    *("#a.md", "\\#a.md", "\\!a.md", "!!a.md", " #a.md", "!", "/", "!/", "//", ".", "./", "./a.md"),
    *("d", "d/", "/d", "d//", "!d", "!d/", "d/e", "d//e", "d/./e", "d/../a.md", "e/a.md", "d/*"),
    *("*", "*/", "!*/", "/*", "*/a.md", "**", "**/", "/**", "**/e", "d/**", "d/**/", "!d/**"),
    *("d/**/a.md", "d/***/a.md", "**/e/**", "**/d/*.md", "d/**/**/d", "d\\/a.md", "d[/]a.md"),
]


class Gitignore(ProgramTest):
    def git(self, *arguments: str | Path, cwd: str = ".") -> str:
        """Without the settings of whoever runs the tests."""
        home = str(self.folder / ".home")
        env = {"PATH": os.environ["PATH"], "HOME": home, "GIT_CONFIG_NOSYSTEM": "1"}
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return self.call(self.tool("git"), *who, *arguments, cwd=self.folder / cwd, env=env).stdout

    def kept_by_git(self, folder: str) -> list[str]:
        """Git names a repository within the folder, and leaves its files to that."""
        listed = self.git("ls-files", "-z", "--others", "--exclude-standard", cwd=folder)
        kept = []
        for path in (f"{folder}/{name}" for name in listed.split("\0")):
            if path.endswith(".md"):
                kept.append(path)
            elif path.endswith("/") and path != f"{folder}/":
                kept += self.kept_by_git(path[:-1])
        return kept

    def assert_agrees(self, folder: str) -> list[str]:
        read = [record["id"] for record in self.records("check", folder)]
        kept = self.kept_by_git(folder)
        files = {path.rpartition("/")[0] for path in set(read) ^ set(kept)}
        cases = {"/".join(path.split("/")[:2]) for path in files}
        rules = [path.read_bytes() for c in cases for path in (self.folder / c).rglob(".gitignore")]
        self.assertEqual(set(read) ^ set(kept), set(), rules)
        return read

    def plant(self, root: str) -> None:
        for folder in FOLDERS:
            for name in NAMES if folder == "" else NAMES[:2]:
                self.write(f"{root}/{folder}{name}", "")

    def test_each_pattern_alone_and_after_a_star(self) -> None:
        self.git("init", "repo")
        for n, pattern in enumerate([*PATTERNS, *(f"*.md\n!{each}" for each in PATTERNS)]):
            self.plant(f"repo/{n}")
            self.write(f"repo/{n}/.gitignore", f"{pattern}\n")
        self.assertTrue(self.assert_agrees("repo"))

    def test_random_patterns_at_several_depths(self) -> None:
        choose = random.Random(3)
        self.git("init", "repo")
        for n in range(60):
            self.plant(f"repo/{n}")
            for folder in FOLDERS[:4]:
                self.write(f"repo/{n}/{folder}.gitignore", "\n".join(choose.sample(PATTERNS, 4)))
        self.assertTrue(self.assert_agrees("repo"))

    def test_a_byte_order_mark_is_no_part_of_the_first_pattern(self) -> None:
        self.git("init", "repo")
        for name in ("a.md", "b.md", "c.md"):
            self.write(f"repo/{name}", "")
        self.write("repo/.gitignore", "\ufeffa.md\r\n")
        self.write("repo/.git/info/exclude", "\ufeffb.md")
        self.assertEqual(self.assert_agrees("repo"), ["repo/c.md"])

    def test_a_repository_within_another_has_only_its_own_rules(self) -> None:
        for repository in ("repo", "repo/inner", "repo/gone"):
            self.git("init", repository)
            for name in ("a.md", "b.md", "c.md", "d/a.md", "d/b.md"):
                self.write(f"{repository}/{name}", "")
        self.write("repo/z/a.md", "")
        self.write("repo/.gitignore", "a.md\ngone/\n")
        self.write("repo/inner/.git/info/exclude", "b.md\n")
        self.assertIn("repo/inner/a.md", self.assert_agrees("repo"))
        self.assertEqual(self.assert_agrees("repo/inner/d"), ["repo/inner/d/a.md"])

    def test_a_worktree_and_a_submodule_keep_their_excludes_elsewhere(self) -> None:
        self.git("init", "repo")
        self.git("commit", "--allow-empty", "-m", "Start", cwd="repo")
        self.git("worktree", "add", "../tree", cwd="repo")
        self.git("init", "--separate-git-dir", "store", "module")
        self.write("module/.git", "gitdir: ../store\n")
        for folder, store in [("tree", "repo/.git"), ("module", "store")]:
            self.write(f"{store}/info/exclude", "a.md\n")
            self.write(f"{folder}/a.md", "")
            self.write(f"{folder}/b.md", "")
            self.assertEqual(self.assert_agrees(folder), [f"{folder}/b.md"])

    @posix_only
    def test_a_gitignore_that_is_a_link_is_not_followed(self) -> None:
        self.git("init", "repo")
        self.write("repo/a.md", "")
        (self.folder / "repo/.gitignore").symlink_to(self.write("rules", "a.md\n"))
        self.assertEqual(self.assert_agrees("repo"), ["repo/a.md"])
