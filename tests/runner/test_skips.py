"""CTest lists a module as skipped only if all its tests were, and shows the skips of the others."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PASS = "def test_passes(self): pass"
FAIL = "def test_fails(self): self.fail()"
SKIP = "def test_skips(self): self.skipTest('no tool')"
SKIP_CLASS = "@classmethod\n def setUpClass(cls): raise unittest.SkipTest('no tool')"
LOOKS_SKIPPED = r"def test_fails(self): self.fail('\nOK (skipped=1)')"


def subtests(*statements):
    return "def test_parts(self):" + "".join(
        f"\n  with self.subTest(part={n}): {statement}" for n, statement in enumerate(statements)
    )


# Each module's verdict, and the methods of its one class.
MODULES = {
    "all_pass": ("Passed", PASS),
    "one_skips": ("Passed", PASS, SKIP),
    "subtest_skips": ("Passed", subtests("pass", "self.skipTest('no zic')")),
    "all_skip": ("Skipped", SKIP),
    "all_subtests_skip": ("Skipped", subtests("self.skipTest('a')", "self.skipTest('b')")),
    "class_skips": ("Skipped", SKIP_CLASS, PASS),
    "fails_and_skips": ("Failed", FAIL, SKIP),
    "subtest_fails": ("Failed", subtests("self.skipTest('a')", "self.fail()")),
    "looks_skipped": ("Failed", LOOKS_SKIPPED),
    "no_tests": ("Failed", "pass"),
    "cannot_be_imported": ("Failed", "import no_such_module", SKIP),
}

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(sample NONE)
enable_testing()
set(Python3_EXECUTABLE "{python}")
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include("{here}/python_test.cmake")
foreach(module {modules})
  thence_python_test(${{module}} ${{module}} ${{PROJECT_SOURCE_DIR}})
endforeach()
"""


class Skips(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(suffix=" with space")))
        for name, (_, *methods) in MODULES.items():
            lines = ["import unittest\nclass Sample(unittest.TestCase):", *methods]
            (folder / f"{name}.py").write_text("\n ".join(lines) + "\n")
        here, modules = Path(__file__).resolve().parent, " ".join(MODULES)
        project = PROJECT.format(python=sys.executable, here=here, modules=modules)
        (folder / "CMakeLists.txt").write_text(project)
        build = folder / "build"
        subprocess.run(["cmake", "-GNinja", folder, "-B", build], capture_output=True, check=True)
        (build / "skipped.txt").write_text("Skipped in an earlier run\n")
        cls.output = subprocess.run(["ctest"], cwd=build, capture_output=True, text=True).stdout

    def test_each_module_gets_its_verdict(self):
        verdicts = re.findall(r"Test +#\d+: (\w+) [ .*]+(\w+)", self.output)
        self.assertEqual(dict(verdicts), {name: module[0] for name, module in MODULES.items()})

    def test_partial_skips_are_listed_with_their_reasons(self):
        self.assertEqual(
            re.findall("^Skipped .*", self.output, re.M),
            [
                "Skipped one_skips.Sample.test_skips: no tool",
                "Skipped subtest_skips.Sample.test_parts (part=1): no zic",
            ],
        )
