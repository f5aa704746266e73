"""Each way to install runs the main job outside the checkout."""

from program import SLIP, THENCE, ProgramTest

BUILD = THENCE.parent


class Install(ProgramTest):
    def assert_works(self, prefix):
        done = self.call(prefix / "bin/thence", "check", "-", stdin=SLIP, status=1, env={})
        self.assertIn("[then-than]", done.stdout)
        self.assertIn(".TH THENCE", (prefix / "share/man/man1/thence.1").read_text())
        self.assertTrue((prefix / "share/bash-completion/completions/thence").exists())

    def package(self, generator, pattern):
        self.call(
            "cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder
        )
        (package,) = self.folder.glob(pattern)
        return package

    def test_cmake_install(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.assert_works(self.folder / "prefix")

    def test_the_deb_names_the_libraries_that_it_needs(self):
        deb = self.package("DEB", "*.deb")
        self.assertIn("libicu", self.call("dpkg-deb", "--field", deb, "Depends").stdout)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.assert_works(self.folder / "root/usr")

    def test_the_archive_brings_its_libraries_wherever_it_is_moved(self):
        moved = self.folder / "moved here"
        moved.mkdir()
        self.call(
            "tar", "-xf", self.package("TGZ", "*.tar.gz"), "--strip-components=1", "-C", moved
        )
        self.assert_works(moved)
        libraries = self.call("ldd", moved / "bin/thence").stdout
        self.assertRegex(libraries, f"libicudata.* => {moved}")
