"""Usage: fetch_sources.py FOLDER

Puts the source of each library that thence uses in a folder of its name under FOLDER, unless it is
there. They are the versions in this release of Debian or Ubuntu, fetched by apt, which checks their
signatures. It needs no root, and leaves the system's own lists alone.
"""

import getpass
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Source packages, each with the parts of it that are needed, or none for all.
SOURCES: dict[str, list[str]] = {
    "abseil": [
        "absl/base",
        "absl/time/internal/cctz/include",
        "absl/time/internal/cctz/src",
        "LICENSE",
    ],
    "fmtlib": ["include", "src", "LICENSE*"],
    "highway": ["hwy", "LICENSE"],
    "icu": ["source/common", "source/data/in/icudt*l.dat", "LICENSE"],
    "libzip": [],
    "md4c": ["src", "LICENSE.md"],
    "pugixml": ["src", "LICENSE.md"],
    "yaml-cpp": ["include", "src", "LICENSE"],
    "zlib": ["*.c", "*.h", "LICENSE"],
}
# Binary packages of headers and data, which are the same on every system.
BUILT = [
    "libasio-dev",
    "libcli11-dev",
    "libhowardhinnant-date-dev",
    "libtomlplusplus-dev",
    "nlohmann-json3-dev",
    "node-d3",
    "tzdata",
]


def run(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def private_apt(folder: Path) -> list[str]:
    """The command for an apt that knows the system's archive, with its source packages."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    fields = "$(RELEASE) $(COMPONENT) $(REPO_URI)"
    rows = run("apt-get", "indextargets", "--no-release-info", "--format", fields).splitlines()
    lines = {
        f"{kind} {uri} {suite} {component}\n"
        for suite, component, uri in (row.split(" ", 2) for row in rows)
        for kind in ("deb", "deb-src")
        if suite in (release, f"{release}-updates") and component in ("main", "universe")
    }
    (folder / "sources.list").write_text("".join(sorted(lines)))
    for name in ("parts", "lists/partial", "cache/archives/partial"):
        (folder / name).mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "parts",
        "Dir::State::Lists": folder / "lists",
        "Dir::Cache": folder / "cache",
        "Acquire::Languages": "none",
        "APT::Sandbox::User": getpass.getuser(),
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    run(*apt, "update")
    return apt


def unpack_source(apt: list[str], name: str, scratch: Path, into: Path) -> None:
    # Only the upstream archive is used, so it is no failure if Debian's patches cannot be fetched.
    command = [*apt, "source", "--download-only", "--only-source", name]
    fetched = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    archives = [path for path in scratch.glob("*.orig.tar.*") if path.suffix != ".asc"]
    if not archives:
        sys.exit(f"cannot fetch the source of {name}:\n{fetched.stderr}")
    whole = scratch / "whole"
    whole.mkdir()
    run("tar", "--extract", "--no-same-owner", "--strip-components=1", "-f", archives[0], cwd=whole)
    for pattern in SOURCES[name] or ["*"]:
        for part in list(whole.glob(pattern)):
            place = into / part.relative_to(whole)
            place.parent.mkdir(parents=True, exist_ok=True)
            part.rename(place)


def unpack_built(apt: list[str], name: str, scratch: Path, into: Path) -> None:
    run(*apt, "download", name, cwd=scratch)
    run("dpkg-deb", "--extract", next(scratch.glob("*.deb")), into)


def fetch(folder: Path) -> None:
    missing = [name for name in [*SOURCES, *BUILT] if not (folder / name).is_dir()]
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(
            f"{folder} lacks the sources of thence's libraries, and only Debian and Ubuntu can"
            " fetch them. Copy that folder from one of them; see docs/install.md."
        )
    print("Fetching", *missing, flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as temporary:
        apt = private_apt(Path(temporary))
        for name in missing:
            scratch = Path(temporary, name)
            scratch.mkdir()
            unpack = unpack_source if name in SOURCES else unpack_built
            unpack(apt, name, scratch, scratch / "kept")
            (scratch / "kept").rename(folder / name)


if __name__ == "__main__":
    try:
        fetch(Path(sys.argv[1]).resolve())
    except subprocess.CalledProcessError as failure:
        sys.exit(f"cannot fetch thence's libraries: {failure.cmd[0]} failed")
