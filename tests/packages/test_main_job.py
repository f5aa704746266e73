"""A packaged program, named by THENCE, does the main job outside the checkout.

It runs on every system, so it needs only Python, and nothing else of the build.
"""

import base64
import io
import json
import shutil
import subprocess
import zipfile

from lsp_client import MILL, ServerTest
from program import MENDED, ROOT, SLIP, ProgramTest

NATIVE = ROOT / "build/release/thence"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
# For each charset that the cut ICU data keeps, a word that it can write.
CHARSETS = {
    "café": "windows-1252 windows-1254 windows-1258 iso-8859-1 iso-8859-3 iso-8859-9 iso-8859-10"
    " iso-8859-14 iso-8859-15 macintosh ibm437 ibm850 utf-7 utf-16",
    "Łódź": "windows-1250 windows-1257 iso-8859-2 iso-8859-13",
    "Rīga": "iso-8859-4",
    "Москва": "windows-1251 iso-8859-5 koi8-r koi8-u ibm866",
    "Αθήνα": "windows-1253 iso-8859-7",
    "חיפה": "windows-1255 iso-8859-8",
    "دمشق": "windows-1256 iso-8859-6",
    "ไทย": "tis-620",
    "大阪": "shift_jis euc-jp iso-2022-jp gb2312 gbk gb18030 big5",
    "서울": "euc-kr ks_c_5601-1987",
}


class MainJob(ProgramTest, ServerTest):
    def test_it_finds_and_mends_a_slip(self):
        path = self.write("café 😀/a.md", SLIP)
        self.assertIn("café 😀/a.md:1:20: warning", self.thence("check", status=1).stdout)
        self.thence("check", "--fix", "--unsafe-fixes", "café 😀")
        self.assertEqual(path.read_bytes(), MENDED.encode())

    def test_the_server_says_what_then_means(self):
        self.assertIn("1974", self.opened(MILL).hover("then"))

    def test_it_knows_zones_without_the_systems_database(self):
        text = "We met at 2 pm EDT on 10 January 2024."
        environment = {**self.with_thence_on_path(), "TZDIR": str(self.folder)}
        done = self.thence("check", "-", stdin=text, status=None, env=environment)
        self.assertIn("clocks there are on EST", done.stdout)

    def test_it_reads_a_word_document(self):
        packed = io.BytesIO()
        body = f'<document xmlns="{WORD}"><body><p><r><t>{SLIP}</t></r></p></body></document>'
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", body)
        self.write("a.docx", packed.getvalue())
        self.assertIn("[then-than]", self.thence("check", "a.docx", status=1).stdout)

    def test_it_reads_mail_in_the_usual_charsets(self):
        words = {charset: word for word, names in CHARSETS.items() for charset in names.split()}
        for charset, word in words.items():
            body = base64.b64encode(f"Ada left {word} in 1974.".encode(charset)).decode()
            head = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64"
            with self.subTest(charset):
                self.write("a.eml", f"{head}\n\n{body}\n")
                self.assertIn(f"Ada left {word} in 1974", self.thence("timeline", "a.eml").stdout)

    def test_it_answers_as_the_checkouts_build_does(self):
        if not NATIVE.is_file():
            self.skipTest("scripts/setup builds the program to compare with")
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "docs", self.folder / "docs")
        for command in [
            ["analyze", "mill.md", "quill.md", "docs"],
            ["analyze", "--input", "jsonl", "corpus.jsonl"],
            ["timeline", "--work", "mill.md", "quill.md"],
        ]:
            with self.subTest(command):
                arguments = [*command, "--reader", "off"]
                native = [NATIVE, *arguments, "--format", "json"]
                lines = subprocess.check_output(native, cwd=self.folder).splitlines()
                self.assertEqual(self.records(*arguments), [json.loads(line) for line in lines])
