"""Installs the reader, from a folder or by downloading RoBERTa-base."""

import os
import sys
from pathlib import Path

from thence import _native

MODEL = "FacebookAI/roberta-base"
REVISION = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
SHA256 = {
    "vocab.json": "9e7f63c2d15d666b52e21d250d2e513b87c9b713cfa6987a82ed89e5e6e50655",
    "merges.txt": "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5",
    "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
}


def reader_path() -> Path | None:
    """The file of the reader that is in use, or None."""
    return _native.reader_path()


def install_reader(folder: str | os.PathLike[str] | None = None) -> Path:
    """Installs the larger model for the hard cases, and returns its file. Later calls use it.

    `folder` holds the files of FacebookAI/roberta-base. Without it they are downloaded (500 MB),
    unless the reader is installed already. Raises OSError if it cannot be done.
    """
    if folder is not None:
        return _native.make_reader(Path(folder))
    return reader_path() or _download_and_install()


def _download_and_install() -> Path:
    # These take longer to import than all the rest of the package.
    import hashlib
    import tempfile
    from urllib.request import urlopen

    beside = _native.reader_place().parent
    beside.mkdir(parents=True, exist_ok=True)
    host = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    print(f"Downloading {MODEL} (500 MB) from {host}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=beside) as folder:
        for name, expected in SHA256.items():
            url = f"{host}/{MODEL}/resolve/{REVISION}/{name}"
            digest = hashlib.sha256()
            try:
                with urlopen(url, timeout=300) as source, Path(folder, name).open("wb") as file:
                    while piece := source.read(1 << 20):
                        digest.update(piece)
                        file.write(piece)
            except OSError as error:
                raise OSError(f"cannot download {url}: {error}") from error
            if digest.hexdigest() != expected:
                raise OSError(f"the download of {name} is cut short or damaged; try again")
        return _native.make_reader(Path(folder))
